"""The files in tests/cases/workbooks are model-written. LibreOffice saved `cells` and the .xls."""

import sys

import pytest

from referee.games.refusal import Refusal
from referee.tables.csv import workbook
from referee.tables.csv.parse import figure_or_none, read_rows
from referee.tables.errors import Unclear
from tests.evenings import EVENINGS
from tests.helpers import ROOT
from tests.tables.test_import import SAME, grid
from tests.workbooks import far_cell, xlsx, zip_bomb

KINDS = ["xlsx", "ods", "xls"]
NAMES = ["Ana", "Ben", "Cem"]
capped = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps the memory.")


def case(name):
    return (ROOT / "tests/cases/workbooks" / name).read_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_is_imported_whatever_its_content_type(shared_api, kind):
    path, data = "/api/v1/tables/import?game=skat", case(f"workbook.{kind}")
    table = shared_api.client.post(path, data=data, content_type="text/csv").json
    assert table["totals"] == {"Ana": 59, "Ben": -54, "Cem": 96}


@pytest.mark.parametrize("kind", KINDS)
def test_only_a_whole_number_is_a_figure_and_an_error_is_not_empty(kind):
    """Åsa has =15*2 and 30.5, Ben =0.1*3*100 and 1.125, and Cem's last cell is =1/0."""
    dates, asa, ben, cem = read_rows(case(f"cells.{kind}"))
    assert (dates[1], figure_or_none(dates[1])) == ("2027-01-07", None)
    assert (asa[0], figure_or_none(asa[1]), figure_or_none(asa[2])) == ("Åsa", 30, None)
    assert (figure_or_none(ben[1]), figure_or_none(ben[2])) == (30, None)
    assert cem[2].startswith("#")


def test_a_truth_value_is_no_figure():
    [row] = read_rows(xlsx(Scores=[b'<row><c t="b"><v>1</v></c></row>']))
    assert row[0] == "True"


@pytest.mark.parametrize("game", EVENINGS)
def test_referees_files_come_back_from_a_workbook(shared_api, game):
    table = EVENINGS[game](shared_api)
    imported = shared_api.send_file(xlsx(Export=grid(shared_api.export(table)))).json
    assert {key: imported[key] for key in SAME} == {key: table[key] for key in SAME}
    scores = shared_api.send("GET", f"tables/{table['key']}/scores.csv").data
    assert shared_api.send_file(xlsx(Scores=grid(scores))).json["totals"] == table["totals"]


def test_it_asks_which_sheet_only_if_several_hold_figures():
    sheets = {"Notes": [["Bring cards"]], "Empty": [], "May": [NAMES, ["30"]]}
    assert read_rows(xlsx(**sheets))[1][0] == "30"
    data = xlsx(**sheets, June=[NAMES, ["-48"]])
    assert read_rows(data, "June")[1][0] == "-48"
    for name in (None, "July"):
        with pytest.raises(Unclear) as asked:
            read_rows(data, name)
        assert (asked.value.field, asked.value.choices) == ("sheet", ("May", "June"))


@capped
@pytest.mark.parametrize("make", [lambda: far_cell("CT1000000"), zip_bomb], ids=["far", "bomb"])
def test_a_small_workbook_that_needs_much_memory_is_refused(shared_api, make):
    assert "too large to read" in shared_api.send_file(make()).json["error"]["message"]


def test_a_workbook_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_SECONDS", 0.001)
    with pytest.raises(Refusal) as refused:
        read_rows(case("workbook.xlsx"))
    assert refused.value.code == "workbook_too_large"


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_workbook_is_refused_with_advice(shared_api, kind):
    response = shared_api.send_file(case(f"workbook.{kind}")[:2000])
    assert response.status_code == 422
    assert response.json["error"]["code"] in ("not_csv", "workbook_too_large")


def test_a_browser_reads_it_without_another_process(monkeypatch):
    expected = read_rows(case("workbook.ods"))
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(sys, "executable", "")
    assert read_rows(case("workbook.ods")) == expected


@pytest.mark.parametrize("data", ["Ana,Ben\n1,2".encode("utf-16-le"), b"%PDF-1.7\n1 0 obj"])
def test_what_is_neither_text_nor_a_workbook_is_refused_with_advice(shared_api, data):
    assert "as CSV in UTF-8" in shared_api.send_file(data).json["error"]["message"]
