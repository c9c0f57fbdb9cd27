"""The pocket edition's Python, which needs no browser and no Node."""

import io
import json
import re
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from referee.cli import main
from referee.pocket.app import create_pocket_app
from referee.pocket.phone import Phone
from referee.web.app import create_app
from tests.evenings import EVENINGS, TOTALS
from tests.helpers import HEARTS, ROOT, Api, Page

SIX = ["Ana", "Ben", "Cem", "Dora", "Emil", "Fritz"]
CLUBS = {"declarer": "Ana", "game": "clubs", "matadors": 1, "outcome": "won"}


@pytest.fixture
def new_phone(tmp_path_factory):
    def start(create=create_pocket_app):
        return Api(create(tmp_path_factory.mktemp("phone")).test_client())

    return start


def backup(phone):
    """The worker hands out the file as it is stored."""
    return Path(phone.client.application.instance_path, "referee.db").read_bytes()


def restore(phone, file):
    return Page.open(phone.client, "/storage").submit(file=(io.BytesIO(file), "referee.db"))


def listed(phone, kind="t"):
    return re.findall(f'href="/{kind}/([^"]+)', phone.client.get("/").text)


def all_totals(phone):
    return sorted([*phone.get({"key": key})["totals"].values()] for key in listed(phone))


def seat(phone, league):
    phone.ok("POST", f"leagues/{league['key']}/series", {"players": SIX, "seating": "rank"})


def series_at(phone, league):
    return re.findall(r"Series (\d)", Page.open(phone.client, league["url"]).text)


def test_the_home_page_lists_all_that_is_stored(new_phone):
    phone = new_phone()
    tables = {phone.table()["key"] for _ in range(25)}
    leagues = {phone.ok("POST", "leagues", {"game": "skat"})["key"] for _ in range(25)}
    assert (set(listed(phone)), set(listed(phone, "l"))) == (tables, leagues)


def test_nothing_that_needs_a_second_phone_is_offered(new_phone):
    phone = new_phone()
    table, league = phone.table(), phone.ok("POST", "leagues", {"game": "skat"})
    seat(phone, league)
    for url in (f"{table['url']}/menu", *(league["url"] + p for p in ("", "/seating", "/add"))):
        page = Page.open(phone.client, url)
        assert page.status == 200
        assert not re.search(
            r"/share|/e/|\bQR\b|\blink", page.text + page.html.partition("<main")[2]
        )
    for each in (table, league):
        assert phone.client.get(f"{each['url']}/share").status_code == 404
        assert phone.client.get(each["watch_url"]).location == each["url"]
    season = Page.open(phone.client, f"{league['url']}?by=total")
    assert "Delete this league" in season.text
    season.submit(form="change", to=f"{league['url']}/delete")
    assert listed(phone, "l") == []


def test_the_served_app_has_none_of_it(client):
    assert "pocket" not in client.get("/").text
    assert client.get("/storage").status_code == 404


def test_a_restore_adds_to_the_tables_that_are_there_and_a_repeat_adds_nothing(new_phone):
    old, new = new_phone(), new_phone()
    tables = {game: play(old) for game, play in EVENINGS.items()}
    own = new.deal(new.table(), HEARTS)
    for added in (3, 0):
        assert f"brought up to date: {added}." in restore(new, backup(old)).text
        assert {game: new.get(table)["totals"] for game, table in tables.items()} == TOTALS
        assert new.get(own)["totals"]["Ben"] == 30
        assert len(listed(new)) == 4


def test_a_backup_of_the_first_release_comes_with_its_hands_in_progress(new_phone):
    phone, release = new_phone(), ROOT / "tests" / "formats" / "2"
    assert restore(phone, (release / "referee.db").read_bytes()).status == 200
    for hand in json.loads((release / "hands.json").read_text("utf-8")):
        assert hand["shows"] in Page.open(phone.client, f"/t/{hand['key']}").text


