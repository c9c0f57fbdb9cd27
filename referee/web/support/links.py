"""The secret link in an address: what it opens, and how it is shown to other phones."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from typing import Any, TypeVar
from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.tables.store import Link, TableLink
from referee.web.support.db import leagues, store
from referee.web.support.i18n import gettext as _
from referee.web.support.phone import remember

View = TypeVar("View", bound=Callable[..., Any])


def open_by_link(bp: Blueprint, find: Callable[[str], Link]) -> None:
    """Take the `key` out of the blueprint's addresses, and put what it finds in `g.link`.

    Only the keeper's key gets through, unless it is a GET of a view that `allows_watchers`, or
    the view `allows_scorers`. `url_for` puts the same key back in.
    """

    @bp.url_value_preprocessor
    def pull_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
        if endpoint and values and "key" in values:
            g.link = find(values.pop("key"))
            view = current_app.view_functions[endpoint]
            if request.method in ("GET", "HEAD", "OPTIONS") and hasattr(view, "allows_watchers"):
                return
            if hasattr(view, "allows_scorers"):
                g.link.check_writes()
            else:
                g.link.check_keeper()

    @bp.url_defaults
    def add_key(endpoint: str, values: dict[str, Any]) -> None:
        if "key" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "key"):
            values["key"] = g.link.key


def allows_watchers(view: View) -> View:
    vars(view)["allows_watchers"] = True
    return view


def allows_scorers(view: View) -> View:
    vars(view)["allows_scorers"] = True
    return view


def is_unchanged() -> bool:
    """An open page polls its own address, with the ETag that it was drawn at."""
    return request.method == "GET" and request.headers.get("If-None-Match") == f'"{g.link.etag}"'


def is_local() -> bool:
    """Whether this page was opened at an address that only works on this computer."""
    host = urlsplit(request.host_url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost"


def address(path: str) -> str:
    origin = (is_local() and current_app.config["LAN_URL"]) or request.host_url
    return origin.rstrip("/") + path


def qr_code(url: str) -> Markup:
    code = segno.make(url[:500], error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def link_fields(endpoint: str, link: Link) -> dict[str, Any]:
    """For a JSON response: the watcher's key and link, and for a keeper their own too."""
    found = {"watch_key": link.watch_key, "watch_url": url_for(endpoint, key=link.watch_key)}
    if link.keeper:
        found |= {"key": link.key, "url": url_for(endpoint, key=link.key)}
    return found


def to_watchers_address() -> ResponseReturnValue:
    """For a page that is to be printed: a browser puts its address in the margin."""
    address = url_for(str(request.endpoint), key=g.link.watch_key)
    return redirect(f"{address}?{request.query_string.decode('latin-1')}".rstrip("?"))


def replace_link() -> ResponseReturnValue:
    """Act on a share page's button, and go back to that page."""
    with store.file.writing():
        key = g.link.replace(store.file, keepers="keeper" in request.form)
        if isinstance(g.link, TableLink) and "keeper" not in request.form:
            leagues.renew_group_link(g.link)
    remember(replace(g.link, key=key))
    flash(_("The link is replaced, and the old one opens nothing."))
    if "keeper" in request.form:
        flash(_("Bookmark this page: its link is your key."))
    return redirect(url_for(".share", key=key), 303)
