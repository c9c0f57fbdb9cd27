"""Parts of pages that are drawn once, and then sent to every phone that asks for the same."""

import gzip
import sys
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from flask import Flask, Response, current_app, g, request
from wtforms import Field

from referee.tables.cache import Cache
from referee.web.support.forms import input_name
from referee.web.support.i18n import get_locale

MOST_BYTES = 8_000_000
LONGEST_KEY = 200
T = TypeVar("T", str, bytes)


def init_app(app: Flask) -> None:
    app.extensions["fragments"] = Cache(MOST_BYTES, lambda html: 2000 + sys.getsizeof(html))
    app.extensions["store"].file.on_reopen.append(app.extensions["fragments"].clear)
    app.jinja_env.globals.update(cached=cached, cached_keys=cached_keys)


def cached(version: object, *key: Hashable, caller: Callable[[], T]) -> T:
    """`{% call cached(version, "name") %}` draws its body once for each link and language.

    Whatever else the body depends on must be in `version` or `key`. It can hold no CSRF token.
    """
    return _get((*key, request.script_root, g.link.key), version, caller)


def cached_keys(fields: Sequence[Field], *key: Hashable, caller: Callable[[], str]) -> str:
    """For a group of keys that draws these `fields`, and depends only on their values and `key`."""
    values = repr([(input_name(field), field.data) for field in fields])
    return _get((*key, values), None, caller) if len(values) <= LONGEST_KEY else caller()


def cached_page(version: object, draw: Callable[[], str]) -> Response:
    """A whole page that a crowd watches, compressed once. It can hold nothing of the session."""
    if not request.accept_encodings["gzip"] or len(request.full_path) > LONGEST_KEY:
        return Response(draw())
    page = cached(version, request.full_path, caller=lambda: gzip.compress(draw().encode(), 6))
    return Response(page, headers={"Content-Encoding": "gzip"})


def _get(key: Hashable, version: object, draw: Callable[[], T]) -> T:
    cache: Cache[T] = current_app.extensions["fragments"]
    return cache.get((key, get_locale().language), version, lambda old: draw())
