"""What a public host needs: CSRF checks, headers, a limit on new tables, logs without keys."""

import logging
import re
import threading
from collections import deque
from time import monotonic

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf, validate_csrf
from wtforms import ValidationError

from referee.games.refusal import Refusal
from referee.tables.errors import TooMany
from referee.web.support import turns

MAX_NEW = 1200
"""Ten series of 400 players take 1,000 tables."""
HOUR = 3600
KEY = re.compile(r"(?<=/)[\w-]{22}(?![\w-])")


class FormExpired(Refusal):
    """The form's CSRF token is missing or wrong."""


def init_app(app: Flask) -> None:
    app.extensions["quota"] = Quota()
    turns.init_app(app)
    app.before_request(_check_csrf)
    app.jinja_env.globals["csrf_token"] = generate_csrf
    app.session_interface = Sessions()
    app.after_request(_protect)
    for logger in (app.name, "waitress", "werkzeug"):
        logging.getLogger(logger).addFilter(_hide_keys)


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """The same app serves plain http at home, and https behind a proxy."""
        return request.is_secure


class Quota:
    """The tables and leagues that each address has started in the last hour."""

    def __init__(self) -> None:
        self._started: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def spend(self, address: str, count: int = 1) -> None:
        """All of the `count`, or none."""
        address = turns.household(address)
        with self._lock:
            now, started = monotonic(), self._started
            while started and started[oldest := next(iter(started))][-1] < now - HOUR:
                del started[oldest]
            times = started.get(address) or deque(maxlen=MAX_NEW)
            over = len(times) + count - MAX_NEW
            if over > 0 and (wait := times[over - 1] + HOUR - now) > 0:
                raise TooMany("too_many_tables", most=MAX_NEW, wait=int(wait) + 1)
            times.extend([now] * count)
            started.pop(address, None)  # The latest go last.
            started[address] = times


def _check_csrf() -> None:
    """Every form that is posted needs its token. The JSON routes use no cookie, and need none."""
    if request.method == "POST" and request.endpoint and not request.path.startswith("/api/"):
        try:
            validate_csrf(request.form.get("csrf_token"))
        except ValidationError as error:
            raise FormExpired("form_expired") from error


def _protect(response: Response) -> Response:
    """Addresses hold secret keys, and pages need nothing but this host's own files."""
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg, record.args = KEY.sub("KEY", record.getMessage()), ()
    return True
