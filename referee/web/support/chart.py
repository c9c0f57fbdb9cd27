"""Running totals as lines, over a table's deals or a league's evenings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from referee.web.support.names import shortened

LEFT, RIGHT, TOP, HEIGHT = 44, 258, 10, 180
LABEL, LABEL_EMS = 13, 5.9
MOST_POINTS = 200


@dataclass
class ChartLine:
    """The line ends at `y`, and its label stands at `label_y`, clear of the others."""

    name: str
    label: str
    total: int
    points: str
    y: float
    label_y: float = 0


class Chart:
    """Where the lines of running totals go. `chart.html` draws them."""

    left, right = LEFT, RIGHT

    def __init__(self, running: Mapping[str, Sequence[int]]) -> None:
        """`running` has each player's total after each step."""
        self.steps = max(map(len, running.values()))
        self.bottom = TOP + max(HEIGHT, LABEL * len(running))
        figures = [0, *(total for totals in running.values() for total in totals)]
        step = _step(max(figures) - min(figures))
        self._low = floor(min(figures) / step) * step
        self._high = max(ceil(max(figures) / step) * step, self._low + step)
        self.levels = {level: self.y(level) for level in range(self._low, self._high + 1, step)}
        self.numbers = {n: self.x(n) for n in range(0, self.steps + 1, _step(self.steps))}
        shown = range(self.steps, 0, -ceil(self.steps / MOST_POINTS))[::-1]
        labels = shortened(tuple(running), LABEL_EMS)
        self.series = []
        for name, totals in running.items():
            points = [(0, 0), *((number, totals[number - 1]) for number in shown)]
            path = " ".join(f"{self.x(number):g},{self.y(total):g}" for number, total in points)
            total = points[-1][1]
            self.series.append(ChartLine(name, labels[name], total, path, self.y(total)))
        self._place_labels()

    def x(self, number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / self.steps, 1)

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
