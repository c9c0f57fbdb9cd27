"""A key that is tapped by mistake and taken back leaves no trace."""

import pytest

from tests.helpers import Page

CLUBS = ("declarer:2", "game:clubs", "matadors:2")


def tapped(client, table, *taps):
    page = Page.open(client, table["url"])
    for tap in taps:
        page = page.tap(tap)
    return page


@pytest.mark.parametrize(
    "slip",
    [
        ("announced:schneider", "announced:"),
        ("announced:ouvert", "announced:schwarz", "announced:"),
        ("points:9", "points:95", "points:"),
        ("held:DJ", "-held:DJ"),
        ("schwarz:y", "-schwarz:y"),
    ],
    ids=" ".join,
)
def test_clubs_with_two_stays_36(api, client, slip):
    table = api.table()
    tapped(client, table, *CLUBS, *slip).submit()
    assert api.get(table)["totals"]["Cem"] == 36


def test_a_winner_folded_by_mistake_shares_the_pot_again(api, client):
    table = api.table("qiuqiu", rules={"ante": 10})
    taps = ("winners:0", "winners:1", "each:10", "folded:1", "-folded:1", "folded:2")
    tapped(client, table, *taps).submit()
    assert api.get(table)["totals"] == {"Ana": 5, "Ben": 5, "Cem": -10}


def test_what_a_tap_cleared_stays_cleared_if_the_screen_could_not_show_it_again(api, client):
    table = api.table("qiuqiu")
    page = tapped(client, table, "winners:0", "winners:1", "each:10", "folded:1")
    page.tap("-folded:1", press=None)
    assert api.get(table)["totals"] == {"Ana": 20, "Ben": -10, "Cem": -10}


def test_a_loser_that_only_the_order_of_going_out_named_goes_with_it(api, client):
    page = tapped(client, api.table("skitgubbe", "ABCD"), "loser:3")
    page = page.press("out:0", "out:2", "out:3", "out:3").submit()
    assert (page.status, "Say who was left holding cards" in page.text) == (422, True)