@pytest.mark.parametrize(
    ("here", "there", "expected"),
    [
        pytest.param([], [HEARTS], [[0, 30, 0]], id="the backup has gone on"),
        pytest.param([CLUBS], [], [[24, 0, 0]], id="this phone has gone on"),
        pytest.param([CLUBS], [HEARTS], [[0, 30, 0], [24, 0, 0]], id="both have, and both stay"),
    ],
)
def test_a_table_in_both_loses_no_deal(new_phone, here, there, expected):
    this, other = new_phone(), new_phone()
    table = this.table()
    restore(other, backup(this))
    for phone, deals in ((this, here), (other, there)):
        for deal in deals:
            phone.deal(table, deal)
    for _ in range(2):
        restore(this, backup(other))
        assert all_totals(this) == expected
        restore(other, backup(this))
        assert all_totals(other) == expected


def test_a_league_comes_with_its_evenings_and_loses_none_of_this_phones(new_phone):
    this, other = new_phone(), new_phone()
    own = this.ok("POST", "leagues", {"game": "skat"})
    seat(this, own)
    league = other.ok("POST", "leagues", {"game": "skat"})
    for series in (["1"], ["2", "1"]):
        seat(other, league)
        restore(this, backup(other))
        assert series_at(this, league) == series
    seat(this, league)
    third = set(listed(this)) - set(listed(other))
    seat(other, league)
    seat(other, league)
    restore(this, backup(other))
    assert (series_at(this, own), series_at(this, league)) == (["1"], ["3", "2", "1"])
    assert sum(key in this.client.get(league["url"]).text for key in third) == 2
    [copy] = set(listed(this, "l")) - {own["key"], league["key"]}
    assert series_at(this, {"url": f"/l/{copy}"}) == ["4", "3", "2", "1"]
    assert len(this.ok("GET", f"leagues/{league['key']}")["tables"]) == 2 * 3


def dump(phone):
    with closing(sqlite3.connect(f"{phone.client.application.instance_path}/referee.db")) as db:
        return list(db.iterdump())


def test_a_league_that_has_gone_two_ways_keeps_its_fees_and_results_and_the_copy_says_so(new_phone):
    this, other = new_phone(), new_phone()
    league = this.ok("POST", "leagues", {"game": "skat", "title": "Club"})
    path = f"leagues/{league['key']}"
    seat(this, league)
    restore(other, backup(this))
    this.ok("PUT", f"{path}/rules", {"entry_fee": "5"})
    this.ok("POST", f"{path}/results", data="Anke 1210 980")
    for least in (1, 2, 3):
        other.ok("PUT", f"{path}/rules", {"at_least": least})
    before = this.ok("GET", path)
    restore(this, backup(other))
    assert this.ok("GET", path) == before
    [key] = set(listed(this, "l")) - {league["key"]}
    copy = this.ok("GET", f"leagues/{key}")
    assert (copy["title"], copy["rules"]["at_least"]) == ("Copy 1: Club", 3)
    once = dump(this)
    restore(this, backup(other))
    assert dump(this) == once


def test_a_copy_of_a_table_says_so_grows_with_later_backups_and_counts_in_no_league_twice(
    new_phone,
):
    this, other = new_phone(), new_phone()
    league, table = this.ok("POST", "leagues", {"game": "skat"}), this.table(title="Friday")
    this.ok("POST", f"leagues/{league['key']}/tables", {"table": table["key"]})
    restore(other, backup(this))
    this.deal(table, CLUBS)
    for _ in range(2):
        other.deal(table, HEARTS)
        restore(this, backup(other))
    tables = [this.get({"key": key}) for key in listed(this)]
    assert {t["title"]: t["totals"]["Ben"] for t in tables} == {"Friday": 0, "Copy 1: Friday": 60}
    rankings = [this.ok("GET", f"leagues/{key}")["ranking"] for key in listed(this, "l")]
    assert sorted(ranking[0]["total"] for ranking in rankings) == [24, 60]


def test_a_hand_in_progress_is_never_dropped_and_one_that_was_finished_makes_no_copy(new_phone):
    this, other = new_phone(), new_phone()
    table = this.table()
    restore(other, backup(this))
    other.deal(table, HEARTS)
    Page.open(this.client, table["url"]).press("screen:auction", "call:18")
    mid_hand = backup(this)
    restore(this, backup(other))
    assert Page.open(this.client, table["url"]).fields["calls"] == "18"
    this.deal(table, CLUBS)
    restore(this, mid_hand)
    assert all_totals(this) == [[0, 30, 0], [24, 0, 0]]


