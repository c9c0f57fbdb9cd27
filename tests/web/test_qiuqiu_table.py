"""An evening of QiuQiu: folds, stacks, buy-ins, and what the pages say about them."""

import re

import pytest

from tests.helpers import Page


def hand(winner, **put_in):
    players = [{"name": name, "put_in": chips} for name, chips in put_in.items()]
    return {"players": players, "winners": [winner]}


def keys(page, name):
    return re.findall(rf'type="radio" name="{name}" value="(\d*)"', page.html)


@pytest.fixture
def start(api, client):
    def start(*deals, **rules):
        table = api.table("qiuqiu", "ABC", rules=rules)
        for deal in deals:
            api.deal(table, deal)
        return table, Page.open(client, table["url"])

    return start


@pytest.mark.parametrize(
    ("taps", "paid"),
    [
        ("folded:1", 10),
        ("folded:1 fold_for-1:30", 30),
        ("folded:1 fold_for-1:30 fold_for-1:", 10),
        ("folded:1 fold_for-1:30 put_in-1:17", 17),
        ("put_in-1:17 folded:1", 17),
        ("put_in-1:17 folded:1 fold_for-1:20 fold_for-1:", 10),
        ("put_in-1:17 folded:1 fold_for-1:20", 20),
        ("folded:0 put_in-0:17 folded:1 fold_for-1:20 winners:0 put_in-0:", 20),
        ("folded:1 fold_for-1:30 -folded:1", 50),
    ],
)
def test_a_fold_costs_the_ante_or_the_amount_that_was_given_last(api, start, taps, paid):
    table, page = start(ante=10)
    for tap in ("each:50", "winners:0", *taps.split()):
        page = page.tap(tap)
    page.submit()
    assert api.get(table)["totals"] == {"A": 50 + paid, "B": -paid, "C": -50}


def test_the_ruling_names_each_fold_and_a_correction_lights_its_amount(client, start):
    table, page = start(ante=10)
    page = page.tap("each:50", "folded:1", "folded:2", "put_in-2:17")
    assert "Folded: B for 10; C for 17." in page.text
    page.submit()
    correction = Page.open(client, f"{table['url']}/deals/1")
    assert (correction.fields["fold_for-1"], correction.fields["fold_for-2"]) == ("", "17")


def test_an_amount_that_someone_folded_for_has_a_key_in_the_next_hand(start):
    page = start(ante=10)[1].tap("each:500", "winners:0", "folded:1", "put_in-1:135").submit()
    assert {"", "20", "135", "250"} <= set(keys(page, "fold_for-2"))


def test_without_a_table_a_fold_needs_its_amount(client):
    page = Page.open(client, "/qiuqiu/showdown").press("count:3")
    assert "Say how many chips C put in." in page.tap("each:5", "folded:2", press="tiles").text


def test_a_new_table_asks_for_the_ante_outside_the_house_rules(client):
    html = client.get("/qiuqiu/new").text
    assert html.index('name="ante"') < html.index("one by one")


@pytest.mark.parametrize("ante", [1, 1000])
def test_the_bets_offered_suit_what_the_table_plays_for(start, ante):
    page = start(hand("A", A=5000, B=5000, C=5000), ante=ante)[1].press("betting")
    offered = re.findall(r'value="move:(\d+)"', page.html)
    assert offered == ["1000", "2000", "3000", "5000", "10000"]


@pytest.mark.parametrize(
    ("tiles", "places", "sentence"),
    [
        ("6-0 2-1 5-0 4-0 3-1 6-6 5-2 4-1", "1B 2A", "so the highest double wins: 6-6."),
        ("6-1 5-5 5-2 0-0 4-3 4-0 2-1 6-4", "1A 1B", "Equal pairs share their half"),
    ],
    ids=["9-9 twice", "7-7 twice"],
)
def test_in_high_low_a_double_only_breaks_a_tie_with_a_nine(start, tiles, places, sentence):
    page = start(high_low=True, tie_break="double")[1].tap("each:10", "out:2", press="tiles")
    page = page.press(*(f"tile:{tile}" for tile in tiles.split()))
    ranked = re.findall(r"<small>(\d)</small>.*?>([AB])<", page.html, re.DOTALL)
    assert (" ".join(map("".join, ranked)), sentence in page.text) == (places, True)


