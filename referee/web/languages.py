"""Which language a request is answered in, and where its texts come from."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, urlencode

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, redirect, request
from flask.typing import ResponseReturnValue
from flask_babel import Babel, Domain, get_locale
from werkzeug.http import parse_accept_header

LANGUAGES = {"en": "English", "de": "Deutsch", "id": "Indonesia", "sv": "Svenska", "fa": "فارسی"}
LOCALES = {code: Locale(code) for code in LANGUAGES}
FOLDER = Path(__file__).parent.parent / "translations"
COOKIE = "lang"


class Catalogues(Domain):
    """Reads a language's .po file when it is first asked for, so that there is no build step."""

    def get_translations(self) -> NullTranslations:
        return _catalogue(locale.language if (locale := get_locale()) else "en")


def speak(app: Flask) -> None:
    Babel(app, locale_selector=_chosen).domain_instance = Catalogues()  # type: ignore[no-untyped-call]
    app.before_request(_switch)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(get_locale=get_locale, languages=LANGUAGES, switch_to=switch_to)


def switch_to(language: str) -> str:
    """This page's address, in another language."""
    return "?" + urlencode([*_query(), ("lang", language)])


def _query() -> list[tuple[str, str]]:
    return [item for item in request.args.items(multi=True) if item[0] != "lang"]


def _switch() -> ResponseReturnValue | None:
    if b"lang=" not in request.query_string or request.args.get("lang") not in LANGUAGES:
        return None
    response = redirect(
        f"{quote(request.script_root + request.path)}?{urlencode(_query())}".rstrip("?"), 307
    )
    response.set_cookie(COOKIE, request.args["lang"], max_age=400 * 86400, samesite="Lax")
    return response


def _chosen() -> Locale:
    chosen = LOCALES.get(request.cookies.get(COOKIE, ""))
    return chosen or _preferred(request.headers.get("Accept-Language", "")[:200])


@lru_cache(maxsize=256)
def _preferred(header: str) -> Locale:
    """The first that we speak, whatever its region: de-CH comes before a later en."""
    tags = sorted(parse_accept_header(header), key=lambda tag: -tag[1])
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in tags if quality)
    return next((LOCALES[code] for code in wanted if code in LOCALES), LOCALES["en"])


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return Translations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return Translations(BytesIO(compiled.getvalue()))
