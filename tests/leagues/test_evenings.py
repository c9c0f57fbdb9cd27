import re

import pytest

from tests.helpers import HEARTS, Page
from tests.leagues.club import League, member

NAMES = list("ABCDEFGHIJKLMN")


@pytest.fixture
def league(api):
    return League(api)


def seats(series):
    return ["".join(table["players"]) for table in series["tables"]]


def test_the_tables_get_their_titles_rules_and_deals(league):
    series = league.seat(NAMES, "lot")
    assert (series["evening"], series["series"]) == (1, 1)
    assert sorted("".join(seats(series))) == NAMES
    assert series["tables"][1]["title"] == "Table 2, series 1, evening 1"
    rules = [(table["rules"]["scoring"], table["rules"]["series"]) for table in series["tables"]]
    assert rules == [("seeger", 48), ("seeger", 48), ("seeger", 36), ("seeger", 36)]
    assert seats(league.seat(NAMES, "lot")) != seats(series)


def test_rules_are_for_a_table_of_four_and_stay_for_the_next_series(league):
    league.seat("ABCDEFG", rules={"series": 32, "kontra": True})
    rules = [table["rules"] for table in league.seat("ABCDEFG")["tables"]]
    assert [(each["series"], each["kontra"]) for each in rules] == [(32, True), (24, True)]


def test_a_series_is_seated_by_the_evening_and_a_first_one_by_the_seasons_average(league):
    league.play(dict(zip("ABCDEF", range(6), strict=True)))
    assert seats(league.seat("XABCDEF")) == ["FEDC", "BAX"]
    league.play({"A": 7, "B": 0, "X": 4}, new_evening=True)
    series = league.seat("ABCDEFXY", new_evening=True)
    assert (series["evening"], series["series"], seats(series)) == (3, 1, ["FEXA", "DCBY"])


@pytest.mark.parametrize("game", ["qiuqiu", "skitgubbe"])
def test_every_game_has_evenings(api, game):
    league = League(api, game)
    assert sorted("".join(seats(league.seat(NAMES, "lot")))) == NAMES
    assert [league.page(end).status for end in ("", "/rules", "/table-rules")] == [200] * 3


@pytest.mark.parametrize(
    ("method", "end", "body", "field"),
    [
        ("POST", "series", {"players": ["A", "B"], "seating": "lot"}, "players"),
        ("POST", "series", {"players": ["A", "B", "a"], "seating": "lot"}, "players"),
        ("POST", "series", {"players": NAMES, "seating": "luck"}, "seating"),
        ("POST", "series", {"players": NAMES, "seating": "lot", "rules": {"series": 0}}, "rules"),
        ("PUT", "rules", {"prizes": [50, 30]}, "prizes"),
        ("PUT", "rules", {"prizes": [150, -50]}, "prizes"),
        ("PUT", "rules", {"entry_fee": "-1"}, "entry_fee"),
        ("PUT", "rules", {"entry_fee": "0.001"}, "entry_fee"),
        ("PUT", "rules", {"best": 0}, "best"),
    ],
)
def test_bad_input_is_named_and_seats_nobody(api, league, method, end, body, field):
    assert api.refusal(method, f"{league.path}/{end}", body)["field"].startswith(field)
    assert api.ok("GET", league.path)["tables"] == []


def test_a_repeated_request_or_a_second_organiser_seats_nobody_twice(api, league):
    assert league.seat(NAMES, "lot", id="one") == league.seat(NAMES, "lot", id="one")
    page, other = league.page("/series"), league.page("/series")
    assert "have not finished their lists: 1, 2, 3, and 4" in page.text
    assert page.submit().text == page.submit().text
    assert "The seating has changed meanwhile" in other.submit().text
    assert len(api.ok("GET", league.path)["tables"]) == 8


def test_a_refused_seating_keeps_who_was_ticked_and_typed(league):
    league.seat("ABC")
    page = league.page("/series").submit(players=["A", "B"], guests="Dora\nb")
    assert (page.status, page.fields.getlist("players")) == (422, ["A", "B"])
    assert ">Dora\nb</textarea>" in page.html


