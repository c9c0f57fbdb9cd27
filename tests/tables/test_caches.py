"""What is kept between requests is never stale, is bounded, and keeps no other table waiting."""

import gzip
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from threading import Event

import pytest

from referee.games.base import Written
from referee.tables import changes, store
from referee.tables.cache import Cache
from referee.tables.errors import Conflict, Missing
from referee.web.app import create_app
from tests.helpers import HEARTS, Api, Page

CLUBS = HEARTS | {"game": "clubs"}
FIVE = Written((5, 0, 0))
ONE_OFF = re.compile(r'name="(id|csrf_token)" value=".*?"')


@pytest.fixture
def other(app):
    """A second server on the same file, with connections and caches of its own."""
    return Api(create_app(app.instance_path).test_client())


@pytest.fixture
def decoded(monkeypatch):
    """The kind of each event that is read from the database."""
    kinds, decode = [], store.decode
    monkeypatch.setattr(store, "decode", lambda *row: kinds.append(row[1]) or decode(*row))
    return kinds


def league_of(api, *tables):
    league = api.ok("POST", "leagues", {"game": "skat"})
    for table in tables:
        api.ok("POST", f"leagues/{league['key']}/tables", {"table": table["key"]})
    return league


def fetch(client, url, language="en"):
    """As a browser does, less what differs each time."""
    response = client.get(url, headers={"Accept-Encoding": "gzip", "Accept-Language": language})
    html = gzip.decompress(response.data) if response.content_encoding else response.data
    return response.status_code, ONE_OFF.sub("", html.decode())


@pytest.mark.parametrize("by_another", [False, True], ids=["this server", "a second server"])
def test_every_change_shows_on_every_page(api, client, other, by_another):
    table, writer = api.table(), other if by_another else api
    league, path = league_of(api, table), f"tables/{table['key']}"
    renamed = {"players": ["Ana", "Bea", "Cem"], "renamed": {"Ben": "Bea"}}
    for method, where, body, name, total, game in (
        ("POST", "deals", {"deal": HEARTS}, "Ben", 30, "Hearts"),
        ("PUT", "deals/1", {"deal": CLUBS}, "Ben", 36, "Clubs"),
        ("POST", "undo", None, "Ben", 30, "Hearts"),
        ("PUT", "players", renamed, "Bea", 30, "Hearts"),
    ):
        writer.ok(method, f"{path}/{where}", body)
        assert api.get(table)["totals"][name] == total
        for url in (table["url"], table["watch_url"]):
            sheet = fetch(client, url)[1].partition('id="sheet"')[2]
            assert all(shown in sheet for shown in (f">{name}<", f">{total}<", f"{game} with 2"))
        for url in (league["url"], league["watch_url"], "/"):
            assert f"{name} leads, {total}" in fetch(client, url)[1]
    writer.send("DELETE", path)
    assert fetch(client, table["url"])[0] == 404
    api.deal(league_table := api.table(), CLUBS)  # It must not be taken for the deleted one.
    assert api.get(league_table)["totals"]["Ben"] == 36
    assert "Bea" not in fetch(client, league["watch_url"])[1] + fetch(client, league["url"])[1]


def test_a_server_that_has_seen_everything_answers_as_one_that_keeps_nothing(app, api, other):
    rng, tables = Random(0), [api.table(), api.table(rules={"scoring": "seeger"})]
    league, extensions = league_of(api, *tables), other.client.application.extensions
    ends = ("", "?before=2", "/deals/1", "/results", "/history")
    urls = [table[link] + end for table in tables for link in ("url", "watch_url") for end in ends]
    urls += (league[link] + end for link in ("url", "watch_url") for end in ("", "?by=average"))
    for _ in range(12):
        deal = {"deal": rng.choice([HEARTS, CLUBS]) | {"matadors": rng.choice([1, -2, 4])}}
        steps = [("POST", "deals", deal), ("PUT", "deals/1", deal), ("POST", "undo", None)]
        method, where, body = rng.choices(steps, [4, 1, 1])[0]
        api.send(method, f"tables/{rng.choice(tables)['key']}/{where}", body)
        for url in urls:
            extensions["store"].file.generation += 1
            language = rng.choice(["en", "de"])
            assert fetch(api.client, url, language) == fetch(other.client, url, language)


def test_a_watcher_never_gets_what_was_drawn_for_the_keeper(api, client):
    table = api.deal(api.table(), HEARTS)
    for each, only_keepers in ((table, "/deals/1"), (league_of(api, table), "/remove/")):
        assert each["url"] + only_keepers in fetch(client, each["url"])[1]
        watched = fetch(client, each["watch_url"])[1]
        assert not any(text in watched for text in (each["key"], only_keepers, "csrf_token"))


