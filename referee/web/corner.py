"""What the shared pages and routes need from a game's own corner of `web`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypeAlias

from flask import Blueprint
from flask_babel.speaklater import LazyString

from referee.games.game import Judged, Seats, Written
from referee.tables.events import AnyGame, Result
from referee.tables.export import Cell
from referee.web.pads import Pad, describe_written
from referee.web.words import Summary

Names: TypeAlias = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Corner:
    """A game also has `fan.html` and `rules.html` in its folder of templates."""

    game: AnyGame
    title: str
    blurb: LazyString

    # JSON: the game's own routes, and a table's deals, whose players are named.
    routes: Blueprint
    read_deal: Callable[[Any, Names], object]
    show_deal: Callable[[Any, Names], dict[str, Any]]

    # Screens: the pad of a table, and the pads that work without one, by address.
    pad: type[Pad]
    checks: Mapping[str, type[Pad]]
    in_rounds: bool = False

    # Words. The game's templates have the module `words` as `corner.words`.
    words: ModuleType
    refusals: dict[str, LazyString]
    numbered: LazyString
    describe: Callable[[Judged[Any, Any], Names], Summary]
    roles: Callable[[Seats], Mapping[int, str]] = lambda seats: {}
    standing: Callable[[Mapping[str, int]], str]

    # CSV
    columns: Sequence[str]
    cells: Callable[[Judged[Any, Any], Names], Mapping[str, Cell]]

    def summary(self, result: Result, names: Names) -> Summary:
        if isinstance(result, Written):
            return describe_written(result, names)
        return self.describe(result, names)

    def deal_name(self, number: int) -> str:
        return str(self.numbered) % {"number": number}
