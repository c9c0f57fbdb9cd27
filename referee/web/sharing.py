"""The links to a table or a league, as other phones can open them, and their QR codes."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.tables.keys import Keys
from referee.web.current import store
from referee.web.forms import Change
from referee.web.texts import gettext as _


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


def links(keys: Keys, page: str) -> dict[str, str]:
    """For a JSON answer: the watcher's key and link, and for a keeper their own too."""
    found = {"watch_key": keys.watch_key, "watch_url": url_for(page, key=keys.watch_key)}
    if keys.keeper:
        found |= {"key": keys.key, "url": url_for(page, key=keys.key)}
    return found


def replace_link(keys: Keys) -> ResponseReturnValue:
    """Act on a share page's button, and go back to that page."""
    keys.check_keeper()
    Change(request.form).check()
    key = keys.replace(store.file, keepers="keeper" in request.form)
    flash(_("The link is replaced, and the old one opens nothing."))
    return redirect(url_for(".share", key=key), 303)
