"""The running app's store, and the tables that this phone has opened."""

from contextlib import suppress
from typing import cast

from flask import current_app, request, session
from werkzeug.local import LocalProxy

from referee.tables.errors import Missing
from referee.tables.store import Access, Store
from referee.tables.table import Table

MOST_RECENT = 20

store = cast(Store, LocalProxy(lambda: current_app.extensions["store"]))


def start(table: Table) -> Access:
    current_app.extensions["quota"].spend(request.remote_addr or "")
    return store.create(table)


def remember(key: str, among: str = "tables") -> None:
    recent = session.get(among, [])
    if recent[:1] != [key]:
        session.permanent = True
        session[among] = [key, *(other for other in recent if other != key)][:MOST_RECENT]


def recent_tables() -> list[Access]:
    """The latest first, each by the keeper's key if this phone has had that."""
    found: dict[int, Access] = {}
    for key in session.get("tables", []):
        with suppress(Missing):
            access = store.find(key)
            if access.keeper or access.id not in found:
                found[access.id] = access
    return list(found.values())
