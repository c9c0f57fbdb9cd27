"""What users type: names, titles, notes and whole numbers."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from referee.games.refusal import Refusal

MAX_NAME = 40
MAX_TITLE = 100
MAX_NOTE = 500
MAX_ID = 200

MOST_PARTS = 4
"""Unicode composes a character of at most this many."""

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
MARKS = DIRECTION_MARKS + "\u00ad\u200b\u2060\ufeff"
"""What comes along unseen when a name is pasted. Joiners are spelling, in Persian and in emoji."""
STAND_INS = "".join(chr(0xE0020 + index) for index in range(len(MARKS)))
"""Tag characters, one for each mark. They are unseen too, but have no effect on their line."""

_DROP = str.maketrans("", "", MARKS)
_DISARM, _RESTORE = str.maketrans(MARKS, STAND_INS), str.maketrans(STAND_INS, MARKS)


class MarkedText(str):
    """Stored text that may hold marks. It is compared, stored and sent as JSON as it is.

    In a sentence or a page it has their stand-ins, so that an override can't turn 48 into 84.
    """

    def __str__(self) -> str:
        return self.translate(_DISARM)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def as_stored(text: str) -> str:
    """Text that is safe to show, and that as a name is never cleaned again."""
    return text if text.isprintable() or isinstance(text, MarkedText) else MarkedText(text)


def without_marks(text: str) -> str:
    return text.translate(_DROP)


def tidy(text: str, field: str, most: int) -> str:
    """One line of printable text with single spaces."""
    text = _spaced(text, most)
    if len(text) > most:
        raise Refusal("too_long", field, text=text, most=most)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Refusal("unprintable", field)
    return text


def roster(names: Sequence[str], allowed: range) -> tuple[str, ...]:
    """The players' names, tidied, each different from the others whatever its case."""
    check_player_count(len(names), allowed)
    tidied = tuple(_name(name, f"players.{seat}") for seat, name in enumerate(names))
    keys = list(map(folded, tidied))
    for seat, name in enumerate(tidied):
        if not name:
            raise Refusal("no_name", f"players.{seat}")
        if keys.index(keys[seat]) != seat:
            raise Refusal("name_twice", f"players.{seat}", name=name)
    return tidied


def check_player_count(count: int, allowed: range) -> None:
    if count not in allowed:
        raise Refusal("player_count", "players", least=allowed[0], most=allowed[-1], count=count)


def _name(name: str, field: str) -> str:
    """A new name loses its marks. A stored one keeps them, also when a page sends it back."""
    if isinstance(name, MarkedText):
        return as_stored(tidy(name, field, MAX_NAME))
    name = tidy(without_marks(name).translate(_RESTORE), field, MAX_NAME)
    seen = any(char in MARKS or unicodedata.category(char) not in ("Cf", "Zs") for char in name)
    return as_stored(name) if seen else ""


def find_name(name: str, names: Sequence[str]) -> int | None:
    """Where it stands as it is spelt. Failing that, marks are ignored if only one name fits."""
    wanted, keys = folded(name), list(map(folded, names))
    if wanted in keys:
        return keys.index(wanted)
    wanted, keys = folded(without_marks(wanted)), [folded(without_marks(key)) for key in keys]
    return keys.index(wanted) if wanted and keys.count(wanted) == 1 else None


def seat_of(name: str, names: Sequence[str], field: str) -> int:
    seat = names.index(name) if name in names else find_name(name, names)
    if seat is None:
        raise Refusal("no_such_player", field, text=name)
    return seat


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
    return _spaced(name if name.isprintable() else name.translate(_RESTORE), MAX_NAME).casefold()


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
