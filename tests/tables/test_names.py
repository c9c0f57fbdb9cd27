"""Names as they are pasted from a chat, and as the first release stored them."""

import json
import re

import pytest

from referee.tables import changes
from referee.tables.events import LoggedEvent, Opened, Player, now
from referee.tables.table import Table
from referee.web.games import GAMES
from tests.evenings import EVENINGS
from tests.helpers import HEARTS, Page

OLD = ["Ana", "Ana\u200f", "\u202eBen", "\u200e", "\u200c"]
OVERRIDE = "\u202e"


def stored(app, api, names=OLD):
    """A table with these names as they are, and a deal in which the first wins 1, the next 2…"""
    players = tuple(Player(id, name) for id, name in enumerate(names, start=1))
    game = GAMES["skat"]
    table = Table(game, [LoggedEvent(0, now(), Opened(players, 0, game.rules()))])
    table = table.after(changes.enter(table, changes.write_in(range(1, len(names) + 1), "")))
    return api.get({"key": app.extensions["store"].create(table).key})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u202aAna\u202c", "Ana"),
        ("\u2068Ana \u2069\u200f", "Ana"),
        ("A\u202ena\u200b", "Ana"),
        ("علی\u200cپور", "علی\u200cپور"),
        ("👩\u200d🍳", "👩\u200d🍳"),
    ],
)
def test_a_new_name_loses_its_marks_and_keeps_its_joiners(shared_api, typed, kept):
    table = shared_api.table(players=[typed, "Ben", "Cem"])
    assert shared_api.deal(table, HEARTS | {"declarer": typed})["totals"][kept] == 30


@pytest.mark.parametrize(
    ("name", "code"), [("Ana\u200f", "name_twice"), ("\u200f", "no_name"), ("\u200c", "no_name")]
)
def test_a_mark_makes_no_new_player(shared_api, name, code):
    error = shared_api.refusal("POST", "tables", {"game": "skat", "players": ["Ana", name, "Cem"]})
    assert (error["code"], error["field"]) == (code, "players.1")


def test_stored_names_stay_apart_through_every_change(app, api, client):
    table = stored(app, api)
    api.deal(table, {"scores": {"ana\u200f": 20, "Ana": 10, "Ben": 30}})
    api.put(table, "players", players=OLD[:1:-1])
    api.put(table, "players", players=OLD[::-1])
    page = Page.open(client, table["url"] + "/players").press("up:1").submit()
    assert page.status == 200
    assert api.get(table)["players"] == [*OLD[:1:-1], *OLD[:2]]
    api.ok("POST", f"tables/{table['key']}/undo")
    assert api.get(table)["totals"] == dict(zip(OLD, [11, 22, 33, 4, 5], strict=True))


def test_a_name_typed_without_its_mark_is_the_stored_player(app, api):
    table = stored(app, api, ["Ana\u200f", "Ben", "Cem"])
    totals = api.put(table, "players", players=["Ben", "Ana", "Cem"])["totals"]
    assert totals == {"Ana\u200f": 1, "Ben": 2, "Cem": 3}


def test_stored_names_stay_apart_in_an_export(app, api):
    table = stored(app, api)
    data = api.export(table)
    assert api.send_file(data).json["totals"] == dict(zip(OLD, [1, 2, 3, 4, 5], strict=True))
    assert api.send_file(data.splitlines()[0]).json["players"] == OLD


def test_stored_names_stay_apart_in_a_league_and_at_its_next_table(app, api, client):
    league = api.ok("POST", "leagues", {"game": "skat"})
    api.ok("POST", f"leagues/{league['key']}/tables", {"table": stored(app, api)["key"]})
    page = Page.open(client, league["url"] + "/new")
    page = page.press(*re.findall(r'value="(seat:[^"]*(?:Ana|Ben)[^"]*)"', page.html)).submit()
    api.deal({"key": re.search(r"/t/([\w-]+)", page.url)[1]}, {"scores": {"Ana\u200f": 40}})
    ranking = api.ok("GET", f"leagues/{league['key']}")["ranking"]
    assert {r["name"]: r["total"] for r in ranking} == dict(zip(OLD, [1, 42, 3, 4, 5], strict=True))


@pytest.mark.parametrize("game", EVENINGS)
def test_no_stored_override_reaches_a_page_or_a_sentence(api, client, game):
    table = EVENINGS[game](api)
    api.deal(table, {"scores": {table["players"][0]: 48}, "note": f"{OVERRIDE}late"})
    rows = [json.loads(row["record"]) for row in api.rows(table)]
    for record in rows:
        record["title"] = f"{OVERRIDE}Club"
        record["names"] = [OVERRIDE + name for name in record["names"]]
        for player in record.get("next", {}).get("players", ()):
            player["name"] = OVERRIDE + player["name"]
    cells = ('"' + json.dumps(record).replace('"', '""') + '"' for record in rows)
    table = api.send_file("\n".join(["record", *cells]).encode()).json
    assert all(name.startswith(OVERRIDE) for name in table["totals"])
    league = api.ok("POST", "leagues", {"game": game, "title": f"{OVERRIDE}Winter"})
    api.ok("POST", f"leagues/{league['key']}/tables", {"table": table["key"]})
    deals = (f"/deals/{number}" for number in range(1, len(rows)))
    pages = ("", "/history", "/results", "/print", "/menu", "/players", "/write", *deals)
    for url in (*(table["url"] + page for page in pages), table["watch_url"], league["url"], "/"):
        assert OVERRIDE not in client.get(url).text, url
    assert not any(OVERRIDE in row["reason"] for row in api.rows(table))
    assert not any(OVERRIDE in deal["explanation"] for deal in table["deals"])
    assert OVERRIDE not in api.refused_deal(table, {"scores": {OVERRIDE: 1}})["message"]
