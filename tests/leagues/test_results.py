"""Series from paper or a spreadsheet."""

import io

import pytest

from tests.helpers import HEARTS, Page
from tests.leagues.test_evenings import League
from tests.tables.test_sheets import case, tapped
from tests.workbooks import xlsx

SEASON = [("Anke", 2190, 2), ("Claus", 2170, 3), ("Bernd", 1865, 2)]
TYPED = "Anke 1210 980\r\nBernd 760 - 1105\r\nClaus -40 890 1320"


@pytest.fixture
def league(api):
    return League(api)


def send(league, data, **query):
    return league.api.send("POST", f"{league.path}/results", data=data, query_string=query)


def ranked(league):
    return league.ranked("name total tables")


@pytest.mark.parametrize(
    "data",
    [
        case("season"),
        TYPED,
        TYPED.replace(" - ", " x "),
        "1210;980;;Anke\n760;;1105;Bernd\n-40;890;1320;Claus",
        "S1;S2;S3;Name\n1210;980;x;Anke\n760;x;1105;Bernd\n-40;890;1320;Claus",
        "1,Anke,1210,980,,2190\n2,Claus,-40,890,1320,2170\n3,Bernd,760,,1105,1865",
        "Anke,1210,980\nBernd,760,1105\nClaus,-40,890,1320\nDora",
        "1. Anke: 1,210, 980\n2. Claus: -40, 890, 1320\n3. Bernd: 760, 1105",
        "Name\tWeek 1\tWeek 2\tWeek 3\nAnke\t1210\t980\nBernd\t760\t\t1105\nClaus\t-40\t890\t1320",
        ",S1,S2,S3,Total\nAnke,1210,980,,2190\nBernd,760,,1105,1865\nClaus,-40,890,1320,2170",
        "Name;Verein;1;2;3\nAnke;Pik;1210;980\nBernd;Pik;760;;1105\nClaus;Herz;-40;890;1320",
        "Datum;Anke;Bernd;Claus\n7.1.;1210;760;-40\n14.1.;980;;890\n21.1.;;1105;1320",
    ],
)
def test_each_figure_is_a_series(league, data):
    assert send(league, data).status_code == 201
    assert ranked(league) == SEASON


@pytest.mark.parametrize(
    ("name", "answer", "ranking"),
    [
        (
            "member-numbers",
            "skip=B&skip=C",
            [("Claus", 2210, 2), ("Anke", 2190, 2), ("Bernd", 1865, 2)],
        ),
        (
            "struck-column",
            "skip=B&skip=C",
            [("Edda", 3170, 3), ("Gesa", 2540, 3), ("Falk", 1985, 2), ("Hinz", 1320, 1)],
        ),
    ],
)
def test_a_column_that_is_headed_unlike_the_series_is_asked_about(league, name, answer, ranking):
    assert f"?{answer} or" in send(league, case(name)).json["error"]["message"]
    page = league.page("/results").submit(file=(io.BytesIO(case(name)), "a.csv"))
    tapped(page, answer, "save")
    assert ranked(league) == ranking


@pytest.mark.parametrize(
    "data",
    [
        case("year-ranking.csv"),
        case("year-ranking.txt"),
        "Name;Punkte\nAnke;25200\nBernd;29415",
        "Name;Punkte 2025\nAnke;25200\nBernd;29415",
        "Wer;2024;2025\nAnke;1210;980\nBernd;760;1105",
        "Anke;1210;980\nBernd;760;1105\nAlle;1970;2085",
        "Name;Pass 1;Serie 1\nAnke;4711;900\nBernd;815;800",
        "Herbst 2025\nAnke 1210 980\nBernd 760 1105",
        "4711,Anke,1210,980\n815,Bernd,760,1105",
    ],
    ids=lambda value: str(value)[:20],
)
def test_figures_that_may_be_no_series_are_asked_about(league, data):
    assert send(league, data).json["error"]["field"] in ("names", "player", "skip")


def test_a_first_name_and_a_surname_are_one_name(league):
    send(league, "Nachname;Vorname;Serie 1\nMeier;Anna;900\nMeier;Otto;800")
    assert ranked(league) == [("Anna Meier", 900, 1), ("Otto Meier", 800, 1)]


def test_a_tap_joins_a_column_of_words_to_the_names(league):
    page = league.page("/results").submit(pasted="Anna;Meier;900\nOtto;Meier;800")
    tapped(page, "keep=B", "save")
    assert ranked(league) == [("Anna Meier", 900, 1), ("Otto Meier", 800, 1)]


@pytest.mark.parametrize("stem", ["P", "Player "])
def test_a_name_may_end_in_a_number(league, stem):
    send(league, f"{stem}1,300\n{stem}2,200,0")
    assert ranked(league) == [(f"{stem}1", 300, 1), (f"{stem}2", 200, 2)]


def test_results_count_with_the_members_tables_but_in_no_evening(league):
    league.play({"Anke": 10, "Bernd": 5, "Dora": 0})
    send(league, "anke,100,200,300")
    assert ranked(league)[0] == ("Anke", 610, 4)
    assert league.ranked("name total", evening=1)[0] == ("Anke", 10)


