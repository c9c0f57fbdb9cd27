"""The running app's database."""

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


def start_table(table: Table, key: str | None = None) -> TableLink:
    spend_quota()
    return store.create(table, key)


def start_league(game: AnyGame, title: str) -> LeagueLink:
    spend_quota()
    return leagues.create(game, title)


def spend_quota(count: int = 1) -> None:
    current_app.extensions["quota"].spend(request.remote_addr or "", count)