def test_the_rules_say_that_high_low_limits_the_tie_break(client):
    page = Page.open(client, '/qiuqiu/rules?rules={"high_low":true,"tie_break":"double"}')
    assert "double wins. But if nobody has a 9, equal pairs share their half." in page.text


def test_stacks_that_are_turned_on_later_start_full(api, start):
    table, _ = start(hand("A", A=500, B=500, C=500))
    assert api.put(table, "rules", rules={"stack": 100})["stacks"] == dict.fromkeys("ABC", 100)
    after = api.deal(table, hand("B", A=10, B=10, C=10))
    assert after["stacks"] == {"A": 90, "B": 120, "C": 90}
    assert after["totals"] == {"A": 990, "B": -480, "C": -510}


def test_more_than_a_stack_is_warned_of_and_can_be_saved(start):
    page, warning = start(hand("A", A=60, B=60), stack=100)[1], "B put in more chips than they have"
    assert warning not in page.tap("-out:2", "each:40", "winners:0").text
    page = page.tap("-out:2", "each:41", "winners:0")
    assert (warning in page.text, page.submit().status) == (True, 200)


def test_a_player_without_chips_is_not_marked_as_the_dealer(start):
    page = start(hand("A", A=100, B=100, C=10), stack=100)[1]
    assert re.findall(r"<mark[^>]*>(.*?)</mark>", page.html) == ["C"]


def test_a_call_says_all_in_and_the_pot_stays_when_the_betting_ends(start):
    page = start(stack=100)[1].press("betting", "move:99")
    assert "Call 99, all in" in page.text
    assert "Pot201" in page.press("move:call", "move:fold").text


def test_a_buy_in_says_who_and_how_much_and_is_not_called_a_hand(start):
    table, page = start({"buy_ins": {"B": 50}}, stack=100)
    assert "buy-in: B buys in for 50" in page.text
    correction = Page.open(page.client, f"{table['url']}/deals/1")
    assert "hand 1" not in correction.text
    assert "buy-in corrected" in correction.submit(bought=60).text


def test_someone_who_takes_a_side_pot_and_loses_chips_has_not_won(start):
    page = start(hand("A", A=90, B=100, C=100) | {"next_best": ["B"]})[1]
    assert "hand 1: A won +180" in page.text


def test_the_text_for_a_chat_says_who_pays_whom(client, start):
    table, _ = start(hand("A", A=30, B=30, C=10))
    html = client.get(f"{table['url']}/results").text
    assert "B pays A 30.\nC pays A 10." in re.search("<textarea.*</textarea>", html, re.DOTALL)[0]


def test_a_tile_in_an_address_may_be_either_way_round(client):
    assert "9-4" in Page.open(client, "/qiuqiu/check?tile=6-6&tile=2-6&tile=2-5&tile=3-3").text


def test_a_buy_in_keeps_a_hand_that_is_half_entered(api, start):
    table, page = start(hand("A", A=5, B=5, C=5), stack=100)
    page = page.tap("each:20", "winners:1", "folded:2", "fold_for-2:3", press="buy_in")
    page = page.tap("buyer:0", press=None)
    assert "data-unsaved" in page.html
    page.submit()
    assert api.get(table)["stacks"] == {"A": 190, "B": 118, "C": 92}


@pytest.mark.parametrize("hand_so_far", ["winners:0", "betting"])
def test_whoever_buys_in_during_a_hand_sits_that_out_and_plays_the_next(start, hand_so_far):
    page = start(hand("A", A=100, B=10, C=100), stack=100)[1]
    if hand_so_far == "betting":
        page = page.press("betting", "move:fold")
    else:
        page = page.tap("each:5", hand_so_far)
    page = page.press("buy_in").tap("buyer:2", press=None)
    assert page.fields.getlist("out") == ["2"]
    page = page.submit()
    assert (page.status, page.fields.getlist("out")) == (200, [])


def test_whoever_buys_in_between_hands_plays_the_next(start):
    page = start(hand("A", A=100, B=10, C=100), stack=100)[1]
    assert page.press("buy_in").tap("buyer:2", press=None).fields.getlist("out") == []


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ("{}", "Enam Dewa, Empat Balak, Murni Besar, Murni Kecil, 9-9, 9-5, 8-2, 7-7"),
        (
            '{"specials":["kecil","balak"],"seri":true}',
            "Murni Kecil, Empat Balak, 9-9, Seri, 8-2, 7-7",
        ),
    ],
)
def test_the_rules_page_pictures_the_hands_of_the_table(client, rules, hands):
    html = client.get(f"/qiuqiu/rules?rules={rules}").text
    assert re.findall("<p><b>(.*?)</b>", html) == hands.split(", ")
    assert html.count('class="tile"') == 4 * len(hands.split(", "))


