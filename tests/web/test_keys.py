"""Which link leads to which, as the manual's table has it."""

import re

import pytest

from referee.leagues import store
from tests.helpers import HEARTS, ROOT, Page
from tests.leagues.club import League, member

KEY = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])")


class Club:
    """A league with one seated table, which has a deal, and one that was added by its link."""

    def __init__(self, app, api):
        self.app, self.api, self.league = app, api, League(api)
        self.added = api.table()
        api.ok("POST", f"{self.league.path}/tables", {"table": self.added["key"]})
        [self.seated] = self.league.seat(["Ana", "Ben", "Cem"])["tables"]
        api.deal(self.seated, HEARTS)

    def paths(self):
        """Every link as it is now."""

        def key(query, *values):
            return self.app.extensions["store"].file.rows(f"SELECT {query}", *values)[0][0]

        return {
            "league’s keeper": f"/l/{key('key FROM leagues')}",
            "league’s watcher": f"/l/{key('watch_key FROM leagues')}",
            "room": f"/e/{key('room_key FROM leagues')}",
            "player": f"/t/{key('key FROM scorer_keys')}",
            "table’s keeper": f"/t/{key('key FROM tables WHERE id = 2')}",
            "table’s watcher": f"/t/{key('watch_key FROM tables WHERE id = 2')}",
            "added table’s keeper": f"/t/{key('key FROM tables WHERE id = 1')}",
            "added table’s watcher": f"/t/{key('watch_key FROM tables WHERE id = 1')}",
        }

    def reached(self, *start):
        """The other links that a new phone finds from these, on any page or by any JSON route."""
        paths, client, todo, seen = self.paths(), self.app.test_client(), list(start), set(start)
        by_key = {path[3:]: path for path in paths.values()}
        while todo:
            for response in self._all_behind(client, todo.pop()):
                keys = KEY.findall(f"{response.headers} {response.text}")
                found = {by_key[key] for key in keys if key in by_key} - seen
                todo += found
                seen |= found
        return {name for name, path in paths.items() if path in seen - set(start)}

    def _all_behind(self, client, path):
        starts = {"/l/": "/api/v1/leagues/", "/t/": "/api/v1/tables/", "/e/": "/e/"}
        for rule in self.app.url_map.iter_rules():
            if "GET" in rule.methods and rule.rule.startswith((path[:3], starts[path[:3]])):
                url = re.sub("<int.*?>", "1", re.sub(r"<\w*key>", path[3:], rule.rule))
                for query in ("", "?by=total", "?evening=1", "?name=Ana"):
                    yield client.get(url + query)

    def replace(self, owner, which):
        page = Page.open(self.api.client, f"{self.paths()[f'{owner}’s keeper']}/share")
        return page.submit({which: ""}, form="change")


@pytest.fixture
def club(app, api):
    return Club(app, api)


def documented():
    text = (ROOT / "docs" / "design.md").read_text("utf-8")
    rows = re.findall(
        r"(?m)^\| (.*?) \| (.*?) \| (.*?) \|$", text.split("## Links")[1].split("##")[0]
    )
    return {
        link: [set(cell.split(", ")) - {"nothing"} for cell in cells] for link, *cells in rows[2:]
    }


def test_each_link_leads_to_those_in_the_manual_and_to_no_other(club):
    paths, table = club.paths(), documented()
    assert table.keys() == paths.keys()
    assert {name: club.reached(paths[name]) for name in paths} == {n: table[n][0] for n in table}
    club.league.close()
    assert {name: club.reached(paths[name]) for name in paths} == {n: table[n][1] for n in table}