def test_players_swap_and_a_seating_is_taken_back_until_the_first_deal(api, league):
    tables = league.seat("ABCDEF")["tables"]
    page = league.page("/seating").submit(players=["B", "F"], to="swap")
    assert ["".join(api.get(table)["players"]) for table in tables] == ["AFC", "DEB"]
    page.submit(to="take-back")
    assert api.ok("GET", league.path)["evenings"] == 0
    tables = league.seat("ABCDEF")["tables"]
    page = league.page("/seating")
    api.deal(tables[1], {"game": "passed"})
    assert "Play has begun" in page.submit(players=["B", "F"], to="swap").text
    assert "Play has begun" in page.submit(to="take-back").text
    assert ["".join(api.get(table)["players"]) for table in tables] == ["ABC", "DEF"]


def test_tonight_has_games_fees_and_prizes(api, league):
    league.set_rules(entry_fee="5", prizes=[70, 30])
    [table] = league.seat(["Ana", "Ben", "Cem"], rules={"scoring": "seeger", "kitty_fee": "0.5"})[
        "tables"
    ]
    api.deal(table, HEARTS, HEARTS | {"declarer": "Cem", "outcome": "lost"})
    page = league.page("/fees")
    page.submit(member="Ana", amount="0,20"), page.submit(member="Ana", amount="0,20")
    assert league.ranked("name total won lost owes prize", evening=1) == [
        ("Ben", 120, 1, 0, "5.00", "10.50"),
        ("Ana", 40, 0, 0, "5.20", "4.50"),
        ("Cem", -110, 0, 1, "5.50", "0.00"),
    ]
    rows = api.send("GET", f"{league.path}/export.csv?evening=1").text.splitlines()
    assert rows[0].endswith('"series 1","won","lost","owes","prize"')
    assert rows[1] == '1,"Ben",120,1,120.00,120,1,0,5.00,10.50'
    api.refusal("GET", f"{league.path}?evening=2", status=404)


def test_an_evening_that_is_over_keeps_its_fee_and_prizes(league):
    league.set_rules(entry_fee="2", prizes=[100])
    league.play({"A": 3, "B": 2, "C": 1})
    league.play({"A": 1, "B": 2, "C": 3}, new_evening=True)
    league.set_rules(entry_fee="10")
    league.close()
    league.set_rules(entry_fee="99", prizes=[50, 50])
    assert league.ranked("name owes prize", evening=1)[0] == ("A", "2.00", "6.00")
    assert league.ranked("name owes prize", evening=2)[0] == ("C", "10.00", "30.00")


def test_the_season_ranks_those_with_enough_series_by_their_best(league):
    league.set_rules(at_least=2, best=2)
    league.play({"A": 10, "B": 50, "C": 900})
    league.play({"A": 90, "B": 40, "D": 0})
    league.play({"A": 30, "B": 60, "D": 0})
    assert league.ranked("place name tables total average") == [
        (1, "A", 3, 120, 60),
        (2, "B", 3, 110, 55),
        (3, "D", 2, 0, 0),
        (None, "C", 1, 900, 900),
    ]
    assert league.ranked("place name total", evening=1)[:2] == [(1, "C", 900), (2, "B", 150)]


def test_the_rooms_link_enters_and_corrects_deals_and_nothing_else(app, api, league):
    table = league.seat(["Ana", "Ben", "Cem", "D", "E", "F"])["tables"][0]
    page, key = member(app, league, "Cem")
    assert "Cem: table 1, seat 3." in page.text
    page.tap("declarer:1", "game:hearts", "matadors:2", press="")
    assert api.get(table)["totals"]["Ben"] == 80
    api.put({"key": key}, "deals/1", deal=HEARTS | {"matadors": 1})
    assert api.get(table)["totals"]["Ben"] == 70
    for end in ("players", "rules", "share", "delete", "again", "history/1"):
        assert page.submit(to=f"/t/{key}/{end}").status == 403
    for method, end in (("DELETE", ""), ("PUT", "/players"), ("PUT", "/rules")):
        assert api.refusal(method, f"tables/{key}{end}", {}, 403)["code"] == "scorer_key"
    api.put(table, "rules", rules={"kontra": True})
    api.refusal("POST", f"tables/{key}/undo", {}, 403)
    for url in ("/t/%s", "/t/%s/menu", "/t/%s/share", "/t/%s/history", "/api/v1/tables/%s"):
        text = page.client.get(url % key).text
        assert (table["key"] in text, league.key in text) == (False, False)


