import base64
import json
import zlib

import pytest

from tests.helpers import CIRCLE, HEARTS


def test_one_row_per_deal_with_scores_and_running_totals(api):
    overbid = HEARTS | {"matadors": 1, "bid": 24}
    table = api.deal(api.table(), HEARTS, overbid, {"scores": {"Ana": 5}, "note": "a; b"}, HEARTS)
    api.ok("DELETE", f"tables/{table['key']}/deals/4")
    rows = api.rows(table)
    assert [row["Ben score"] for row in rows] == ["30", "-60", "0", ""]
    assert [row["Ben total"] for row in rows] == ["30", "-30", "-30", "-30"]
    assert [row["struck"] for row in rows] == ["0", "0", "0", "1"]
    assert (rows[1]["game"], rows[1]["bid"], rows[1]["overbid"]) == ("hearts", "24", "1")
    assert "24 was bid" in rows[1]["reason"]
    assert rows[2]["note"] == "a; b"


def test_the_record_holds_the_deal_its_seats_and_rules(api):
    [row] = api.rows(api.deal(api.table(players=["Åsa", "Ben", "Cem"], dealer="Cem"), HEARTS))
    assert list(row)[-1] == "record"
    assert row["record"].isascii()
    record = json.loads(row["record"])
    assert (record["v"], record["game"], record["names"]) == (1, "skat", ["Åsa", "Ben", "Cem"])
    assert (record["deal"]["dealer"], record["deal"]["rules"]) == (2, {})
    assert record["deal"]["result"]["entry"] == {
        "played": {"game": "hearts", "matadors": 2, "outcome": "won"},
        "declarer": 1,
    }


def test_the_longest_game_fits_a_cell(api):
    ending = [
        {"player": player, "action": "play", "cards": [card]}
        for player, card in (("A", "H5"), ("B", "S2"), ("C", "S3"), ("C", "H6"), ("A", "S4"))
    ]
    start = {"trump": "S", "leader": "A", "hands": {"A": 2, "B": 1, "C": 3}}
    moves = CIRCLE * 166 + ending
    [row] = api.rows(api.deal(api.table("skitgubbe", "ABC"), {"start": start, "moves": moves}))
    assert len(row["record"]) <= 32_767
    record = json.loads(zlib.decompress(base64.b64decode(json.loads(row["record"])["zlib"])))
    assert len(record["deal"]["result"]["entry"]["moves"]) == 1997


@pytest.mark.parametrize(
    ("language", "query", "delimiter"),
    [
        ("en-GB", "", b","),
        ("de-DE,en;q=0.5", "", b";"),
        ("de-CH,de;q=0.9", "", b";"),
        ("sv", "", b";"),
        ("id", "", b";"),
        ("*", "", b","),
        ("de", "?separator=comma", b","),
        ("en", "?separator=semicolon", b";"),
    ],
)
def test_the_separator_suits_the_reader(api, language, query, delimiter):
    path = f"tables/{api.table()['key']}/export.csv{query}"
    data = api.send("GET", path, headers={"Accept-Language": language}).data
    assert data.startswith(b'\xef\xbb\xbf"deal"' + delimiter)


@pytest.mark.parametrize("name", ["Jan", "Ana 2", "Maria 2"])
def test_plain_names_are_not_marked(api, name):
    [row] = api.rows(api.deal(api.table(players=[name, "Ben", "Cem"]), HEARTS))
    assert row["dealer"] == name


DATES_AND_AMOUNTS = ["Jan 2", "may-5", "März 2020", "Okt. 3", "Mon Jan 2 2023", "Rp100"]


@pytest.mark.parametrize(
    "name", ["=1+1", "@Ana", "+49", "-x", "007", "'quoted", "TRUE", *DATES_AND_AMOUNTS]
)
def test_text_stays_text_and_numbers_stay_numbers(api, name):
    table = api.table(players=[name, "Ben", "Cem"])
    api.deal(table, {"scores": {name: -6}, "note": name})
    [row] = api.rows(table)
    assert row["dealer"] == row["note"] == f"'{name}"
    assert b",-6,0,0,-6," in api.send("GET", f"tables/{table['key']}/export.csv").data
    assert not any(header.startswith(tuple("=@+-")) for header in row)
