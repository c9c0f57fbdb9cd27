"""Sheets that were kept in a spreadsheet, by the JSON route and on the page."""

import io
from html import escape

import pytest

from tests.helpers import ROOT, Page
from tests.workbooks import xlsx

CASES = {
    "figure-column.csv": (["skip=B", "figures=scores"], {"Ana": 53, "Ben": 72, "Cem": -36}),
    "pivot-header.csv": (["names=3"], {"Ana": 528, "Ben": 949, "Cem": 1286}),
    "extra-columns.csv": (["skip=D&skip=E", "figures=scores"], {"Ana": 332, "Ben": 48, "Cem": 373}),
    "closing-rows.csv": ([], {"Anna": 54, "Bernd": -48, "Claus": 0}),
    "season.csv": ([], {"Anke": 2190, "Bernd": 1865, "Claus": 2170}),
    "workbook.xlsx": ([], {"Ana": 59, "Ben": -54, "Cem": 96}),
    "workbook.ods": ([], {"Ana": 59, "Ben": -54, "Cem": 96}),
    "totals-through-zero.csv": (
        ["figures=totals"],
        {"Ana": -35, "Budi": 65, "Citra": 5, "Dewi": -35},
    ),
    "stale-sum.csv": (["skip=5", "figures=scores"], {"Ana": 30, "Ben": -48, "Cem": 24}),
    "check-column.csv": (
        ["skip=B&skip=K", "figures=totals"],
        {"Ana": 17, "Ben": -5, "Cem": -11, "Dirk": -1},
    ),
    "chart-block.csv": (
        ["&".join(f"skip={row}" for row in range(14, 23)), "figures=scores"],
        {"Ana": 159, "Ben": -122, "Cem": 98, "Dirk": 146},
    ),
    "buy-in.csv": (["keep=E", "skip=C&skip=D"], {"Ana": 75, "Budi": -210, "Citra": 135}),
}
ABC = {"A": 54, "B": -48, "C": 0}


def case(name):
    file = name if "." in name else f"{name}.csv"
    return (ROOT / "tests" / "cases" / "sheets" / file).read_bytes()


def tapped(page, *answers):
    for answer in answers:
        assert f'value="{escape(answer)}"' in page.html, page.text
        page = page.submit(answer=answer)
    return page


def preview(client, data):
    return Page.open(client, "/import").submit(file=(io.BytesIO(data), "sheet.csv"))


def tables(app):
    return app.extensions["store"].file.rows("SELECT count(*) FROM tables")[0][0]


def saved(api, page):
    return api.get({"key": page.submit(answer="save").url.removeprefix("/t/").rstrip("?")})


@pytest.mark.parametrize("name", CASES)
def test_a_script_is_asked_until_it_has_given_every_answer(shared_api, name):
    answers, totals = CASES[name]
    for count in range(len(answers) + 1):
        query = "&".join(["game=skat", *answers[:count]])
        response = shared_api.send("POST", f"tables/import?{query}", data=case(name)).json
        if count < len(answers):
            assert response["error"]["field"] in ("names", "player", "skip", "figures")
    assert response["totals"] == totals


@pytest.mark.parametrize("name", CASES)
def test_the_page_shows_a_sheet_and_writes_it_after_a_few_taps(app, api, client, name):
    answers, totals = CASES[name]
    answers = sorted([*answers, "game=skat"], key=lambda answer: "figures" in answer)
    page = tapped(preview(client, case(name)), *answers)
    for player, total in totals.items():
        assert f"{player} {total}".replace("-", "−") in page.text
    assert tables(app) == 0
    assert saved(api, page)["totals"] == totals


def test_pasted_cells_become_a_table(api, client):
    page = Page.open(client, "/import").submit(pasted="\tA\tB\tC\r\n1\t30\t\t\r\n2\t24\t-48\t")
    assert saved(api, tapped(page, "game=skat", "figures=scores"))["totals"] == ABC


def test_an_open_question_writes_nothing(app, client):
    page = preview(client, case("stale-sum"))
    assert 'value="save"' not in page.html
    assert "Do these rows count: 5" in page.submit(answer="save", game="skat").text
    assert tables(app) == 0


@pytest.mark.parametrize("player", [[], ["Ana", "Ben", "Cem"]])
@pytest.mark.parametrize("name", ["row-per-game", "row-per-player"])
def test_another_shape_is_refused_with_those_that_are_taken(api, client, name, player):
    error = api.send_file(case(name), game="skat", figures="scores", player=player).json["error"]
    page = preview(client, case(name))
    assert page.status == 422
    for message in (error["message"], page.text):
        assert "the names across" in message
        assert "the names down" in message


