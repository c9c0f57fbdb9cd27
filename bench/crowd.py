"""A real server on loopback, with 100 tables, four phones at each, and a deal a second."""

import asyncio
import json
import re
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from flask import Flask

from bench.measure import report
from bench.tables import skat_deal, skat_table
from tests.serving import serving

TABLES, PHONES, SECONDS = 100, 4, 30


class Crowd:
    def __init__(self, port: int) -> None:
        self.port, self.rng = port, Random(0)
        self.waits: list[float] = []
        self.errors = 0

    async def ask(self, line: str, header: str, body: str = "") -> bytes:
        start = perf_counter()
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            head = (
                f"Host: 127.0.0.1\r\nConnection: close\r\nContent-Length: {len(body)}\r\n{header}"
            )
            writer.write(f"{line} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
            answer = await reader.read()
            writer.close()
        except OSError:
            answer = b""
        self.waits.append(perf_counter() - start)
        self.errors += answer[9:12] not in (b"200", b"201", b"304")
        return answer

    async def phone(self, key: str, etag: str) -> None:
        """Polls as the page does, and so gets the whole page after a deal."""
        await asyncio.sleep(self.rng.random())
        for _ in range(SECONDS):
            asked = self.ask(f"GET /t/{key}", f'If-None-Match: "{etag}"')
            answer, _ = await asyncio.gather(asked, asyncio.sleep(1))
            if changed := re.search(rb'data-etag="(.*?)"', answer):
                etag = changed[1].decode()

    async def keeper(self, keys: list[str]) -> None:
        for key in keys[:SECONDS]:
            deal = json.dumps({"deal": skat_deal(self.rng, 49)})
            asked = self.ask(f"POST /api/v1/tables/{key}/deals", "Accept: */*", deal)
            await asyncio.gather(asked, asyncio.sleep(1))

    async def play(self, marks: dict[str, str]) -> None:
        phones = (self.phone(key, etag) for key, etag in marks.items() for _ in range(PHONES))
        await asyncio.gather(self.keeper(list(marks)), *phones)


def busy_evening(app: Flask) -> None:
    keys = [skat_table(app, 48, seed).key for seed in range(TABLES)]
    marks = {key: app.extensions["store"].find(key).etag for key in keys}
    with serving("--data", app.instance_path) as server:
        crowd = Crowd(int(server.url.rpartition(":")[2]))
        asyncio.run(crowd.ask(f"GET /t/{keys[0]}", "Accept: */*"))  # Compiles the templates.
        crowd.waits.clear()
        asyncio.run(crowd.play(marks))
        status = Path(f"/proc/{server.pid}/status")
        peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    report(f"400 phones: errors in {len(crowd.waits)} requests", crowd.errors, "", 0)
    report("400 phones: 99th percentile", 1e3 * quantiles(crowd.waits, n=100)[-1], "ms", 100)
    if peak:
        report("400 phones: the server's peak memory", int(peak[1]) * 1024 / 1e6, "MB", 120)
