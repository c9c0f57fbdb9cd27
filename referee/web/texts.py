"""Texts in the language of the current request.

A sheet asks for hundreds, so the language is a context variable and not a lookup through `g`.
"""

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from markupsafe import escape

FOLDER = Path(__file__).parent.parent / "translations"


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
