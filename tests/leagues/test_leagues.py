import json
import re
from collections import Counter

import pytest

from tests.helpers import HEARTS, Page


def league_of(api, *tables, game="skat"):
    league = api.ok("POST", "leagues", {"game": game, "title": "Winter"})
    for table in tables:
        league = api.ok("POST", f"leagues/{league['key']}/tables", {"table": table["key"]})
    return league


def ranked(api, league, query=""):
    ranking = api.ok("GET", f"leagues/{league['key']}{query}")["ranking"]
    return [(rank["name"], rank["total"], rank["tables"], rank["average"]) for rank in ranking]


@pytest.fixture
def tables(api):
    first = api.deal(
        api.table(players=["Ana", "Ben", "Jo Ann"]), {"scores": {"Ana": 50, "Ben": 40}}
    )
    second = api.table(players=["BEN", "joann", "=Dua"])
    return first, api.deal(second, {"scores": {"BEN": 35, "joann": -7}})


def test_a_clubs_lists_add_up_as_the_club_has_them_and_rank_by_those_sums(api, corpus):
    tables, sums = [], Counter()
    for kept in json.loads((corpus / "skat_club_lists.json").read_text()):
        tables.append(
            api.deal(api.table(players=kept["players"], rules=kept["rules"]), *kept["deals"])
        )
        assert (tables[-1]["totals"], tables[-1]["settlement"]) == (
            kept["totals"],
            kept["settlement"],
        )
        sums.update(kept["totals"])
    assert len(tables) == 46
    assert [rank[:2] for rank in ranked(api, league_of(api, *tables))] == sums.most_common()


def test_names_match_and_the_ranking_sorts_by_total_or_average(api, tables):
    league = league_of(api, *tables, tables[0], api.table(players=["Ana", "Ben", "Eve"]))
    ben, ana = ("Ben", 75, 2, 37.5), ("Ana", 50, 1, 50.0)
    assert ranked(api, league) == [ben, ana, ("=Dua", 0, 1, 0.0), ("Jo Ann", -7, 2, -3.5)]
    assert ranked(api, league, "?by=average")[:2] == [ana, ben]


def test_a_new_table_offers_each_member_once_as_the_ranking_spells_them(api, client, tables):
    page = client.get(league_of(api, *tables)["url"] + "/new").text
    assert re.findall('value="seat:(.*?)"', page) == ["=Dua", "Ana", "Ben", "Jo Ann"]


def test_fewer_losses_rank_higher(api):
    table = api.deal(api.table("skitgubbe", "AB"), {"losers": ["A"]})
    assert [rank[0] for rank in ranked(api, league_of(api, table, game="skitgubbe"))] == ["B", "A"]


def test_a_correction_shows_and_a_deleted_or_removed_table_drops_out(api, tables):
    league = league_of(api, *tables)
    api.put(tables[0], "deals/1", deal={"scores": {"Ana": 500}})
    assert ranked(api, league)[0] == ("Ana", 500, 1, 500.0)
    assert api.send("DELETE", f"tables/{tables[0]['key']}").status_code == 204
    assert ranked(api, league)[0] == ("BEN", 35, 1, 35.0)
    assert (
        api.ok("DELETE", f"leagues/{league['key']}/tables/{league['tables'][1]['id']}")["ranking"]
        == []
    )
    assert api.send("DELETE", f"leagues/{league['key']}").status_code == 204
    assert api.get(tables[1]) == tables[1]


def test_only_the_keeper_adds_and_only_tables_of_its_game(api, tables):
    league = league_of(api)
    api.refusal("POST", f"leagues/{league['watch_key']}/tables", {}, 403)
    path = f"leagues/{league['key']}/tables"
    assert api.refusal("POST", path, {"table": api.table("qiuqiu")["key"]})["field"] == "table"
    assert api.refusal("POST", path, {"table": "nothing"}, 404)["field"] == "table"
    for end in ("add", "new", "share", "delete", "remove/1"):
        assert api.client.post(f"{league['watch_url']}/{end}").status_code == 403


def test_no_league_page_gives_away_a_keepers_key(api, client, tables):
    league, other = league_of(api, tables[0]), tables[1]
    client.get(other["url"])
    for key in (league["key"], league["watch_key"]):
        for url in ("/l/%s", "/l/%s/add", "/l/%s/new", "/l/%s/share", "/api/v1/leagues/%s"):
            text = client.get(url % key).text
            assert all(table["key"] not in text for table in tables)
            assert key == league["key"] or league["key"] not in text


def test_a_league_never_learns_a_link_that_replaces_the_one_it_had(api, client, tables):
    league = league_of(api, tables[0])
    Page.open(client, f"{tables[0]['url']}/share").submit({"watcher": ""}, form="change")
    assert api.get(tables[0])["watch_key"] not in client.get(league["url"]).text
    assert ranked(api, league)[0] == ("Ana", 50, 1, 50.0)


