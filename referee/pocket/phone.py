"""The worker's way in to the app. The database is a file in memory, which the worker stores."""

from pathlib import Path
from typing import NamedTuple

from werkzeug.test import EnvironBuilder, run_wsgi_app

from referee.pocket.app import create_pocket_app
from referee.web.support.db import DATABASE

HEADER = 100
"""SQLite counts its commits in the first bytes of the file."""


class Answer(NamedTuple):
    """`database` is there if the request changed it, and must be stored before anyone is told."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes
    cookies: dict[str, str]
    database: bytes | None


class Phone:
    def __init__(self, data: Path, root: str) -> None:
        """`root` is the address of the app's folder."""
        self.app, self._root, self._path = create_pocket_app(data), root, data / DATABASE
        self._before = self._now = self._path.read_bytes()

    def answer(
        self, method: str, path: str, headers: dict[str, str], body: bytes, cookies: dict[str, str]
    ) -> Answer:
        """A worker can neither see nor set cookies, so they come and go beside the headers."""
        fields = [*headers.items(), ("Cookie", "; ".join(map("=".join, cookies.items())))]
        request = EnvironBuilder(path, self._root, method=method, headers=fields, data=body)
        chunks, status, sent = run_wsgi_app(self.app, request.get_environ(), buffered=True)
        for cookie in sent.getlist("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            cookies = cookies | {name: value}
        with self._path.open("rb") as file:
            changed = None if file.read(HEADER) == self._now[:HEADER] else self._path.read_bytes()
        self._before, self._now = self._now, changed or self._now
        return Answer(int(status[:3]), list(sent), b"".join(chunks), cookies, changed)

    def refuse(
        self, method: str, path: str, headers: dict[str, str], body: bytes, cookies: dict[str, str]
    ) -> Answer:
        """The last change couldn't be stored: take it back, and let the app fail to make it."""
        (earlier := self._path.with_suffix(".earlier")).write_bytes(self._before)
        earlier.replace(self._path)
        self._now, file = self._before, self.app.extensions["store"].file
        file.generation += 1
        file.rows("PRAGMA query_only = ON")
        try:
            return self.answer(method, path, headers, body, cookies)
        finally:
            file.rows("PRAGMA query_only = OFF")