@pytest.fixture
def high_low(api):
    return api.table("qiuqiu", "ABCD", rules={"high_low": True})


THREE_WINNERS = ("each:100", "winners:0", "winners:1", "winners:2")


def test_high_low_by_result_asks_who_takes_which_half(api, client, high_low):
    page = Page.open(client, high_low["url"]).tap(*THREE_WINNERS)
    assert "Who takes the high half of 400" in page.text
    page = page.tap("halves:0:high:0", "halves:0:low:1")
    assert "Say which half of 400 each winner takes" in page.text
    page = page.tap("halves:0:low:2")
    assert "High: A. Low: B and C. That gives A 200, B 100" in page.text
    page.submit()
    Page.open(client, f"{high_low['url']}/deals/1").submit()
    assert api.get(high_low)["totals"] == {"A": 100, "B": 0, "C": 0, "D": -100}


def test_another_winner_in_a_correction_is_asked_for_a_half(api, client, high_low):
    api.deal(high_low, hand("A", A=9, B=9, C=9) | {"winners": ["A", "B"]})
    page = Page.open(client, f"{high_low['url']}/deals/1").tap("winners:2", press=None)
    assert (page.status, "Say which half of 27" in page.text) == (422, True)


def test_a_half_of_a_side_pot_may_go_to_someone_who_is_no_winner(api, client, high_low):
    page = Page.open(client, high_low["url"]).tap(*THREE_WINNERS[:3], "put_in-0:40")
    page = page.tap("halves:0:high:0", "halves:0:low:1")
    assert "Say which half of 180" in page.text
    page.tap("halves:1:high:3", "halves:1:low:1").submit()
    assert api.get(high_low)["totals"] == {"A": 40, "B": 70, "C": -100, "D": -10}


@pytest.mark.parametrize(
    ("halves", "scores"),
    [([], [34, 33, 33, -100]), ([{"high": ["A"], "low": ["C", "B"]}], [100, 0, 0, -100])],
)
def test_a_script_may_name_the_halves_and_a_correction_keeps_them(
    api, client, high_low, halves, scores
):
    deal = hand("A", A=100, B=100, C=100, D=100) | {"winners": list("ABC"), "halves": halves}
    before = api.deal(high_low, deal)["deals"][0]["deal"]
    Page.open(client, f"{high_low['url']}/deals/1").submit()
    after = api.get(high_low)
    assert (after["version"], after["deals"][0]["deal"]) == (2, before)
    assert list(after["totals"].values()) == scores
    assert api.send_file(api.export(high_low)).json["totals"] == after["totals"]


@pytest.mark.parametrize(
    ("halves", "code"),
    [
        ({"high": ["A"], "low": ["C"]}, "halves_undecided"),
        ({"high": ["A", "B"], "low": []}, "halves_undecided"),
        ({"high": ["A"], "low": ["B"], "pot": 1}, "not_halved"),
    ],
)
def test_halves_must_fit_the_winners_and_the_pots(api, high_low, halves, code):
    deal = hand("A", A=9, B=9, C=9) | {"winners": ["A", "B"], "halves": [halves]}
    assert api.refused_deal(high_low, deal)["code"] == code


def test_a_buy_in_before_anyone_has_won_or_folded_deals_the_buyer_in(api, start):
    table, page = start(hand("A", A=100, B=10, C=100), stack=100)
    page = page.tap("each:5", press="buy_in").tap("buyer:2", press=None)
    page.tap("winners:0", press=None)
    assert api.get(table)["deals"][-1]["scores"] == {"A": 10, "B": -5, "C": -5}


def test_whoever_is_seated_during_a_hand_plays_the_next(api, client, start):
    table, _ = start(hand("A", A=5, B=5, C=5))
    api.put(table, "players", players=list("ABCD"))
    assert Page.open(client, table["url"]).html.count('side" data-keep>') == 3
    api.deal(table, hand("A", A=5, B=5, C=5))
    assert Page.open(client, table["url"]).fields.getlist("out") == []
    api.deal(table, hand("A", A=5, B=5, C=5))
    assert Page.open(client, table["url"]).fields.getlist("out") == ["3"]