def test_names_from_an_old_mac_are_refused_with_advice(api, client):
    assert "UTF-8" in api.send_file(case("mac-roman"), game="skat").json["error"]["message"]
    assert "UTF-8" in preview(client, case("mac-roman")).text


@pytest.mark.parametrize(
    "text",
    [
        "Tur,A,B,C\n1,30,,\n2,,-48,\n3,24,,\nYhteensä,54,-48,0",
        "Nr,A,B,C,\n1,30,,,Hearts\n2,24,-48,,Grand",
        "A,B,C,Weather\n54,-48,,rain",
        "A,B,C\n30,-48,\n24,,\n1,3,2",
        "Nr,A,B,C\n1,30,-48,\nNr,A,B,C\n2,24,,",
        "Nr;Spieler;Spiel;A;B;C\n1;A;Herz;30;;\n2;B;Grand;;-48;\n3;A;Grand;24;;",
        "Datum;A;B;C\n3.1.;30;-48;\nZwischensumme;30;-48;0\n4.1.;24;;\nEndstand;54;-48;0",
        ";A;B;C\n1;54;-48;\nPlatz;1;3;2\nSchnitt;54,5;-48;0",
        "Name;Runde 1;Runde 2;Summe;Platz\nA;30;24;54;1\nB;-48;;-48;3\nC;0;0;0;2",
        "Deal,1,2,3\nA,30,,24\nB,,-48,\nC,0,0,0\nTotal,30,-48,24",
        "No,A,B,C\nR1,30,-48,\nR2,24,,",
        "Name,Week 1,Week 2\nA,30,24\nB,-48,\nC,0,0",
        "A 30 24\nB -48 0\nC 0 0",
        "A B C\n30 -48 0\n24 0 0",
    ],
)
def test_a_sheet_that_can_mean_one_thing_is_read_unasked(shared_api, text):
    assert shared_api.send_file(text.encode(), game="skat", figures="scores").json["totals"] == ABC


@pytest.mark.parametrize(
    ("text", "field", "answer"),
    [
        ("Tur,A,B,C\n1,30,,\n2,,-48,\n3,24,,", "player", list(ABC)),
        ("Date,Tur,A,B,C\nMon,1,30,,\nMon,2,,-48,\nMon,3,24,,", "player", list(ABC)),
        ("A,B,C,Arvo\n30,,,30\n,-48,,24\n24,,,24", "player", list(ABC)),
        ("Ante,A,B,C\n5,30,,\n5,,-48,\n5,24,,", "player", list(ABC)),
        ("Spielwert;A;B;C\n30;30;;\n48;;-48;\n24;24;;", "player", list(ABC)),
        ("A,A total,B,C\n30,30,,\n24,54,-48,", "player", list(ABC)),
        ("A,B,C\n54,-48,0,7", "player", list(ABC)),
        ("Club;Friday\nTisch;4\nNr;A;B;C\n1;54;-48;", "skip", "2"),
        ("P,Q,R\nA,B,C\n54,-48,0", "names", "2"),
        ("Date;Nr;A;B;C\n3.1.;1;30;;\n;2;24;-48;\n;;30;0;0", "skip", "4"),
        ("Date;A;B;C\n3.1.;30;;\n4.1.;24;-48;\n;30;0;0", "skip", "4"),
        ("#,A,B,C\n1,54,-48,\nStrafe,5,0,0", "skip", "3"),
        ("A,B,C\n54,-48,0\n30,,\n24,-48,", "skip", "2"),
        ("#,A,B,C\n1,54,-48,\nTotal,55,-48,0", "skip", "3"),
        ("Name,1,2,Age\nA,30,24,61\nB,-48,,35\nC,0,0,70", "skip", "D"),
    ],
)
def test_what_is_in_doubt_is_asked(shared_api, text, field, answer):
    data, answers = text.encode(), {"game": "skat", "figures": "scores"}
    assert shared_api.send_file(data, **answers).json["error"]["field"] == field
    assert shared_api.send_file(data, **answers, **{field: answer}).json["totals"] == ABC


@pytest.mark.parametrize(
    "names",
    [
        ["Ante", "Seri", "Per", "Bo"],
        ["Jan", "Mai", "April", "Ewert"],
        ["Spieler 1", "Spieler 2", "Spieler 3", "Dr. Who"],
        ["Miloš", "Šárka", "Sæþór", "Krško"],
    ],
)
def test_a_name_is_not_taken_for_a_heading_or_for_damage(shared_api, names):
    data = f"{';'.join(names)}\n30;0;-5;7".encode("cp1252")
    assert shared_api.send_file(data, game="skat").json["players"] == names


