"""Requests through Flask's test client, as a phone with a cookie sends them."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random

from flask import Flask

from bench.measure import ratio, report, seconds
from bench.tables import skat_deal, skat_table
from referee.web.games import GAME_UIS
from referee.web.support.i18n import LANGUAGES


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


def against_healthz(app: Flask) -> None:
    phone, table = Phone(app), skat_table(app, 48)
    page, api = f"/t/{table.key}", f"/api/v1/tables/{table.key}"
    etag, etag = (
        f'"{app.extensions["store"].find(table.key).etag}"',
        phone.client.get(api).headers["ETag"],
    )
    hearts = {"game": "hearts", "matadors": 2, "points": 75}
    measured = {
        "The page of 48 Skat deals": (phone.get(page), 15),
        "An unchanged poll by a page": (phone.get(page, 304, If_None_Match=etag), 2),
        "An unchanged poll by a script": (phone.get(api, 304, If_None_Match=etag), 2),
        "A ruling by /skat/score": (phone.post("/api/v1/skat/score", lambda: hearts), 2),
    }
    healthz = phone.get("/healthz")
    report("/healthz", 1e3 * seconds(healthz, 200), "ms")
    for what, (run, target) in measured.items():
        report(f"{what}, against /healthz", ratio(run, healthz, 200), "×", target)


def growth(app: Flask) -> None:
    def requests(deals: int) -> dict[str, Callable[[], object]]:
        phone, key, rng, numbers = (
            Phone(app),
            skat_table(app, deals).key,
            Random(0),
            count(deals + 1),
        )
        saving = f"/api/v1/tables/{skat_table(app, deals).key}/deals"
        return {
            "The page": phone.get(f"/t/{key}"),
            "The export": phone.get(f"/api/v1/tables/{key}/export.csv"),
            "Saving a deal": phone.post(saving, lambda: {"deal": skat_deal(rng, next(numbers))}),
        }

    short, long = requests(48), requests(480)
    for what, target in zip(short, (5, 12, 12), strict=True):
        report(f"{what}, at 480 deals against 48", ratio(long[what], short[what], 9), "×", target)


def league(app: Flask) -> None:
    phone, keys = Phone(app), [skat_table(app, 48, seed).key for seed in range(200)]

    def page(tables: int) -> Callable[[], object]:
        made = phone.client.post("/api/v1/leagues", json={"game": "skat"}).get_json()
        for key in keys[:tables]:
            phone.client.post(f"/api/v1/leagues/{made['key']}/tables", json={"table": key})
        return phone.get(made["url"])

    small, large = page(20), page(200)
    report("A league page of 200 tables of 48 deals", 1e3 * seconds(large, 5), "ms", 500)
    report("A league page, 200 tables against 20", ratio(large, small, 5), "×", 12)


def first_load(app: Flask) -> None:
    """The heaviest page in any language, and every static file that some page needs."""
    phone, key = Phone(app), skat_table(app, 480).key
    urls = ["/", *(f"/t/{key}{end}" for end in ("", "/results", "/print", "/share", "/history"))]
    for game, game_ui in GAME_UIS.items():
        urls += (f"/{game}/{page}" for page in ("new", "rules", *game_ui.check_forms))
    files = [
        f"{app.static_url_path}/{path.name}" for path in Path(app.static_folder or "").iterdir()
    ]
    static = sum(len(phone.client.get(url).data) for url in files)
    pages = (
        phone.client.get(url, headers={"Accept-Language": code})
        for url in urls
        for code in LANGUAGES
    )
    report(
        "First load, compressed", (static + max(len(page.data) for page in pages)) / 1e3, "KB", 40
    )
