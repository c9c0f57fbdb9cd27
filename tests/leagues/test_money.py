"""An evening's money, and what may change it."""

from datetime import timedelta

import pytest

from referee.leagues import club
from referee.tables.events import now
from tests.helpers import HEARTS, Page
from tests.leagues.club import League, member

BEN_WINS = ("declarer:1", "game:hearts", "matadors:2")
CHANGED = "The money has changed since closing"
ONLY_ORGANISER = "Only the organiser can count"


@pytest.fixture
def league(api):
    league = League(api)
    league.set_rules(entry_fee="5", prizes=[100])
    return league


def money(league, evening=1, **query):
    return league.ranked("name owes prize", evening=evening, **query)


def a_week_passes(monkeypatch):
    monkeypatch.setattr(club, "now", lambda: now() + timedelta(days=7))


def test_the_cash_box_balances_on_the_page_and_in_print(api, league):
    rules = {"scoring": "seeger", "kitty_fee": "0.5"}
    [table] = league.seat(["Ana", "Ben", "Cem"], rules=rules)["tables"]
    api.deal(table, HEARTS | {"outcome": "lost"}, HEARTS | {"outcome": "lost"})
    league.page("/fees").submit(member="Ana", amount="0.20")
    balance = (
        "Entry fees15.00 Kitty1.00 Fees by hand0.20 Taken in16.20 "
        "Paid out as prizes15.00 Left for the club1.20"
    )
    assert balance in league.page().text
    assert balance in league.page("/print?evening=1").text


def test_prizes_go_by_the_totals_however_the_ranking_is_sorted(league):
    league.play({"A": 60, "B": 0, "C": 100})
    league.play({"A": 60, "B": 0, "D": 1})
    assert money(league, by="average")[:2] == [("C", "5.00", "0.00"), ("A", "5.00", "20.00")]


def test_a_fee_by_hand_follows_a_merge(league):
    league.play({"Anna": 3, "B": 2, "C": 1})
    league.page("/fees").submit(member="Anna", amount="2")
    league.merge("Anna", "Ana")
    assert money(league)[0] == ("Ana", "7.00", "15.00")


def test_a_fee_by_hand_is_still_owed_by_a_name_that_has_left_the_ranking(api, league):
    [table] = league.seat(["Anke", "B", "C"])["tables"]
    api.deal(table, {"scores": {"B": 1}})
    league.page("/fees").submit(member="Anke", amount="2")
    league.rename(table, "Anke", "Zoe")
    assert "Anke2.00" in league.page().text
    assert "Taken in17.00" in league.page().text


def test_a_reopened_evening_keeps_its_fee_until_the_organiser_says_otherwise(league):
    league.play({"A": 3, "B": 2, "C": 1})
    league.close()
    league.set_rules(entry_fee="10", prizes=[50, 50])
    for button in ("reopen", "reopen", "close", "reopen"):
        assert CHANGED not in league.press(button).text
        assert money(league)[0] == ("A", "5.00", "15.00")
    assert "Use the new fee and prizes" in league.page().text
    assert "B10.00 was 5.0015.00 was 0.00" in league.press("present-rules").text


def test_a_correction_after_closing_shows_in_the_money_until_it_is_settled(api, league):
    [table] = league.seat("ABC")["tables"]
    api.deal(table, {"scores": {"A": 9}})
    league.close()
    league.merge("C", "Cem")
    assert CHANGED not in league.page("?evening=1").text
    api.put(table, "deals/1", deal={"scores": {"B": 9}})
    assert f"Evening 1: {CHANGED}" in league.page().text
    assert "B15.00 was 0.00 A0.00 was 15.00" in league.page("/print?evening=1").text
    assert CHANGED not in league.settle(1).text


