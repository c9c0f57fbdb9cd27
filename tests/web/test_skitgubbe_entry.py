"""On Skitgubbe's screens, what is lit is what is saved, and a followed game is never lost."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.helpers import Page

MATTIS = urlencode({"rules": '{"preset": "mattis"}'})
LAST_CARDS = [
    {"player": "Ana", "action": "play", "cards": ["H5"]},
    {"player": "Ben", "action": "play", "cards": ["H9"]},
]
AS_CARDS = {"trump": "S", "leader": "Ana", "hands": {"Ana": ["H5"], "Ben": 2, "Cem": []}}
NAMED = {"trump": "S", "leader": "Ana", "hands": {"Ana": ["H5"], "Ben": ["H9"], "Cem": 5}}


@pytest.fixture
def table(api):
    return api.table("skitgubbe")


@pytest.fixture
def pad(client, table):
    return Page.open(client, table["url"])


@pytest.fixture
def saved(api, table):
    return lambda: api.get(table)["deals"][-1]["deal"]


@pytest.fixture
def reopened(api, client, table):
    def reopened(deal):
        api.deal(table, deal)
        return Page.open(client, f"{table['url']}/deals/1")

    return reopened


def counts(*held):
    return [f"cards-{seat}:{count}" for seat, count in enumerate(held)]


def phase_two(page, *held):
    return page.press("screen:start").tap("trump:S", "leader:0", *counts(*held), press="shed")


def redo(page):
    [url] = re.findall(r'formaction="([^"]+)" aria-label="Redo"', page.html)
    return page.submit(form="change", to=url)


def back(page):
    [button] = re.findall(r'value="([^"]+)" aria-label="Back" data-back', page.html)
    return page.press(button)


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ({"drawn": True}, "loser:1", {"losers": ["Ben"]}),
        ({"losers": ["Ben"]}, "loser:draw", {"drawn": True}),
        ({"losers": ["Ana", "Ben"]}, "loser:2", {"losers": ["Cem"]}),
        ({"drawn": True, "out": ["Ana"]}, "loser:1", {"losers": ["Ben"], "out": ["Ana"]}),
        (
            {"losers": ["Cem"], "out": ["Ana", "Ben"]},
            "loser:0",
            {"losers": ["Ana"], "out": ["Ben"]},
        ),
    ],
)
def test_one_key_in_a_correction_changes_just_that(reopened, saved, before, key, after):
    reopened(before).tap(key, press=None)
    assert saved() == after


@pytest.mark.parametrize(
    "deal",
    [
        {"losers": ["Ana", "Cem"], "out": ["Ben"]},
        {"drawn": True, "out": ["Cem", "Ana"]},
        {"start": AS_CARDS, "moves": LAST_CARDS[:1]},
        {"start": NAMED, "moves": LAST_CARDS, "losers": ["Cem"], "out": ["Ana", "Ben"]},
        {"start": NAMED, "drawn": True},
        {"moves": [{"player": "Ben", "action": "turn", "cards": ["H5"]}], "drawn": True},
    ],
)
def test_a_deal_that_is_reopened_and_saved_is_the_same(reopened, saved, deal):
    assert reopened(deal).submit().status == 200
    assert saved() == deal


def test_several_losers_can_be_chosen_again_after_a_wrong_key(reopened, saved):
    page = reopened({"losers": ["Ana", "Cem"]}).tap("loser:1")
    assert 'name="loser" value="0 2"' in page.html
    page.tap("loser:0 2", press=None)
    assert saved() == {"losers": ["Ana", "Cem"]}


@pytest.mark.parametrize(
    ("loser", "gone", "lit", "order"),
    [
        pytest.param("0", "0", None, ["0"], id="the loser goes out"),
        pytest.param("draw", "01", "2", ["0", "1"], id="the one who is left has lost"),
        pytest.param("", "012", "1", ["0", "2"], id="the last tap replaces the one before"),
        pytest.param("", "010", None, ["1"], id="a second tap takes one player out"),
    ],
)
def test_going_out_clears_what_contradicts_it(pad, loser, gone, lit, order):
    page = pad.tap(f"loser:{loser}").press(*(f"out:{seat}" for seat in gone))
    assert (page.fields.get("loser"), page.fields.getlist("out")) == (lit, order)


def test_without_the_script_a_loser_who_went_out_is_refused(pad):
    page = pad.press("out:0").submit(loser="0")
    assert (page.status, "Ana went out, and so can’t have lost" in page.text) == (422, True)


def test_a_draw_on_one_screen_does_not_reach_the_other(pad, saved):
    page = pad.tap("loser:draw").press("deal", "card:H5")
    assert "Cem’s turn" in page.text
    page.press("screen:moves", "draw", "screen:moves", "screen:").tap("loser:1", press=None)
    assert saved() == {"losers": ["Ben"]}


def test_the_start_of_phase_two_is_added_up(pad):
    page = pad.press("screen:start").tap(*counts(26, 2))
    assert "28 of 52 cards" in page.text
    assert "add up to 28, but the pack has 52" in page.tap("cards-2:0").text
    assert "52 of 52 cards" in page.tap("cards-2:24").text


def test_a_count_is_mended_with_the_moves_kept(pad):
    page = phase_two(pad, 26, 2, 0).press("card:H5", "card:H6", "card:H7")
    assert "Ana is the Skitgubbe" in page.text
    assert "add up to 28, but the pack has 52" in page.text
    page = page.press("screen:mend").tap("cards-1:26", press="mend")
    assert "Ana’s turn" in page.text
    assert "Ana 25 cards Ben 24 cards" in page.text


def test_moves_that_a_mended_count_forbids_are_announced_and_can_be_brought_back(pad):
    page = phase_two(pad, 26, 26, 0).press("card:H5", "card:H6", "card:H7", "screen:mend")
    page = page.tap("cards-1:1")
    assert "The last move doesn’t fit" in page.text
    page = page.press("mend")
    assert "Ana is the Skitgubbe" in page.text
    assert "Ana 25 cards Ben 24 cards" in redo(page).text


def test_a_typed_count_replaces_only_that_hand_of_named_cards(reopened, saved):
    page = reopened({"start": NAMED, "drawn": True}).press("screen:moves", "screen:mend")
    page.tap("cards-1:4", press="mend").submit()
    hands = {"Ana": ["H5"], "Ben": 4, "Cem": 5}
    assert saved() == {"start": NAMED | {"hands": hands}, "drawn": True}


LOSSES = {
    "from the deal": lambda page: page.press("screen:", "deal"),
    "from phase two": lambda page: phase_two(page.press("screen:"), 20, 20, 12),
    "a row of the list": lambda page: page.press("undo:0"),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_lost_moves_can_be_brought_back(pad, lose):
    page = lose(pad.press("deal", "card:H5", "card:H9", "screen:moves"))
    assert "H5" not in page.fields.get("moves", "")
    assert "Cem took 5♥ and 9♥" in redo(page).press("screen:follow").text


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_lost_moves_can_be_brought_back_without_a_table(client, lose):
    page = Page.open(client, "/skitgubbe/check").press("deal", "card:H5", "card:H9", "screen:moves")
    [query] = re.findall(r'href="([^"]+)" aria-label="Redo"', lose(page).html)
    page = Page.open(client, "/skitgubbe/check" + unescape(query))
    assert "C took 5♥ and 9♥" in page.press("screen:follow").text


def test_a_look_at_the_start_of_phase_two_leaves_a_paused_game_alone(client, table, pad):
    page = pad.press("deal", "card:H5", "screen:moves", "screen:", "screen:start")
    page = back(page.tap("trump:H", "cards-0:many"))
    assert "data-unsaved" not in page.html
    for phone in (Page.open(client, table["url"]), page):
        assert "Cem’s turn" in phone.press("screen:follow").text


@pytest.mark.parametrize("buttons", [(), ("screen:moves",), ("screen:", "screen:start")])
def test_a_watcher_sees_the_game_and_its_trumps_whatever_the_keeper_has_open(
    app, table, pad, buttons
):
    phase_two(pad, 20, 20, 12).press("card:H5", *buttons)
    page = Page.open(app.test_client(), f"/t/{table['watch_key']}")
    assert "Ben’s turn" in page.text
    assert 'aria-label="Trumps: spades"' in page.html


@pytest.mark.parametrize("where", ["table", "correction", "check"])
def test_the_arrow_leads_one_screen_back(client, pad, reopened, where):
    if where != "table":
        pad = (
            reopened({"drawn": True})
            if where == "correction"
            else Page.open(client, "/skitgubbe/check")
        )
    assert "Start phase two" not in back(pad.press("screen:start")).text
    page = back(phase_two(pad, 20, 20, 12).press("card:H5", "screen:moves", "screen:mend"))
    assert "Go back to before a move" in page.text
    assert "’s 5♥" in back(page).text


def test_the_arrow_leaves_the_choice_of_who_acts(api, client):
    page = Page.open(client, api.table("skitgubbe", rules={"preset": "mas"})["url"])
    page = page.press("deal", "card:H5", "screen:moves", "mode:swap")
    assert "Who is it?" in page.text
    assert "Ben’s turn" in back(page).text


def cards(text):
    return [f"card:{card}" for card in text.split()]


def test_cards_of_a_pile_can_be_joined_into_a_run(client):
    page = Page.open(client, f"/skitgubbe/pickup?{MATTIS}").press(*cards("H3 H4 H5 H9 S2"))
    assert "tap Sequence and then its two ends. 5 plays: 3♥, 4♥," in page.text
    page = page.press("mode:run", *cards("H3 H5"))
    assert "Pick up 3–5♥" in page.text
    assert "3 plays: 3–5♥, 9♥, 2♠" in page.text


@pytest.mark.parametrize(
    ("pile", "why"),
    [
        ("H9 H3", "3♥ can’t lie on 9♥"),
        ("H3 S2 D5", "5♦ can’t lie on 2♠"),
        ("H2 H3 H4 H5 H6 H7 H8 H9", "At most 7 plays"),
    ],
)
def test_an_impossible_pile_is_refused_until_a_card_is_taken_away(client, pile, why):
    page = Page.open(client, f"/skitgubbe/pickup?{MATTIS}").press(*cards(pile))
    assert (why in page.text, "Pick up" in page.text) == (True, False)
    assert "Pick up" in page.press(cards(pile)[-1]).text


def test_taking_a_card_out_of_a_tied_trick_leaves_none_lit_that_does_not_count(client):
    page = Page.open(client, "/skitgubbe/tie").press(*cards("H5 S5 H9 S9 HK S5"))
    assert page.fields["laid"] == "H5"


@pytest.mark.parametrize(
    ("taps", "cleared"),
    [
        (("went_out:y", "lying:0"), "went_out"),
        (("lying:0", "went_out:y"), "lying"),
        (("lying:3", "size:2"), "lying"),
    ],
)
def test_the_question_of_a_complete_trick_keeps_the_last_tap(client, taps, cleared):
    fields = Page.open(client, "/skitgubbe/complete").tap(*taps).fields
    name, value = taps[-1].split(":")
    assert (fields[name], cleared in fields) == (value, False)


def link(page, name):
    [url] = re.findall(rf'href="([^"]+)"(?: aria-label="|>|><span>){re.escape(name)}', page.html)
    return Page.open(page.client, unescape(url))


@pytest.mark.parametrize("at", ["", "?at=1"])
def test_a_question_leads_back_to_the_game_that_was_paused_on_the_check_page(client, at):
    page = Page.open(client, f"/skitgubbe/check{at}").press("preset:mattis", **{"guests-2": "Åsa"})
    page = page.press("deal", "card:H5", "screen:moves", "screen:")
    page = link(link(page, "Does this beat that?").press("card:H2"), "Clear").press("card:H3")
    page = link(page, "Back").press("screen:follow")
    assert ("Åsa’s turn" in page.text, page.fields["moves"]) == (True, "1pH5")


def test_a_paused_game_is_offered_only_under_rules_that_it_fits(client):
    page = Page.open(client, "/skitgubbe/check").press("deal", "card:H5", "screen:", "preset:mas")
    assert ("Go on with the game" in page.text, "had other rules" in page.text) == (False, True)
    page = page.press("preset:skitgubbe")
    assert "Go on with the game" in page.text
    assert "C’s turn" in page.press("screen:follow").text


def test_a_game_that_had_more_players_can_be_brought_back_after_a_new_deal(client):
    page = Page.open(client, "/skitgubbe/check").press("deal", "card:H5", "card:H9", "screen:")
    page = page.press("count:2", "deal")
    assert Page.open(client, f"/skitgubbe/check?{page.fields['undone']}").fields["moves"] == (
        "1pH5.2pH9"
    )


def test_a_table_offers_no_paused_game_that_its_new_rules_forbid(api, client, table, pad):
    pad.press("deal", "card:H5", "screen:moves", "screen:")
    path, mas = f"tables/{table['key']}/rules", {"rules": {"preset": "mas"}}
    assert api.refusal("PUT", path, mas, 409)["code"] == "hand_in_progress"
    menu = Page.open(client, f"{table['url']}/menu")
    drop = re.search(r'formaction="([^"]*)"><span>Drop the hand', menu.html)[1]
    menu.submit(form="change", to=drop)
    assert "Bring back" in Page.open(client, menu.url).text
    api.ok("PUT", path, mas)
    assert "Go on with the game" not in Page.open(client, table["url"]).text
    assert "Bring back" not in Page.open(client, menu.url).text


def test_the_key_for_picking_up_names_the_cards(client):
    page = phase_two(Page.open(client, f"/skitgubbe/check?{MATTIS}"), 20, 20, 12)
    assert "Pick up 8–10♦" in page.press("mode:run", *cards("D8 DT")).text


@pytest.mark.parametrize(
    ("preset", "sequence", "tie"),
    [("skitgubbe", False, True), ("mas", False, False), ("mattis", True, True)],
)
def test_only_questions_that_can_come_up_are_offered(api, client, preset, sequence, tie):
    text = Page.open(client, api.table("skitgubbe", rules={"preset": preset})["url"]).text
    assert ("Is this a sequence?" in text, "tied trick" in text) == (sequence, tie)


@pytest.mark.parametrize(
    ("laid", "why"), [("H5 D6", "not of one suit"), ("H5 H7", "a gap"), ("HA H2", "The ace is")]
)
def test_what_is_no_sequence_is_given_its_own_reason(client, laid, why):
    text = Page.open(client, f"/skitgubbe/sequence?{MATTIS}").press(*cards(laid)).text
    assert re.findall("not of one suit|a gap|The ace is", text) == [why]


def test_before_a_dreck_the_heading_names_the_player_whose_cards_are_asked_for(client):
    """A wins only the last trick, and is short. A has the trump card, and B a hidden one."""
    rules = urlencode({"rules": '{"contest": "all", "dreck": true}'})
    pack = [suit + rank for rank in "23456789TJQKA" for suit in "SHDC"]
    tricks = [f"1p{pack[27 + n]}.0p{pack[n]}" for n in range(24)]
    moves = ".".join([*tricks, "1pS8.0pCA"])
    url = f"/skitgubbe/check?count=2&step=follow&start=deal&moves={moves}&{rules}"
    page = Page.open(client, url)
    assert re.search("B’s turn .*first name B’s hidden cards", page.text)
    assert re.findall("<mark.*?>(.*?)</mark>", page.html) == ["B"]


def test_a_loser_who_deals_is_shown_as_both(api, client, table):
    api.deal(table, {"losers": ["Ben"]})
    assert "Ben 1 deals · Skitgubbe" in Page.open(client, table["url"]).text


@pytest.mark.parametrize(("last", "shown", "more"), [("9", 8, []), ("Q", 7, ["4"])])
def test_every_card_on_the_table_is_shown_or_counted(client, last, shown, more):
    page = phase_two(Page.open(client, f"/skitgubbe/check?{MATTIS}"), 20, 20, 12)
    html = page.press("mode:run", "card:D2", f"card:D{last}").html
    assert (html.count('class="card"'), re.findall(r"<li>\+(\d+)", html)) == (shown, more)


def test_each_game_names_its_own_check_page(client, table):
    home = Page.open(client, "/").text
    assert (home.count("Check a hand"), home.count("Settle a question")) == (2, 1)
    for url in (f"{table['url']}/menu", "/skitgubbe/check"):
        assert "check a hand" not in Page.open(client, url).text.lower()


@pytest.fixture
def five(api):
    return api.table("skitgubbe", ["Ana", "Ben", "Cem", "Dora", "Emil"], rules={"preset": "mattis"})


def ask(client, url, question):
    [found] = re.findall(rf'href="(/skitgubbe/{question}[^"]*)"', Page.open(client, url).html)
    return unescape(found)


@pytest.mark.parametrize("through_menu", [False, True])
def test_a_tie_is_answered_for_the_tables_number_of_players(client, five, through_menu):
    url = ask(client, f"{five['url']}/menu", "check") if through_menu else five["url"]
    page = link(Page.open(client, ask(client, url, "tie")).press("card:H2"), "Clear")
    assert "D leads." in page.press(*cards("H8 C8 D3 SK D2")).text


def test_a_trick_is_complete_by_the_tables_number_of_players(client, five):
    page = Page.open(client, ask(client, five["url"], "complete"))
    assert "Not yet" in page.tap("lying:3").text
    assert "Yes: discard it" in page.tap("lying:5").text
    assert "Yes: discard it" in page.tap("size:3", "lying:3").text


def test_a_pile_is_no_higher_than_the_tables_players_allow(client, five):
    page = Page.open(client, ask(client, five["url"], "pickup"))
    assert "At most 4 plays" in page.press(*cards("H2 H4 H6 H8 HT")).text


def test_points_that_were_written_in_are_not_counted_as_games(client, table):
    Page.open(client, f"{table['url']}/write").submit({"scores-1": "5"})
    results = Page.open(client, f"{table['url']}/results").text
    assert "Most often the Skitgubbe: Ben, once." in results
    assert "Last: Ben, with 5 points" in Page.open(client, "/").text


def test_the_pad_says_what_it_needs_and_how_to_word_a_loser_without_a_network(pad, reopened):
    needs = 'data-needs="Say who was left holding cards." data-unless="[name=loser]:checked"'
    assert needs in pad.html
    assert 'data-says="%s is the Skitgubbe"' in pad.html
    assert 'name="loser" value="1" aria-label="Ben"' in pad.html
    assert 'data-says="Ana and Cem are Skitgubbe"' in reopened({"losers": ["Ana", "Cem"]}).html


def test_the_ruling_of_a_followed_game_names_its_loser(pad):
    page = phase_two(pad, 1, 2, 0).press("card:H5")
    ruling = page.html.partition('id="ruling"')[2].partition("<button")[0]
    assert "Ben is the Skitgubbe" in ruling
