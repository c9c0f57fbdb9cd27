"""The running app's database."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from flask import Flask, current_app, request
from werkzeug.local import LocalProxy

from referee.leagues.store import LeagueLink, LeagueStore
from referee.tables.db import DatabaseFile
from referee.tables.events import AnyGame
from referee.tables.store import TableLink, TableStore
from referee.tables.table import Table

DATABASE = "referee.db"

store = cast(TableStore, LocalProxy(lambda: current_app.extensions["store"]))
leagues = cast(LeagueStore, LocalProxy(lambda: LeagueStore(store)))


def init_app(app: Flask, games: Mapping[str, AnyGame]) -> None:
    app.extensions["store"] = TableStore(DatabaseFile(Path(app.instance_path, DATABASE)), games)


def start_table(table: Table, once_for: str = "") -> TableLink:
    """The same text again, such as a form's id, gives the same table. So a double tap is one."""
    spend_quota()
    secret, text = current_app.config["SECRET_KEY"].encode(), once_for.encode(errors="replace")
    digest = hmac.digest(secret, text, "sha256")
    return store.create(table, urlsafe_b64encode(digest).decode()[:22] if once_for else None)


def start_league(game: AnyGame, title: str) -> LeagueLink:
    spend_quota()
    return leagues.create(game, title)


def spend_quota(count: int = 1) -> None:
    current_app.extensions["quota"].spend(request.remote_addr or "", count)
