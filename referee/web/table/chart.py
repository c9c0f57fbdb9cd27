"""Where the lines of the chart of running totals go. `chart.html` draws them."""

from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from referee.tables.table import Table

LEFT, RIGHT, TOP, HEIGHT = 44, 258, 10, 180
LABEL = 13
MOST_POINTS = 200


@dataclass
class Series:
    """The line ends at `y`, and its label stands at `label_y`, clear of the others."""

    name: str
    total: int
    points: str
    y: float
    label_y: float = 0


class Chart:
    left, right = LEFT, RIGHT

    def __init__(self, table: Table) -> None:
        lines, self.deals = table.lines, len(table.lines)
        self.bottom = TOP + max(HEIGHT, LABEL * len(table.names))
        figures = [0, *(total for line in lines for total in line.totals.values())]
        step = _step(max(figures) - min(figures))
        self._low = floor(min(figures) / step) * step
        self._high = max(ceil(max(figures) / step) * step, self._low + step)
        self.levels = {level: self.y(level) for level in range(self._low, self._high + 1, step)}
        self.numbers = {
            number: self.x(number) for number in range(0, self.deals + 1, _step(self.deals))
        }
        shown = lines[:: -ceil(self.deals / MOST_POINTS)][::-1]
        self.series = []
        for player, name in table.names.items():
            points = [(0, 0), *((line.deal.number, line.totals[player]) for line in shown)]
            path = " ".join(f"{self.x(number):g},{self.y(total):g}" for number, total in points)
            self.series.append(Series(name, points[-1][1], path, self.y(points[-1][1])))
        self._place_labels()

    def x(self, number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / self.deals, 1)

    def y(self, total: int) -> float:
        return round(TOP + (self.bottom - TOP) * (self._high - total) / (self._high - self._low), 1)

    def _place_labels(self) -> None:
        ordered, above = sorted(self.series, key=lambda series: series.y), float(TOP - LABEL)
        for below, series in zip(reversed(range(len(ordered))), ordered, strict=True):
            series.label_y = above = min(max(series.y, above + LABEL), self.bottom - below * LABEL)


def _step(span: int) -> int:
    """A round step that cuts the span into five parts at most."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * 5 >= span))
