"""Links that other phones can open, and their QR codes."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup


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