def test_money_that_the_organiser_has_not_seen_is_not_settled(api, league):
    [table] = league.seat("ABC")["tables"]
    api.deal(table, {"scores": {"A": 9}})
    league.close()
    api.put(table, "deals/1", deal={"scores": {"B": 9}})
    assert "changed meanwhile" in league.press("settle/1?seen=earlier").text
    assert CHANGED in league.page("?evening=1").text


def test_next_week_is_a_new_evening_and_the_last_keeps_its_fee(api, league, monkeypatch):
    league.play({"A": 3, "B": 2, "C": 1})
    a_week_passes(monkeypatch)
    league.set_rules(entry_fee="10")
    assert "Start an evening" in league.page().text
    page = league.page("/series")
    assert page.fields.getlist("players") == []
    page.submit(players=list("ABC")), page.submit(players=list("ABC"))
    assert api.ok("GET", league.path)["evenings"] == 2
    assert money(league)[0] == ("A", "5.00", "15.00")


def test_an_evening_left_open_goes_on_by_request_and_by_json(league, monkeypatch):
    league.play({"A": 3, "B": 2, "C": 1})
    a_week_passes(monkeypatch)
    assert "series?same_evening=1" in league.page().html
    league.page("/series?same_evening=1").submit()
    series = league.seat("ABC")
    assert (series["evening"], series["series"]) == (1, 3)


@pytest.fixture
def table(api, league):
    """Its list has three deals, and one is left to play."""
    [table] = league.seat(["Ana", "Ben", "Cem"], rules={"series": 4})["tables"]
    api.deal(table, HEARTS | {"declarer": "Ana", "matadors": 1}, {"game": "passed"})
    return table


def press(client, key, end):
    return Page.open(client, f"/t/{key}").submit(form="change", to=f"/t/{key}/{end}")


def test_a_deal_past_the_end_is_the_organisers_to_count_and_to_take_back(app, api, league, table):
    api.deal(table, {"game": "passed"})
    page, key = member(app, league, "Ben")
    page = page.tap(*BEN_WINS, press="")
    assert "The list was already complete. Only the organiser" in page.text
    assert "Count it" not in page.text
    assert "Table 1: 1 result is held" in league.page().text
    assert ONLY_ORGANISER in Page.open(page.client, f"/t/{key}/held/4", follow_redirects=True).text
    press(page.client, key, "held/4/count")
    assert money(league)[0] == ("Ana", "5.00", "15.00")

    press(api.client, table["key"], "held/4/count")
    assert ONLY_ORGANISER in press(page.client, key, "undo").text
    assert money(league)[0] == ("Ben", "5.00", "15.00")
    press(api.client, table["key"], "undo")
    press(page.client, key, "redo")
    assert money(league)[0] == ("Ana", "5.00", "15.00")
    press(page.client, key, "held/4/drop")
    assert api.get(table)["held"] == []


def test_a_player_cannot_count_the_last_deal_twice(app, api, league, table):
    page, key = member(app, league, "Ben")
    api.deal(table, {"game": "passed"})
    page.tap(*BEN_WINS, press="")
    press(page.client, key, "held/4/count")
    assert (len(api.get(table)["held"]), api.get(table)["totals"]["Ben"]) == (1, 0)


def test_past_the_end_the_organisers_save_is_held_but_json_and_corrections_count(
    app, api, league, table
):
    page, key = member(app, league, "Ben")
    api.deal(table, {"game": "passed"})
    Page.open(api.client, table["url"]).tap(*BEN_WINS, press="")
    assert api.get(table)["totals"]["Ben"] == 0
    assert api.deal({"key": key}, HEARTS)["totals"]["Ben"] == 30
    Page.open(page.client, f"/t/{key}/deals/4").tap("matadors:3", press="")
    assert api.get(table)["totals"]["Ben"] == 40


def test_a_deal_that_is_saved_after_closing_is_held(api, league, table):
    page = Page.open(api.client, table["url"])
    league.close()
    assert "The evening was already closed." in page.tap(*BEN_WINS, press="").text
    assert money(league)[0] == ("Ana", "5.00", "15.00")
