"""Play again keeps a group's tables together, as a league that has no organiser."""

import csv
import io
import re

import pytest

from tests.helpers import HEARTS, Page
from tests.leagues.club import League
from tests.web.test_keys import KEY

GRAND = {"declarer": "Ana", "game": "grand", "matadors": 2, "outcome": "won"}


def play_again(api, table, client=None):
    results = Page.open(client or api.client, f"{table['url']}/results")
    page = results.submit(form="change", to=f"{table['url']}/again")
    return api.get({"key": KEY.search(page.url)[0]})


def all_evenings(client, url):
    """The address that the results page leads to, if it does."""
    found = re.search(r'href="(/l/[^"]*)">All evenings', client.get(f"{url}/results").text)
    return found and found[1]


def rows(app, query):
    return app.extensions["store"].file.rows(query)


@pytest.fixture
def weeks(api):
    """Ben wins 30; Ana 72; then Ben 30 while Cem loses 60. A point is a cent."""
    first = api.deal(api.table(rules={"stake": "0.01"}), HEARTS)
    second = api.deal(play_again(api, first), GRAND)
    lost = HEARTS | {"declarer": "Cem", "outcome": "lost"}
    return [first, second, api.deal(play_again(api, second), HEARTS, lost)]


def test_three_weeks_make_one_standing_with_a_chart_and_who_owes_whom(client, weeks):
    [url] = {all_evenings(client, table["url"]) for table in weeks}
    page = Page.open(client, url)
    assert "1Ana 37224.0 2Ben 36020.0 3Cem 3−60−20.0" in page.text
    assert "Running totals: Ana 72, Ben 60, Cem −60" in page.html
    # Of three players, each is owed three times their own total less everyone's: 144, 108, −252.
    assert re.findall(r"[A-Z]\w+ pays \w+ [\d.]+\d", page.text) == [
        "Cem pays Ana 1.44",
        "Cem pays Ben 1.08",
    ]
    assert ("Play again" in page.text, "Start an evening" in page.text) == (True, False)


def test_the_csv_has_a_column_for_each_evening(api, client, weeks):
    play_again(api, weeks[-1])  # Nobody has played there yet.
    key = KEY.search(all_evenings(client, weeks[0]["url"]))[0]
    text = client.get(f"/api/v1/leagues/{key}/export.csv").data.decode("utf-8-sig")
    header, *ranks = csv.reader(io.StringIO(text))
    assert header[:5] == ["place", "name", "total", "tables", "average"]
    assert [(rank[1], *rank[5:]) for rank in ranks] == [
        ("Ana", "0", "72", "0"),
        ("Ben", "30", "0", "30"),
        ("Cem", "0", "0", "-60"),
    ]


def test_a_name_leads_to_that_players_record(client, weeks):
    url = all_evenings(client, weeks[0]["url"])
    assert f'href="{url}/player?name=Ben"' in client.get(url).text
    text = Page.open(client, f"{url}/player?name=Ben").text
    assert "Games won as declarer: 2 of 2.Best game: Hearts with 2, worth 30." in text
    assert re.findall(r"\d{4}-\d\d-\d\d (\S+)", text) == ["130", "20", "130"]  # Place, total.
    assert client.get(f"{url}/player?name=Nobody").status_code == 404


def test_a_clubs_member_has_a_record_too_with_a_row_for_each_evening(api):
    league = League(api)
    league.play({"Ana": 5, "Ben": 7, "Cem": 0})
    league.play({"Ana": 9, "Ben": 1, "Cem": 0})
    league.play({"Ana": 1, "Ben": 2, "Cem": 3}, new_evening=True)
    api.ok("POST", f"{league.path}/results", data="Ana 100", query_string={"title": "Spring"})
    text = league.page("/player?name=ana").text
    assert re.findall(r"(?:\d{4}-\d\d-\d\d|Spring) (\S+)", text) == ["31", "114", "1100"]


def test_a_watcher_sees_the_standing_but_adds_no_table(app, weeks):
    watcher = app.test_client()
    page = Page.open(watcher, all_evenings(watcher, weeks[0]["watch_url"]))
    assert ("Ana" in page.text, "Play again" in page.text) == (True, False)
    assert watcher.post(f"{weeks[0]['watch_url']}/again").status_code == 403


