"""A page of a table's lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from referee.tables.table import Line, Table
from referee.web.corner import Corner
from referee.web.words import figure, signed

PAGE = 100


class Row(NamedTuple):
    """A line in words. Each of `totals` is its text, and whether this deal changed it."""

    number: int
    struck: bool
    what: str
    who: str
    why: str
    score: str
    totals: list[tuple[str, bool]]
    ends_round: int | None


@dataclass(frozen=True)
class Sheet:
    """Up to `PAGE` lines, newest first, from those numbered below `before`."""

    table: Table
    corner: Corner
    before: int | None = None

    @property
    def newest(self) -> int:
        count = len(self.table.lines)
        return count if self.before is None else max(0, min(count, self.before - 1))

    @property
    def earlier(self) -> int | None:
        """The `before` of the page of earlier lines, if there are any."""
        return self.newest - PAGE + 1 if self.newest > PAGE else None

    @property
    def later(self) -> int | None:
        return self.newest + PAGE + 1 if self.newest + PAGE < len(self.table.lines) else None

    def __iter__(self) -> Iterator[Row]:
        players, ends = self.names, self.table.rounds.ends
        for line in reversed(self._lines):
            summary, scores, number = self.corner.summary(line), line.scores, line.deal.number
            totals = [(figure(line.totals[p]), bool(scores.get(p))) for p in players]
            why = f"{summary.why}. {summary.aside}" if summary.aside else summary.why
            score = "" if summary.score is None else signed(summary.score)
            yield Row(
                number, line.struck, summary.what, summary.who, why, score, totals, ends.get(number)
            )

    @cached_property
    def names(self) -> dict[int, str]:
        """Those who sit at the table now, or did in one of these lines."""
        shown = {player for line in self._lines for player in line.deal.players}
        shown.update(self.table.seating)
        return {player: name for player, name in self.table.names.items() if player in shown}

    @property
    def _lines(self) -> list[Line]:
        return self.table.lines[max(0, self.newest - PAGE) : self.newest]
