"""The tables and leagues that this phone has opened.

The session cookie has the keys of the latest. Older ones move to the database, under an id that
the cookie holds, so a visitor who opens only a few costs no write.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import current_app, session

from referee.leagues.store import LeagueLink
from referee.tables.errors import Missing, NotSaved
from referee.tables.store import Link, TableLink
from referee.web.support.db import leagues, store

IN_COOKIE = 20
L = TypeVar("L", bound=Link)


def remember(link: Link) -> bool:
    """Put the link first in this phone's list. Give True if it wasn't among the latest."""
    before = session.get(link.db_table, [])
    if before[:1] != [link.key]:
        keys = list(dict.fromkeys([link.key, *before]))
        with suppress(NotSaved):  # They stay in the cookie until the database works again.
            _store_away(link.db_table, keys[IN_COOKIE:])
            del keys[IN_COOKIE:]
        session.permanent = True
        session[link.db_table] = keys
    return link.key not in before


def _store_away(kind: str, keys: list[str]) -> None:
    for key in reversed(keys):
        phone = session.setdefault("phone", secrets.token_urlsafe(16))
        with store.file.writing() as db:
            db.execute("INSERT OR REPLACE INTO phone_links VALUES (?, ?, ?)", [phone, kind, key])


def known(kind: type[L], find: Callable[[str], L]) -> list[L]:
    """The latest first, each by the best key that this phone has had."""
    query = "SELECT key FROM phone_links WHERE phone = ? AND kind = ? ORDER BY rowid DESC"
    older = store.file.rows(query, session.get("phone"), kind.db_table)
    if current_app.config["POCKET"]:  # All that is stored is this phone's own.
        older += store.file.rows(f"SELECT key FROM {kind.db_table} ORDER BY id DESC")
    found: dict[int, L] = {}
    for key in dict.fromkeys([*session.get(kind.db_table, []), *(key for (key,) in older)]):
        with suppress(Missing):
            link = find(key)
            found[link.id] = max(found.get(link.id, link), link, key=_rights)
    return list(found.values())


def _rights(link: Link) -> tuple[bool, bool]:
    return link.keeper, link.writes


def known_leagues() -> dict[str, LeagueLink]:
    """By their watch keys."""
    return {link.watch_key: link for link in known(LeagueLink, leagues.find)}


def leagues_of(table: TableLink) -> list[LeagueLink]:
    """Those that this phone knows, by its own link; and any that the table's link leads to."""
    memberships = leagues.of_table(table)
    own = known_leagues() if memberships else {}
    return [
        own.get(each.watch_key) or leagues.find(each.watch_key)
        for each in memberships
        if each.leads_there or each.watch_key in own
    ]
