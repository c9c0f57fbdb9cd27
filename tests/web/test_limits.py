"""Input past a limit is refused by name, and what is within the limits is not."""

import base64
import io
import json
import zlib

import pytest

from referee.web.tables import imports
from tests.helpers import CIRCLE, HEARTS, Page

ABC = ["A", "B", "C"]
START = {"trump": "S", "leader": "A", "hands": {"A": 2, "B": 1, "C": 3}}
LONGEST = {"start": START, "moves": (CIRCLE * 167)[:2000], "drawn": True}


@pytest.mark.parametrize(
    ("route", "body", "code", "field"),
    [
        ("skitgubbe/replay", {"players": ABC, "moves": [{}] * 250_000}, "too_many_moves", "moves"),
        ("qiuqiu/replay", {"moves": [{}] * 2001}, "too_many_moves", "moves"),
        (
            "skitgubbe/replay",
            {"players": ABC, "moves": [{}] * 2000},
            "missing_field",
            "moves.0.player",
        ),
        (
            "qiuqiu/showdown",
            {"players": [{"tiles": [0] * 2001}]},
            "too_many_items",
            "players.0.tiles",
        ),
        ("qiuqiu/showdown", {"players": [{"tiles": [0] * 100}] * 1000}, "too_many_items", ""),
        ("skat/score", dict.fromkeys(map(str, range(2001))), "too_many_items", ""),
        ("tables", {"game": "skat", "players": list("ABCDEFGHI")}, "player_count", "players"),
        ("leagues", {"game": "skat", "title": "\u0301\u0316" * 500}, "too_long", "title"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_past_a_limit_names_the_field(shared_api, route, body, code, field):
    error = shared_api.refusal("POST", route, body)
    assert (error["code"], error["field"]) == (code, field)


def test_the_longest_game_is_saved_and_imported_and_a_longer_one_is_not(api):
    table = api.deal(api.table("skitgubbe", ABC), LONGEST)
    assert api.send_file(api.export(table)).json["deals"] == table["deals"]
    error = api.refused_deal(table, LONGEST | {"moves": CIRCLE * 167})
    assert (error["code"], error["field"]) == ("too_many_moves", "deal.moves")


def packed(*texts):
    cells = (base64.b64encode(zlib.compress(text.encode())).decode() for text in texts)
    return "record\n" + "".join(f'"{{""v"":1,""zlib"":""{cell}""}}"\n' for cell in cells)


def seating(*players):
    return json.dumps({"deal": {"players": players}, "names": ["A"] * len(players)})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (lambda: packed("[" + "{}," * 10**6 + "{}]"), "record_damaged"),
        (lambda: packed(*[" " * 400_000] * 42), "records_too_large"),
        (lambda: packed(*(seating(n) for n in range(31))), "too_many_names"),
        (lambda: "record\n" + "x\n" * 10_001, "table_full"),
        (lambda: "A,B,C\n" + "x,0,0\n" * 10_002, "table_full"),
        (lambda: "A,B,C\n" + "0,0,0\n" * 10_100, "too_many_rows"),
        (lambda: "\n" * (2**20 + 1), "too_many_rows"),
        (lambda: "P," * 800 + "\n" + "0," * 800, "too_many_columns"),
        (lambda: "P," * 1100, "too_many_columns"),
        (lambda: "P," * 100 + "\n" + "0," * 100, "player_count"),
        (lambda: ("0," * 100 + "\n") * 4001, "too_many_cells"),
        (lambda: "A,B,C\n1,2,3\n" + '1,"\n",' * 100_000, "row_too_long"),
        (lambda: 'A,B,C\n"' + "0,0,0\n" * 30_000, "row_unreadable"),
    ],
)
def test_a_file_is_measured_before_it_is_read(shared_api, text, code):
    assert shared_api.send_file(text().encode(), game="skat").json["error"]["code"] == code


def test_no_record_is_judged_until_all_are_measured(api, monkeypatch):
    [row] = api.rows(api.deal(api.table(), HEARTS))
    monkeypatch.setattr(imports, "_rejudge", lambda *_: pytest.fail("judged"))
    data = packed(row["record"], json.dumps({"deal": {"players": [1], "moves": [{}] * 2001}}))
    assert "row 3 is damaged" in api.send_file(data.encode()).json["error"]["message"]


def test_empty_columns_do_not_count(api):
    gap = "," * 2000
    table = api.send_file(f"{gap}A,B{gap}C{gap}\n{gap}5,0{gap}-7{gap}".encode(), game="skat").json
    assert table["totals"] == {"A": 5, "B": 0, "C": -7}


@pytest.mark.parametrize(
    "fields", [{"tap": ["x"] * 1001}, {"calls": "18 " * 2001}, {"moves": "0u." * 22_000}]
)
def test_a_form_or_an_address_past_a_limit_is_too_large(api, client, fields):
    url = api.table()["url"]
    assert client.get("/skat/check", query_string=fields).status_code == 413
    assert client.post(url, data=fields).status_code == 413
    assert client.post(url, data=fields, content_type="multipart/form-data").status_code == 413


@pytest.mark.parametrize("part", ["a:b\r\n" * 250_000 + "\r\n", "\r\n" + '"' * 1_100_000], ids=len)
def test_only_a_file_makes_an_upload_large(client, part):
    body = f'--x\r\nContent-Disposition: form-data; name="carried"\r\n{part}\r\n--x--\r\n'
    response = client.post("/import", data=body, content_type="multipart/form-data; boundary=x")
    assert response.status_code == 413


def test_the_page_holds_a_large_file_while_it_asks_and_when_it_has_expired(client):
    data = b"A,B,C,Note\n" + (b"0,0,0," + b"x" * 400 + b"\n") * 3000
    asking = Page.open(client, "/import").submit(file=(io.BytesIO(data), "sheet.csv"))
    fields = asking.fields.to_dict() | {"game": "skat", "answer": "save", "csrf_token": "old"}
    expired = Page(client, client.post("/import", data=fields, content_type="multipart/form-data"))
    kind = expired.forms["pad"][0]["enctype"]
    assert client.post("/import", data=expired.fields, content_type=kind).status_code == 303


@pytest.mark.parametrize(
    ("limit", "most", "code"),
    [("MAX_CHANGES", 1, "log_full"), ("MAX_SIZE", 9000, "table_too_large")],
)
def test_a_full_table_takes_no_more_and_still_opens(api, monkeypatch, limit, most, code):
    table, deal = api.table(), {"scores": {"Ana": 1}, "note": "x" * 500}
    api.deal(table, deal)
    monkeypatch.setattr(f"referee.tables.store.{limit}", most)
    assert api.refusal("POST", f"tables/{table['key']}/deals", {"deal": deal})["code"] == code
    assert api.get(table)["totals"]["Ana"] == 1
