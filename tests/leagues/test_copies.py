"""A sheet that comes again counts once."""

import pytest

from tests.leagues.club import League

AUTUMN = "Anke 1210 980\nBernd 760 1105"
LATER = "Anke 1210 980 100\nBernd 760 1105 300"


@pytest.fixture
def league(api):
    league = League(api)
    league.first = league.send(AUTUMN, title="Autumn").json["results"][0]["id"]
    return league


def anke(league):
    return next(rank[1:] for rank in league.ranked("name total tables") if rank[0] == "Anke")


@pytest.mark.parametrize(
    ("data", "title"),
    [
        pytest.param(LATER, "Week 3", id="its figures and more"),
        pytest.param("anke 100 1210 980\nbernd 300 760 1105", "", id="the newest first"),
        pytest.param("Anke 1210 980\nBernd 760 1150", "", id="one figure corrected"),
        pytest.param("Anke 1210\nBernd 760", "", id="an older copy"),
        pytest.param(AUTUMN, "", id="the same without a title"),
        pytest.param("Anke 500\nBernd 300", "autumn", id="its title"),
    ],
)
def test_a_script_is_asked_about_what_may_be_a_copy(league, data, title):
    error = league.send(data, title=title).json["error"]
    assert error["field"] == "replace"
    assert f"?replace={league.first} or ?replace=none" in error["message"]
    assert anke(league) == (2190, 2)


def test_a_sheet_replaces_another_once_or_is_added_beside_it(league):
    assert league.send(LATER, replace="999").json["error"]["field"] == "replace"
    statuses = [league.send(LATER, replace=league.first).status_code for _ in range(2)]
    assert (statuses, anke(league)) == ([201, 200], (2290, 3))
    league.send(AUTUMN, replace="none")
    assert anke(league) == (4480, 5)


def test_the_page_offers_to_replace_the_older_copy(league):
    page = league.page("/results").submit(pasted=LATER).submit(answer="save")
    assert "Replace “Autumn”" in page.text
    assert anke(league) == (2190, 2)
    page.submit(replace=league.first), page.submit(replace=league.first)
    assert anke(league) == (2290, 3)


def test_the_page_asks_about_the_same_figures_under_another_title(league):
    page = league.page("/results").submit(pasted=AUTUMN).submit(answer="save", title="Autumn (1)")
    assert anke(league) == (2190, 2)
    page.submit(replace="none")
    assert anke(league) == (4380, 4)


def test_a_season_sheet_replaces_all_the_weeks_that_it_holds(league):
    second = league.send("Anke 100\nBernd 300").json["results"][1]["id"]
    page = league.page("/results").submit(pasted=LATER).submit(answer="save")
    assert f'value="{league.first},{second}"><span>Replace them all' in page.html
    page.submit(replace=f"{league.first},{second}")
    assert anke(league) == (2290, 3)
