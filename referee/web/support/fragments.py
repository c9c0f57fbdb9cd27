"""Parts of pages that are drawn once, and then sent to every phone that asks for the same."""

import sys
from collections.abc import Callable, Hashable

from flask import Flask, current_app, g, request

from referee.tables.cache import Cache
from referee.web.support.i18n import get_locale

MOST_BYTES = 8_000_000


def init_app(app: Flask) -> None:
    app.extensions["fragments"] = Cache[str](MOST_BYTES, lambda html: 500 + sys.getsizeof(html))
    app.extensions["store"].file.on_reopen.append(app.extensions["fragments"].clear)
    app.jinja_env.globals["cached"] = cached


def cached(version: object, *key: Hashable, caller: Callable[[], str]) -> str:
    """`{% call cached(version, "name") %}` draws its body once for each link and language.

    Whatever else the body depends on must be in `version` or `key`. It can hold no CSRF token.
    """
    cache: Cache[str] = current_app.extensions["fragments"]
    key = (*key, request.script_root, g.link.key, get_locale().language)
    return cache.get(key, version, lambda old: caller())
