"""Requests through Flask's test client, as a phone with a cookie sends them."""

import sqlite3
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path
from random import Random
from time import process_time

from flask import Flask

from bench.measure import once, ratio, report, seconds
from bench.tables import skat_deal, skat_league, skat_table
from referee.tables.store import TableStore
from referee.web.games import GAME_UIS, GAMES
from referee.web.support.i18n import LANGUAGES
from tests.helpers import Page

HEARTS = {"declarer": "1", "game": "hearts", "matadors": "2"}


class Phone:
    def __init__(self, app: Flask) -> None:
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_ENCODING"] = "gzip"

    def get(self, url: str, status: int = 200, **headers: str) -> Callable[[], object]:
        assert self.client.get(url, headers=headers).status_code == status
        return lambda: self.client.get(url, headers=headers)

    def post(self, url: str, body: Callable[[], object]) -> Callable[[], object]:
        assert self.client.post(url, json=body()).status_code in (200, 201)
        return lambda: self.client.post(url, json=body())

    def form(self, url: str) -> dict[str, str]:
        """The fields of the page's pad."""
        plain = self.client.get(url, environ_overrides={"HTTP_ACCEPT_ENCODING": ""})
        return dict(Page(self.client, plain).fields.to_dict())

    def save(self, key: str) -> Callable[[], object]:
        """Add a deal as a script does, at a table whose first round has just begun or ended."""
        rng, numbers = Random(0), count(1)
        return self.post(
            f"/api/v1/tables/{key}/deals", lambda: {"deal": skat_deal(rng, next(numbers))}
        )

    def save_by_pad(self, key: str) -> Callable[[], object]:
        """Tap Save, and get the page that follows."""
        fields, saved = self.form(f"/t/{key}"), count()

        def run() -> None:
            n = next(saved)
            seen = {"id": n, "version": int(fields["version"]) + n, "declarer": (n + 1) % 4}
            answer = self.client.post(f"/t/{key}", data=fields | HEARTS | seen)
            assert answer.status_code == 303
            self.client.get(answer.location)

        return run


def pages(app: Flask) -> None:
    phone, table = Phone(app), skat_table(app, 48)
    page, api = f"/t/{table.key}", f"/api/v1/tables/{table.key}"
    page_etag = f'"{app.extensions["store"].find(table.key).etag}"'
    api_etag = phone.client.get(api).headers["ETag"]
    hearts = {"game": "hearts", "matadors": 2, "points": 75}
    tapped = phone.form(page) | HEARTS | {"tap": "+outcome:lost", "press": "check"}

    def tap() -> None:
        assert (
            phone.client.post(page, data=tapped, headers={"Referee-Part": "pad"}).status_code == 200
        )

    measured = {
        "The page of 48 Skat deals": (phone.get(page), 15),
        "A tap on its pad": (tap, None),
        "An unchanged poll by a page": (phone.get(page, 304, If_None_Match=page_etag), 2),
        "An unchanged poll by a script": (phone.get(api, 304, If_None_Match=api_etag), 2),
        "A ruling by /skat/score": (phone.post("/api/v1/skat/score", lambda: hearts), 2),
    }
    healthz = phone.get("/healthz")
    report("/healthz", 1e3 * seconds(healthz, 200), "ms")
    for what, (run, target) in measured.items():
        report(f"{what}, against /healthz", ratio(run, healthz, 200), "×", target)


def growth(app: Flask) -> None:
    def requests(deals: int) -> dict[str, Callable[[], object]]:
        phone, key = Phone(app), skat_table(app, deals).key
        return {
            "The page": phone.get(f"/t/{key}"),
            "The export": phone.get(f"/api/v1/tables/{key}/export.csv"),
            "Saving a deal": phone.save(skat_table(app, deals).key),
        }

    short, long = requests(48), requests(480)
    for what, target in zip(short, (5, 12, 12), strict=True):
        report(f"{what}, at 480 deals against 48", ratio(long[what], short[what], 9), "×", target)


def long_tables(app: Flask) -> None:
    phone = Phone(app)
    for how, save in (("by a script", phone.save), ("by the pad", phone.save_by_pad)):
        short, long = (save(skat_table(app, deals).key) for deals in (1000, 9988))
        report(f"A save {how}, at 10,000 deals against 1,000", ratio(long, short, 11), "×", 12)
    save_last = phone.save_by_pad(skat_table(app, 9988, corrections=40_000).key)
    statements: list[tuple[str, float]] = []
    with app.extensions["store"].file.writing() as db:
        connection: sqlite3.Connection = db.conn
    connection.set_trace_callback(lambda sql: statements.append((sql, process_time())))
    app.extensions["store"] = TableStore(app.extensions["store"].file, GAMES)
    report("A save near 50,000 changes, with nothing cached", once(save_last), "s")
    times = dict(statements)
    held = times["COMMIT"] - times["BEGIN IMMEDIATE"]
    report("That save's work under the write lock", 1e3 * held, "ms", 10)


def league(app: Flask) -> None:
    phone, keys = Phone(app), [skat_table(app, 48, seed).key for seed in range(201)]
    small, medium, large = (f"/l/{skat_league(app, keys[:n]).key}" for n in (20, 100, 200))
    first = once(lambda: phone.client.get(large))
    report("A league of 200 tables of 48 deals, first after a start", 1e3 * first, "ms")
    change, table = _correcting(phone, keys[:20]), Phone(app).get(f"/t/{keys[-1]}")
    slower = ratio(phone.get(medium), table, 40, before=change)
    report("A league of 100 after a save, against a table's page", slower, "×", 5)
    slower = ratio(phone.get(large), phone.get(small), 20, before=change)
    report("A league after a save, 200 tables against 20", slower, "×", 12)


def _correcting(phone: Phone, keys: list[str]) -> Callable[[], object]:
    """Changes each table in turn, and leaves it as long as it was."""
    turns, body = cycle(keys), {"deal": skat_deal(Random(0), 1)}

    def run() -> None:
        assert (
            phone.client.put(f"/api/v1/tables/{next(turns)}/deals/1", json=body).status_code == 200
        )

    return run


def first_load(app: Flask) -> None:
    """The heaviest page in any language, and every static file that some page needs."""
    phone, link = Phone(app), skat_table(app, 480)
    urls = ["/", f"/t/{link.watch_key}/print"]
    urls += (f"/t/{link.key}{end}" for end in ("", "/results", "/share", "/history"))
    for game, game_ui in GAME_UIS.items():
        urls += (f"/{game}/{page}" for page in ("new", "rules", *game_ui.check_forms))
    files = [
        f"{app.static_url_path}/{path.name}" for path in Path(app.static_folder or "").iterdir()
    ]
    static = sum(len(phone.client.get(url).data) for url in files)
    pages = (
        phone.client.get(url, headers={"Accept-Language": code}, follow_redirects=True)
        for url in urls
        for code in LANGUAGES
    )
    report(
        "First load, compressed", (static + max(len(page.data) for page in pages)) / 1e3, "KB", 45
    )
