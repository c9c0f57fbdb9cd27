"""What the shared pages and routes need from a game's own corner of `web`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypeAlias

from flask import Blueprint

from referee.games.game import Judged, Written
from referee.games.places import places
from referee.tables.events import AnyGame
from referee.tables.files.export import Cell
from referee.tables.table import Line, Place, Table
from referee.web.options import Options
from referee.web.pads import Pad, describe_written
from referee.web.texts import LazyString
from referee.web.words import Summary

Names: TypeAlias = Sequence[str]


def by_totals(table: Table) -> dict[str, int]:
    """The place of each who has played. Equal totals share one."""
    sign, played = -1 if table.game.fewest_wins else 1, table.played or table.totals
    worth = {name: sign * total for name, total in table.totals.items() if name in played}
    return dict(zip(worth, places(list(worth.values())), strict=True))


@dataclass(frozen=True, kw_only=True)
class Corner:
    """A game also has `fan.html`, `rules.html`, `options.html` and `results.html` in its folder of
    templates, and may have a `print.html`.
    """

    game: AnyGame
    title: str
    blurb: LazyString

    # JSON: the game's own routes, and a table's deals, whose players are named.
    routes: Blueprint
    deal_shape: Any
    table_shape: Any
    read_deal: Callable[[Any, Place], object]
    show_deal: Callable[[Any, Place], dict[str, Any]]
    show_table: Callable[[Table], dict[str, Any]] = lambda table: {}

    # Screens: the pad of a table, and the pads that work without one, by address.
    pad: type[Pad]
    checks: Mapping[str, type[Pad]]
    options: type[Options] = Options
    in_rounds: bool = False

    # The evening: what `results.html` shows, and why a list is complete, if it is.
    results: Callable[[Table], object]
    finished: Callable[[Table], str] = lambda table: ""
    places: Callable[[Table], Mapping[str, int]] = by_totals
    highlights: Callable[[Table], Iterable[str]]
    scoring: Callable[[Any], Mapping[str, object]]
    """Those of the rules that must be the same for two tables' totals to compare."""

    # Words. The game's templates have the module `words` as `corner.words`.
    words: ModuleType
    refusals: dict[str, LazyString]
    numbered: LazyString
    describe: Callable[[Judged[Any, Any], Line], Summary]
    house_rules: Callable[[Any], Iterable[str]] = lambda rules: ()
    roles: Callable[[Table], Mapping[int, str]] = lambda table: {}
    standing: Callable[[Mapping[str, int]], str]

    # CSV
    columns: Sequence[str]
    cells: Callable[[Judged[Any, Any], Line], Mapping[str, Cell]]

    def summary(self, line: Line) -> Summary:
        result = line.deal.result
        if isinstance(result, Written):
            return describe_written(result, line.names)
        return self.describe(result, line)

    def deal_name(self, number: int) -> str:
        return self.numbered % {"number": number}