def test_different_scoring_is_pointed_out_and_a_different_stake_is_not(api, client):
    tables = [
        api.deal(api.table(rules=rules), HEARTS)
        for rules in ({}, {"stake": "0.1"}, {"scoring": "seeger"})
    ]
    assert league_of(api, *tables[:2])["differences"] == []
    page = Page.open(client, league_of(api, *tables)["url"])
    assert "scored in different ways, so totals may not compare: “List”" in page.text


def test_the_ranking_exports_with_text_as_text_and_numbers_as_numbers(api, tables):
    path = f"leagues/{league_of(api, *tables)['watch_key']}/export.csv?separator="
    assert api.send("GET", path + "comma").text.splitlines()[3:] == [
        '3,"\'=Dua",0,1,0.00,"",0',
        '4,"Jo Ann",-7,2,-3.50,0,-7',
    ]
    assert api.send("GET", path + "semicolon").text.splitlines()[1] == '1;"Ben";75;2;"37,50";40;35'
    api.client.set_cookie("lang", "de")
    swiss = api.send("GET", path + "semicolon", headers={"Accept-Language": "de-CH"})
    assert swiss.text.splitlines()[1] == '1;"Ben";75;2;37.50;40;35'


@pytest.mark.parametrize(("scoring", "places"), [("seeger", ["1", "2"]), ("plain", ["1", "1"])])
def test_equal_totals_rank_by_games_won_where_every_list_is_seeger_fabian(api, scoring, places):
    null = {"declarer": "Ben", "game": "null", "outcome": "won"}
    grand = {"declarer": "Ana", "game": "grand", "matadors": 3, "outcome": "won"}
    table = api.deal(api.table(rules={"scoring": "seeger"}), grand, null, null)  # 146 each
    other = api.deal(api.table(players="XYZ", rules={"scoring": scoring}), {"game": "passed"})
    csv = api.send("GET", f"leagues/{league_of(api, table, other)['key']}/export.csv").text
    rows = {line.split(",")[1]: line.split(",")[0] for line in csv.splitlines()}
    assert [rows['"Ben"'], rows['"Ana"']] == places


def test_a_table_that_is_taken_out_can_be_put_back(api, client, tables):
    league = league_of(api, tables[0])
    number = league["tables"][0]["id"]
    page = Page.open(client, league["url"]).submit(
        form="change", to=f"{league['url']}/remove/{number}"
    )
    assert (ranked(api, league), "Put back: Ana, Ben, Jo Ann" in page.text) == ([], True)
    page.submit(form="change", to=f"{league['url']}/put-back/{number}")
    assert ranked(api, league)[0] == ("Ana", 50, 1, 50.0)


def test_two_names_at_one_table_are_two_members_however_alike(api):
    table = api.table(players=["Jo Ann", "JoAnn", "Cem"])
    api.deal(table, {"scores": {"Jo Ann": 30, "JoAnn": 20}})
    assert ranked(api, league_of(api, table))[:2] == [("Jo Ann", 30, 1, 30), ("JoAnn", 20, 1, 20)]


def test_a_misspelt_name_is_merged_and_the_merge_undone(api, client, tables):
    third = api.deal(api.table(players=["Anna", "Ben", "Cem"]), {"scores": {"Anna": 60}})
    league = league_of(api, tables[0], third)
    page = Page.open(client, f"{league['url']}/members")
    assert "so they are two people" in page.submit(wrong="Ana", right="Ben").text
    page = page.submit(wrong="Anna", right="ana")
    assert ranked(api, league)[0] == ("Ana", 110, 2, 55.0)
    page.submit(unmerge="Anna")
    assert ranked(api, league)[:2] == [("Anna", 60, 1, 60.0), ("Ana", 50, 1, 50.0)]


def test_a_table_leads_to_its_league_and_says_whether_the_next_one_counts(app, api, client):
    league = league_of(api)
    client.get(league["url"])
    page = Page.open(client, f"{league['url']}/new")
    page = page.submit({f"names-{seat}": name for seat, name in enumerate("ABC")})
    menu = page.url.rstrip("?") + "/menu"
    stranger = Page.open(app.test_client(), menu)
    assert "Only its organiser can add it to the league" in stranger.text
    assert league["watch_url"] in stranger.html
    assert league["key"] not in stranger.html
    page = Page.open(client, menu)
    assert "It counts for the league too" in page.text
    page.submit(form="change", to="again")
    assert len(api.ok("GET", f"leagues/{league['key']}")["tables"]) == 2


def test_a_table_of_three_inherits_twelve_deals_each_from_a_table_of_four(api, client):
    league = league_of(api, api.table(players="ABCD", rules={"scoring": "seeger", "series": 48}))
    page = Page.open(client, f"{league['url']}/new")
    page = page.submit({f"names-{seat}": name for seat, name in enumerate("ABC")})
    rules = api.get({"key": page.url.strip("?").rpartition("/")[2]})["rules"]
    assert (rules["scoring"], rules["series"]) == ("seeger", 36)
