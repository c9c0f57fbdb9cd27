"""The first release stored a hand in progress as a form's fields. It goes on as it was meant."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.web.app import create_app
from tests.helpers import ROOT, Api, Page

RELEASE = ROOT / "tests" / "formats" / "2"
SKAT, QIUQIU, SKITGUBBE = 8, 13, 15
"""Tables of that release: Cem has bid 59; four players put in 100; three play from phase two."""


@pytest.fixture
def resumed(tmp_path):
    def resumed(table, changes, events=()):
        """The table's pad, had these fields been stored, after these further events."""
        shutil.copy(RELEASE / "referee.db", tmp_path)
        with closing(sqlite3.connect(tmp_path / "referee.db")) as db, db:
            query = "SELECT key, data FROM tables JOIN drafts ON id = table_id WHERE id = ?"
            [(key, data)] = db.execute(query, [table])
            fields = {} if changes is None else json.loads(data) | changes
            db.execute("UPDATE drafts SET data = ? WHERE table_id = ?", [json.dumps(fields), table])
            for version, (kind, event) in enumerate(events, start=2):
                row = [table, version, "2026-01-01T00:00:00+00:00", kind, json.dumps(event)]
                db.execute("INSERT INTO events VALUES (?, ?, ?, NULL, ?, ?)", row)
        page = Page.open(create_app(tmp_path).test_client(), f"/t/{key}")
        assert page.status == 200
        return page

    return resumed


def saved_totals(page):
    assert page.submit().status == 200
    return list(Api(page.client).get({"key": page.url[3:].rstrip("?")})["totals"].values())


@pytest.mark.parametrize(
    ("changes", "score"),
    [
        pytest.param({"matadors": 2}, 72, id="the keys alone"),
        pytest.param({"matadors": 2, "points": 50}, -144, id="points outrank Won"),
        pytest.param({"matadors": 2, "points": 95}, 96, id="points make Schneider"),
        pytest.param({"matadors": 4, "held": ["CJ"], "skat": ["SJ"]}, 72, id="trumps outrank"),
        pytest.param({"matadors": 2, "answers": "revoke declarer open"}, -144, id="a revoke"),
        pytest.param({"matadors": 2, "answers": "revoke"}, 72, id="half a dispute is none"),
    ],
)
def test_a_grand_after_an_auction_scores_as_it_would_have(resumed, changes, score):
    assert saved_totals(resumed(SKAT, {"played": "grand"} | changes)) == [0, 0, score]


def test_a_hand_that_was_dropped_stays_dropped(resumed):
    assert not resumed(SKAT, None).fields.get("calls")


def test_a_fold_without_an_amount_costs_what_each_put_in(resumed):
    page = resumed(QIUQIU, {"folded": ["1", "2", "3"], "put_in": [None] * 8})
    assert saved_totals(page) == [300, -100, -100, -100]


def test_a_player_who_has_bet_is_dealt_in(resumed):
    page = resumed(11, {"out": ["1"]})
    assert "Ani’s turn" in page.text
    assert page.fields["moves"] == "1bet25 2fold 3raise160"


@pytest.mark.parametrize(
    "typed",
    [
        pytest.param({"leader": ""}, id="the start is incomplete"),
        pytest.param({"leader": "0"}, id="another player led"),
        pytest.param({"leader": "2", "moves": "2tH5"}, id="a card came from the stock"),
    ],
)
def test_a_look_at_the_start_of_phase_two_does_not_jam_a_game_from_the_deal(resumed, typed):
    page = resumed(SKITGUBBE, {"moves": "2pH5"} | typed)
    assert (page.fields["start"], "Elin’s turn" in page.text) == ("deal", True)


@pytest.mark.parametrize(
    ("events", "start"),
    [
        ([("seated", {"left": [3]})], "S.0.3.1"),
        ([("seated", {"left": [3]}), ("undone", {"version": 2})], "S.0.3.1.5"),
        ([("seated", {"left": [3]}), ("seated", {"joined": [3], "order": [1, 2, 3]})], "S.0.3.1.5"),
    ],
)
def test_a_hand_is_among_those_who_are_seated_now(resumed, events, start):
    assert resumed(SKITGUBBE, {"moves": "0pH5"}, events).fields["start"] == start
