"""Who is who in a league."""

import pytest

from tests.leagues.club import League


@pytest.fixture
def league(api):
    return League(api)


def test_a_stand_in_is_ranked_pays_and_gets_the_prize(api, league):
    league.set_rules(entry_fee="5", prizes=[100])
    league.play({"Anke": 3, "B": 2, "C": 1})
    [table] = league.seat(["Anke", "B", "C"], new_evening=True)["tables"]
    league.rename(table, "Anke", "Zoe")
    api.deal(table, {"scores": {"Zoe": 90, "B": 1}})
    assert league.ranked("name owes prize", evening=2)[0] == ("Zoe", "5.00", "15.00")
    assert {("Zoe", 90, 1), ("Anke", 3, 1)} < set(league.ranked("name total tables"))
    assert league.page("/series").fields.getlist("players") == ["B", "C", "Zoe"]


def test_whoever_changes_tables_pays_once_and_has_both_scores_in_that_series(api, league):
    league.set_rules(entry_fee="1", prizes=[100])
    first, second = league.seat("ABCDEFG")["tables"]
    api.deal(first, {"scores": {"D": 10}})
    api.put(first, "players", players=list("ABC"))
    api.put(second, "players", players=list("DEFG"))
    api.deal(second, {"scores": {"D": 5}})
    assert league.ranked("name series owes prize", evening=1)[0] == ("D", [15], "1.00", "7.00")


def test_two_rows_of_one_sheet_are_merged_and_earlier_merges_stay(league):
    league.send("Jürgen Meier,1000,1100\nJürgen Maier,900,1200\nAnna,70")
    league.send("Ana,30")
    league.merge("Anna", "Ana")
    page = league.merge("Jürgen Maier", "Jürgen Meier")
    assert "Jürgen Meier now has a total of 4200. Series: 4." in page.text
    assert league.ranked("name total tables") == [("Jürgen Meier", 4200, 4), ("Ana", 100, 2)]


def test_merged_names_that_meet_in_a_series_are_two_there_and_other_merges_hold(api, league):
    league.send("Anna,1\nAna,2\nBenn,4\nBen,8")
    league.merge("Anna", "Ana"), league.merge("Benn", "Ben")
    first, second = league.seat(["Ana", "X", "Y", "P", "Q", "R"])["tables"]
    league.rename(first, "X", "Benn"), league.rename(second, "P", "Anna")
    api.deal(first, {"scores": {"Ana": 100, "Benn": 200}})
    api.deal(second, {"scores": {"Anna": 400}})
    assert league.ranked("name total")[:3] == [("Anna", 400), ("Ben", 212), ("Ana", 103)]


def test_a_merge_that_cannot_happen_says_why_and_a_repeat_changes_nothing(league):
    league.send("Anna,1\nAna,2\nBen,4")
    league.merge("Anna", "ana"), league.merge("Anna", "ana")
    assert "already merged into Ana" in league.merge("Anna", "Ben").text
    assert "type the right one" in league.merge("Ben", "Ben").text
    assert "not one of the players" in league.merge("Zoe", "Ben").text
    assert league.ranked("name total") == [("Ben", 4), ("Ana", 3)]


def test_a_newcomers_name_may_have_a_comma(api, league):
    league.send("A,1\nB,2")
    league.page("/series").submit(players=["A", "B"], guests="Schulz, Otto")
    [table] = api.ok("GET", league.path)["tables"]
    assert sorted(table["totals"]) == ["A", "B", "Schulz, Otto"]


def test_half_of_an_averages_last_digit_goes_up(api, league):
    league.send("Anke,1041,1041,1041,1042\nBen,1,0,0,0,0,0,0,0")
    assert "1041.3" in league.page().text
    assert '"Ben",1,8,0.13' in api.send("GET", f"{league.path}/export.csv").text
