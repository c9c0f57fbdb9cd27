"""Entering a hand of QiuQiu: what is lit is what is saved, and no move is lost."""

import re

import pytest

from tests.helpers import Page

HIGH_LOW = '/qiuqiu/showdown?rules={"high_low":true}'
# The first can be laid as 7-3, 6-4 or 5-5. The others are 9-7 and 9-9, however the rules are.
CHOICE, NINE_SEVEN = ["2-2", "3-0", "6-6", "6-5"], ["6-3", "0-0", "6-1", "6-4"]
NINE_NINE = ["3-1", "6-6", "5-0", "5-2"]
SHORT_WINNER = ("each:100", "put_in-0:40", "winners:0")


def tiles(*names):
    return [f"tile:{name}" for name in names]


def player(name, put_in, **more):
    return {"name": name, "put_in": put_in, **more}


def button(page, label):
    return re.search(rf'value="([^"]*)"[^>]*aria-label="{label}"', page.html)[1]


def back(page):
    return page.press(button(page, "Back"))


def offered(page):
    """Press the Undo or Redo that brings moves back."""
    return page.submit(form="change", to=re.search(r'"([^"]*bring-back/\d+)"', page.html)[1])


def follows_others(page):
    return "data-unsaved" not in page.html


@pytest.fixture
def table(api):
    return api.table("qiuqiu", "ABC", rules={"stack": 200, "betting_rounds": 1})


@pytest.fixture
def pad(client, table):
    return lambda end="": Page.open(client, table["url"] + end)


@pytest.fixture
def totals(api, table):
    return lambda: list(api.get(table)["totals"].values())


@pytest.mark.parametrize(
    ("taps", "lit", "scores"),
    [
        ("winners:0 winners:1 folded:1", {"winners": "0", "folded": "1"}, [11, -1, -10]),
        ("winners:0 winners:1 out:1", {"winners": "0", "out": "1"}, [10, 0, -10]),
        ("folded:1 winners:1", {"winners": "1"}, [-10, 20, -10]),
        ("out:1 winners:1", {"winners": "1"}, [-10, 20, -10]),
        ("winners:0 out:1 folded:1", {"winners": "0", "folded": "1"}, [11, -1, -10]),
        ("winners:0 folded:1 put_in-1:4 out:1", {"winners": "0", "out": "1"}, [10, 0, -10]),
        ("winners:0 out:1 put_in-1:4", {"winners": "0", "put_in-1": "4"}, [14, -4, -10]),
    ],
)
def test_the_last_tap_clears_what_it_contradicts(pad, totals, taps, lit, scores):
    page = pad().tap("each:10", *taps.split())
    shown = {key: "".join(page.fields.getlist(key)) for key in ("winners", "folded", "out")}
    shown["put_in-1"] = page.fields["put_in-1"]
    assert {key: value for key, value in shown.items() if value} == lit
    page.submit()
    assert totals() == scores


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"out": "1", "folded": "1"}, "B sits out, and so can’t fold"),
        ({"out": "1", "put_in-1": "4"}, "B sits out, and so can’t fold or put in chips"),
        ({"out": "0"}, "A folded or sat out, and can’t win"),
        (
            {"folded": "1", "fold_for-0": "", "fold_for-1": "3", "put_in-1": "4"},
            "B has two amounts",
        ),
        ({"side": "0:1"}, "The side pots have changed"),
    ],
)
def test_without_the_script_a_contradiction_is_named(pad, fields, reason):
    page = pad().submit({"each": "10", "winners": "0"} | fields)
    assert (page.status, reason in page.text) == (422, True)


def test_a_closed_more_says_what_it_holds(pad):
    page = pad().tap("each:10", "out:0", "folded:1", "put_in-2:7")
    assert "More sitting out: A · C put in 7" in page.text


