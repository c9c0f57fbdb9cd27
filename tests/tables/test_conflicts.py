"""No page overwrites a change that its sender has not seen."""

from tests.helpers import HEARTS, Page


def test_a_rename_keeps_the_newcomer_and_the_dealer_that_it_missed(api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/players")
    api.put(table, "players", players=["Ana", "Ben", "Dora", "Cem"])
    api.deal(table, HEARTS)
    asked = page.submit(names=["Ana", "Benno", "Cem"])
    assert (asked.status, asked.submit().status) == (409, 200)
    after = api.get(table)
    assert (after["players"], after["dealer"]) == (["Ana", "Benno", "Dora", "Cem"], "Benno")


def test_two_newcomers_seated_from_two_phones_both_stay(api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/players")
    api.put(table, "players", players=["Ana", "Bo", "Cem", "Dora"], renamed={"Ben": "Bo"})
    page.submit(newcomer="Emil").submit()
    assert sorted(api.get(table)["players"]) == ["Ana", "Bo", "Cem", "Dora", "Emil"]


def test_a_change_of_rules_keeps_the_one_that_it_missed(api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/rules")
    api.put(table, "rules", rules={"bock": True})
    asked = page.submit(kontra="y")
    assert (asked.status, api.get(table)["rules"]["kontra"]) == (409, False)
    asked.submit()
    assert [api.get(table)["rules"][name] for name in ("bock", "kontra")] == [True, True]


def test_a_table_is_not_deleted_with_a_deal_that_the_sender_has_not_seen(api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/delete")
    api.deal(table, HEARTS)
    assert "has changed meanwhile" in page.submit().text
    assert api.get(table)["totals"]["Ben"] == 30
