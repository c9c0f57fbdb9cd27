import csv
import io
import json
from dataclasses import replace

import pytest

from referee.web.games import GAMES
from tests.evenings import EVENINGS, TOTALS
from tests.helpers import HEARTS, ROOT, Page

SAME = ("game", "title", "players", "rules", "dealer", "deals", "totals")


def grid(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def saved(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding, "replace")


def edited(data, row, column, text):
    rows = grid(data)
    rows[row][rows[0].index(column)] = text
    return saved(rows)


RESAVED = {
    "as it is": lambda rows: saved(rows, "utf-8-sig"),
    "semicolons in Windows-1252": lambda rows: saved(rows, "cp1252", delimiter=";"),
    "tabs in UTF-16": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "UTF-16 without a mark": lambda rows: saved(rows, "utf-16-be", lineterminator="\r"),
    "a shouting header": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "spaces": lambda rows: saved([f" {cell} " for cell in row] for row in rows),
    "a title and empty rows": lambda rows: saved([["Club, 3"], [], *rows, ["", ""]], delimiter=";"),
    "other dates": lambda rows: saved(
        [rows[0], *([r[0], "1/2/27 9:00", *r[2:]] for r in rows[1:])]
    ),
    "sorted and turned": lambda rows: saved(row[::-1] for row in [rows[0], *rows[:0:-1]]),
}


@pytest.mark.parametrize("game", EVENINGS)
@pytest.mark.parametrize("how", RESAVED)
def test_an_export_comes_back_whole_after_a_spreadsheet_has_saved_it(shared_api, game, how):
    table = EVENINGS[game](shared_api)
    response = shared_api.send_file(RESAVED[how](grid(shared_api.export(table))))
    assert response.status_code == 201, response.text
    assert {key: response.json[key] for key in SAME} == {key: table[key] for key in SAME}
    assert shared_api.export(response.json) == shared_api.export(table)


def test_an_edited_score_is_a_question(api):
    data = edited(api.export(api.deal(api.table(), HEARTS, HEARTS)), 2, "Ben score", "35")
    error = api.send_file(data).json["error"]
    assert error["field"] == "trust"
    assert "Row 3 has “35” under “Ben score”, but its record gives 30" in error["message"]
    assert api.send_file(data, trust="cells").json["totals"]["Ben"] == 65
    assert api.send_file(data, trust="records").json["totals"]["Ben"] == 60


def test_trusting_the_cells_keeps_a_bock_whose_cause_is_written_over(api):
    table = api.table(rules={"bock": True, "bock_triggers": ["lost"]})
    api.deal(table, HEARTS | {"outcome": "lost"}, HEARTS | {"declarer": "Ana"})
    data = edited(api.export(table), 1, "Ben score", "-50")
    assert api.send_file(data, trust="cells").json["totals"] == {"Ana": 60, "Ben": -50, "Cem": 0}


def test_a_row_struck_or_added_in_a_spreadsheet_is_a_question(api):
    export = api.export(api.deal(api.table(), HEARTS, HEARTS))
    header = grid(export)[0]
    added = export + saved([["7" if title == "Ben score" else "" for title in header]])
    for data, total in ((edited(export, 1, "struck", "1"), 30), (added, 67)):
        assert api.send_file(data).json["error"]["field"] == "trust"
        assert api.send_file(data, trust="cells").json["totals"]["Ben"] == total


def test_an_export_without_its_records_is_written_in(api):
    rows = grid(api.export(EVENINGS["skitgubbe"](api)))
    table = api.send_file(saved(row[:-1] for row in rows)).json
    assert (table["game"], table["totals"]) == ("skitgubbe", TOTALS["skitgubbe"])


@pytest.fixture
def correct_rulings(monkeypatch):
    """From then on the game rules otherwise, as a later release might."""

    def correct_rulings(name):
        def judge(*deal, earlier=GAMES[name].judge):
            ruling = earlier(*deal)
            return replace(ruling, scores=tuple(score + 1 for score in ruling.scores))

        monkeypatch.setitem(vars(GAMES[name]), "judge", judge)

    return correct_rulings


@pytest.mark.parametrize("game", EVENINGS)
@pytest.mark.parametrize("how", ["as it is", "semicolons in Windows-1252"])
def test_an_export_keeps_its_scores_after_a_ruling_is_corrected(api, correct_rulings, game, how):
    table = EVENINGS[game](api)
    data = api.export(table)
    correct_rulings(game)
    imported = api.send_file(RESAVED[how](grid(data))).json
    assert imported["deals"] == table["deals"]
    assert api.export(imported) == data


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/formats/*/*.csv")), ids=lambda f: f.stem)
def test_a_released_export_keeps_its_scores_after_a_ruling_is_corrected(api, correct_rulings, file):
    totals = api.send_file(file.read_bytes()).json["totals"]
    correct_rulings(file.stem)
    assert api.send_file(file.read_bytes()).json["totals"] == totals


@pytest.mark.parametrize("has_checksum", [True, False])
@pytest.mark.parametrize("trust", [None, "records"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda result: result["entry"].update(declarer=0),
        lambda result: result["entry"]["played"].update(matadors=3),
        lambda result: result["entry"]["played"].update(bid=36),
        lambda result: result["ruling"].update(scores=[0, 40, 0]),
        lambda result: result.update(ruling={"scores": [0, 40, 0], "game": {}}),
    ],
)
def test_damage_does_not_pass_for_an_earlier_ruling(shared_api, damage, trust, has_checksum):
    def change(record):
        damage(record["deal"]["result"])
        if not has_checksum:
            del record["crc"]

    rows = grid(shared_api.export(shared_api.deal(shared_api.table(), HEARTS, HEARTS)))
    response = shared_api.send_file(saved(with_record(rows, change)), trust=trust)
    assert "row 3 is damaged" in response.json["error"]["message"]


def test_the_checksum_finds_damage_that_no_column_shows(api):
    table = api.deal(api.table("skitgubbe"), *[{"losers": ["Ben"]}] * 2)
    rows = grid(api.export(table))
    rows = with_record(rows, lambda record: record["deal"]["result"]["entry"].update(losers=[0]))
    assert "row 3 is damaged" in api.send_file(saved(rows)).json["error"]["message"]


def with_record(rows, change):
    record = json.loads(rows[2][-1])
    change(record)
    return [*rows[:2], [*rows[2][:-1], json.dumps(record)], *rows[3:]]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda rows: rows[:2] + rows[3:], "Deal 2 is missing before row 3"),
        (lambda rows: rows + rows[2:3], "Row 5 is deal 2, which is there already"),
        (lambda rows: [*rows[:3], [*rows[3][:-1], rows[3][-1][:50]]], "row 4 is damaged"),
        (lambda rows: with_record(rows, lambda r: r.update(v=2)), "row 3 is from a newer"),
        (lambda rows: with_record(rows, lambda r: r["names"].reverse()), "Row 3 is from another"),
        (
            lambda rows: with_record(
                rows, lambda r: r["deal"]["result"]["entry"].update(declarer=0)
            ),
            "row 3 is damaged",
        ),
        (lambda rows: [[c.replace("Ana", "Anna") for c in rows[0]], *rows[1:]], "“Anna score”"),
    ],
)
def test_a_damaged_export_names_the_row_and_imports_nothing(app, api, damage, words):
    rows = grid(api.export(api.deal(api.table(), HEARTS, HEARTS, HEARTS)))
    assert words in api.send_file(saved(damage(rows))).json["error"]["message"]
    assert app.extensions["store"].file.rows("SELECT count(*) FROM tables") == [(1,)]


@pytest.mark.parametrize(
    ("text", "figures", "totals"),
    [
        ("Ana,Ben,Cem\n30,0,0\n0,-48,0\n24,0,0", None, [54, -48, 0]),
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
        (b"PK\x03\x04", "not a CSV file"),
        (b"A,B,C\n5,0,0\n1.5,0,0", "Row 3 has “1.5” under “A”"),
        (b"A,B,C\nx,y,z\n5,0,0", "Row 2 has “x” under “A”"),
        (b"A,B,C\n5,0,0,7", "Row 2 has a figure with no name"),
        (b"#,A,B,C\n1,5,0,0\nTotal,6,0,0", "The total in row 3"),
        (b"Partie,A,B,C\n1,5,0,0\n2,0,0,0\n3,0,0,0", "“Partie” counts 1, 2, 3"),
        (b"#,A,B,C\n1,5,0,0\nTotal,5,0,0\nPlace,1,2,2", "Row 3 is headed “Total”"),
        (b"#,A,B,C\n1,5,0,0\nPlace,1,2,2", "Row 3 is headed “Place”"),
        (b"A,B,C,Runda\n5,0,0,0\n0,0,0,9", "“Runda” doesn’t number the deals"),
        (b"A,B\n5,0", "3 to 5 players, not 2"),
        (b"A,B,C\n" + b"0,0,0\n" * 10_001, "10\u202f000 deals at most"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_sheet_that_cannot_be_read_says_why(shared_api, data, words):
    assert words in shared_api.send_file(data, game="skat").json["error"]["message"]


def test_the_page_holds_the_file_while_it_asks(client):
    file = io.BytesIO("Åsa;Ben;Cem\n30;;\n54;;".encode("cp1252")), "sheet.csv"
    page = Page.open(client, "/import").submit(file=file).submit(game="skat")
    assert "scores, so that Åsa ends on 84, or running totals, so that Åsa ends on 54?" in page.text
    assert "Written in Åsa +24" in page.submit(figures="totals").text


@pytest.mark.parametrize("title", [b"Note", b"Notes:", b"Bemerkung."])
def test_a_column_of_notes_is_kept_whatever_ends_its_title(api, title):
    table = api.send_file(b"A,B,C," + title + b"\n5,0,0,Late start", game="skat").json
    assert "Late start" in table["deals"][0]["explanation"]


@pytest.mark.parametrize("title", [b"Deal", b"No.", b"Runde:"])
def test_dashes_are_a_deal_without_a_score_unless_they_rule_off_the_header(api, title):
    table = api.send_file(title + b",A,B,C\n--,--,--,--\n1,-,-,-\n2,5,-,-", game="skat").json
    assert [deal["scores"]["A"] for deal in table["deals"]] == [0, 5]
