"""Tables through the JSON routes."""

import sqlite3

import pytest

from referee.tables.migrations import NewerDatabase
from referee.web.app import create_app
from tests.helpers import HEARTS, Api

HUGE = b"9" * 4300


def test_a_new_table(api):
    response = api.send("POST", "tables", {"game": "skat", "players": ["Ana", " Ben ", "Cem"]})
    table = response.json
    assert response.status_code == 201
    assert (table["players"], table["dealer"]) == (["Ana", "Ben", "Cem"], "Ana")
    assert (table["version"], table["deals"], table["title"]) == (0, [], "")
    assert table["totals"] == {"Ana": 0, "Ben": 0, "Cem": 0}
    assert api.client.get(table["url"]).status_code == 200


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"game": "bridge"}, "game"),
        ({"players": ["A", "B"]}, "players"),
        ({"players": list("ABCDEF")}, "players"),
        ({"players": ["A", "B", "a"]}, "players.2"),
        ({"players": ["A", "B", " "]}, "players.2"),
        ({"players": ["A", "B", "C" * 41]}, "players.2"),
        ({"players": ["A", "B", "C\0"]}, "players.2"),
        ({"players": ["A", "B", 3]}, "players.2"),
        ({"dealer": "Z"}, "dealer"),
        ({"rules": {"scoring": "other"}}, "rules.scoring"),
        ({"rules": {"jokers": True}}, "rules.jokers"),
        ({"colour": "green"}, "colour"),
    ],
)
def test_a_bad_table_names_its_field(shared_api, fields, field):
    body = {"game": "skat", "players": ["A", "B", "C"], **fields}
    assert shared_api.refusal("POST", "tables", body)["field"] == field


@pytest.mark.parametrize(
    ("method", "path", "data", "status"),
    [
        ("POST", "skat/score", b"{", 400),
        ("POST", "skat/score", b"\xff", 400),
        ("POST", "skat/score", b"[" * 100_000, 400),
        ("POST", "skat/score", b"[]", 422),
        ("POST", "skat/score", b'{"game": "ramsch", "points": [%b, %b, 0]}' % (HUGE, HUGE), 422),
        ("POST", "skat/score", b'{"game": "hearts", "matadors": true, "points": 70}', 422),
        ("POST", "skat/score", b" " * 2_000_000, 413),
        ("GET", "skat/score", b"", 405),
        ("GET", "tables/nothing", b"", 404),
        ("GET", "nothing", b"", 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_error_has_one_shape(client, method, path, data, status):
    response = client.open(f"/api/v1/{path}", method=method, data=data)
    assert response.status_code == status
    assert set(response.json["error"]) == {"code", "field", "message"}


def test_the_deal_moves_left_and_whoever_sits_out_cannot_declare(api):
    table = api.table(players=["Ana", "Ben", "Cem", "Dua"], dealer="Ben")
    assert api.refused_deal(table, HEARTS)["field"] == "deal.declarer"
    written = {"scores": {"Ana": 6, "Ben": -6}, "note": "a bet"}
    table = api.deal(table, {"game": "passed"}, written, HEARTS)
    assert [deal["dealer"] for deal in table["deals"]] == ["Ben", "Cem", "Dua"]
    assert table["dealer"] == "Ana"
    assert table["totals"] == {"Ana": 6, "Ben": 24, "Cem": 0, "Dua": 0}
    assert table["deals"][2]["deal"] == HEARTS


def test_a_repeat_writes_once(api):
    table = api.table(players=["Ana", "Ben", "Cem", "Dua"])
    path, body = f"tables/{table['key']}/deals", {"id": "one", "version": 0, "deal": HEARTS}
    assert api.send("POST", path, body).status_code == 201
    again = api.send("POST", path, body)  # Ben now sits out, and the version is stale.
    assert (again.status_code, again.json["version"], len(again.json["deals"])) == (200, 1, 1)
    other = body | {"version": 1, "deal": {"game": "passed"}}
    assert api.refusal("POST", path, other, 409)["field"] == "id"
    assert api.refusal("POST", path, other | {"id": "two", "version": 0}, 409)["field"] == "version"


def test_a_correction_is_judged_under_that_deals_seats(api):
    table = api.deal(api.table(players=["Ana", "Ben", "Cem", "Dua"]), HEARTS)
    path = f"tables/{table['key']}/deals/1"
    assert api.refusal("PUT", path, {"deal": HEARTS | {"declarer": "Ana"}})["code"] == "sits_out"
    table = api.ok("PUT", path, {"version": 1, "deal": HEARTS | {"outcome": "lost"}})
    assert (table["totals"]["Ben"], table["version"], table["dealer"]) == (-60, 2, "Ben")
    api.refusal("PUT", f"tables/{table['key']}/deals/2", {"deal": HEARTS}, 404)


def test_a_struck_deal_keeps_its_number_and_moves_no_dealer(api):
    table = api.deal(api.table(), HEARTS, HEARTS)
    path = f"tables/{table['key']}/deals/1"
    table = api.ok("DELETE", path)
    assert [(deal["number"], deal["struck"]) for deal in table["deals"]] == [(1, True), (2, False)]
    assert (table["totals"]["Ben"], table["dealer"]) == (30, "Cem")
    assert api.ok("PUT", path, {"deal": HEARTS})["totals"]["Ben"] == 60


def test_an_unchanged_table_answers_304(api):
    table = api.table()
    path = f"tables/{table['key']}"
    known = {"If-None-Match": api.send("GET", path).headers["ETag"]}
    assert api.send("GET", path, headers=known).status_code == 304
    api.deal(table, HEARTS)
    assert api.send("GET", path, headers=known).status_code == 200


def test_the_watch_key_cannot_write_or_learn_the_keepers(app, api):
    table = api.deal(api.table(), HEARTS)
    path, page = f"tables/{table['watch_key']}", table["watch_url"]
    for method, end in (("POST", "deals"), ("PUT", "deals/1"), ("DELETE", "deals/1")):
        api.refusal(method, f"{path}/{end}", {"deal": HEARTS}, 403)
    watcher = app.test_client()
    for end in ("", "/write", "/undo", "/redo", "/deals/1", "/deals/1/strike"):
        assert watcher.post(page + end).status_code == 403
    for url in (page, f"{page}/menu", "/", f"/api/v1/{path}", f"/api/v1/{path}/export.csv"):
        response = watcher.get(url)
        assert response.status_code == 200
        assert table["key"] not in response.text + str(response.headers)
    assert api.get(table) == table


def test_tables_survive_a_restart(app, api):
    table = api.deal(api.table(title="Friday"), HEARTS)
    restarted = create_app(app.instance_path)
    assert Api(restarted.test_client()).get(table) == table
    assert restarted.secret_key == app.secret_key


def test_a_database_from_a_newer_release_is_refused_untouched(app, tmp_path):
    path = tmp_path / "data" / "referee.db"
    with sqlite3.connect(path) as db:
        db.execute("INSERT INTO _sqlite_migrations VALUES (99, 'referee', 'm999_later', '')")
    before = path.read_bytes()
    with pytest.raises(NewerDatabase):
        create_app(app.instance_path)
    assert path.read_bytes() == before
