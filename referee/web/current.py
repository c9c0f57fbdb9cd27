"""The running app's store, and the tables and leagues that this phone has opened."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from flask import current_app, request, session
from werkzeug.local import LocalProxy

from referee.tables.errors import Missing
from referee.tables.events import AnyGame
from referee.tables.keys import Keys
from referee.tables.leagues import League, Leagues
from referee.tables.store import Access, Store
from referee.tables.table import Table

MOST_RECENT = 20
K = TypeVar("K", bound=Keys)

store = cast(Store, LocalProxy(lambda: current_app.extensions["store"]))
leagues = cast(Leagues, LocalProxy(lambda: Leagues(store)))


def start(table: Table) -> Access:
    _spend_quota()
    return store.create(table)


def start_league(game: AnyGame, title: str) -> League:
    _spend_quota()
    return leagues.create(game, title)


def writing_key() -> str | None:
    """The key of a request that writes. One that may not is told so, whatever it sends."""
    writes = request.method in ("POST", "PUT", "DELETE")
    return (request.view_args or {}).get("key") if writes else None


def remember(keys: Keys) -> None:
    recent = session.get(keys.kept_in, [])
    if recent[:1] != [keys.key]:
        session.permanent = True
        session[keys.kept_in] = list(dict.fromkeys([keys.key, *recent]))[:MOST_RECENT]


def recent(kind: type[K], find: Callable[[str], K]) -> list[K]:
    """The latest first, each by the keeper's key if this phone has had that."""
    found: dict[int, K] = {}
    for key in session.get(kind.kept_in, []):
        with suppress(Missing):
            keys = find(key)
            if keys.keeper or keys.id not in found:
                found[keys.id] = keys
    return list(found.values())


def _spend_quota() -> None:
    current_app.extensions["quota"].spend(request.remote_addr or "")
