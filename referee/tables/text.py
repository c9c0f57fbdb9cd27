"""What users type: names, titles, notes and whole numbers."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from referee.games.refusal import Refusal

MAX_NAME = 40
MAX_TITLE = 100
MAX_NOTE = 500
MAX_ID = 200


def tidy(text: str, field: str, most: int) -> str:
    """One line of printable text with single spaces."""
    text = _spaced(text)
    if len(text) > most:
        raise Refusal("too_long", field, text=text, most=most)
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Refusal("unprintable", field)
    return text


def roster(names: Sequence[str], allowed: range) -> tuple[str, ...]:
    """The players' names, tidied, each different from the others whatever its case."""
    if len(names) not in allowed:
        raise Refusal(
            "player_count", "players", least=allowed[0], most=allowed[-1], count=len(names)
        )
    tidied = tuple(tidy(name, f"players.{seat}", MAX_NAME) for seat, name in enumerate(names))
    for seat, name in enumerate(tidied):
        if not name:
            raise Refusal("no_name", f"players.{seat}")
        if seat_of(name, tidied, "players") != seat:
            raise Refusal("name_twice", f"players.{seat}", name=name)
    return tidied


def seat_of(name: str, names: Sequence[str], field: str) -> int:
    wanted = folded(name)
    for seat, other in enumerate(names):
        if folded(other) == wanted:
            return seat
    raise Refusal("no_such_player", field, text=name)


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
    return _spaced(name).casefold()


def _spaced(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


WHOLE = re.compile(r"[-+]?(\d{1,18}|(?!0)\d{1,3}([.,٬'’ ])\d{3}(\2\d{3}){0,4})")


def read_whole(text: str) -> int:
    """Thousands may be set off by one kind of mark: 10.000, 10,000 or 10 000. Any digits do."""
    plain = re.sub(r"\s", " ", re.sub("[−–]", "-", text))
    if not WHOLE.fullmatch(plain):
        raise ValueError(text)
    return int(re.sub("[.,٬'’ ]", "", plain))
