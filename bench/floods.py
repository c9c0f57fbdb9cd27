"""One client sends 16 costly requests at once, while another table saves from the same address."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product
from time import perf_counter, sleep

from flask import Flask

from bench.limits import CAP, IMPORT, MB, PARTS, Request, capped, drawn_game, filled, repeated
from bench.measure import report
from bench.tables import skat_table
from tests.helpers import Api

AT_ONCE, SECONDS = 16, 4
LOST = {"declarer": "B", "game": "hearts", "matadors": 2, "outcome": "lost"}
BOCK = {"bock": True, "ramsch": True, "ramsch_rounds": True, "bock_triggers": ["lost"]}
ROOM = [f"Player {number}" for number in range(400)]


def post(path: str, body: object, method: str = "POST") -> Request:
    return Request("", f"/api/v1/{path}", json.dumps(body).encode(), method=method)


def get(path: str) -> Request:
    return Request("", path, method="GET")


def correction(key: str) -> Request:
    return post(f"tables/{key}/deals/1", {"deal": {"scores": {"Anna": 1}}}, "PUT")


def series(api: Api) -> Request:
    key = api.ok("POST", "leagues", {"game": "skat"})["key"]
    return post(f"leagues/{key}/series", {"players": ROOM, "seating": "rank"})


def _floods(app: Flask) -> Iterator[tuple[str, Sequence[Request]]]:
    api = Api(app.test_client())
    for games in (19, 190):
        file = repeated(api, "skitgubbe", (drawn_game(166), games))
        yield f"imports of {games} long games", [Request("", IMPORT, file)]
    deals = Request("", IMPORT, repeated(api, "skat", (LOST, 10_000)))
    yield "imports of 10,000 deals", [deals]
    part = '--x\r\nContent-Disposition: form-data; name="carried"\r\n\r\n'
    upload = filled(part, "A", "\r\n--x--\r\n", 24 * MB)
    yield "uploads of 24 MB", [Request("", "/import", upload, PARTS)]
    keys = [skat_table(app, 10_000, seed).key for seed in range(4)]
    yield "exports of 10,000 deals", [get(f"/api/v1/tables/{keys[0]}/export.csv")]
    yield "four such tables as JSON", [get(f"/api/v1/tables/{key}") for key in keys]
    tiles = ["6-6", "5-4", "3-1"]
    rules = ({"besar_from": a, "kecil_to": b} for a, b in product(range(30, 44), range(5, 19)))
    yield "odds by new rules", [post("qiuqiu/odds", {"tiles": tiles, "rules": r}) for r in rules]
    game = drawn_game(166)
    replay = {"players": list("ABC"), "start": game["start"], "moves": game["moves"]}
    yield "replays of 1,992 moves", [post("skitgubbe/replay", replay)]
    yield "seatings of 400", [series(api)]
    yield "imports and seatings", [deals, series(api)]
    yield "imports and large tables", [deals, *(get(f"/t/{key}") for key in keys)]
    key = skat_table(app, 90).key
    yield "exports of a small table", [get(f"/api/v1/tables/{key}/export.csv")]
    keys = [skat_table(app, 1).key for _ in range(AT_ONCE)]
    yield "saves at 16 small tables", [correction(key) for key in keys]
    for moves in (156, 900):
        key = api.deal(api.table("skitgubbe", "ABC"), drawn_game(moves // 12))["key"]
        yield f"pages of a game of {moves} moves", [get(f"/t/{key}/deals/1")]


def floods(app: Flask) -> None:
    for what, requests in _floods(app):
        save = correction(skat_table(app, 48).key)
        with capped(app) as (send, peak):
            send(save)
            if requests[0].method == "GET":
                send(requests[0])  # A new server has yet to compile its templates.
            slowest, statuses = _flood(send, requests, save)
            assert min(statuses) < 500, statuses
            assert set(statuses) <= {200, 201, 400, 422, 503}, statuses
            report(f"Slowest save during {what}", slowest, "s", 1)
            report(f"  peak memory, with answers {dict(statuses)}", peak(), "MB", CAP / 1e6)


def _flood(
    send: Callable[[Request], int], requests: Sequence[Request], save: Request
) -> tuple[float, Counter[int]]:
    """Each of the flood's connections sends again as soon as it has its answer."""
    end, turns = perf_counter() + SECONDS, cycle(requests)

    def keep_sending() -> Counter[int]:
        statuses: Counter[int] = Counter()
        while perf_counter() < end:
            statuses[send(next(turns))] += 1
        return statuses

    with ThreadPoolExecutor(AT_ONCE) as pool:
        senders, waits = [pool.submit(keep_sending) for _ in range(AT_ONCE)], []
        while not all(sender.done() for sender in senders):
            sleep(0.05)
            start = perf_counter()
            assert send(save) == 200
            waits.append(perf_counter() - start)
    return max(waits), sum((sender.result() for sender in senders), Counter())


def bock_rounds(app: Flask) -> None:
    """Every deal adds two rounds to those that are due."""
    api, figures = Api(app.test_client()), []
    for deals in (1000, 10_000):
        file = repeated(api, "skat", (LOST, deals), rules=BOCK)
        with capped(app) as (send, peak):
            idle, start = peak(), perf_counter()
            assert send(Request("", IMPORT, file)) == 201
            [(key, watch_key)] = app.extensions["store"].file.rows(
                "SELECT key, watch_key FROM tables ORDER BY -id LIMIT 1"
            )
            assert (
                send(post(f"tables/{key}/deals/1", {"deal": LOST | {"matadors": 1}}, "PUT")) == 200
            )
            for page in ("", "/results", "/history", "/deals/1"):
                assert send(get(f"/t/{key}{page}")) == 200
            assert send(get(f"/t/{watch_key}/print")) == 200
            assert send(get(f"/api/v1/tables/{key}/export.csv")) == 200
            figures.append((perf_counter() - start, peak() - idle))
            report(f"Bock rounds: peak memory at {deals:,} deals", peak(), "MB", 400)
    for what, short, long in zip(("time", "added memory"), *figures, strict=True):
        report(f"Bock rounds: {what} at 10,000 deals against 1,000", long / short, "×", 12)


def seatings(app: Flask) -> None:
    api, times = Api(app.test_client()), []
    with capped(app) as (send, _):
        request = series(api)
        assert send(series(api)) == 201  # The server's first seating is slower for other reasons.
        for _number in range(10):
            start = perf_counter()
            assert send(request) == 201
            times.append(perf_counter() - start)
    report("Seating 400 players", times[0], "s")
    report("The tenth seating of an evening against the first", times[-1] / times[0], "×", 3)