def test_a_buy_in_shows_beside_the_betting(start):
    page = start(stack=100)[1].press("betting", "move:5", "buy_in").tap("buyer:2", press=None)
    assert "C buys in for 100" in page.text.partition("Raise to")[0]


@pytest.mark.parametrize(
    ("before", "button", "face", "move"),
    [((), "check", "Bet 37", "A bets 37"), (("move:5",), "call", "Raise to 37", "B raises to 37")],
)
def test_the_large_button_makes_the_bet_that_was_typed(start, before, button, face, move):
    page = start()[1].press("betting", *before)
    assert f'class="btn main" name="press" value="move:">{face}<' in page.tap("amount:37").html
    assert move in page.tap("amount:37", press=f"move:{button}").text


@pytest.mark.parametrize(
    ("stack", "taps", "says"),
    [
        (100, "each:50 put_in-1:4", "B put in less than the ante of 10."),
        (None, "each:50 folded:1 put_in-1:4", "B put in less than the ante of 10."),
        (None, "each:5", "A put in less than the ante of 10."),
        (None, "each:20 folded:1 put_in-1:30", "B folded for more than it cost to stay in."),
        (None, "each:50 put_in-1:4", "Main pot to A: 12."),
        (4, "each:4", "Pot to A: 12."),
    ],
)
def test_amounts_that_no_betting_leads_to_are_asked_about(start, stack, taps, says):
    assert says in start(ante=10, stack=stack)[1].tap("winners:0", *taps.split()).text


def test_a_stored_amount_below_the_ante_survives_its_correction(api, client, start):
    table, _ = start(hand("A", A=5, B=5, C=5), ante=10)
    Page.open(client, f"{table['url']}/deals/1").tap("-winners:0", "winners:1", press=None)
    assert api.get(table)["totals"] == {"A": -5, "B": 10, "C": -5}


def test_large_amounts_are_grouped_in_every_field(start):
    page = start(hand("A", A=50_000, B=50_000, C=50_000), ante=10_000, stack=200_000)[1]
    for html in (page.tap("folded:1").html, page.press("buy_in").html):
        assert not re.search(r'type="text"[^>]*(value|placeholder)="\d{5}', html)
    assert page.fields["each"] == "50\u202f000"


@pytest.mark.parametrize(
    ("game", "ticks", "preset", "says"),
    [
        ("qiuqiu", {"seri": "y", "hui": "y"}, "besar", "Special hands; Seri; Hui."),
        ("skat", {"kontra": "y"}, "tournament", "Kontra"),
    ],
)
def test_a_preset_says_which_ticks_it_changed(client, game, ticks, preset, says):
    page = Page.open(client, f"/{game}/new")
    assert "That changed" not in page.press(f"preset:{preset}").text
    assert (
        says in re.search(r"That changed: .*?\.", page.press(f"preset:{preset}", **ticks).text)[0]
    )


def test_a_preset_ranks_kecil_above_besar(client):
    text = Page.open(client, "/qiuqiu/new").press("preset:kecil").text
    assert "Empat Balak, Murni Kecil (9 pips or fewer), Murni Besar" in text


def test_the_pad_carries_its_hints_for_a_phone_without_a_network(start):
    page = start(stack=100)[1]
    assert re.findall('data-needs="(.*?)"', page.html) == [
        "Say who won, or compare the tiles.",
        "Say how many chips each put in.",
    ]
    assert page.html.count('data-says="%s won"') == 3
    assert 'data-says="%s buys in"' in page.press("buy_in").html


def test_a_buy_in_uses_up_no_hand_s_number(api, client, start):
    table, page = start(hand("A", A=5, B=5), {"buy_ins": {"B": 50}}, hand("B", A=9, B=9), stack=100)
    assert "hand 2: B won" in page.text
    assert "Save hand 3" in page.text
    assert re.findall('class="number" scope="row".*?>(.*?)<', page.html) == ["2", "+", "1"]
    assert "correct hand 2" in Page.open(client, f"{table['url']}/deals/3").text
    assert "18 in hand 2" in Page.open(client, f"{table['url']}/results").text
    assert [line["number"] for line in api.get(table)["deals"]] == [1, 2, 3]