def test_chips_that_one_player_keeps_winning_are_his_own(shared_api):
    data = b"A,B,C\n10,-10,0\n20,0,-20\n5,-5,0"
    assert shared_api.send_file(data, game="qiuqiu", figures="scores").json["totals"]["A"] == 35


@pytest.mark.parametrize(
    ("field", "value"), [("player", "Dora"), ("names", "9"), ("skip", "Z"), ("keep", "x")]
)
def test_an_answer_that_fits_nothing_in_the_sheet_is_refused(shared_api, field, value):
    error = shared_api.send_file(case("closing-rows"), game="skat", **{field: value}).json["error"]
    assert error["field"] == field
    assert value in error["message"]


def test_a_tap_changes_the_part_of_a_column_or_a_row_and_another_changes_it_back(api, client):
    page = preview(client, case("figure-column")).submit(game="skat", figures="scores")
    page = tapped(page, "keep=B", "skip=5")
    assert "Pkt 66 Ana 30 Ben 72 Cem −36" in page.text
    page = tapped(page, "skip=B", "skip=E")
    assert "3 to 5 players, not 2" in page.submit(answer="save").text
    assert saved(api, tapped(page, "keep=E"))["totals"] == {"Ana": 30, "Ben": 72, "Cem": -36}


def test_a_tap_says_that_the_names_are_down(api, client):
    page = preview(client, b",X,Y,Z\nA,30,20,4\nB,-48,,\nC,0,0,0")
    page = tapped(page, "names=A", "keep=B&keep=C&keep=D", "game=skat", "figures=scores")
    assert saved(api, page)["totals"] == ABC


def test_a_double_tap_makes_one_table_and_a_second_import_another(app, client):
    for count in (1, 2):
        page = preview(client, case("closing-rows")).submit(answer="game=skat")
        assert page.submit(answer="save").url == page.submit(answer="save").url
        assert tables(app) == count


def test_the_page_of_a_long_sheet_lists_only_its_ends(client):
    page = preview(client, b"A,B,C\n" + b"1,0,0\n" * 10_000)
    assert "A 10 000" in page.text
    assert "10001" in page.text
    assert page.html.count("<button") < 120


