"""A sheet of one's own, for a table or a league: which of its rows and columns count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, takewhile
from statistics import multimode

from referee.games.refusal import Refusal
from referee.tables.csv import figures as sums
from referee.tables.csv.headings import (
    has_digit,
    heads_names,
    heads_sum,
    is_number,
    is_word,
    kinds,
    words,
)
from referee.tables.csv.layout import TOP, Grid, find_names, is_counter
from referee.tables.csv.parse import figure_or_none, is_figure
from referee.tables.text import folded

MOST_FIGURES = 100_000
GAP = 3  # After this many empty rows, something else may begin.
BLANKS = "-–—xX"
REMARKED = re.compile(r"[-+−]?\d+ ?[^\d.]+")  # Such as "24 Bock".


@dataclass(frozen=True)
class Reading:
    """What the sender says of a sheet. A row goes by its number, and a column by its letters."""

    sheet: str | None = None
    player: tuple[str, ...] = ()
    names: str | None = None
    keep: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()


class Sheet:
    """The names are in the line `edge`. `seats` cross it, and the other `lines` run beside it.

    `counts` has True or False for each of these, or None if the sender has to say.
    """

    def __init__(self, grid: Grid, reading: Reading, league: bool) -> None:
        self.grid, self.reading, self.league = grid, reading, league
        self.said = dict.fromkeys(reading.keep, True) | dict.fromkeys(reading.skip, False)
        self.edges = [reading.names] if reading.names else find_names(grid, reading.player, league)
        self.edge, self.down = self.edges[0], self.edges[0].isalpha()
        self.seats, lines = (grid.rows, grid.columns) if self.down else (grid.columns, grid.rows)
        self.lines = [line for line in lines if line != self.edge]
        self.header = next(iter(grid.headers), "") if self.down else self.edge
        self.block, self.name_parts = (
            self._block(self.lines[lines.index(self.edge) :]),
            self._name_parts(),
        )
        self.names = {seat: self._name(seat) for seat in self.seats}
        self.counts = {seat: self.said.get(seat, self._is_player(seat)) for seat in self.seats}
        if len(self.players) * (len(self.block) - TOP) > MOST_FIGURES:
            raise Refusal("too_many_figures", most=MOST_FIGURES)
        before = list(takewhile(lambda seat: not self.counts[seat], self.seats))
        counters = (seat for seat in before if is_counter(grid[seat].values()))
        self.labels = self.header if self.down else next(chain(counters, before), "")
        self.meaning: sums.Meaning | None = None
        self._count_lines()
        self._check_by_figures()

    @property
    def players(self) -> dict[str, str]:
        return {seat: name for seat, name in self.names.items() if self.counts[seat]}

    @property
    def deals(self) -> list[str]:
        return [line for line in self.lines if self.counts[line] and line not in self.name_parts]

    def figures(self, lines: Sequence[str]) -> list[list[int | None]]:
        seats = self.players
        return [[figure_or_none(self.grid.cell(line, seat)) for seat in seats] for line in lines]

    def _block(self, after: list[str]) -> set[str]:
        """The lines that follow the names. If no figure follows them, all."""
        if self.down:
            has_figures = any(is_number(cell) for c in after for cell in self.grid[c].values())
            return set(after if has_figures else self.lines)
        gaps = (i for i, (a, b) in enumerate(pairwise(after), 1) if int(b) - int(a) > GAP)
        return set(after[: next(gaps, None)])

    def _name_parts(self) -> list[str]:
        """Such as a first name and a surname. A column of words that the sender keeps is one."""
        parts = [self.edge]
        for line in self.lines if self.down else ():
            title, cells = self.grid.cell(line, self.header), self.grid[line].values()
            if self.said.get(line, heads_names(title)) and not any(map(is_number, cells)):
                parts.insert(0 if "first name" in kinds(title) else len(parts), line)
        return parts

    def _name(self, seat: str) -> str:
        return " ".join(filter(None, (self.grid.cell(part, seat) for part in self.name_parts)))

    def _is_player(self, seat: str) -> bool | None:
        name = self.names[seat]
        if self.reading.player:
            return folded(name) in map(folded, self.reading.player)
        beside = (
            cell for line, cell in self.grid[seat].items() if line in self.block and cell != name
        )
        cells = [cell for cell in islice(beside, TOP) if cell.strip(BLANKS)]
        numbers, found = list(filter(is_number, cells)), kinds(name)
        is_plain = found <= {None, "player"} or (self.down and None in found)
        is_name = is_word(name) and is_plain and not heads_names(name)
        if self.down and (seat == self.header or found == {"sum"} or not numbers):
            is_below = int(seat) > int(self.header or 0)
            return None if is_name and (numbers or (is_below and not self.league)) else False
        if not numbers:
            return (
                None if is_name and any(map(REMARKED.fullmatch, cells)) else is_name and not cells
            )
        if not is_name and (is_counter(cells) or numbers == ["1"]):
            return False
        if seat == self.seats[0] and is_counter(cells):
            return None if numbers == cells else False
        if name and not all(map(is_figure, numbers)) and not found & {"other", "place"}:
            return True  # The refusal then names the fraction.
        is_year = seat == self.seats[0] and re.fullmatch(r"(20\d\d)+", "".join(cells))
        is_caption = self.down and (is_year or int(seat) < int(self.header or 0))
        return True if is_name and not is_caption else None

    def _count_lines(self) -> None:
        """A line of figures counts if it is labelled as most are, but for the label's digits."""
        own = {i: [c for s, c in self.grid[i].items() if self.counts[s]] for i in self.lines}
        scored = [i for i in self.lines if i in self.block and any(map(is_number, own[i]))]
        labels = [self.grid.cell(line, self.labels) for line in scored]
        numbered = [label for label in labels if has_digit(label) and not heads_sum(label)]
        usual = multimode(words(label) for label in numbered)
        is_strict = any(labels) and (self.league or self.down or is_counter(numbered))
        for line, cells in own.items():
            label = self.grid.cell(line, self.labels)
            count: bool | None
            if not any(cell.strip(BLANKS) for cell in cells):
                count = bool(cells) and has_digit(label)
            elif not any(map(is_number, cells)):
                is_text = self.down or line not in self.block or cells == [*self.players.values()]
                count = False if is_text and not any(map(REMARKED.fullmatch, cells)) else None
            elif kinds(label) == {"place"}:
                count = False
            elif line not in self.block or self._says_sum(line):
                count = None
            elif is_strict:
                count = (has_digit(label) and [words(label)] == usual) or None
            else:
                is_odd = not has_digit(label) and (is_word(label) or all(labels[:-1]))
                count = None if numbered and is_odd else True
            self.counts[line] = self.said.get(line, count)

    def _says_sum(self, line: str) -> bool:
        others = (cell for seat, cell in self.grid[line].items() if not self.counts[seat])
        return any(heads_sum(cell) for cell in others if cell[:1].isalpha())

    def _check_by_figures(self) -> None:
        """Find places, totals that add up, and a seat that repeats the others' figures."""
        counts, deals = self.counts, self.deals
        figures = self.figures(deals)
        if sums.ends_with_places(figures) or (self.league and sums.sums_up_earlier(figures)):
            counts[deals[-1]] = self.said.get(deals[-1])
        elif sums.ends_with_sums(figures[::-1]):
            counts[deals[0]] = self.said.get(deals[0])
        figures = self.figures(self.deals)
        added, last = sums.totals(figures, "scores"), sums.totals(figures, "totals")
        others = [line for line in self.lines if not counts[line]][-TOP:]
        for line, row in zip(others, self.figures(others), strict=True):
            is_sum, ends = self._says_sum(line), [n or 0 for n in row]
            is_named = is_sum or is_word(self.grid.cell(line, self.labels))
            if ends == added and (is_sum or any(row)) and (is_named or self.league):
                counts[line], self.meaning = False, "scores"
            elif ends == last and is_sum and not self.league:
                counts[line], self.meaning = False, self.meaning or "totals"
            elif sums.are_places(row, added):
                counts[line] = False
        if self.meaning and not self.league:  # A closing total vouches for those before it.
            counts |= {line: False for line in others if self._says_sum(line)}
        seats = [] if self.reading.player else list(self.players)
        if self.league or self.down:
            is_sum = len(figures) > 1 and sums.ends_with_sums([*zip(*figures, strict=True)])
            doubted = seats[-1:] if is_sum or (self.league and sums.repeats_best(figures)) else []
        else:
            doubted = [
                s for i, s in enumerate(seats[:TOP]) if sums.is_value_of_deals(figures[:TOP], i)
            ]
        counts |= {seat: self.said.get(seat) for seat in doubted}
