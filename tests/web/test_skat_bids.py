"""A bid that was entered is shown wherever the deal is, and no other is made up."""

import csv

import pytest

from tests.helpers import HEARTS, Page
from tests.web.test_skat_entry import ALL_TRICKS, tap
from tests.web.test_skat_screens import rows

GRAND = ("declarer:1", "game:grand", "matadors:2")


@pytest.mark.parametrize(
    ("taps", "bid"),
    [
        pytest.param([], None, id="nobody entered it"),
        pytest.param(["bid:18"], 18, id="the lowest"),
        pytest.param(["bid:48"], 48, id="the highest key"),
        pytest.param(["higher_bid:59"], 59, id="typed"),
        pytest.param(["bid:20", "bid:"], None, id="taken back"),
        pytest.param(["higher_bid:59", "higher_bid:"], None, id="typed and deleted"),
        pytest.param(["higher_bid:59", "bid:"], None, id="typed and taken back"),
        pytest.param(["higher_bid:59", "bid:20", "bid:"], None, id="changed and taken back"),
    ],
)
def test_the_bid_is_stored_and_exported_as_it_was_entered(api, client, taps, bid):
    table = api.table()
    tap(Page.open(client, table["url"]), *GRAND, *taps).submit()
    [line] = api.get(table)["deals"]
    assert (line["deal"].get("bid"), line["scores"]["Ben"]) == (bid, 72)
    export = client.get(f"/api/v1/tables/{table['key']}/export.csv").text
    assert [row["bid"] for row in csv.DictReader(export.splitlines())] == [str(bid or "")]


@pytest.mark.parametrize(
    "deal",
    [
        HEARTS | {"bid": 22},
        HEARTS | {"calls": [22, "hold", "pass", "pass"]},
        HEARTS | {"bid": 22, "outcome": None, "incident": {"what": "shown"}},
        {"declarer": "Ben", "game": "null", "outcome": "lost", "bid": 22},
        {"declarer": "Ben", "game": "null", "incident": {"what": "shown"}, "bid": 22},
        {"declarer": "Ben", "game": "grand", "plays": ALL_TRICKS, "bid": 22},
    ],
)
def test_the_bid_is_on_the_sheet_in_the_history_and_in_print(api, client, deal):
    url = api.deal(api.table(), deal)["watch_url"]
    assert "Bid 22." in Page.open(client, url).text
    assert "Bid 22." in Page.open(client, f"{url}/history").text
    assert "22" in rows(Page.open(client, f"{url}/print"))[2]


def test_an_unknown_bid_is_shown_nowhere(api, client):
    url = api.deal(api.table(), HEARTS)["watch_url"]
    for end in ("", "/history", "/print"):
        assert "Bid" not in Page.open(client, url + end).text


def test_a_correction_takes_a_bid_back(api, client):
    table = api.deal(api.table(), HEARTS | {"bid": 18})
    tap(Page.open(client, f"{table['url']}/deals/1"), "bid:").submit()
    assert "bid" not in api.get(table)["deals"][0]["deal"]
