"""What users type: names, titles, notes and whole numbers."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from referee.games.refusal import Refusal

MAX_NAME = 40
MAX_TITLE = 100
MAX_NOTE = 500
MAX_ID = 200

MOST_PARTS = 4
"""Unicode composes a character of at most this many."""

MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""What comes along unseen when text is pasted. An override among them would turn 48 into 84.
Joiners are not among them: they are spelling, in Persian and in emoji."""


def without_marks(text: str) -> str:
    return MARKS.sub("", text)


def tidy(text: str, field: str, most: int) -> str:
    """One line of printable text with single spaces."""
    text = _spaced(without_marks(text), most)
    if len(text) > most:
        raise Refusal("too_long", field, text=text, most=most)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Refusal("unprintable", field)
    return text


def printable(text: str, most: int) -> str:
    """As much of any text as `tidy` would take."""
    chars = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text[:most])
    return _spaced(without_marks("".join(chars)), most)


def roster(names: Sequence[str], allowed: range) -> tuple[str, ...]:
    """The players' names, tidied, each different from the others whatever its case."""
    check_player_count(len(names), allowed)
    tidied = tuple(_name(name, f"players.{seat}") for seat, name in enumerate(names))
    seats: dict[str, int] = {}
    for seat, name in enumerate(tidied):
        if not name:
            raise Refusal("no_name", f"players.{seat}")
        if seats.setdefault(folded(name), seat) != seat:
            raise Refusal("name_twice", f"players.{seat}", name=name)
    return tidied


def check_player_count(count: int, allowed: range) -> None:
    if count not in allowed:
        raise Refusal("player_count", "players", least=allowed[0], most=allowed[-1], count=count)


def _name(name: str, field: str) -> str:
    name = tidy(name, field, MAX_NAME)
    return name if _is_visible(name) else ""


def _is_visible(text: str) -> bool:
    return any(unicodedata.category(char) not in ("Cf", "Zs") for char in text)


def cleaned_names(names: Iterable[str]) -> dict[str, str]:
    """A new name for each of these that has marks, as the first release allowed.

    People stay apart: beside Ana, the Ana with a mark becomes "Ana 2".
    """
    names = sorted(set(names))
    marked = [name for name in names if MARKS.search(name) or not _is_visible(name)]
    taken = {folded(name) for name in names if name not in marked}
    cleaned = {}
    for name in marked:
        plain = _spaced(without_marks(name), MAX_NAME) if _is_visible(name) else "?"
        numbered = (f"{plain[: MAX_NAME - 4].strip()} {number}" for number in count(2))
        cleaned[name] = next(new for new in chain([plain], numbered) if folded(new) not in taken)
        taken.add(folded(cleaned[name]))
    return cleaned


def seat_of(name: str, names: Sequence[str], field: str) -> int:
    if name in names:
        return names.index(name)
    keys = list(map(folded, names))
    if folded(name) not in keys:
        raise Refusal("no_such_player", field, text=name)
    return keys.index(folded(name))


def seats_of(chosen: Iterable[str], names: Sequence[str], field: str) -> tuple[int, ...]:
    """The seats of a list of names, or of an object's keys. Nobody may stand there twice."""
    seats: list[int] = []
    for index, name in enumerate(chosen):
        path = f"{field}.{name if isinstance(chosen, Mapping) else index}"
        seat = seat_of(name, names, path)
        if seat in seats:
            raise Refusal("name_twice", path, name=names[seat])
        seats.append(seat)
    return tuple(seats)


def dealer_seat(name: str | None, names: Sequence[str]) -> int:
    """The first player deals unless another is named."""
    return 0 if name is None else seat_of(name, names, "dealer")


def folded(name: str) -> str:
    """Names are the same whatever their case or spacing."""
    return _spaced(without_marks(name), MAX_NAME).casefold()


def _spaced(text: str, most: int) -> str:
    """Composing takes quadratic time, so text that is too long either way is left as it is."""
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= most * MOST_PARTS else text


WHOLE = re.compile(r"[-+]?(\d{1,18}|(?!0)\d{1,3}([.,٬'’ ])\d{3}(\2\d{3}){0,4})")


def read_whole(text: str) -> int:
    """Thousands may be set off by one kind of mark: 10.000, 10,000 or 10 000. Any digits do."""
    plain = re.sub(r"\s", " ", re.sub("[−–]", "-", text))
    if not WHOLE.fullmatch(plain):
        raise ValueError(text)
    return int(re.sub("[.,٬'’ ]", "", plain))