def test_the_keeper_of_any_of_its_tables_adds_the_next_and_learns_no_other_writing_key(
    app, api, weeks
):
    phone, first = app.test_client(), weeks[0]
    phone.get(first["url"])
    url = all_evenings(phone, first["url"])
    page = Page.open(phone, url).submit(form="change", to=f"{first['url']}/again")
    assert all_evenings(phone, page.url.rstrip("?")) == url
    [(league_key,)] = rows(app, "SELECT key FROM leagues")
    paths = ("/", url, f"{url}/share", f"/api/v1/leagues/{url[3:]}", f"{first['url']}/menu")
    seen = set(KEY.findall(" ".join(phone.get(path).text for path in paths)))
    assert not seen & {league_key, weeks[1]["key"], weeks[2]["key"]}


def test_a_double_tap_on_play_again_starts_one_table(app, api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/results")
    assert len({page.submit(form="change", to=f"{table['url']}/again").url for _ in "12"}) == 1
    assert len(rows(app, "SELECT 1 FROM league_tables")) == 2


def test_the_home_page_shows_the_group_once_as_its_newest_table(client, weeks):
    client.get(all_evenings(client, weeks[0]["url"]))
    client.get(weeks[0]["url"])
    html = client.get("/").text
    assert re.findall(r'href="(/t/[^"]*)"', html) == [weeks[2]["url"]]
    assert html.count('href="/l/') == 1


def test_whoever_sets_out_to_start_a_table_is_offered_the_groups_next(client, weeks):
    client.get(weeks[0]["url"])
    assert f'formaction="{weeks[2]["url"]}/again"' in client.get("/skat/new").text
    assert "Play again" not in client.get("/qiuqiu/new").text


def test_a_watch_link_that_got_out_stops_leading_to_later_weeks(app, api, client, weeks):
    old = all_evenings(client, weeks[2]["url"])
    Page.open(client, f"{weeks[2]['url']}/share").submit(watcher="", form="change")
    stranger = app.test_client()
    assert stranger.get(old).status_code == 404
    assert [all_evenings(stranger, table["watch_url"]) for table in weeks] == [None] * 3
    new = all_evenings(app.test_client(), api.get(weeks[2])["watch_url"])
    assert new == all_evenings(client, weeks[0]["url"]) != old


def test_a_group_goes_with_its_last_table(app, api, weeks):
    for table in weeks:
        assert rows(app, "SELECT 1 FROM leagues")
        api.send("DELETE", f"tables/{table['key']}")
    assert rows(app, "SELECT 1 FROM leagues") == []


def test_a_clubs_league_still_needs_its_organiser(app, api):
    league = League(api)
    [table] = league.seat("ABC")["tables"]
    play_again(api, table, app.test_client())
    assert len(rows(app, "SELECT 1 FROM league_tables")) == 1
    league.page()
    play_again(api, table)
    assert len(api.ok("GET", league.path)["tables"]) == 2
    assert len(rows(app, "SELECT 1 FROM leagues")) == 1


def test_a_skitgubbe_standing_ranks_by_the_share_lost(api, client):
    first = api.table("skitgubbe", ["Elin", "Nils"])
    api.deal(first, *[{"losers": ["Elin"]}] * 2, *[{"losers": ["Nils"]}] * 8)
    second = play_again(api, first)
    api.put(second, "players", players=["Elin", "Nils", "Olof"])
    api.deal(second, {"losers": ["Olof"]}, {"losers": ["Nils"]})
    url = all_evenings(client, first["url"])
    assert "1Elin 12217% 2Olof 2150% 3Nils 12975%" in Page.open(client, url).text
    assert "2 of 12" in Page.open(client, f"{url}/player?name=Elin").text


def test_a_qiuqiu_group_owes_chips(api, client):
    def hand(winner, chips):
        return {"players": [{"name": n, "put_in": chips} for n in "AB"], "winners": [winner]}

    first = api.deal(api.table("qiuqiu", "AB"), hand("A", 50))
    api.deal(play_again(api, first), hand("B", 20))
    url = all_evenings(client, first["url"])
    assert "B pays A 30." in Page.open(client, url).text
    text = Page.open(client, f"{url}/player?name=A").text
    assert "Hands won: 1 of 2.Most chips won in one hand: 50." in text
