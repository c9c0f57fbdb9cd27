"""A real server on loopback, with 100 tables, four phones at each, and a deal a second."""

import asyncio
import gzip
import json
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from math import nan
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

from flask import Flask

from bench.measure import report
from bench.tables import skat_deal, skat_league, skat_table
from tests.serving import serving

TABLES, PHONES, LEAGUE_PHONES, SECONDS, PATIENCE = 100, 4, 300, 40, 8


@dataclass
class Phone:
    """It keeps its cookie, and the ETag of the page that it shows. It polls as `live.js` does."""

    port: int
    path: str
    pause: int = 1
    etag: str = ""
    cookie: str = ""

    async def ask(self, body: str = "") -> bool:
        """Poll its page, or post the body. Give whether that went well."""
        lines = [
            f"{'POST' if body else 'GET'} {self.path} HTTP/1.1",
            "Host: 127.0.0.1\r\nConnection: close\r\nAccept-Encoding: gzip",
            f'Cookie: {self.cookie}\r\nIf-None-Match: "{self.etag}"',
            f"Content-Length: {len(body)}\r\n\r\n{body}",
        ]
        try:
            async with asyncio.timeout(PATIENCE):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
                writer.write("\r\n".join(lines).encode())
                head, _, page = (await reader.read()).partition(b"\r\n\r\n")
                writer.close()
        except OSError:
            return False
        if cookie := re.search(rb"Set-Cookie: ([^;]*)", head):
            self.cookie = cookie[1].decode()
        if head[9:12] == b"200" and (
            etag := re.search(rb'data-etag="(.*?)"', gzip.decompress(page))
        ):
            self.etag = etag[1].decode()
        return head[9:12] in (b"200", b"201", b"304")


class Evening:
    """`waits` has the response times of the "polls" and the "saves"."""

    def __init__(self) -> None:
        self.rng, self.errors = Random(0), 0
        self.waits: dict[str, list[float]] = defaultdict(list)

    async def play(self, pid: int, phones: list[Phone], keepers: list[Phone]) -> None:
        for phone in phones:  # Everyone has the page open before the clock starts.
            self.errors += not await phone.ask()
        self.end, before = perf_counter() + SECONDS, _processor_time(pid)
        await asyncio.gather(self._save(keepers), *map(self._poll, phones))
        self.cores = (_processor_time(pid) - before) / SECONDS

    def percentile(self, kind: str) -> float:
        return 1e3 * quantiles(self.waits[kind], n=100, method="inclusive")[-1]

    async def _poll(self, phone: Phone) -> None:
        await asyncio.sleep(self.rng.random() * phone.pause)
        while perf_counter() < self.end:
            await asyncio.gather(self._time("polls", phone), asyncio.sleep(phone.pause))

    async def _save(self, keepers: list[Phone]) -> None:
        for keeper in keepers:
            if perf_counter() < self.end:
                deal = json.dumps({"deal": skat_deal(self.rng, 49)})
                await asyncio.gather(self._time("saves", keeper, deal), asyncio.sleep(1))

    async def _time(self, kind: str, phone: Phone, body: str = "") -> None:
        start = perf_counter()
        went_well = await phone.ask(body)
        self.waits[kind].append(perf_counter() - start)
        self.errors += not went_well


def crowd(app: Flask) -> None:
    """First without the league's page, then with it. Each poll of it finds a change."""
    keys = [skat_table(app, 48, seed).key for seed in range(TABLES)]
    league, alone, watched = skat_league(app, keys), Evening(), Evening()
    with serving("--data", app.instance_path) as server:
        port = int(server.url.rpartition(":")[2])
        players = [Phone(port, f"/t/{key}") for key in keys for _ in range(PHONES)]
        watchers = [Phone(port, f"/l/{league.watch_key}", pause=3) for _ in range(LEAGUE_PHONES)]
        keepers = [Phone(port, f"/api/v1/tables/{key}/deals") for key in keys]
        asyncio.run(alone.play(server.pid, players, keepers[:SECONDS]))
        asyncio.run(watched.play(server.pid, players + watchers, keepers[-SECONDS:]))
        status = Path(f"/proc/{server.pid}/status")
        peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    for name, evening, target in (
        ("400 phones", alone, 100),
        ("With a league on 300", watched, None),
    ):
        report(f"{name}: errors in {sum(map(len, evening.waits.values()))}", evening.errors, "", 0)
        report(f"{name}: cores that the server needs", evening.cores, "")
        report(f"{name}: polls, 99th percentile", evening.percentile("polls"), "ms", target)
        report(f"{name}: saves, median", 1e3 * median(evening.waits["saves"]), "ms")
        report(f"{name}: saves, 99th percentile", evening.percentile("saves"), "ms")
    slower = watched.percentile("saves") / alone.percentile("saves")
    report("Saves' 99th percentile, with the league against without", slower, "×", 3)
    if peak:
        report("The server's peak memory", int(peak[1]) * 1024 / 1e6, "MB", 120)


def _processor_time(pid: int) -> float:
    """In seconds. Only Linux tells."""
    if not (stat := Path(f"/proc/{pid}/stat")).exists():
        return nan
    return sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")