def test_a_replaced_link_is_on_no_page(api, client):
    table = api.deal(api.table(), HEARTS)
    league = league_of(api, table)
    assert table["watch_key"] in fetch(client, league["watch_url"])[1]
    assert table["key"] in fetch(client, table["url"])[1]
    share = Page.open(client, f"{table['url']}/share").submit(form="change")
    url = share.submit(form="change", keeper="1").url.partition("/share")[0]
    assert table["watch_key"] not in fetch(client, league["watch_url"])[1]
    status, page = fetch(client, url)
    assert (status, table["key"] in page, f"{url}/deals/1" in page) == (200, False, True)


def test_each_watcher_of_a_league_gets_their_own_language(api, client):
    url = league_of(api, api.deal(api.table(), HEARTS))["watch_url"]
    assert "Average" in fetch(client, url, "en")[1]
    assert "Average" not in fetch(client, url, "de")[1]


def test_a_league_reads_only_what_has_changed(api, client, other, decoded, monkeypatch):
    monkeypatch.setattr(client.application.extensions["store"]._tables, "most", 0)
    tables = [other.deal(other.table(), HEARTS) for _ in range(3)]
    league = league_of(other, *tables)
    fetch(client, league["url"])
    other.deal(tables[0], CLUBS)
    decoded.clear()
    assert "Ben leads, 66" in fetch(client, league["url"])[1]
    assert decoded == ["opened", "dealt", "dealt"]


def test_a_table_reads_each_event_once(api, decoded, monkeypatch):
    monkeypatch.setattr(store, "ROWS_AT_ONCE", 2)
    table = api.deal(api.table(), *[HEARTS] * 4)
    copy = api.send_file(api.export(table)).json
    assert decoded == ["opened", *["dealt"] * 4]
    assert api.get(copy)["totals"] == api.get(table)["totals"] == {"Ana": 0, "Ben": 120, "Cem": 0}


@pytest.mark.parametrize("of_draft", [False, True], ids=["a change", "a move"])
def test_others_can_write_while_a_log_is_read(app, api, monkeypatch, of_draft):
    tables, decode, locked = app.extensions["store"], store.decode, []
    link = tables.find(api.table()["key"])

    def write_and_decode(*row):
        with closing(sqlite3.connect(f"{app.instance_path}/referee.db", timeout=0)) as db:
            locked.append(db.execute("BEGIN EXCLUSIVE").connection.in_transaction)
        return decode(*row)

    monkeypatch.setattr(store, "decode", write_and_decode)
    if of_draft:
        tables.change_draft(link, lambda drafts, table: drafts, 0, 0)
    else:
        tables.change(link, lambda table: changes.enter(table, FIVE))
    assert locked == [True]


@pytest.mark.parametrize("seen", [None, 0], ids=["no version: decided again", "a version: refused"])
def test_a_change_made_while_another_is_decided_is_not_overwritten(app, api, other, seen):
    table, tables = api.table(), app.extensions["store"]

    def decide(found):
        if not found.deals:
            other.deal(table, HEARTS)
        return changes.enter(found, FIVE)

    if seen is None:
        tables.change(tables.find(table["key"]), decide)
    else:
        with pytest.raises(Conflict):
            tables.change(tables.find(table["key"]), decide, version=seen)
    found = [(deal["number"], deal["scores"]["Ana"]) for deal in api.get(table)["deals"]]
    assert found == ([(1, 0), (2, 5)] if seen is None else [(1, 0)])


def test_a_table_deleted_after_it_was_found_is_missing(app, api):
    table, tables = api.deal(api.table(), HEARTS), app.extensions["store"]
    link = tables.find(table["key"])
    api.send("DELETE", f"tables/{table['key']}")
    with pytest.raises(Missing):
        tables.load(link)


def test_a_cache_drops_what_was_used_longest_ago_and_keeps_the_latest():
    cache, made = Cache(10, len), []
    for key in ("aaaa", "bbbb", "aaaa", "cccc", "aaaa", "bbbb", "x" * 20, "x" * 20, "bbbb"):
        assert cache.get(key, 1, lambda old, key=key: made.append(key) or key) == key
    assert (made, cache.size) == (["aaaa", "bbbb", "cccc", "bbbb", "x" * 20, "bbbb"], 4)


def test_a_slow_value_holds_up_no_other():
    cache, started, finish = Cache(100, len), Event(), Event()

    def slow(old):
        started.set()
        return "old" if finish.wait(30) else "held up"

    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(cache.get, "slow", 1, slow)
        started.wait(30)
        assert cache.get("quick", 1, lambda old: "quick") == "quick"
        finish.set()
    assert (waiting.result(), cache.get("slow", 1, lambda old: "new")) == ("old", "old")
