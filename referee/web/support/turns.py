"""Costly requests take turns, so that no client can hold all the threads or the processor."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_network
from threading import Lock, Semaphore
from time import monotonic
from weakref import WeakValueDictionary

from flask import Flask, current_app, g, request
from flask.typing import ResponseReturnValue

from referee.tables.errors import Busy
from referee.tables.store import TableLink
from referee.web.support.db import store
from referee.web.support.links import is_unchanged

PLACES = 4
"""Half of the server's threads. A request holds one while it waits."""
PATIENCE_SECONDS = 0.2
JAM_SECONDS = 1
SMALL_REQUEST = 4000
SMALL_FIELD = 700
"""A field can hold a game in four characters a move."""
FREE = ("static", "home.healthz", "api.get_table")
"""The last takes its turn itself, once it is known to be more than a poll."""


def init_app(app: Flask) -> None:
    app.extensions["turns"] = Turns()
    app.before_request_funcs.setdefault(None, []).insert(0, _begin)  # Reading a body is costly too.
    app.teardown_request(lambda error: _end_turn())


def household(address: str) -> str:
    """One household has a whole IPv6 network."""
    with suppress(ValueError):
        ip = IPv6Address(address)
        return str(ip.ipv4_mapped or ip_network((int(ip), 64), strict=False))
    return address


@dataclass
class Lane:
    """One address's requests. Of those that have a place, one runs and the others wait."""

    places: Semaphore = field(default_factory=lambda: Semaphore(PLACES))
    running: Lock = field(default_factory=Lock)
    jammed_until: float = 0

    def __enter__(self) -> None:
        """A burst gets a moment to find places. Once one has waited in vain, the rest don't."""
        if not self.places.acquire(blocking=False):
            if monotonic() < self.jammed_until:
                raise Busy("busy")
            if not self.places.acquire(timeout=PATIENCE_SECONDS):
                self.jammed_until = monotonic() + JAM_SECONDS
                raise Busy("busy")
        self.running.acquire()

    def __exit__(self, *error: object) -> None:
        self.running.release()
        self.places.release()


class Turns:
    """A lane lasts as long as a request is in it."""

    def __init__(self) -> None:
        self.importing = Lock()
        self._lanes: WeakValueDictionary[str, Lane] = WeakValueDictionary()
        self._lock = Lock()

    def lane(self, address: str) -> Lane:
        with self._lock:
            return self._lanes.setdefault(household(address), Lane())


def take_turn() -> None:
    """Until the request ends. A small request to a small table needs none."""
    link = g.get("link")
    if isinstance(link, TableLink) and _is_small_request() and store.is_small(link):
        return
    turn = ExitStack()
    turn.enter_context(current_app.extensions["turns"].lane(request.remote_addr or ""))
    g.turn = turn


def take_import_turn() -> None:
    """The server reads one file at a time, and that takes too long for anything to wait for it.

    So the next import is refused, and this one leaves its address's lane.
    """
    importing = current_app.extensions["turns"].importing
    if not importing.acquire(blocking=False):
        raise Busy("busy")
    _end_turn()
    g.turn = ExitStack()
    g.turn.callback(importing.release)


def is_cheap_to_read() -> bool:
    """Whether a request that is refused may still have its form read."""
    return "turn" in g or _is_short()


def _is_short() -> bool:
    return len(request.query_string) + (request.content_length or 0) <= SMALL_REQUEST


def _is_small_request() -> bool:
    if not _is_short():
        return False
    request.get_data()  # Kept for the limits and the JSON routes, since the form would use it up.
    fields = request.values.items(multi=True)
    return all(len(value) <= SMALL_FIELD for _, value in fields)


def _begin() -> ResponseReturnValue | None:
    if request.endpoint in FREE:
        return None
    if "link" in g and is_unchanged():
        return "", 304
    take_turn()
    return None


def _end_turn() -> None:
    if turn := g.pop("turn", None):
        turn.close()
