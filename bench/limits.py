"""The worst requests that we can think of, at a real server whose address space is capped."""

import base64
import http.client
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Flask

from bench.measure import report
from tests.helpers import CIRCLE, Api
from tests.serving import serving
from tests.workbooks import far_cell, xlsx, zip_bomb

MB = 2**20
CAP = 1500 * 10**6
IMPORT = "/api/v1/tables/import?game=skat&figures=scores"
FORM = "application/x-www-form-urlencoded"
PARTS = "multipart/form-data; boundary=x"


class Request(NamedTuple):
    what: str
    path: str
    body: bytes | None = None
    kind: str = "application/json"
    method: str = "POST"


def filled(start: str, unit: str, end: str = "", size: int = MB) -> bytes:
    """As many units as fit."""
    room = size - len(f"{start}{end}".encode())
    return start.encode() + unit.encode() * (room // len(unit.encode())) + end.encode()


def json_bodies(key: str) -> Iterator[Request]:
    players, deals = '"players":["A","B","C"]', f"/api/v1/tables/{key}/deals"
    for path, start in {
        "/api/v1/skitgubbe/replay": f'{{{players},"moves":[',
        "/api/v1/qiuqiu/replay": '{"moves":[',
        "/api/v1/qiuqiu/showdown": '{"players":[',
        "/api/v1/qiuqiu/hand": '{"tiles":[',
        "/api/v1/qiuqiu/odds": '{"seen":[',
        "/api/v1/skat/score": '{"game":"grand","cards":[',
        "/api/v1/skat/auction": '{"calls":[',
        "/api/v1/skat/replay": '{"plays":[',
        "/api/v1/tables": '{"players":[',
        "/api/v1/leagues": '{"game":[',
    }.items():
        yield Request(f"{{}}s to {path[7:]}", path, filled(start, "{},", "{}]}"))
    yield Request("{}s in a deal", deals, filled('{"deal":{"calls":[', "{},", "{}]}}"))
    yield Request(
        "deep lists", deals, filled('{"deal":{"calls":[', "[" * 190 + "]" * 190 + ",", "0]}}")
    )
    unknown = json.dumps(dict.fromkeys(range(80_000), 0), separators=(",", ":"))
    yield Request("80,000 unknown fields", "/api/v1/tables", unknown.encode())
    moves = json.dumps({"moves": [dict.fromkeys("abcdefghijklmnopqr", 0)] * 2000})
    yield Request("42,000 mistakes", "/api/v1/skitgubbe/replay", moves.encode())
    accents = filled(f'{{"game":"skat",{players},"title":"a', "\u0301\u0316", '"}')
    yield Request("a title of accents", "/api/v1/tables", accents)


def forms(key: str) -> Iterator[Request]:
    yield Request("a form of empty fields", f"/t/{key}", filled("", "a=&"), FORM)
    yield Request("24 MB of fields", "/import", filled("", "a=&", size=24 * MB), FORM)
    part = '--x\r\nContent-Disposition: form-data; name="carried"\r\n'
    for what, start, unit in (
        ("headers", part, "a:b\r\n"),
        ("parts", "", f"{part}\r\n\r\n"),
        ("quotation marks", f"{part}\r\n🂡", '"'),
        ("line breaks", f"{part}\r\n", "\r\n-"),
        ("Base64 without a token", f"{part}\r\n", "A"),
    ):
        body = filled(start, unit, "\r\n--x--\r\n", 24 * MB)
        yield Request(f"24 MB of {what}", "/import", body, PARTS)
    for what, query in {
        "fields": "tile=&" * 40_000,
        "moves": urlencode({"start": "deal", "moves": "0u." * 80_000}),
        "rules": "rules={%22bock_triggers%22:[" + "{}," * 80_000 + "{}]}",
    }.items():
        game = "skitgubbe" if what == "moves" else "skat"
        yield Request(f"an address full of {what}", f"/{game}/check?{query}", method="GET")


def files() -> Iterator[Request]:
    def packed(text: bytes) -> bytes:
        return b'"{""v"":1,""zlib"":""%s""}"\n' % base64.b64encode(zlib.compress(text))

    def sheet(columns: int, cell: str, rows: int) -> bytes:
        header = ",".join(f"P{n}" for n in range(columns))
        return (f"{header}\n" + (",".join([cell] * columns) + "\n") * rows).encode()

    for what, body in {
        "a record of a million moves": b"record\n" + packed(filled("[", "{},", "0]", 3 * MB)),
        "records that unpack to 4 GB": b"record\n" + packed(b" " * 400_000) * 10_000,
        "800 columns": sheet(800, "0", 10_000),
        "128 columns": sheet(128, "۱۲", 10_000),
        "128 columns of words": sheet(128, "آن", 10_000),
        "10,001 deals": sheet(5, "1", 10_001),
        "one row": filled("🂡", "ab,", size=16 * MB),
        "one row over many lines": filled("", '"\n",', size=16 * MB),
        "empty rows": filled("", "\n", size=16 * MB),
        "empty cells": filled("", "," * 500_000 + "\n", size=16 * MB),
        "cells of spaces": filled("", "\v," * 1000 + "\n", size=16 * MB),
        "cells of accents": filled("", "a" + "\u0301\u0316" * 30_000 + "\n", size=16 * MB),
    }.items():
        yield Request(f"CSV: {what}", IMPORT, body)


def workbooks() -> Iterator[Request]:
    for what, body in {
        "a cell at CT1000000": far_cell("CT1000000"),
        "a cell at XFD1048576": far_cell("XFD1048576"),
        "a zip bomb": zip_bomb(),
        "30 MB of text": xlsx(Scores=[["a" * 30_000]] * 1000),
        "5,000 sheets": xlsx(**{f"S{n}": [["1"]] for n in range(5000)}),
    }.items():
        yield Request(f"workbook: {what}", IMPORT, body)


def repeated(api: Api, game: str, *runs: tuple[object, int], **table: object) -> bytes:
    """An export's records, each deal so many times."""
    rows = api.rows(api.deal(api.table(game, "ABC", **table), *(deal for deal, _ in runs)))
    cells = [
        row["record"] for row, (_, times) in zip(rows, runs, strict=True) for _ in range(times)
    ]
    return "\n".join(["record", *map(_numbered, cells, range(1, len(cells) + 1))]).encode()


def drawn_game(circles: int) -> dict[str, object]:
    start = {"trump": "S", "leader": "A", "hands": {"A": 2, "B": 1, "C": 3}}
    return {"start": start, "moves": CIRCLE * circles, "drawn": True}


def large_imports(api: Api) -> Iterator[Request]:
    empty = "," * 1000
    sheet = f"A,B,C{empty}\n" + f"5,-2,-3{empty}\n" * 10_000
    yield Request("1,000 empty columns", IMPORT, sheet.encode())
    yield Request("a workbook with a cell at C1000000", IMPORT, far_cell("C1000000"))
    hearts = {"declarer": "B", "game": "hearts", "matadors": 2, "outcome": "won"}
    yield Request("10,000 deals", IMPORT, repeated(api, "skat", (hearts, 10_000)))
    yield Request(
        "as many long games as fit",
        IMPORT,
        repeated(api, "skitgubbe", (drawn_game(166), 190), (drawn_game(64), 400)),
    )


def _numbered(cell: str, number: int) -> str:
    packed = json.loads(cell).get("zlib")
    text = zlib.decompress(base64.b64decode(packed)).decode() if packed else cell
    text = re.sub(r'"number":\d+', f'"number":{number}', text)
    if packed:
        text = json.dumps({"v": 1, "zlib": base64.b64encode(zlib.compress(text.encode())).decode()})
    return '"' + text.replace('"', '""') + '"'


def worst_requests(app: Flask) -> None:
    api = Api(app.test_client())
    key = api.table()["key"]
    _measure(app, "refused", [*json_bodies(key), *forms(key), *files()], range(400, 500), 2)
    _measure(app, "refused", workbooks(), [422], 12)
    for request in large_imports(api):
        _measure(app, "imported", [request], [201], None)


def _measure(
    app: Flask, verb: str, requests: Iterable[Request], statuses: Iterable[int], most: int | None
) -> None:
    with capped(app) as (send, peak):
        for request in requests:
            start = perf_counter()
            status = send(request)
            assert status in statuses, (request.what, status)
            report(f"{verb}: {request.what}", perf_counter() - start, "s", most)
        report(f"{verb}: the server's peak memory", peak(), "MB", 400)


@contextmanager
def capped(app: Flask) -> Iterator[tuple[Callable[[Request], int], Callable[[], float]]]:
    """Serve the app's data. One function sends a request, and one gives the peak memory in MB."""
    import resource  # Windows has none.

    def send(request: Request) -> int:
        with closing(http.client.HTTPConnection(server.url.removeprefix("http://"))) as connection:
            headers = {"Content-Type": request.kind}
            connection.request(request.method, request.path, request.body, headers)
            response = connection.getresponse()
            response.read()
            return response.status

    def peak() -> float:
        [size] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        return int(size) * 1024 / 1e6

    with serving("--data", app.instance_path) as server:
        resource.prlimit(server.pid, resource.RLIMIT_AS, (CAP, CAP))
        yield send, peak
