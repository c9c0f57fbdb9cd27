"""People come and go over several days: sitting out, the share lost, and the sheet by day."""

import re
from datetime import datetime

import pytest

from tests.helpers import Page

FOUR = ("Ana", "Ben", "Cem", "Dora")


@pytest.fixture
def table(api):
    return api.table("skitgubbe", FOUR, dealer="Ana")


@pytest.fixture
def pad(client, table):
    return Page.open(client, table["url"])


@pytest.fixture
def saved(api, table):
    return lambda: api.get(table)["deals"][-1]["deal"]


@pytest.fixture
def holiday(api, table):
    """Dora loses 1 of 2. Of 12, Ana and Ben lose 2 each and Cem 5, and two are drawn."""
    api.deal(table, {"losers": ["Dora"]}, {"losers": ["Ana"]})
    losers = ["Ana", "Ben", "Ben", *["Cem"] * 5]
    games = [*({"losers": [name]} for name in losers), {"drawn": True}, {"drawn": True}]
    api.deal(table, *(game | {"sat_out": ["Dora"]} for game in games))
    return table


def test_the_pages_rank_by_the_share_lost(api, client, holiday):
    results = Page.open(client, f"{holiday['url']}/results").text
    chat = "1. Ana 2 of 12 (17%) 1. Ben 2 of 12 (17%) 3. Cem 5 of 12 (42%) 4. Dora 1 of 2 (50%)"
    assert chat in results
    assert "Most often the Skitgubbe: Dora 1 of 2 (50%)." in results
    assert "1 of 2" in Page.open(client, holiday["url"]).text
    assert "Last: Dora 1 of 2 (50%)" in Page.open(client, "/").text
    assert (
        "Share lost17%17%42%50%"
        in Page.open(client, f"{holiday['url']}/print", follow_redirects=True).text
    )
    assert api.get(holiday)["totals"] == {"Ana": 2, "Ben": 2, "Cem": 5, "Dora": 1}


def test_an_export_keeps_who_sat_out(api, holiday):
    imported = api.send_file(api.export(holiday)).json
    assert imported["deals"][2]["deal"] == {"losers": ["Ana"], "sat_out": ["Dora"]}


def test_someone_who_has_only_sat_out_has_no_place(api, client, table):
    api.deal(table, {"losers": ["Ana"], "sat_out": ["Dora"]})
    results = Page.open(client, f"{table['url']}/results").text
    assert "1. Ben 0 1. Cem 0 3. Ana 1" in results
    assert ". Dora" not in results


def test_one_key_sits_a_player_out_until_it_is_tapped_again(pad, saved):
    pad = pad.tap("sat_out:3", "loser:1").submit()
    assert "Ben is the Skitgubbe Sat out: Dora." in pad.text
    pad = pad.tap("loser:0").submit()
    assert saved() == {"losers": ["Ana"], "sat_out": ["Dora"]}
    pad.tap("-sat_out:3", "loser:0").submit()
    assert saved() == {"losers": ["Ana"]}


def test_the_last_tap_says_whether_a_player_lost_or_sat_out(pad, saved):
    assert "loser" not in pad.tap("loser:3", "sat_out:3").fields
    pad.tap("sat_out:3", "loser:3").submit()
    assert saved() == {"losers": ["Dora"]}


def test_the_order_of_going_out_names_the_loser_among_those_who_play(pad, saved):
    pad.tap("sat_out:3").press("out:2", "out:0").submit()
    assert saved() == {"losers": ["Ben"], "out": ["Cem", "Ana"], "sat_out": ["Dora"]}


def test_a_correction_changes_who_sat_out(api, client, table, saved):
    api.deal(table, {"losers": ["Ana"], "sat_out": ["Dora"]})
    Page.open(client, f"{table['url']}/deals/1").tap("-sat_out:3", "sat_out:2").submit()
    assert saved() == {"losers": ["Ana"], "sat_out": ["Cem"]}


def test_a_held_result_keeps_who_sat_out(api, client, table, pad):
    api.deal(table, {"losers": ["Ana"]})
    pad.tap("sat_out:3", "loser:1", press=None)
    [held] = api.get(table)["held"]
    assert "Ben is the Skitgubbe. Sat out: Dora." in held["explanation"]


@pytest.mark.parametrize(
    ("sat_out", "dealer"),
    [
        pytest.param([], "Ben", id="to the left"),
        pytest.param(["Ben"], "Cem", id="past someone who sits out"),
        pytest.param(["Ana"], "Cem", id="Ben has dealt in Ana's place"),
    ],
)
def test_the_deal_passes_over_those_who_sit_out(api, table, sat_out, dealer):
    assert api.deal(table, {"losers": ["Dora"], "sat_out": sat_out})["dealer"] == dealer


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ({"losers": ["Ana"], "sat_out": ["Ana"]}, "Ana sits this game out"),
        ({"losers": ["Ana"], "out": ["Ben"], "sat_out": ["Ben"]}, "Ben sits this game out"),
        ({"drawn": True, "sat_out": FOUR[1:]}, "needs two players"),
        ({"losers": ["Ana", "Ben"], "sat_out": ["Cem", "Dora"]}, "Not everybody can lose"),
        (
            {
                "start": {"trump": "S", "leader": "Ana", "hands": dict.fromkeys(FOUR, 1)},
                "sat_out": ["Cem"],
            },
            "Cem sits this game out",
        ),
    ],
)
def test_someone_who_sits_out_has_no_part_in_the_game(api, table, deal, words):
    assert words in api.refused_deal(table, deal)["message"]


def test_a_followed_game_passes_over_someone_who_sits_out(client, table, pad, saved):
    assert "Cem’s turn" in pad.tap("sat_out:1", press="deal").text
    pad = Page.open(client, table["url"]).press("screen:", "screen:start")
    assert "Cards held by Ben" not in pad.html
    pad = pad.tap("trump:S", "leader:0", "cards-0:1", "cards-2:1", "cards-3:2", press="shed")
    pad = pad.press("card:H5")
    assert "Cem’s turn" in pad.text
    pad.press("card:H6").submit()
    assert saved()["sat_out"] == ["Ben"]
    assert "Dora is the Skitgubbe" in Page.open(client, table["url"]).text


@pytest.mark.parametrize(
    ("times", "days"),
    [
        pytest.param(["01T18:00", "01T21:00"], [], id="one day has no rule"),
        pytest.param(["01T18:00", "01T21:00", "03T10:00"], ["03", "01"], id="each day has one"),
    ],
)
def test_without_a_script_the_sheet_is_ruled_off_by_utc(
    api, client, table, monkeypatch, times, days
):
    for time in times:
        at = datetime.fromisoformat(f"2026-07-{time}Z")
        monkeypatch.setattr("referee.tables.table.now", lambda at=at: at)
        api.deal(table, {"losers": ["Ana"]})
    html = Page.open(client, table["url"]).html
    assert re.findall(r'<tr class="day">.*?>2026-07-(\d\d)<', html) == days
