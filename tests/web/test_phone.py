"""A phone keeps the tables and leagues that it has opened."""

import re

from tests.helpers import HEARTS, Page
from tests.leagues.club import League


def listed(client):
    return re.findall(r'href="(/[tl]/[\w-]+)"', client.get("/").text)


def opened(client, things):
    for each in things:
        client.get(each["url"])
    return [each["url"] for each in reversed(things)]


def test_nothing_drops_off_the_home_page_and_leagues_come_first(app, api, client):
    leagues = opened(client, [vars(League(api)) for _ in range(25)])
    tables = opened(client, [api.table() for _ in range(60)])
    assert listed(client) == leagues + tables
    assert len(client.get_cookie("referee").value) < 2000
    assert tables[-1] in client.get("/").text.partition("Older tables")[2]
    client.get(tables[-1])
    assert listed(client) == [*leagues, tables[-1], *tables[:-1]]
    assert listed(app.test_client()) == []


def test_the_list_in_a_released_cookie_carries_over(api, client):
    old = [api.table() for _ in range(20)]
    with client.session_transaction() as session:
        session["tables"] = [table["key"] for table in old]
    new = opened(client, [api.table() for _ in range(3)])
    assert listed(client) == new + [table["url"] for table in old]


def test_a_table_opens_and_none_is_forgotten_while_the_database_cannot_be_written(app, api, client):
    tables = [api.table() for _ in range(22)]
    app.extensions["store"].file.rows("PRAGMA query_only = ON")
    urls = opened(client, tables)
    assert listed(client) == urls


def test_an_old_table_keeps_its_keepers_link_when_it_is_watched(api, client):
    tables = [api.table() for _ in range(25)]
    opened(client, tables)
    client.get(tables[0]["watch_url"])
    assert listed(client)[0] == tables[0]["url"]


def test_the_phone_that_replaces_a_link_has_the_new_one(api, client):
    [old] = opened(client, [api.table()])
    page = Page.open(client, f"{old}/share").submit(keeper="", form="change")
    assert listed(client) == [page.url.removesuffix("/share?")] != [old]


def test_a_new_table_or_league_says_once_to_keep_its_link(app, api, client):
    table = Page.open(client, "/skitgubbe/new").submit({"names-0": "A", "names-1": "B"})
    league = Page.open(client, "/leagues/new").submit()
    for page in (table, league):
        assert "Bookmark this page" in page.text
        assert "Bookmark" not in Page.open(client, page.url).text
    begun = api.deal(api.table(), HEARTS)
    for url in (begun["url"], api.table()["watch_url"]):
        assert "Bookmark" not in Page.open(app.test_client(), url).text
