"""No page overwrites a change that its sender has not seen."""

from tests.helpers import HEARTS, Page

BEN_HEARTS = {"declarer": "1", "game": "hearts", "matadors": "2"}


def test_a_result_is_compared_with_every_deal_that_it_missed(api, client):
    table = api.table()
    page = Page.open(client, table["url"])
    api.deal(table, HEARTS | {"declarer": "Ana"}, HEARTS)
    asked = page.submit(BEN_HEARTS)
    assert "Yours is the same as deal 2" in asked.text
    assert "instead_of" not in asked.html


def test_a_result_that_is_like_none_of_them_names_the_deal_that_it_would_replace(api, client):
    table = api.table()
    page = Page.open(client, table["url"])
    api.deal(table, HEARTS | {"declarer": "Ana"}, HEARTS | {"matadors": 3})
    asked = page.submit(BEN_HEARTS)
    assert "Mine replaces deal 1 Mine replaces deal 2" in asked.text
    asked.submit(instead_of="2")
    assert api.get(table)["totals"] == {"Ana": 30, "Ben": 30, "Cem": 0}


def test_a_correction_is_asked_only_about_its_own_deal(api, client):
    table = api.deal(api.table(), HEARTS, HEARTS)
    first, second = (Page.open(client, f"{table['url']}/deals/{n}") for n in (1, 2))
    api.put(table, "deals/2", deal=HEARTS | {"matadors": 4})
    assert [page.submit(matadors="1").status for page in (first, second)] == [200, 409]
    assert api.get(table)["totals"]["Ben"] == 20 + 50


def test_points_by_position_never_pass_to_other_players(api, client):
    table = api.table(rules={"ramsch": True})
    page = Page.open(client, table["url"]).press("screen:ramsch")
    api.deal(table, {"game": "passed"})
    fields = {f"all_points-{n}": points for n, points in enumerate(("70", "30", "20"))}
    fields |= {f"all_tricks-{n}": tricks for n, tricks in enumerate("532")}
    asked = page.submit(fields)
    assert "Yours: Ramsch, most card points, 70: Ben −70" in asked.text
    asked.submit()
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": -70, "Cem": 0}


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
