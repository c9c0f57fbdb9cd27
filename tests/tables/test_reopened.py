"""Undoing a deal that was followed puts its moves back on the pad."""

import pytest

from tests.helpers import Page

WRITTEN = {"scores": {"A": 1, "B": -1}}


@pytest.fixture
def table(api):
    return api.deal(api.table("qiuqiu", "ABC"), WRITTEN)


def undo(api, table):
    return api.ok("POST", f"tables/{table['key']}/undo", {})


def test_undoing_a_followed_hand_keeps_its_betting(api, client, table):
    page = Page.open(client, table["url"]).press("betting", "move:20", "move:fold", "move:fold")
    moves, page = page.fields["moves"], page.submit()
    for action, shown in (("undo", moves), ("redo", None), ("undo", moves)):
        assert f'{table["url"]}/{action}"' in page.html
        page = page.submit(form="change", to=f"{table['url']}/{action}")
        assert page.fields.get("moves") == shown
    page.submit()
    assert api.get(table)["totals"] == {"A": 0, "B": 1, "C": -1}


def test_undoing_a_skat_deal_keeps_its_auction(api, client):
    table = api.table("skat", "ABC")
    Page.open(client, table["url"]).press("screen:auction", "call:18", "call:pass")
    before = Page.open(client, table["url"]).fields["calls"]
    api.deal(table, WRITTEN)
    undo(api, table)
    assert Page.open(client, table["url"]).fields["calls"] == before


def test_a_reopened_hand_gives_way_to_another_undo_until_it_is_changed(api, client, table):
    Page.open(client, table["url"]).press("betting", "move:fold", "move:fold").submit()
    undo(api, table)
    assert undo(api, table)["deals"] == []
    for action in ("redo", "redo", "undo"):
        Page.open(client, table["url"]).submit(form="change", to=f"{table['url']}/{action}")
    Page.open(client, table["url"]).press("unmove")
    path = f"tables/{table['key']}/undo"
    assert api.refusal("POST", path, {}, 409)["code"] == "hand_in_progress"


def test_a_hand_that_was_dropped_stays_dropped(api, client, table):
    Page.open(client, table["url"]).press("betting", "move:fold", "no_betting")
    api.deal(table, WRITTEN)
    undo(api, table)
    assert "moves" not in Page.open(client, table["url"]).fields
