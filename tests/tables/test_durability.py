"""No line is lost or written twice, whatever happens to the server."""

import json
import random
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from itertools import count
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from referee.web.app import create_app
from tests.evenings import TOTALS
from tests.helpers import HEARTS, ROOT, Api, Page
from tests.serving import COMMAND, serving

FIXTURES = sorted((ROOT / "tests" / "formats").iterdir())
NEW_TABLE = {"game": "skat", "players": ["Ana", "Ben", "Cem"]}
BEN_HEARTS = {"declarer": "1", "game": "hearts", "matadors": "2"}


def call(server, path, body=None):
    request = Request(f"{server.url}/api/v1/{path}", body and json.dumps(body).encode())
    try:
        with urlopen(request, timeout=30) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)


def write(server, key, name, **fields):
    deal = {"scores": {"Ana": 1}, "note": name}
    return call(server, f"tables/{key}/deals", {"id": name, "deal": deal, **fields})[0]


def notes(server, key):
    return sorted(deal["deal"]["note"] for deal in call(server, f"tables/{key}")[1]["deals"])


def test_every_acknowledged_deal_survives_a_kill_once(tmp_path):
    rng, acknowledged, unanswered = random.Random(1), [], [None] * 4
    numbers = count()

    def keep_writing(server, key, client):
        while True:
            name = unanswered[client] = unanswered[client] or f"n{next(numbers)}"
            try:
                status = write(server, key, name)
            except (OSError, HTTPException):
                return
            if status != 503:
                assert status in (200, 201)
                acknowledged.append(name)
                unanswered[client] = None

    with serving("--data", tmp_path) as server:
        key = call(server, "tables", NEW_TABLE)[1]["key"]
    for _ in range(6):
        with ThreadPoolExecutor(4) as pool, serving("--data", tmp_path) as server:
            assert set(acknowledged) <= set(notes(server, key))
            writers = [pool.submit(keep_writing, server, key, client) for client in range(4)]
            time.sleep(rng.uniform(0.1, 0.3))
        for writer in writers:
            writer.result()
    with serving("--data", tmp_path) as server:
        assert all(write(server, key, name) in (200, 201) for name in unanswered)
        assert notes(server, key) == sorted(acknowledged + unanswered)
    assert len(acknowledged) > 6


def test_eight_writers_lose_and_double_nothing(tmp_path):
    with serving("--data", tmp_path) as server, ThreadPoolExecutor(8) as pool:
        key = call(server, "tables", NEW_TABLE)[1]["key"]
        names = [f"n{n:03}" for n in range(60)]
        twice = list(pool.map(lambda name: write(server, key, name), sorted(names * 2)))
        assert (twice.count(201), twice.count(200), notes(server, key)) == (60, 60, names)
        race = pool.map(lambda n: write(server, key, f"r{n}", version=60), range(8))
        assert sorted(race) == [201] + [409] * 7


def test_a_full_disk_is_a_clear_error_and_the_entry_stays(app, api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/write")
    limit = app.extensions["store"].file.rows
    limit("PRAGMA max_page_count = 1")  # It can't grow beyond what it has.
    while (page := page.submit({"scores-0": "5"}, note="x" * 500)).status == 200:
        page = Page.open(client, f"{table['url']}/write")
    assert (page.status, page.fields["scores-0"]) == (503, "5")
    assert "Nothing was saved, because the server’s disk is full" in page.text
    before = api.get(table)["totals"]["Ana"]
    limit("PRAGMA max_page_count = 100000")
    page.submit()
    assert api.get(table)["totals"]["Ana"] == before + 5


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_database_is_a_clear_error_and_the_entry_stays(app, api, client, tmp_path, lock):
    table = api.table()
    page = Page.open(client, table["url"])
    app.extensions["store"].file.rows("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(tmp_path / "data" / "referee.db")) as other:
        other.execute(f"BEGIN {lock}")
        page = page.submit(BEN_HEARTS)
        api.refusal("POST", f"tables/{table['key']}/deals", {"deal": HEARTS}, 503)
    assert page.status == 503
    assert "Nothing was saved, because the database is locked" in page.text
    page.submit()
    assert api.get(table)["totals"]["Ben"] == 30


def test_a_backup_made_while_serving_restores(tmp_path):
    def back_up(data):
        command = [COMMAND, "backup", tmp_path / "restored" / "referee.db", "--data", data]
        return subprocess.run(command, capture_output=True, text=True)

    (tmp_path / "restored").mkdir()
    assert back_up(tmp_path / "nowhere").returncode == 1
    with serving("--data", tmp_path / "data") as server, ThreadPoolExecutor(1) as pool:
        key = call(server, "tables", NEW_TABLE)[1]["key"]
        write(server, key, "n000")
        writing = pool.map(lambda n: write(server, key, f"n{n:03}"), range(1, 100))
        assert back_up(server.data).returncode == 0
        assert set(writing) == {201}
        assert "File exists" in back_up(server.data).stderr
    with serving("--data", tmp_path / "restored") as server:
        kept = notes(server, key)
    assert kept == [f"n{n:03}" for n in range(max(1, len(kept)))]


@pytest.mark.parametrize("release", FIXTURES, ids=lambda path: path.name)
@pytest.mark.parametrize("game", TOTALS)
def test_what_a_release_stored_opens_whole(tmp_path, release, game):
    shutil.copy(release / "referee.db", tmp_path)
    api = Api(create_app(tmp_path).test_client())
    then = json.loads((release / "tables.json").read_text("utf-8"))[game]
    imported = api.send_file((release / f"{game}.csv").read_bytes()).json
    for table in (api.get(then), imported):
        assert table["totals"] == TOTALS[game]
        assert (table["players"], table["dealer"]) == (then["players"], then["dealer"])
        assert then["rules"].items() <= table["rules"].items()
        for now, old in zip(table["deals"], then["deals"], strict=True):
            old.pop("explanation", None)  # The wording may change.
            assert old.items() <= now.items()
        for page in ("", "/history", *(f"/deals/{deal['number']}" for deal in then["deals"])):
            assert api.client.get(table["url"] + page).status_code == 200
    assert then["in_progress"] in Page.open(api.client, f"/t/{then['key']}").text


@pytest.mark.parametrize("release", FIXTURES, ids=lambda path: path.name)
def test_a_league_that_a_release_stored_opens_whole(tmp_path, release):
    shutil.copy(release / "referee.db", tmp_path)
    key = json.loads((release / "tables.json").read_text("utf-8"))["league"]
    ranking = Api(create_app(tmp_path).test_client()).ok("GET", f"leagues/{key}")["ranking"]
    assert {rank["name"]: rank["total"] for rank in ranking} == TOTALS["skat"]