def test_a_side_pot_is_asked_about_and_can_be_changed_or_shared(api, table, pad, totals):
    page = pad().tap(*SHORT_WINNER).submit()
    assert (page.status, "Who takes the side pot of 120" in page.text) == (422, True)
    page.tap("side:0:1").tap("-side:0:1").tap("side:0:2").submit()
    assert totals() == [80, -100, 20]
    assert api.get(table)["deals"][0]["deal"]["next_best"] == ["C"]
    correction = pad("/deals/1")
    assert correction.fields.getlist("side") == ["0:2"]
    correction.tap("side:0:1").submit()
    assert totals() == [80, -40, -40]
    assert api.get(table)["deals"][0]["deal"]["runners_up"] == [["B", "C"]]


@pytest.mark.parametrize("tap", ["put_in-0:50", "each:90"])
def test_a_side_pot_is_asked_about_again_when_an_amount_changes(pad, tap):
    page = pad().tap(*SHORT_WINNER, "side:0:1").tap(tap)
    assert (page.fields.getlist("side"), page.submit().status) == ([], 422)


def test_a_second_side_pot_is_asked_about_only_while_it_is_open(api, client):
    table = api.table("qiuqiu", "ABCD")
    page = Page.open(client, table["url"]).tap(*SHORT_WINNER, "put_in-1:70", "side:0:1")
    assert "Who takes the side pot of 60" in page.text
    page = page.tap("side:1:3").tap("side:0:2")
    assert page.fields.getlist("side") == ["0:1", "0:2"]
    page.submit()
    assert api.get(table)["totals"] == {"A": 120, "B": -25, "C": 5, "D": -100}


def test_tiles_behind_a_tapped_winner_decide_nothing(pad):
    page = pad().tap("each:100", "put_in-0:40", press="tiles")
    page = page.press(*tiles(*NINE_NINE, *NINE_SEVEN, "6-0", "1-1", "5-1", "4-2"))
    page = back(back(page)).tap("winners:0", press=None)
    assert (page.status, "say who takes it" in page.text) == (422, True)


def test_a_winner_behind_the_tiles_decides_nothing(pad, totals):
    page = pad().tap("each:10", "winners:1", "out:2", press="tiles")
    assert back(page).fields["winners"] == "1"
    page.press(*tiles(*NINE_NINE, *NINE_SEVEN)).submit()
    assert totals() == [10, -10, 0]


def test_a_tile_of_someone_who_folded_is_free_and_never_there_twice(pad):
    page = pad().tap("each:10", press="tiles").press("tile:6-6", "tile:6-5")
    page = back(page).tap("folded:0", press="tiles").press("tile:6-6")
    page = back(page).tap("-folded:0", press="tiles")
    assert (page.fields["shown-0"], page.fields["shown-1"]) == ("6-5", "6-6")


@pytest.fixture
def laid(client):
    """A high-low showdown in which A has 8-4, and B has laid 5-5."""
    page = Page.open(client, HIGH_LOW).press("tiles", each="50")
    page = page.press(*tiles("3-3", "3-1", "2-0", "6-4", *CHOICE))
    for hand in ("8-4", "5-5"):
        page = page.press(button(page, f"Laid as {hand}"))
    assert "That gives A 50 and B 50." in page.text
    return page


def test_how_pairs_were_laid_can_be_changed_on_the_ruling(laid):
    assert "That gives A 75 and B 25." in laid.press(button(laid, "Laid as 6-4")).text


def test_pairs_are_asked_for_again_when_a_tile_changes(laid):
    page = back(laid).press("player:1", "tile:2-2", "tile:4-0")
    assert "How did B lay them?" in page.text
    assert "Pot to" not in page.text


def test_own_pairs_are_asked_for_when_a_changed_tile_breaks_them_up(pad):
    page = pad().tap("each:10", "out:2", press="tiles").tap("laid:0")
    page = page.press(*tiles(*CHOICE, *NINE_SEVEN), "tiles", "player:0", "tile:2-2", "tile:4-0")
    assert "How did A lay them?" in page.text
    assert "Say how A laid their tiles" in page.submit().text