def test_a_repeat_adds_nothing_unless_its_title_is_new_and_each_can_be_taken_out(api, league):
    first = api.ok("POST", f"{league.path}/results", data="Anke,1")
    assert send(league, "Anke,1").status_code == 200
    assert send(league, "Anke,1", title="Week 2").status_code == 201
    assert ranked(league) == [("Anke", 2, 2)]
    left = api.ok("DELETE", f"{league.path}/results/{first['results'][0]['id']}")
    assert [each["title"] for each in left["results"]] == ["Week 2"]
    assert ranked(league) == [("Anke", 1, 1)]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("", "two shapes"),
        (case("row-per-game"), "two shapes"),
        (case("row-per-player"), "two shapes"),
        (case("mac-roman"), "UTF-8"),
        ("Anke,1\nanke,2", "anke has more than one row"),
        ("Anke,Anke\n1,2", "Anke is there twice"),
        ("Anke,1210,ill\nBernd,760,5", "Row 1 has “ill”"),
        ("Anke,12.5\nBernd,760", "Row 1 has “12.5”"),
        ("Name,1,2,Total\nAnke,100,200,300\nBernd,50,60,111", "?skip=D or ?keep=D"),
        (f"Anke,{10**13}", "at most"),
        ("".join(f"P{n}{',5' * 51}\n" for n in range(1000)), "50\u202f000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_says_why_and_adds_nothing(league, data, words):
    assert words in send(league, data).json["error"]["message"]
    assert ranked(league) == []


def test_a_tables_export_is_not_taken_for_series(api, league):
    export = api.export(api.deal(api.table(), HEARTS))
    assert send(league, export).json["error"]["code"] == "export_of_a_table"


def test_only_the_organiser_adds_or_takes_out(api, client, league):
    number = send(league, TYPED).json["results"][0]["id"]
    path = f"leagues/{league.watch_key}/results"
    api.refusal("POST", path, status=403)
    api.refusal("DELETE", f"{path}/{number}", status=403)
    assert client.get(f"{league.watch_url}/results").status_code == 403
    assert "/results" not in Page.open(client, league.watch_url).html


def test_the_page_shows_a_file_before_it_counts_and_adds_it_once(league):
    page = league.page("/results").submit(file=(io.BytesIO(case("season")), "season.csv"))
    assert "Anke 2190 Series: 2 Bernd 1865 Series: 2 Claus 2170 Series: 3" in page.text
    assert page.fields["title"] == "Vereinsmeisterschaft 2025"
    assert ranked(league) == []
    assert page.submit(answer="save").url == page.submit(answer="save").url
    assert ranked(league) == SEASON
    assert "Vereinsmeisterschaft 2025" in league.page("/results").text


def test_a_tap_leaves_out_a_player_or_a_series(league):
    page = league.page("/results").submit(pasted=TYPED.replace("1320", "ill"))
    assert "Row 3 has “ill”" in page.submit(answer="save").text
    page.submit(answer="skip=D").submit(answer="skip=2").submit(answer="save")
    assert ranked(league) == [("Anke", 2190, 2), ("Claus", 850, 2)]


def test_a_refusal_keeps_what_was_typed(league):
    page = league.page("/results")
    assert "Either type" in page.submit().text
    assert "Anke 5" in page.submit(pasted="Anke 5", file=(io.BytesIO(b"B,6"), "b.csv")).text
    assert "Anke won" in page.submit(pasted="Anke won").text


def test_a_long_paste_is_taken(league):
    pasted = "".join(f"Player {n}{',1210' * 40}\n" for n in range(200))
    league.page("/results").submit(pasted=pasted).submit(answer="save")
    assert len(ranked(league)) == 200


def test_a_workbook_of_several_sheets_asks_which_and_takes_its_name_as_the_title(league):
    data = xlsx(May=[["Anke", "5"], ["Bernd", "4"]], June=[["Anke", "900"], ["Bernd", "800"]])
    assert send(league, data).json["error"]["field"] == "sheet"
    page = league.page("/results").submit(file=(io.BytesIO(data), "club.xlsx"))
    page = tapped(page, "sheet=June")
    assert page.fields["title"] == "June"
    tapped(page, "save")
    assert send(league, data, sheet="May").status_code == 201
    assert ranked(league) == [("Anke", 905, 2), ("Bernd", 804, 2)]


@pytest.mark.parametrize(
    ("data", "line"),
    [
        pytest.param(
            "Anke 1210 980 2190\nBernd 760 1105 1865\nClaus -40 890 860", "D", id="a slip"
        ),
        pytest.param(
            "Anke;1210;980;700;2190\nBernd;760;1105;650;1865\nClaus;-40;890;1000;850",
            "E",
            id="stale sums",
        ),
        pytest.param("Anke;1210;980;1095\nBernd;760;1100;930\nClaus;-40;890;425", "D", id="means"),
        pytest.param("Anke;1210;980\nBernd;760;1105\nTagesbester;1210;1105", "3", id="the best"),
    ],
)
def test_a_line_that_is_worked_out_from_the_others_is_asked_about(league, data, line):
    assert f"?skip={line} or" in send(league, data).json["error"]["message"]
    assert send(league, data, skip=line).status_code == 201


def test_a_tables_scores_file_is_not_taken_for_series(api, league):
    table = api.deal(api.table(), HEARTS)
    file = api.send("GET", f"tables/{table['key']}/scores.csv").data
    assert send(league, file).json["error"]["code"] == "export_of_a_table"
