"""Talk to the app as a script does, or as a browser without JavaScript."""

import csv
import io
import json
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin

from pydantic import TypeAdapter
from werkzeug.datastructures import MultiDict

from referee.web.support.schemas import ROUTES

ROOT = Path(__file__).parent.parent
HEARTS = {"declarer": "Ben", "game": "hearts", "matadors": 2, "outcome": "won"}
# Skitgubbe moves that lead back to where they began, with A holding H5 and C holding H6.
CIRCLE = [
    move
    for leader, taker, card in ("AB5", "CA6", "BC5", "AB6", "CA5", "BC6")
    for move in (
        {"player": leader, "action": "play", "cards": [f"H{card}"]},
        {"player": taker, "action": "pickup"},
    )
]
adapter = cache(TypeAdapter)


def cases(game):
    return json.loads((ROOT / "tests" / "cases" / f"{game}_rulings.json").read_text("utf-8"))


class Api:
    def __init__(self, client):
        self.client = client

    def send(self, method, path, body=None, **kwargs):
        return self.client.open(f"/api/v1/{path}", method=method, json=body, **kwargs)

    def ok(self, method, path, body=None, **kwargs):
        response = self.send(method, path, body, **kwargs)
        assert response.status_code in (200, 201), response.text
        self._check_shape(response)
        return response.json

    def _check_shape(self, response):
        """Every answer in the tests is as the OpenAPI file says."""
        app, request = self.client.application, response.request
        endpoint, _ = app.url_map.bind("").match(request.path, request.method)
        adapter(ROUTES[app.view_functions[endpoint]].response).validate_json(
            response.data, strict=True, extra="forbid"
        )

    def refusal(self, method, path, body=None, status=422):
        response = self.send(method, path, body)
        assert response.status_code == status, response.text
        return response.json["error"]

    def table(self, game="skat", players=("Ana", "Ben", "Cem"), **fields):
        return self.ok("POST", "tables", {"game": game, "players": list(players), **fields})

    def get(self, table):
        return self.ok("GET", f"tables/{table['key']}")

    def deal(self, table, *deals):
        for deal in deals:
            answer = self.ok("POST", f"tables/{table['key']}/deals", {"deal": deal})
        return answer

    def refused_deal(self, table, deal):
        return self.refusal("POST", f"tables/{table['key']}/deals", {"deal": deal})

    def put(self, table, what, **body):
        return self.ok("PUT", f"tables/{table['key']}/{what}", body)

    def export(self, table):
        return self.send("GET", f"tables/{table['key']}/export.csv").data

    def send_file(self, data, **answers):
        return self.client.post("/api/v1/tables/import", data=data, query_string=answers)

    def rows(self, table):
        text = self.export(table).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))


class Page(HTMLParser):
    """A page's text and forms. `submit` sends a form as it stands, with the changes given."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.status, self.html = client, response.status_code, response.text
        self.url = response.request.full_path
        self.forms, self._form, self._text = {}, None, []
        self.feed(self.html)
        self.text = " ".join("".join(self._text).split())

    @classmethod
    def open(cls, client, url, **kwargs):
        return cls(client, client.get(url, **kwargs))

    def handle_data(self, data):
        self._text.append(data)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form = self.forms[attrs.get("id", "pad")] = (attrs, MultiDict())
        unticked = attrs.get("type") in ("radio", "checkbox") and "checked" not in attrs
        if tag == "input" and "name" in attrs and not unticked:
            self._form[1].add(attrs["name"], attrs.get("value", ""))

    @property
    def fields(self):
        return self.forms["pad"][1]

    def submit(self, changes=None, *, form="pad", to=None, **more):
        attrs, data = self.forms[form]
        data = data.copy()
        for name, value in {**(changes or {}), **more}.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        data = data.to_dict(flat=False)
        url = urljoin(self.url, to or attrs.get("action", ""))
        if attrs.get("method") == "get":
            return Page(self.client, self.client.get(url.split("?")[0], query_string=data))
        return Page(self.client, self.client.post(url, data=data, follow_redirects=True))

    def tap(self, *taps, press="check"):
        """As the script sends them: `game:hearts` sets or ticks, and `-hand:y` unticks."""
        changes = {"tap": [tap if tap.startswith("-") else f"+{tap}" for tap in taps]}
        return self.submit(changes | ({"press": press} if press else {}))

    def press(self, *buttons, **changes):
        page = self
        for button in buttons:
            page, changes = page.submit(changes, press=button), {}
        return page
