"""Names as they are pasted from a chat, and as the first release stored them."""

import json
import re
import shutil
import sqlite3

import pytest

from referee import create_app
from tests.evenings import EVENINGS
from tests.helpers import HEARTS, ROOT, Api, Page

OLD = ["Ana", "Ana\u200f", "\u202eBen", "\u200e", "\u200c"]
NEW = ["Ana", "Ana 2", "Ben", "? 2", "?"]
OVERRIDE = "\u202e"


def upgraded(folder, *tables, club=None):
    """A released database with a league of these tables, where the first won 1, the next 2…"""
    shutil.copy(ROOT / "tests" / "formats" / "3" / "referee.db", folder)
    with sqlite3.connect(folder / "referee.db") as db:
        league = [f"{OVERRIDE}Winter", json.dumps(club or {})]
        db.execute("INSERT INTO leagues VALUES (99, 'skat', ?, 'l', 'w', ?, 1, NULL)", league)
        for id, names in enumerate(tables, start=100):
            ids = list(range(1, len(names) + 1))
            players = [{"id": id, "name": name} for id, name in zip(ids, names, strict=True)]
            common = {"dealer": 0, "rules": {}}
            result = {"scores": ids, "note": f"{OVERRIDE}late"}
            opened = common | {"players": players, "title": f"{OVERRIDE}Club"}
            dealt = common | {"number": 1, "players": ids, "result": result}
            db.execute("INSERT INTO tables VALUES (?, 'skat', ?, ?)", [id, f"k{id}", f"w{id}"])
            db.execute("INSERT INTO league_tables VALUES (?, 99, '', 0, 0)", [id])
            for version, (kind, data) in enumerate({"opened": opened, "dealt": dealt}.items()):
                row = [id, version, "2026-01-01T00:00:00+00:00", kind, json.dumps(data)]
                db.execute("INSERT INTO events VALUES (?, ?, ?, NULL, ?, ?)", row)
    return Api(create_app(folder).test_client())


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


def test_stored_names_lose_their_marks_and_stay_apart(tmp_path):
    api = upgraded(tmp_path, OLD)
    table = api.get({"key": "k100"})
    assert table["totals"] == dict(zip(NEW, [1, 2, 3, 4, 5], strict=True))
    assert (table["title"], table["deals"][0]["deal"]["note"]) == ("Club", "late")
    assert api.deal(table, {"scores": {"ana 2": 20}})["totals"]["Ana 2"] == 22
    assert Page.open(api.client, "/t/k100/players").press("up:1").submit().status == 200


def test_stored_names_stay_apart_across_a_league(tmp_path):
    pasted = {"id": 1, "title": f"{OVERRIDE}Autumn", "figures": {"Cem\u200e": [50], "Ana": [70]}}
    tables = ["Ana", "Ben", "Cem"], ["Ana\u200f", "Ben", "Dan\u200f"]
    league = upgraded(tmp_path, *tables, club={"results": [pasted]}).ok("GET", "leagues/l")
    totals = {"Ana": 71, "Ana 2": 1, "Ben": 4, "Cem": 3, "Cem 2": 50, "Dan": 3}
    assert {rank["name"]: rank["total"] for rank in league["ranking"]} == totals
    assert (league["title"], league["results"][0]["title"]) == ("Winter", "Autumn")


def test_names_stay_apart_in_an_old_export(api):
    table = api.deal(
        api.table(players="ABCDE"), {"scores": dict(zip("ABCDE", range(1, 6), strict=True))}
    )
    text = api.export(table).decode()
    for letter, name in zip("ABCDE", OLD, strict=True):
        text = re.sub(f'"{letter} (score|total)"', rf'"{name} \1"', text)
        text = text.replace(f'""{letter}""', f'"{json.dumps(name)}"')
    assert api.send_file(text.encode()).json["totals"] == dict(zip(NEW, range(1, 6), strict=True))
    assert api.send_file(text.splitlines()[0].encode()).json["players"] == NEW


@pytest.mark.parametrize("game", EVENINGS)
def test_no_override_in_a_file_reaches_a_page_or_a_sentence(api, client, game):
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
    league = api.ok("POST", "leagues", {"game": game, "title": f"{OVERRIDE}Winter"})
    api.ok("POST", f"leagues/{league['key']}/tables", {"table": table["key"]})
    deals = (f"/deals/{number}" for number in range(1, len(rows)))
    pages = ("", "/history", "/results", "/print", "/menu", "/players", "/write", *deals)
    for url in (*(table["url"] + page for page in pages), table["watch_url"], league["url"], "/"):
        assert OVERRIDE not in client.get(url, follow_redirects=True).text, url
    assert not any(OVERRIDE in row["reason"] for row in api.rows(table))
    assert not any(OVERRIDE in deal["explanation"] for deal in table["deals"])
    assert OVERRIDE not in api.refused_deal(table, {"scores": {OVERRIDE: 1}})["message"]


def test_a_player_who_is_seated_again_keeps_their_spelling_until_renamed(api):
    table = api.table("skitgubbe", ["Elin", "Nils", "Olof"])
    api.deal(table, {"losers": ["Nils"]})
    api.put(table, "players", players=["Elin", "Olof"])
    api.put(table, "players", players=["Elin", "Olof", "nils"])
    assert api.get(table)["totals"] == {"Elin": 0, "Nils": 1, "Olof": 0}
    api.put(table, "players", players=["Elin", "Olof", "NILS"], renamed={"Nils": "NILS"})
    assert api.get(table)["totals"] == {"Elin": 0, "NILS": 1, "Olof": 0}