def test_a_tile_is_either_held_or_seen(client):
    page = Page.open(client, "/qiuqiu/check").press("screen:seen").tap("seen:6-6", "seen:1-0")
    page = back(page)
    assert page.html.count("key taken") == 2
    assert "6-6 is there twice" in page.submit(tile="6-6").text
    assert page.tap("tile:6-6").fields.getlist("seen") == ["1-0"]


def test_enter_makes_the_bet_that_was_typed(pad):
    page = pad().press("betting")
    enter = re.search(r'<button[^>]*value="([^"]*)"', page.html)[1]
    assert "Type the amount first." in page.press(enter).text
    assert "A bets 37" in page.tap("amount:37", press=enter).text


def test_an_unreadable_amount_stops_neither_a_fold_nor_the_way_back(pad):
    assert "A folds" in pad().press("betting").tap("amount:x", press="move:fold").text
    assert "B’s turn" in back(pad().press("buy_in").tap("bought:x")).text


@pytest.mark.parametrize("by", ["a stale phone", "a phone in the hand", "JSON"])
def test_a_buy_in_leaves_the_betting_alone_and_is_no_rival_of_the_hand(api, table, pad, totals, by):
    other = pad()
    page = pad().press("betting", "move:20")
    if by == "JSON":
        api.deal(table, {"buy_ins": {"C": 200}})
    else:
        other = other if by == "a stale phone" else pad()
        assert "B’s turn" in other.press("buy_in").tap("buyer:2", press=None).text
    assert page.press("move:call", "move:fold").tap("winners:1", press=None).status == 200
    assert totals() == [-21, 22, -1]
    assert api.get(table)["stacks"] == {"A": 179, "B": 222, "C": 399}


def test_a_hand_that_is_ready_is_saved_after_a_buy_in_without_a_question(api, table, pad, totals):
    page = pad().press("betting", "move:fold", "move:fold")
    api.deal(table, {"buy_ins": {"C": 200}})
    assert (page.submit().status, totals()) == (200, [-1, -1, 2])


def test_stopping_can_be_undone(pad):
    page = pad().press("betting", "move:20", "move:call", "no_betting")
    assert follows_others(page)
    assert "C’s turn: a call costs 20." in offered(page).text


def test_undoing_the_last_bet_can_be_redone_with_the_tiles(pad):
    page = pad().press("betting", "move:20", "move:call", "move:fold", "tiles", *tiles(*CHOICE))
    page = back(page).press("unmove")
    assert "C’s turn" in page.text
    assert offered(page).fields["shown-0"].split() == CHOICE


def test_tiles_tapped_out_of_turn_take_nothing_back(pad):
    page = pad().tap("each:10", press="tiles").press("player:2", "tile:6-6", "player:0", "tile:1-0")
    assert "bring-back" not in pad("/menu").html
    assert follows_others(page)


def test_drop_in_an_old_menu_leaves_a_later_hand_alone(table, pad):
    page = pad().press("betting", "move:fold", "move:fold")
    menu = pad("/menu")
    page.submit().press("betting", "move:20")
    page = menu.submit(form="change", to=f"{table['url']}/drop")
    assert "Another phone was first" in page.text
    assert "B bets 20" in page.text


@pytest.mark.parametrize("before", [(), ("betting",), ("betting", "move:fold", "move:fold")])
def test_back_from_a_buy_in_leaves_nothing_behind(pad, before):
    start = pad().press("check", *before)
    page = back(start.press("buy_in").tap("buyer:1", "bought:30"))
    assert follows_others(page)
    assert page.text == start.text


def test_back_from_no_tiles_leaves_nothing_behind(api, table, pad):
    api.deal(table, {"players": [player(name, 5) for name in "ABC"], "winners": ["A"]})
    assert follows_others(back(pad().press("tiles", "player:1").tap("laid:1")))


