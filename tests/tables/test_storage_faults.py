"""A fault of the storage is named to the keeper, logged once, and fails /healthz while it lasts."""

import ctypes
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from time import sleep
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from referee.cli import main
from referee.tables import db
from referee.web.app import create_app
from tests.helpers import HEARTS, Page
from tests.serving import serving
from tests.tables.test_durability import BEN_HEARTS, NEW_TABLE, call, notes, write


@pytest.fixture(autouse=True)
def _look_every_time(monkeypatch):
    monkeypatch.setattr(db, "CHECK_SECONDS", 0)


@pytest.fixture
def file(app):
    return Path(app.instance_path, "referee.db")


def empty(file):
    file.write_bytes(b"")


def overwrite(file):
    file.write_bytes(b"no database " * 1000)


def cut_short(file):
    os.truncate(file, file.stat().st_size // 2)


def spoil_the_log(file):
    """The header and the schema stay sound."""
    with closing(sqlite3.connect(file)) as other, file.open("r+b") as raw:
        other.execute("PRAGMA user_version = 1")  # Other connections drop their caches.
        [page] = other.execute("SELECT rootpage FROM sqlite_schema WHERE name='events'").fetchone()
        raw.seek((page - 1) * 4096)
        raw.write(b"\xff" * 4096)


def delete_the_folder(file):
    shutil.rmtree(file.parent)


DAMAGE = [empty, overwrite, cut_short, spoil_the_log]


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json["status"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*")}


@pytest.mark.parametrize(
    ("harm", "code", "word"),
    [
        *((harm, "database_damaged", "damaged") for harm in DAMAGE),
        (Path.unlink, "database_missing", "gone"),
        (delete_the_folder, "database_missing", "gone"),
    ],
)
def test_a_lost_database_is_named_until_it_is_back(api, client, file, caplog, harm, code, word):
    table = api.table()
    page, sound = Page.open(client, table["url"]), file.read_bytes()
    harm(file)
    harmed = contents(file.parent)
    for _ in range(3):
        page = page.submit(BEN_HEARTS)
        assert (page.status, f"the database is {word}" in page.text) == (503, True)
        assert api.refusal("POST", "tables", NEW_TABLE, 503)["code"] == code
        assert health(client) == (503, code)
    [logged] = caplog.messages
    assert (str(file) in logged, word in logged, "backup" in logged) == (True, True, True)
    assert contents(file.parent) == harmed

    file.parent.mkdir(exist_ok=True)
    file.write_bytes(sound)
    assert health(client) == (200, "ok")
    page.submit()
    assert api.get(table)["totals"]["Ben"] == 30
    assert caplog.messages[1:] == [f"{file} works again."]


@pytest.mark.parametrize("harm", [empty, Path.unlink])
def test_nothing_of_a_lost_database_shows_once_a_backup_is_in_its_place(api, client, file, harm):
    table, backup = api.table(), file.read_bytes()
    assert "Hearts with 2" in Page.open(client, api.deal(table, HEARTS)["url"]).text
    harm(file)
    assert health(client)[0] == 503
    file.write_bytes(backup)
    api.deal(table, HEARTS | {"game": "clubs"})
    assert api.get(table)["totals"]["Ben"] == 36
    assert "Hearts with 2" not in Page.open(client, table["url"]).text


@pytest.mark.parametrize("harm", [empty, overwrite, cut_short, delete_the_folder])
def test_healthz_finds_a_fault_before_any_keeper_does(client, file, harm):
    harm(file)
    assert health(client)[0] == 503


def test_healthz_looks_at_the_storage_once_a_second(client, monkeypatch):
    looks, connect, start = [], db._connect, db.monotonic()
    monkeypatch.setattr(db, "CHECK_SECONDS", 1)
    monkeypatch.setattr(db, "_connect", lambda path: looks.append(path) or connect(path))
    for seconds in (0, 0.1, 0.9, 1.1, 1.2):
        monkeypatch.setattr(db, "monotonic", lambda seconds=seconds: start + seconds)
        assert health(client) == (200, "ok")
    assert len(looks) == 2


def test_a_full_disk_fails_healthz_until_there_is_room(api, client, monkeypatch, caplog):
    sheet = b"Ana,Ben,Cem\n" + b"1,0,0\n" * 500
    with monkeypatch.context() as full:
        full.setattr(db, "PRAGMAS", (*db.PRAGMAS, "max_page_count = 1"))
        client.application.extensions["store"].file.rows("PRAGMA max_page_count = 1")
        for _ in range(3):
            refused = api.send_file(sheet, game="skat", figures="scores")
            assert refused.json["error"]["code"] == "disk_full"
            assert health(client) == (503, "disk_full")
    assert len(caplog.messages) == 1
    assert health(client) == (200, "ok")
    assert api.send_file(sheet, game="skat", figures="scores").json["totals"]["Ana"] == 500


def obey_permissions():
    """Root may write anywhere, until it gives up CAP_DAC_OVERRIDE (1) by PR_CAPBSET_DROP (24)."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


def comes_to(server, status):
    for _ in range(100):
        try:
            if urlopen(f"{server.url}/healthz").status == status:
                return True
        except HTTPError as error:
            if error.code == status:
                return True
        sleep(0.1)
    return False


@pytest.mark.parametrize("name", [".", "referee.db"], ids=["folder", "file"])
def test_read_only_data_is_shown_and_saved_to_once_it_can_be(api, file, name):
    key, path = api.table()["key"], file.parent / name
    path.chmod(0o500)
    options = {"preexec_fn": obey_permissions, "stderr": subprocess.PIPE}
    with serving("--data", file.parent, **options) as server:
        assert comes_to(server, 503)
        for _ in range(10):
            status, body = call(server, f"tables/{key}/deals", {"deal": HEARTS})
            assert (status, "read-only" in body["error"]["message"]) == (503, True)
        assert notes(server, key) == []
        path.chmod(0o700)
        assert comes_to(server, 200)
        assert [write(server, key, f"n{n}") for n in range(10)] == [201] * 10
        server.kill()
        fault, over = server.stderr.readlines()
    assert ("It is read-only" in fault, "works again" in over) == (True, True)


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_database_is_refused_at_the_start_untouched(api, file, harm):
    api.table()
    harm(file)
    before = contents(file.parent)
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--data", file.parent])
    assert result.exit_code == 1
    assert f"{file} is damaged" in result.stderr
    assert "Restore a backup" in result.stderr
    assert contents(file.parent) == before


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_database_makes_no_backup(api, file, tmp_path, harm):
    api.table()
    harm(file)
    result = CliRunner().invoke(main, ["backup", str(tmp_path / "copy"), "--data", file.parent])
    assert (result.exit_code, "Can't copy" in result.stderr) == (1, True)
    assert not (tmp_path / "copy").exists()


def test_a_start_without_the_old_database_is_refused_and_says_what_to_do(file):
    file.unlink()
    result = CliRunner().invoke(main, ["serve", "--data", file.parent])
    assert (result.exit_code, file.exists()) == (1, False)
    assert "referee restore" in result.stderr
    assert f"delete {file.parent / 'secret_key'}" in result.stderr
    (file.parent / "secret_key").unlink()
    assert create_app(file.parent).test_client().get("/healthz").status_code == 200


@pytest.mark.parametrize("key", [b"\xff\xfe\x80 binary", b"\0" * 64])
def test_a_secret_key_that_is_no_text_is_refused_by_name(tmp_path, key):
    create_app(tmp_path)
    (tmp_path / "secret_key").write_bytes(key)
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--data", tmp_path])
    assert (result.exit_code, "secret_key is not text" in result.stderr) == (1, True)
    assert (tmp_path / "secret_key").read_bytes() == key


def test_a_commit_waits_for_the_disk(app):
    """A kill can't show this: only a power cut loses what the system has not written yet."""
    with app.extensions["store"].file.writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA
        assert connection.journal_mode == "delete"