def test_the_rooms_link_leads_to_the_next_series_and_ends_with_the_evening(app, api, league):
    league.play(dict(zip("ABCDEF", range(6), strict=True)))
    (page, key), room = member(app, league, "A"), league.room()
    league.seat("ABCDEF")
    assert "Series 2: go to my table" in page.client.get(page.url).text
    again = Page.open(page.client, f"{room}?again=1", follow_redirects=True)
    assert "A: table 2, seat 3." in again.text
    league.close()
    deal = {"deal": {"game": "passed"}}
    assert api.refusal("POST", f"tables/{key}/deals", deal, 403)["code"] == "evening_closed"
    assert "The evening is closed." in page.client.get(room).text
    league.seat("ABCDEF")
    api.refusal("POST", f"tables/{key}/deals", deal, 403)
    assert page.client.get(room).status_code == 404


def test_the_organiser_corrects_any_table_and_a_watcher_finds_no_way_to(app, league):
    [table] = league.seat("ABC")["tables"]
    secrets = (league.key, league.room(), table["key"], member(app, league, "A")[1])
    for query in ("", "?by=total"):
        assert table["url"] in league.page(query).html
    watcher, seen = app.test_client(), set()
    waiting = {
        league.watch_url,
        f"{league.watch_url}?by=total",
        f"/api/v1/leagues/{league.watch_key}",
    }
    while waiting:
        seen.add(url := waiting.pop())
        text = watcher.get(url).text
        assert not any(secret in text for secret in secrets), url
        waiting |= set(re.findall(r'href="(/[tle]/[^"#?]*)', text)) - seen
    assert f"{table['watch_url']}/menu" in seen


def test_a_swap_is_undone_at_neither_table_and_leads_its_players_to_theirs(app, api, league):
    tables = league.seat("ABCDEF")["tables"]
    (moved, _), (stayed, _) = member(app, league, "B"), member(app, league, "A")
    league.page("/seating").submit(players=["B", "F"], to="swap")
    assert "Series 1: go to my table" in moved.client.get(moved.url).text
    assert "go to my table" not in stayed.client.get(stayed.url).text
    api.refusal("POST", f"tables/{tables[0]['key']}/undo", {}, 409)
    history = Page.open(api.client, f"{tables[0]['url']}/history")
    assert "can swap them back" in history.submit(form="change", to="history/1").text
    assert ["".join(api.get(table)["players"]) for table in tables] == ["AFC", "DEB"]


def test_a_seating_that_is_taken_back_keeps_its_names_and_the_rooms_link(app, league):
    league.seat("ABCDEF")
    (phone, _), room = member(app, league, "A"), league.room()
    assert "has no deal yet" in league.page("/series").text
    page = league.page("/seating").submit(to="take-back")
    assert page.fields.getlist("players") == list("ABCDEF")
    assert "Wait for the new seating" in phone.client.get(room).text
    page.submit()
    assert f"{room}?again=1" in phone.client.get(phone.url).text
    assert "A: table" in Page.open(phone.client, f"{room}?again=1", follow_redirects=True).text


def test_two_who_played_one_series_at_different_tables_are_two_people(league):
    league.play({"Jo Ann": 60, "B": 50, "C": 40, "JoAnn": 30, "E": 20, "F": 10})
    assert "so they are two people" in league.page("/members").submit(wrong="B", right="E").text
    assert league.ranked("total") == [(60,), (50,), (40,), (30,), (20,), (10,)]


def test_a_stale_rules_page_overwrites_nothing_that_it_has_not_seen(api, league):
    page, house_rules = league.page("/rules"), league.page("/table-rules")
    league.set_rules(entry_fee="10", prizes=[60, 40])
    page.submit(best="3")
    rules = {"at_least": None, "best": 3, "entry_fee": "10", "prizes": [60, 40]}
    assert api.ok("GET", league.path)["rules"] == rules
    league.seat("ABCD", rules={"kontra": True})
    assert "changed meanwhile" in house_rules.submit().text
    assert league.seat("ABCD")["tables"][0]["rules"]["kontra"]


def test_a_members_table_says_that_the_evening_is_closed(app, league):
    league.play({"A": 1, "B": 2, "C": 3})
    page, _ = member(app, league, "A")
    assert "Tap a line to correct it" in page.text
    league.close()
    text = page.client.get(page.url).text
    assert "The evening is closed." in text
    assert "Tap a line to correct it" not in text
