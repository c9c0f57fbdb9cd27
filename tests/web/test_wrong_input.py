"""Seeded nonsense at every route. Anything may be refused, but nothing may give a 500."""

import copy
import csv
import io
import json
import os
import random
import re

import pytest

from referee.web.games import GAME_UIS
from tests.evenings import EVENINGS
from tests.helpers import HEARTS, Page, cases

ROUNDS = int(os.environ.get("REFEREE_FUZZ", 1))
TEXTS = [
    *("", " ", "0", "1", "2", "7", "-1", "99", "1.5", "1e9", "²", "٣", "9" * 30, "9" * 5000, "y"),
    *("\0", "\ud800", "%s", "%(x)s", "{{1}}", "<b>", "NaN", "{}", "[]", "null", "x" * 3000, "Ana"),
    *("H5", "SJ", "H5 H6", "6-4", "6-4 6-4", "0pH5", "0bet20", "18 hold", "pass", "grand", "1 1"),
]
VALUES = [*TEXTS, None, True, 0, 1, 3, -1, 9, 2**31, 10**30, -(10**30), 1.5, [], [[]], [0], [9], {}]


def spoil(rng, value):
    """A copy with one part replaced, dropped or doubled."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return copy.deepcopy(rng.choice(VALUES))
    value = copy.copy(value)
    at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (chance := rng.random()) < 0.12:
        del value[at]
    elif chance < 0.2 and isinstance(value, list):
        value.append(value[at])
    elif chance < 0.5 and type(value[at]) is int:
        value[at] += rng.choice((-2, -1, 1, 2))
    else:
        value[at] = spoil(rng, value[at])
    return value


def text(rng):
    return rng.choice(TEXTS).encode(errors="replace").decode()


def no_500(response):
    assert response.status_code < 500
    if response.status_code >= 400 and response.request.path.startswith("/api/"):
        assert response.json["error"]["message"]
    return response


def read_everything(client, table):
    numbers = range(1, len(table["deals"]) + 1)
    for page in ("", "/history", "/results", "/print", "/menu", *(f"/deals/{n}" for n in numbers)):
        no_500(client.get(table["url"] + page, follow_redirects=True))
    no_500(client.get(f"/api/v1/tables/{table['key']}/export.csv"))


@pytest.mark.parametrize("game", GAME_UIS)
def test_spoilt_rulings(shared_api, game):
    rng = random.Random(game)
    for case in cases(game) * 8 * ROUNDS:
        body = json.dumps(spoil(rng, case["request"]))
        no_500(shared_api.client.post(f"/api/v1/{case['route']}", data=body))


@pytest.mark.parametrize("game", GAME_UIS)
def test_spoilt_changes_to_a_table(api, client, game):
    rng, table = random.Random(game), EVENINGS[game](api)
    path, names = f"/api/v1/tables/{table['key']}", table["players"]
    change, league = {"id": None, "version": None}, api.ok("POST", "leagues", {"game": game})
    requests = [
        (
            "POST",
            "/api/v1/tables",
            {key: table[key] for key in ("game", "players", "rules", "title", "dealer")},
        ),
        ("PUT", f"{path}/rules", change | {"rules": table["rules"]}),
        (
            "PUT",
            f"{path}/players",
            {"players": names, "renamed": {names[0]: names[0]}, "dealer": names[1]},
        ),
        ("DELETE", f"{path}/deals/1", change),
        ("POST", f"{path}/undo", change),
        ("POST", "/api/v1/leagues", {"game": game, "title": ""}),
        ("POST", f"/api/v1/leagues/{league['key']}/tables", {"table": table["key"]}),
        *(("PUT", f"{path}/deals/{d['number']}", {"deal": d["deal"]}) for d in table["deals"]),
    ]
    for method, url, body in requests * 25 * ROUNDS:
        no_500(client.open(url, method=method, data=json.dumps(spoil(rng, body))))
    read_everything(client, api.get(table))


def test_every_route_takes_any_body(app, api, client):
    rng = random.Random(0)
    bodies = [
        b"",
        b"\xff\xfe\0",
        b"[" * 50_000,
        b"1" * 50_000,
        b"a=" * 600_000,
        b'{"a":1e999}',
        b"--x--",
    ]
    types = [
        "application/json",
        "application/x-www-form-urlencoded",
        "multipart/form-data; boundary=x",
    ]
    for rule in app.url_map.iter_rules():
        table = api.deal(api.table(), HEARTS)
        league = api.ok("POST", "leagues", {"game": "skat"})
        fills = {
            "key": (league if "league" in rule.endpoint else table)["key"],
            "game": "skat",
            "page": "check",
            "number": rng.choice(["1", "9" * 30]),
        }
        url = re.sub(
            r"<(?:[^>]*:)?(\w+)>", lambda part, fills=fills: fills.get(part[1], "1"), rule.rule
        )
        for method in rule.methods:
            for body in bodies:
                query = {
                    rng.choice(["before", "rules", "pad", "press", "back", "game", "by"]): text(rng)
                }
                headers = {"Accept-Language": text(rng).encode().hex(), "If-None-Match": "*"}
                options = {
                    "content_type": rng.choice(types),
                    "query_string": query,
                    "headers": headers,
                }
                if method == "HEAD":
                    assert client.head(url, **options).status_code < 500
                else:
                    no_500(client.open(url, method=method, data=body, **options))


def wander(rng, client, url, steps):
    """Tap at random, and now and then send what the page never offered."""
    page = Page.open(client, url)
    for _ in range(steps):
        assert page.status < 500
        if "pad" not in page.forms:
            page = Page.open(client, url)
        offered = re.findall(r'<input[^>]* name="([\w-]+)" value="([^"]*)"', page.html)
        offered = [pair for pair in offered if pair[0] not in ("csrf_token", "id", "version")]
        changes = dict(rng.sample(offered, min(len(offered), 3)))
        buttons = re.findall(r'name="press" value="([^"]*)"', page.html)
        if buttons and rng.random() < 0.85:
            changes["press"] = rng.choice(buttons)
        if rng.random() < 0.3 and (names := [*page.fields, *changes, *HIDDEN]):
            name = rng.choice([name for name in names if name != "csrf_token"])
            start = changes[name].partition(":")[0] + ":" if name == "press" else ""
            changes[name] = start + text(rng)
        page = page.submit(changes)
    assert page.status < 500


HIDDEN = ["step", "moves", "actor", "mode", "picked", "answers", "plays", "calls", "count", "trump"]
RULES = {
    "skat": {"ramsch": True, "bock": True, "kontra": True, "schieberamsch": True},
    "qiuqiu": {"stack": 20, "high_low": True},
    "skitgubbe": {"preset": "atlanta"},
}


@pytest.mark.parametrize("game", GAME_UIS)
def test_spoilt_forms(api, client, game):
    rng = random.Random(game)
    for _ in range(3 * ROUNDS):
        table = api.table(game, rules=RULES[game])
        for page, steps in (
            ("", 60),
            ("/write", 5),
            ("/players", 10),
            ("/rules", 10),
            ("/deals/1", 0),
        ):
            wander(rng, client, table["url"] + page, steps)
        read_everything(client, api.get(table))
        no_500(client.get(table["watch_url"]))
        league = api.ok("POST", "leagues", {"game": game})
        for page in (f"{league['url']}/new", f"{league['url']}/add", "/leagues/new", "/import"):
            wander(rng, client, page, 6)
        for page in (*GAME_UIS[game].check_forms, "check/options", "new"):
            wander(rng, client, f"/{game}/{page}", 15)


@pytest.mark.parametrize("game", GAME_UIS)
def test_spoilt_files(app, api, client, game):
    rng, export = random.Random(game), api.export(EVENINGS[game](api))
    rows = list(csv.reader(io.StringIO(export.decode("utf-8-sig"), newline="")))
    plain = [
        ["#", "A", "B", "C"],
        ["1", "5", "", ""],
        ["2", "7", "3", "0"],
        ["Sum", "12", "3", "0"],
    ]
    for _ in range(150 * ROUNDS):
        spoilt, file = copy.deepcopy(rng.choice([rows, rows, plain])), io.StringIO()
        row = rng.choice(spoilt)
        if row[-1].startswith("{") and rng.random() < 0.8:
            row[-1] = json.dumps(spoil(rng, json.loads(row[-1])))
        else:
            row[rng.randrange(len(row))] = text(rng)
        csv.writer(file, escapechar="\\").writerows(spoilt)
        data = file.getvalue().encode()
        data = data[: rng.randrange(len(data))] if rng.random() < 0.1 else data
        answers = {"trust": rng.choice([None, "cells", "records"]), "game": game}
        if (response := no_500(api.send_file(data, **answers))).status_code == 201:
            read_everything(client, response.json)
