"""Bounds on JSON from outside. pydantic would collect an error for every entry of a long list."""

from typing import Any

from pydantic_core import from_json

from referee.games.base import MAX_MOVES
from referee.games.refusal import Refusal

MAX_ITEMS = MAX_MOVES
MAX_VALUES = 20 * MAX_MOVES
"""In the longest game, a move has 13 values on average, its cards included."""


def check_sizes(text: bytes) -> None:
    """Refuse too many entries in one list or object, or in all. Bad JSON is left to its reader."""
    if text.count(b",") < MAX_ITEMS:
        return
    try:
        found: list[tuple[tuple[object, ...], Any]] = [((), from_json(text))]
    except ValueError:
        return
    values = 0
    for path, value in found:
        if not isinstance(value, list | dict):
            continue
        if len(value) > MAX_ITEMS:
            field = ".".join(map(str, path))
            if path[-1:] == ("moves",):
                raise Refusal("too_many_moves", field, most=MAX_MOVES)
            raise Refusal("too_many_items", field, most=MAX_ITEMS)
        if (values := values + len(value)) > MAX_VALUES:
            raise Refusal("too_many_items", most=MAX_VALUES)
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        found += [((*path, key), each) for key, each in entries if type(each) in (list, dict)]
