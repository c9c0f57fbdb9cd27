import csv
import io
import json
from dataclasses import replace
from unicodedata import normalize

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
    "the lines of an old Mac": lambda rows: saved(rows, lineterminator="\r"),
    "a shouting header": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "accents apart": lambda rows: saved(
        [rows[0], *([normalize("NFD", cell) for cell in row] for row in rows[1:])]
    ),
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


@pytest.mark.parametrize(
    ("column", "text", "recorded"),
    [
        ("game", "grand", "hearts"),
        ("declarer", "سارا", "دارا"),
        ("dealer", "Cem", "دارا"),
        ("matadors", "three", "2"),
        ("bid", "20", "–"),
    ],
)
def test_an_edited_game_is_a_question(api, column, text, recorded):
    table = api.table(players=["سارا", "دارا", "Cem"])
    table = api.deal(table, *[HEARTS | {"declarer": "دارا"}] * 2)
    data = edited(api.export(table), 2, column, text)
    error = api.send_file(data).json["error"]
    assert error["field"] == "trust"
    assert f"“{text}” under “{column}”, but its record gives {recorded}" in error["message"]
    assert api.send_file(data, trust="records").json["deals"] == table["deals"]
    written = api.send_file(data, trust="cells").json
    assert written["totals"] == {"سارا": 0, "دارا": 60, "Cem": 0}
    assert [row["game"] for row in api.rows(written)] == ["hearts", ""]


@pytest.mark.parametrize("game", EVENINGS)
@pytest.mark.parametrize("language", ["de", "fa"])
def test_an_export_in_another_language_is_no_edit(shared_api, game, language):
    table = EVENINGS[game](shared_api)
    path, headers = f"/api/v1/tables/{table['key']}/export.csv", {"Accept-Language": language}
    data = shared_api.client.get(path, headers=headers).data
    assert shared_api.send_file(data).json["deals"] == table["deals"]


@pytest.mark.parametrize("how", ["as it is", "semicolons in Windows-1252", "spaces"])
def test_a_table_without_deals_comes_back_with_its_title_and_rules(api, how):
    table = api.table(players=["Åsa", "دارا", "Cem"], title="Friday; late", rules={"kontra": True})
    assert api.rows(table) == []
    imported = api.send_file(RESAVED[how](grid(api.export(table)))).json
    assert {key: imported[key] for key in SAME} == {key: table[key] for key in SAME}


@pytest.mark.parametrize(("old", "new"), [(b'""Ben""', b'""Ana""'), (b'""skat""', b'""chess""')])
def test_a_damaged_export_without_deals_is_refused(api, old, new):
    data = api.export(api.table()).replace(old, new)
    assert "row 1 is damaged" in api.send_file(data).json["error"]["message"]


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


def test_the_page_shows_an_export_before_it_writes_and_asks_about_an_edit(api, client):
    data = edited(api.export(api.deal(api.table(), HEARTS, HEARTS)), 2, "Ben score", "35")
    page = Page.open(client, "/import").submit(file=(io.BytesIO(data), "sheet.csv"))
    assert "which counts?" in page.submit(answer="save").text
    assert "Ana 0 Ben 60 Cem 0" in page.submit(answer="trust=records").text
    page = page.submit(answer="trust=cells")
    assert "Ana 0 Ben 65 Cem 0" in page.text
    assert "Deals: 2" in page.text
    assert page.submit(answer="save").url.startswith("/t/")
