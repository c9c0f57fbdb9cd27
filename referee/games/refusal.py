"""How anything in the app says no."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, get_args


class Refusal(Exception):
    """A code, the path of the field at fault, and the facts that its wording needs.

    A fact called `player` or `other` is a seat, and one called `card` or `top` is a card.
    """

    def __init__(self, code: str, field: str = "", /, **facts: object) -> None:
        super().__init__(code, field, facts)
        self.code = code
        self.field = field
        self.facts = facts


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Put `path` in front of the field of any refusal from the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = ".".join(str(part) for part in (*path, refusal.field) if part != "")
        raise


@contextmanager
def players_as(seats: Sequence[object]) -> Iterator[None]:
    """Look up the players of any refusal from the block: positions to seats, or seats to names."""
    try:
        yield
    except Refusal as refusal:
        for fact in ("player", "other"):
            if isinstance(seat := refusal.facts.get(fact), int):
                refusal.facts[fact] = seats[seat]
        raise


def check_range(value: int | None, least: int, most: int, field: str) -> None:
    if value is not None and not least <= value <= most:
        raise Refusal("out_of_range", field, least=least, most=most, value=value)


@dataclass(frozen=True)
class Between:
    """A rule's bounds, as in `Annotated[int, Between(1, 3)]`. `least` may name another rule."""

    least: int | str
    most: int


def check_bounds(rules: Any) -> None:
    for field in fields(rules):
        match get_args(field.type):
            case (_, Between(least, most)):
                least = getattr(rules, least) if isinstance(least, str) else least
                check_range(getattr(rules, field.name), least, most, field.name)