@pytest.mark.parametrize("state", ["open", "closed", "taken out"])
def test_replacing_a_leagues_keeper_link_ends_every_writing_key_that_it_led_to(
    app, api, club, state
):
    old = club.paths()
    if state == "closed":
        club.league.close()
    if state == "taken out":
        api.ok("DELETE", f"{club.league.path}/tables/2")
    club.replace("league", "keeper")
    dead = {name for name, path in old.items() if app.test_client().get(path).status_code == 404}
    assert dead == {"league’s keeper", "room", "player", "table’s keeper"}
    noted = [path for name, path in old.items() if name != "added table’s keeper"]
    assert club.reached(*noted) == set()
    assert api.get({"key": club.paths()["table’s keeper"][3:]})["totals"]["Ben"] == 80


def test_the_room_gets_back_in_by_the_new_code(app, club):
    club.replace("league", "keeper")
    page = Page.open(app.test_client(), f"{club.paths()['room']}?name=Ben", follow_redirects=True)
    assert "Save deal 2" in page.text


def test_a_replaced_watch_link_of_a_league_cannot_be_found_from_what_it_led_to(api, club):
    old = club.paths()
    club.league.close()
    club.replace("league", "watcher")
    noted = (path for name, path in old.items() if "keeper" not in name)
    assert club.reached(*noted) == set()
    [later] = club.league.seat("ABC")["tables"]
    assert "league’s watcher" in club.reached(later["watch_url"])
    assert "league’s watcher" in club.reached(old["table’s keeper"])


@pytest.mark.parametrize("owner", ["table", "added table"])
def test_a_replaced_watch_link_of_a_table_cannot_be_found_through_its_league(club, owner):
    old = club.paths()
    club.league.close()
    club.replace(owner, "watcher")
    noted = (path for name, path in old.items() if "keeper" not in name)
    assert club.reached(*noted) == set()


def test_a_player_who_came_in_by_the_room_still_finds_the_ranking_afterwards(app, club):
    page, key = member(app, club.league, "Ana")
    club.league.close()
    assert club.league.watch_url in page.client.get(f"/t/{key}/menu").text


def test_whatever_is_printed_or_downloaded_is_at_a_watchers_address(app, client, club):
    paths = club.paths()
    league, table = paths["league’s keeper"], paths["table’s keeper"]
    watch_keys = {path[3:] for name, path in paths.items() if "watcher" in name}
    pages = [league, f"{league}?by=total", f"{table}/menu", f"{table}/results", f"{table}/delete"]
    for address in [*pages, f"{paths['player']}/menu"]:
        html = client.get(address).text
        links = re.findall(r'href="([^"]*(?:/print|\.csv)[^"]*)"', html)
        assert links, address
        assert {KEY.search(link)[0] for link in links} <= watch_keys
        assert "data-print" not in html
    assert client.get(f"{league}/print?evening=1").location == (
        f"{paths['league’s watcher']}/print?evening=1"
    )
    for path in (table, paths["player"]):
        assert client.get(f"{path}/print").location == f"{paths['table’s watcher']}/print"
    printed = Page.open(client, f"{league}/print", follow_redirects=True)
    assert ("data-print" in printed.html, "Ben" in printed.text) == (True, True)
    club.league.close()
    assert client.get(f"{paths['player']}/print").status_code == 403


def test_a_title_of_pasted_results_cannot_turn_its_line_around(api, club):
    path = f"{club.league.path}/results"
    api.ok("POST", path, data="Anke 1210 980", query_string={"title": "Autumn \u202e12"})
    for page in (club.league.page("/results"), club.league.page("?by=total")):
        assert "\u202e" not in page.html
    assert "Autumn" in club.league.page("/results").text


def test_a_table_cannot_be_put_back_into_a_full_league(api, club, monkeypatch):
    monkeypatch.setattr(store, "MAX_TABLES", 2)
    league = club.league
    api.ok("DELETE", f"{league.path}/tables/1")
    league.seat("ABC")
    assert (
        "2 tables at most"
        in league.page().submit(form="change", to=f"{league.url}/put-back/1").text
    )
    again = api.refusal("POST", f"{league.path}/tables", {"table": club.added["key"]})
    assert again["code"] == "league_full"
    assert len(api.ok("GET", league.path)["tables"]) == 2
