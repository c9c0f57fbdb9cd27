"""`referee restore` and `referee links`."""

import os
import shutil
import sqlite3
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from referee import create_app
from referee.cli import main
from tests.helpers import HEARTS, ROOT, Api, Page
from tests.leagues.club import League, member
from tests.serving import serving


@pytest.fixture
def data(app, tmp_path):
    return tmp_path / "data"


def run(*arguments, data):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", data])


def backed_up(data):
    assert run("backup", data.parent / "backup.db", data=data).exit_code == 0
    return data.parent / "backup.db"


def restarted(data):
    return Api(create_app(data).test_client())


def test_a_restore_keeps_the_old_database_and_every_key_that_was_replaced(app, api, client, data):
    table, league = api.deal(api.table(), HEARTS), League(api)
    [seated] = league.seat("ABC")["tables"]
    leaked = [table["url"], table["watch_url"], league.url, league.watch_url, seated["url"]]
    leaked += [league.room(), f"/t/{member(app, league, 'A')[1]}"]
    backup = backed_up(data)
    api.deal(table, HEARTS)
    new = []
    for url in (table["url"], league.url):
        page = Page.open(client, f"{url}/share").submit(watcher="", form="change")
        new.append(page.submit(keeper="", form="change").url.split("/")[2])

    result = run("restore", backup, data=data)
    assert (result.exit_code, "may work again" in result.output) == (0, False)
    after = restarted(data)
    assert [after.client.get(url).status_code for url in leaked] == [404] * 7
    assert after.get({"key": new[0]})["totals"]["Ben"] == 30
    watch_key = after.ok("GET", f"leagues/{new[1]}")["watch_key"]
    assert watch_key not in after.client.get(f"{seated['watch_url']}/menu").text
    [old] = data.glob("before-restore-*.db")
    assert sqlite3.connect(old).execute("SELECT max(version) FROM events").fetchone() == (2,)
    assert {path.stat().st_mode & 0o077 for path in data.iterdir()} == {0}


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root gives files away")
@pytest.mark.parametrize("is_gone", [False, True])
def test_a_restore_by_root_leaves_the_database_with_its_owner(data, is_gone):
    backup = backed_up(data)
    for path in (data, *data.iterdir()):
        os.chown(path, 1234, 5678)
    if is_gone:
        (data / "referee.db").unlink()
    assert run("restore", backup, data=data).exit_code == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in data.iterdir()} == {(1234, 5678)}


def test_a_damaged_database_and_its_journal_are_set_aside(api, data):
    table, backup = api.table(), backed_up(data)
    for name in ("referee.db", "referee.db-journal"):
        (data / name).write_bytes(b"rubbish" * 1000)
    result = run("restore", backup, data=data)
    assert (result.exit_code, "may work again" in result.output) == (0, True)
    assert not (data / "referee.db-journal").exists()
    assert restarted(data).get(table) == table


def test_another_servers_backup_is_not_opened_by_this_ones_keys(api, data, tmp_path):
    mine, other = api.table(), restarted(tmp_path / "other")
    theirs = other.table(players="XYZ")
    assert run("restore", backed_up(tmp_path / "other"), data=data).exit_code == 0
    after = restarted(data)
    assert after.get(theirs) == theirs
    after.refusal("GET", f"tables/{mine['key']}", status=404)


def test_a_backup_of_the_first_release_restores_into_a_new_folder(tmp_path):
    backup = ROOT / "tests" / "formats" / "1" / "referee.db"
    before = backup.read_bytes()
    assert run("restore", backup, data=tmp_path / "new").exit_code == 0
    assert "/t/" in run("links", data=tmp_path / "new").output
    assert backup.read_bytes() == before


def cut(path):
    path.write_bytes(path.read_bytes()[:9000])


def sql(statement):
    return lambda path: sqlite3.connect(path, isolation_level=None).execute(statement)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("Ana,Ben,Cem"),
        cut,
        sql("DROP TABLE events"),
        sql("UPDATE events SET data = '{}'"),
        sql("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('referee', 'm999')"),
    ],
    ids=["empty", "text", "cut short", "another program's", "bad events", "newer"],
)
def test_a_file_that_is_no_sound_backup_changes_nothing(api, data, harm):
    api.table()
    harm(backup := backed_up(data))
    before = {path: path.read_bytes() for path in data.iterdir()}
    result = run("restore", backup, data=data)
    assert (result.exit_code, "Nothing was changed" in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_a_restore_is_refused_while_serving(data):
    backup = backed_up(data)
    with serving("--data", data):
        result = run("restore", backup, data=data)
        assert (result.exit_code, "Stop it first" in result.stderr) == (1, True)
    assert run("restore", backup, data=data).exit_code == 0


def test_links_lists_every_league_and_table_newest_first(api, data):
    first = api.table(title="Friday")
    league = api.ok("POST", "leagues", {"game": "skat", "title": "Club"})
    api.ok("POST", f"leagues/{league['key']}/tables", {"table": first["key"]})
    second, today = api.table("qiuqiu", ["Ani", "Budi"]), datetime.now(UTC).date()
    assert run("links", data=data).output.splitlines() == [
        f"Club (league)\tAna, Ben, Cem\t{today}\t{league['url']}",
        f"qiuqiu\tAni, Budi\t{today}\t{second['url']}",
        f"Friday\tAna, Ben, Cem\t{today}\t{first['url']}",
    ]


def test_links_changes_nothing_and_makes_no_database(tmp_path):
    assert (run("links", data=tmp_path).exit_code, list(tmp_path.iterdir())) == (1, [])
    before = shutil.copy(ROOT / "tests" / "formats" / "3" / "referee.db", tmp_path / "referee.db")
    contents = before.read_bytes()
    assert "(league)" in run("links", data=tmp_path).output
    assert before.read_bytes() == contents