def test_a_phones_own_backup_changes_nothing_but_brings_back_what_was_deleted(new_phone):
    phone = new_phone()
    league = phone.ok("POST", "leagues", {"game": "skat"})
    seat(phone, league)
    file, before = backup(phone), dump(phone)
    restore(phone, file)
    assert dump(phone) == before
    phone.send("DELETE", f"tables/{listed(phone)[0]}")
    restore(phone, file)
    assert listed(phone, "l") == [league["key"]]
    assert "Table 1" in (text := Page.open(phone.client, league["url"]).text)
    assert "Table 2" in text


def changed(file, folder, statement):
    (path := folder / "changed.db").write_bytes(file)
    sqlite3.connect(path).executescript(statement).connection.close()
    return path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        pytest.param(lambda file: b"", "not a Referee backup", id="empty"),
        pytest.param(lambda file: b"Ana,Ben\n1,2\n", "not a Referee backup", id="a sheet"),
        pytest.param(lambda file: file[: len(file) // 2], "not a Referee backup", id="cut short"),
        ("UPDATE events SET data = '{' WHERE version = 1", "not a Referee backup"),
        ("UPDATE leagues SET club = '['", "not a Referee backup"),
        ("UPDATE _sqlite_migrations SET name = 'm999' WHERE rowid = 1", "from a newer Referee"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(new_phone, tmp_path, spoil, says):
    this, other = new_phone(), new_phone()
    this.deal(this.table(), CLUBS)
    other.deal(other.table(), HEARTS)
    other.ok("POST", "leagues", {"game": "skat"})
    file = spoil(backup(other)) if callable(spoil) else changed(backup(other), tmp_path, spoil)
    assert says in restore(this, file).text
    assert (all_totals(this), listed(this, "l")) == ([[24, 0, 0]], [])


def test_the_backups_of_two_servers_are_both_taken(new_phone, tmp_path):
    phone, pages = new_phone(), []
    for name in ("Ana", "Dora"):
        Api(create_app(tmp_path / name).test_client()).table(players=[name, "Ben", "Cem"])
        pages.append(restore(phone, (tmp_path / name / "referee.db").read_bytes()).text)
    assert ["The backup is restored" in page for page in pages] == [True, True]
    assert {phone.get({"key": key})["players"][0] for key in listed(phone)} == {"Ana", "Dora"}


def test_only_a_change_is_handed_over_to_be_stored_and_it_can_be_taken_back(tmp_path):
    phone = Phone(tmp_path, "https://example.org/cards/")
    home = ("GET", "/", {}, b"", {})
    body = b'{"game": "skat", "players": ["Ana", "Ben", "Cem"]}'
    start = ("POST", "/api/v1/tables", {"Content-Type": "application/json"}, body, {})
    assert phone.answer(*home).database is None
    assert phone.answer(*start).database == (tmp_path / "referee.db").read_bytes()
    refused = phone.refuse(*start)
    assert (refused.status, b"Nothing was saved" in refused.body) == (503, True)
    assert b"/cards/t/" not in phone.answer(*home).body
    assert phone.answer(*start).status == 201
    assert phone.answer(*home).body.count(b"/cards/t/") == 1


def test_the_build_says_that_it_needs_node(tmp_path):
    ran = CliRunner().invoke(main, ["pocket", str(tmp_path / "site")], env={"PATH": str(tmp_path)})
    assert (ran.exit_code, "Node and npm" in ran.output) == (1, True)
    assert not (tmp_path / "site").exists()


def test_the_pinned_packages_are_versions_that_the_app_takes():
    requirements = (ROOT / "referee/pocket/requirements.txt").read_text("utf-8")
    pinned = dict(re.findall(r"(\S+)==(\S+)", requirements))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        if needed.name not in ("flask-compress", "ifaddr", "segno", "waitress"):  # For a network.
            assert pinned[needed.name] in needed.specifier
