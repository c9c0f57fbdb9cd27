"""Texts in the reader's language.

A sheet asks for hundreds, so the language is a context variable and not a lookup through `g`.
"""

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, urlencode

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.http import parse_accept_header

LANGUAGES = {"en": "English", "de": "Deutsch", "id": "Indonesia", "sv": "Svenska", "fa": "فارسی"}
COOKIE = "lang"
FOLDER = Path(__file__).parents[2] / "translations"


@dataclass(frozen=True)
class Language:
    locale: Locale
    catalogue: NullTranslations
    right_to_left: bool = False


ENGLISH = Language(Locale("en"), NullTranslations())
current = ContextVar("language", default=ENGLISH)


@cache
def language(code: str) -> Language:
    """Its .po file is read when it is first asked for, so that there is no build step."""
    if code == "en":
        return ENGLISH
    locale, compiled = Locale(code), BytesIO()
    if (ready := FOLDER / f"{code}.mo").exists():  # The pocket edition has these instead.
        compiled.write(ready.read_bytes())
    else:
        with (FOLDER / f"{code}.po").open("rb") as file:
            write_mo(compiled, read_po(file))
    catalogue = GNUTranslations(BytesIO(compiled.getvalue()))
    return Language(locale, catalogue, locale.text_direction == "rtl")


def get_locale() -> Locale:
    return current.get().locale


def gettext(text: str, /, **facts: object) -> str:
    translated = current.get().catalogue.gettext(text)
    return translated % facts if facts else translated


def pgettext(context: str, text: str, /) -> str:
    return current.get().catalogue.pgettext(context, text)


def ngettext(singular: str, plural: str, num: int, /, **facts: object) -> str:
    return current.get().catalogue.ngettext(singular, plural, num) % {"num": num, **facts}


@dataclass(frozen=True)
class LazyString:
    """A text that is translated each time that it is shown."""

    text: str
    context: str | None = None

    def __str__(self) -> str:
        return pgettext(self.context, self.text) if self.context else gettext(self.text)

    def __html__(self) -> str:
        return escape(str(self))

    def __mod__(self, facts: object) -> str:
        return str(self) % facts


def lazy_gettext(text: str) -> LazyString:
    return LazyString(text)


def lazy_pgettext(context: str, text: str) -> LazyString:
    return LazyString(text, context)


def init_app(app: Flask) -> None:
    # Before the blueprints look up a key, so that their refusals are translated too.
    app.url_value_preprocessor(lambda endpoint, values: _choose())
    app.before_request(_switch)
    app.teardown_request(lambda error: _forget())
    app.jinja_env.globals.update(
        _=gettext,
        ngettext=ngettext,
        pgettext=pgettext,
        get_locale=get_locale,
        languages=LANGUAGES,
        switch_to=switch_to,
    )


def switch_to(code: str) -> str:
    """This page's address, in another language."""
    return "?" + urlencode([*_query(), ("lang", code)])


def _query() -> list[tuple[str, str]]:
    return [item for item in request.args.items(multi=True) if item[0] != "lang"]


def _switch() -> ResponseReturnValue | None:
    if b"lang=" in request.query_string and request.args.get("lang") in LANGUAGES:
        here = f"{quote(request.script_root + request.path)}?{urlencode(_query())}"
        response = redirect(here.rstrip("?"), 307)
        response.set_cookie(COOKIE, request.args["lang"], max_age=400 * 86400, samesite="Lax")
        return response
    return None


def _choose() -> None:
    if (code := request.cookies.get(COOKIE, "")) not in LANGUAGES:
        code = _preferred(request.headers.get("Accept-Language", "")[:200])
    current.set(language(code))


def _forget() -> None:
    current.set(ENGLISH)


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    """The first that we speak, whatever its region: de-CH comes before a later en."""
    tags = sorted(parse_accept_header(header), key=lambda tag: -tag[1])
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in tags if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")
