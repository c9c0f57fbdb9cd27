"""The running app's database, and the tables and leagues that this phone has opened."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from flask import Flask, current_app, request, session
from werkzeug.local import LocalProxy

from referee.leagues.store import LeagueLink, LeagueStore
from referee.tables.db import DatabaseFile
from referee.tables.errors import Missing
from referee.tables.events import AnyGame
from referee.tables.store import Link, TableLink, TableStore
from referee.tables.table import Table

DATABASE = "referee.db"
MOST_RECENT = 20
L = TypeVar("L", bound=Link)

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


def remember(link: Link) -> None:
    recent = session.get(link.db_table, [])
    if recent[:1] != [link.key]:
        session.permanent = True
        session[link.db_table] = list(dict.fromkeys([link.key, *recent]))[:MOST_RECENT]


def recent(kind: type[L], find: Callable[[str], L]) -> list[L]:
    """The latest first, each by the keeper's key if this phone has had that."""
    found: dict[int, L] = {}
    keys = session.get(kind.db_table, [])
    if current_app.config["POCKET"]:  # All that is stored is this phone's own.
        stored = store.file.rows(f"SELECT key FROM {kind.db_table} ORDER BY id DESC")
        keys = [*keys, *(key for (key,) in stored)]
    for key in keys:
        with suppress(Missing):
            link = find(key)
            if link.id not in found or (link.keeper, link.writes) > _rights(found[link.id]):
                found[link.id] = link
    return list(found.values())


def leagues_of(table: TableLink) -> list[LeagueLink]:
    """Those that this phone knows, by its own link; and any that started the table, to watch."""
    found = leagues.of_table(table)
    known = {link.watch_key: link for link in recent(LeagueLink, leagues.find)} if found else {}
    return [known.get(key) or leagues.find(key) for key in found if found[key] or key in known]


def _rights(link: Link) -> tuple[bool, bool]:
    return link.keeper, link.writes


def spend_quota(count: int = 1) -> None:
    current_app.extensions["quota"].spend(request.remote_addr or "", count)
