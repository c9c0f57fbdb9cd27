"""Players' names where there is little room. No name is ever cut off by its box instead."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple
from unicodedata import category, east_asian_width

from flask import g

ROW = 25.2
"""How many ems of small type fit into a row of keys on a phone."""
SMALL = 0.74
"""A name that takes more than this part of its room is set in small type."""
WIDTHS = {**dict.fromkeys("ijlI.'’ ", 0.28), **dict.fromkeys("frt-", 0.42)}
WIDTHS |= dict.fromkeys("mwMW…", 0.95)


class Label(NamedTuple):
    text: str
    small: bool = False


def label(name: str) -> Label:
    """A player of this page's table is shortened in the same way on all of its screens."""
    if "table" not in g:
        return Label(name)
    seats = len(g.table.seating)
    room = ROW / (5 if seats == 5 else 4)  # Three names may share their row with another key.
    text = shortened(tuple(g.table.names.values()), room).get(name)
    return Label(text, width(text) > room * SMALL) if text else Label(name)


@lru_cache(maxsize=256)
def shortened(names: tuple[str, ...], room: float) -> Mapping[str, str]:
    """Each name in `room` ems. Those that would then look alike stay whole."""
    short = {name: _shorten(name, names, room) for name in names}
    uses = Counter(short.values())
    return {name: text if uses[text] == 1 else name for name, text in short.items()}


@lru_cache(maxsize=1024)
def width(text: str) -> float:
    """In ems, and roughly: every phone has its own font."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if category(letter) in ("Mn", "Cf"):
        return 0
    if east_asian_width(letter) == "W":
        return 1.1
    return WIDTHS.get(letter, 0.68 if letter.isupper() else 0.6)


def _shorten(name: str, names: tuple[str, ...], room: float) -> str:
    """Its start, and if another name starts like that, the place where the two part."""
    if width(name) <= room:
        return name
    shared = max((_shared(name, other) for other in names if other != name), default=0)
    first, *later = re.finditer(r"^.[^ -]*|[^ -]+", name)
    start = _cut(first[0].rstrip(",") or first[0], room)
    if len(start.removesuffix(".")) > shared:
        return start
    for word in later:
        if word.end() > shared:
            end = f"{name[word.start() - 1]}{_cut(word[0], 0, shared - word.start() + 1)}"
            if width(end) < room / 2:
                return _cut(first[0], room - width(end)) + end
            break
    end = name[max(0, shared - 2) : shared + 1].strip()
    return f"{_cut(name, room - width(end) - 0.6).removesuffix('.')}…{end}"


def _shared(name: str, other: str) -> int:
    """How many letters they have in common at the start."""
    return sum(takewhile(bool, map(str.__eq__, name, other)))


def _cut(word: str, room: float, least: int = 1) -> str:
    """As much of it as fits, and a full stop for the rest."""
    if width(word) <= room or len(word) <= max(least, 1):
        return word
    fits = (length for length in range(len(word), 0, -1) if width(f"{word[:length]}.") <= room)
    return f"{word[: max(next(fits, 1), least)]}."
