"""Which language a request is answered in."""

from functools import lru_cache
from urllib.parse import quote, urlencode

from flask import Flask, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_accept_header

from referee.web import texts

LANGUAGES = {"en": "English", "de": "Deutsch", "id": "Indonesia", "sv": "Svenska", "fa": "فارسی"}
COOKIE = "lang"


def speak(app: Flask) -> None:
    app.before_request(_choose)
    app.teardown_request(lambda error: _forget())
    app.jinja_env.globals.update(
        _=texts.gettext,
        ngettext=texts.ngettext,
        pgettext=texts.pgettext,
        get_locale=texts.get_locale,
        languages=LANGUAGES,
        switch_to=switch_to,
    )


def switch_to(language: str) -> str:
    """This page's address, in another language."""
    return "?" + urlencode([*_query(), ("lang", language)])


def _query() -> list[tuple[str, str]]:
    return [item for item in request.args.items(multi=True) if item[0] != "lang"]


def _choose() -> ResponseReturnValue | None:
    if b"lang=" in request.query_string and request.args.get("lang") in LANGUAGES:
        here = f"{quote(request.script_root + request.path)}?{urlencode(_query())}"
        response = redirect(here.rstrip("?"), 307)
        response.set_cookie(COOKIE, request.args["lang"], max_age=400 * 86400, samesite="Lax")
        return response
    if (code := request.cookies.get(COOKIE, "")) not in LANGUAGES:
        code = _preferred(request.headers.get("Accept-Language", "")[:200])
    texts.current.set(texts.language(code))
    return None


def _forget() -> None:
    texts.current.set(texts.ENGLISH)


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    """The first that we speak, whatever its region: de-CH comes before a later en."""
    tags = sorted(parse_accept_header(header), key=lambda tag: -tag[1])
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in tags if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")