@pytest.mark.parametrize(
    ("text", "figures", "totals"),
    [
        ("Ana,Ben,Cem\n30,0,0\n0,-48,0\n24,0,0", "scores", [54, -48, 0]),
        ("Skat, 3 May\n\nNr.;Ana;Ben;Cem;Notiz\n1;30,00;;;Herz\n2;;(48);;\n", None, [30, -48, 0]),
        ("#\tAna\tBen\tCem\n1\t1.000\t\t\n2\t۲۴\t−5\t\nTotal\t1 024\t-5\t0", None, [1024, -5, 0]),
        ("Deal,Ana,Ben,Cem\n1,30,,\n2,54,,\nSum,54,,", None, [54, 0, 0]),
        ("Ana,Ben,Cem\n30,,\n,-48,\n54,,", "scores", [84, -48, 0]),
        ("Ana,Ben,Cem\n30,,\n,-48,\n54,,", "totals", [54, -48, 0]),
        ("Ana,Ben,Cem\n30,0,0\n0,20,0\n30,20,0", "summed", [30, 20, 0]),
    ],
)
def test_a_plain_sheet_is_written_in_and_asks_what_it_cannot_know(
    shared_api, text, figures, totals
):
    data = text.encode()
    assert shared_api.send_file(data).json["error"]["field"] == "game"
    if figures:
        assert shared_api.send_file(data, game="skat").json["error"]["field"] == "figures"
    table = shared_api.send_file(data, game="skat", figures=figures).json
    assert table["totals"] == dict(zip(["Ana", "Ben", "Cem"], totals, strict=True))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "No row has the players’ names"),
        (b"1,2,3\n4,5,6", "No row has the players’ names"),
        (b"PK\x03\x04", "can’t be read"),
        (b"A,B,C\n5,0,0\n1.5,0,0", "Row 3 has “1.5” under “A”"),
        (b"A,B,C\n5,0,0,7", "Do these columns count: D"),
        (b"#,A,B,C\n1,5,0,0\nTotal,6,0,0", "Do these rows count: 3"),
        (b"Name,1,2\nA,5,0\nB,ill,2\nC,0,0", "Row 3 has “ill” under “1”"),
        (b"A,B,C,D,E,F\n5,0,0,0,0,0", "3 to 5 players, not 6"),
        (case("fractions"), "Row 2 has “22.5”"),
        (case("spaced.txt"), "type a dash for an empty cell"),
        (b"A,B\n5,0", "3 to 5 players, not 2"),
        (b"A,B,C\n" + b"0,0,0\n" * 10_001, "10\u202f000 deals at most"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_sheet_that_cannot_be_read_says_why(shared_api, data, words):
    assert words in shared_api.send_file(data, game="skat").json["error"]["message"]


def test_the_page_holds_the_file_while_it_asks(client):
    file = io.BytesIO("Åsa;Ben;Cem\n30;;\n54;;".encode("cp1252")), "sheet.csv"
    page = Page.open(client, "/import").submit(file=file).submit(answer="game=skat")
    assert "scores, so that Åsa ends on 84, or running totals, so that Åsa ends on 54?" in page.text
    assert "Written in Åsa +24" in page.submit(answer="figures=totals").submit(answer="save").text


@pytest.mark.parametrize("title", [b"Note", b"Notes:", b"Bemerkung."])
def test_a_column_of_notes_is_kept_whatever_ends_its_title(api, title):
    table = api.send_file(b"A,B,C," + title + b"\n5,0,0,Late start", game="skat").json
    assert "Late start" in table["deals"][0]["explanation"]


@pytest.mark.parametrize("title", [b"Deal", b"No.", b"Runde:"])
def test_dashes_are_a_deal_without_a_score_unless_they_rule_off_the_header(api, title):
    table = api.send_file(title + b",A,B,C\n--,--,--,--\n1,-,-,-\n2,5,-,-", game="skat").json
    assert [deal["scores"]["A"] for deal in table["deals"]] == [0, 5]


def test_a_rule_of_dashes_under_the_names_is_no_deal(api):
    assert len(api.send_file(b"A,B,C\n-,-,-\n5,0,0", game="skat").json["deals"]) == 1


def test_a_workbook_of_several_sheets_asks_which(api, client):
    data = xlsx(May=[list(ABC), ["1", "0", "0"]], June=[list(ABC), ["54", "-48", "0"]])
    assert api.send_file(data, game="skat").json["error"]["field"] == "sheet"
    assert api.send_file(data, game="skat", sheet="June").json["totals"] == ABC
    assert saved(api, tapped(preview(client, data), "sheet=June", "game=skat"))["totals"] == ABC


SCORES = "Skat #,A,B,C,What was played,Bid\n1,30,-48,0,,20\n2,24,0,0,,\nTotal,54,-48,0,,\n"


@pytest.mark.parametrize("text", [f"Friday\n\n{SCORES}", SCORES.upper()])
def test_the_scores_file_may_have_a_caption_or_capitals(api, text):
    assert api.send_file(text.encode()).json["totals"] == ABC


def test_a_second_total_makes_no_deal_of_the_first(api):
    data = f"{SCORES}Total,108,-96,0,,".encode()
    assert api.send_file(data, game="skat", player=list(ABC)).json["totals"] == ABC


def test_equal_figures_are_not_taken_for_places(api):
    table = api.send_file(b"A,B,C\n20,20,20\n1,1,1", game="skat", figures="scores").json
    assert table["totals"] == {"A": 21, "B": 21, "C": 21}


@pytest.mark.parametrize("cell", ["24 Bock", "2.4E+01"])
def test_a_player_whose_only_figure_is_odd_is_not_dropped(api, cell):
    data = f"A,B,C,D\n30,0,0,\n0,0,0,{cell}".encode()
    assert api.send_file(data, game="skat", figures="scores").status_code == 422


def test_an_x_for_the_dealer_is_no_score(api):
    text = "Nr;Ana;Ben;Cem;Dirk\n1;x;30;0;0\n2;0;x;-48;0\n3;24;0;x;0\nSumme;24;30;-48;0"
    totals = api.send_file(text, game="skat").json["totals"]
    assert totals == {"Ana": 24, "Ben": 30, "Cem": -48, "Dirk": 0}


def test_figures_below_the_names_in_another_order_go_to_nobody_else(api):
    text = "Ana;Ben;Cem\n30;0;0\n0;-48;0\n\nBen;Cem;Ana\n0;0;72\n18;0;0"
    answers = {"game": "skat", "figures": "scores"}
    assert api.send_file(text, skip="5", **answers).json["error"]["code"] == "names_in_other_order"
    assert api.send_file(text, skip=["5", "6", "7"], **answers).json["totals"]["Ana"] == 30