def test_a_key_that_changes_the_hand_is_kept_on_the_phone_until_a_button_stores_it(pad):
    page = pad().tap("each:10", press="tiles").press("tile:6-6").tap("laid:0")
    assert not follows_others(page)
    assert follows_others(page.press("tile:6-5"))


def test_a_look_at_the_chips_ends_no_hand(pad):
    back(pad().tap("each:10", "folded:2", press="tiles").press("tile:6-6"))
    assert {"shown-0": "6-6", "each": "10", "folded": "2"}.items() <= pad().fields.to_dict().items()


BETS = [
    {"player": "A", "action": "bet", "to": 9},
    {"player": "B", "action": "call"},
    {"player": "C", "action": "fold"},
]
SIDE_POT = [player("A", 4), player("B", 10), player("C", 10)]
SHOWN = [player("A", 4), player("B", 10, tiles=CHOICE), player("C", 10, tiles=NINE_SEVEN)]
EVEN = ("high:1", "high:2", "low:1", "low:2")
DEALS = {
    "out of seat order": {"players": SIDE_POT[::-1], "winners": ["C", "B"]},
    "a needless next best": {"players": SIDE_POT, "winners": ["B"], "next_best": ["C", "A"]},
    "a shared side pot": {"players": SIDE_POT, "winners": ["A"], "runners_up": [["C", "B"]]},
    "a side pot by tiles": {"players": SHOWN, "winners": ["A"]},
    "high-low without pairs": {"players": SHOWN[1:]},
    "pairs": {"players": [player("A", 10, pairs=[CHOICE[:2], CHOICE[2:]]), SHOWN[2]]},
    "a folded hand shown": {"players": [player("A", 4, folded=True, tiles=["1-0"]), *SHOWN[1:]]},
    "stacks without betting": {"players": [player("A", 4, chips=4), SHOWN[1]], "winners": ["B"]},
    "betting": {"players": [{"name": name} for name in "CAB"], "moves": BETS, "winners": ["B"]},
    "buy-ins": {"buy_ins": {"C": 1, "B": 2, "A": 3}},
}


@pytest.fixture
def correct(api, client):
    """Save a deal, tap in its correction, and give the deal before and after."""

    def correct(name, *taps):
        rules = {"stack": 99, "high_low": True, "betting_rounds": 1}
        table = api.deal(api.table("qiuqiu", "ABC", rules=rules), DEALS[name])
        page = Page.open(client, f"{table['url']}/deals/1").tap(*taps).submit()
        assert (page.status, api.get(table)["version"]) == (200, 2)
        return table["deals"][0]["deal"], api.get(table)["deals"][0]["deal"]

    return correct


@pytest.mark.parametrize("name", DEALS)
def test_a_deal_saved_untouched_is_the_same_deal(correct, name):
    before, after = correct(name)
    assert after == before


@pytest.mark.parametrize(
    "name", ["out of seat order", "a side pot by tiles", "a folded hand shown"]
)
def test_one_changed_amount_changes_just_that(correct, name):
    before, after = correct(name, "put_in-0:3", *(f"halves:1:{half}" for half in EVEN))
    next(each for each in before["players"] if each["name"] == "A")["put_in"] = 3
    assert after == before


def test_another_winner_keeps_the_betting(correct):
    before, after = correct("betting", "-winners:1", "winners:0")
    assert after == before | {"winners": ["A"]}


def test_a_correction_shows_every_buy_in_of_its_line(correct):
    assert correct("buy-ins", "also_bought-0:")[1] == {"buy_ins": {"C": 1, "B": 2}}


def test_a_runner_up_must_be_in_the_hand(api, table):
    deal = {"players": SIDE_POT[:2], "winners": ["A"], "runners_up": [["B", "C"]]}
    error = api.refused_deal(table, deal)
    assert (error["code"], error["field"]) == ("winner_not_in", "deal.runners_up.0.1")
