"""A sheet of one's own, for a table or a league: its players, its figures, and what is in doubt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv import figures as meaning
from referee.tables.csv.figures import Figures, Reading
from referee.tables.csv.layout import TOP, find_layout, name_key
from referee.tables.csv.parse import CsvRow, figure_or_none, is_figure, read_figure
from referee.tables.csv.parts import RowSorter, guess_players
from referee.tables.errors import Unclear
from referee.tables.events import AnyGame
from referee.tables.table import Table
from referee.tables.text import MAX_TITLE, cleaned_names, roster

MOST_FIGURES = 100_000


@dataclass(frozen=True)
class SheetAnswers:
    """`names`, `keep` and `skip` refer to a row by its number, and to a column by its letters."""

    player: tuple[str, ...] = ()
    names: str | None = None
    keep: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()


class SheetLine(NamedTuple):
    """A row or a column, with the text that it starts with."""

    ref: str
    text: str
    can_count: bool = True


class OtherShape(Refusal):
    """Unless somebody has changed a row's or a column's part, the sheet can't be read at all."""


class PlainSheet:
    """In here the names are across, and a deal is a row. A league's "deals" are its series."""

    def __init__(self, rows: Sequence[CsvRow], answers: SheetAnswers, league: bool = False) -> None:
        self.league = league
        self.layout = layout = find_layout(rows, answers.names, answers.player, league)
        self.header = layout.header
        self.title = next(iter(rows[0].cells.values()))[:MAX_TITLE] if layout.captions else ""
        self._said = dict.fromkeys(answers.keep, True) | dict.fromkeys(answers.skip, False)
        self._check_refs()
        self._exported = self.header.columns("score")  # An export that has lost its records.
        if league and self.header.column("record") is not None:
            raise Refusal("export_of_a_table")
        self._doubts: list[Unclear] = []
        self.names = self._find_names(answers.player)
        self.deals: list[CsvRow] = []
        self._sums: list[CsvRow] = []
        self._find_deals()

    def has_columns(self, titles: Sequence[str]) -> bool:
        return None not in map(self.header.column, titles)

    def check(self) -> None:
        """Refuse what is too large, or of another shape, before its figures are read."""
        if not self.names or (not self.deals and (self.league or self.layout.down)):
            raise OtherShape("no_header")
        changes.allowed_number(len(self.deals) - 1)  # The last row may be their total.
        if len(self.names) * len(self.deals) > MOST_FIGURES:
            raise Refusal("too_many_figures", most=MOST_FIGURES)
        seen = set()
        for name in self.names.values():
            if "\ufffd" in name:
                raise Refusal("not_utf8", text=name)
            if self.layout.down and name_key(name) in seen:
                raise OtherShape("name_in_many_rows", name=name)
            seen.add(name_key(name))

    def doubts(self) -> Iterator[Unclear]:
        """Where the reading is only a guess. A script is asked, and a page shows them."""
        yield from self._doubts
        for ref in map(self.layout.row_ref, self._sums[-1:]):
            if ref not in self._said and not self.settled:
                code = "column_sum_is_wrong" if self.layout.down else "sum_is_wrong"
                yield Unclear(code, "skip", choices=(ref,), row=ref, line=ref)

    @cached_property
    def figures(self) -> Figures:
        return list(map(self._read, self.deals))

    @cached_property
    def settled(self) -> Reading | None:
        """A row that calls itself the total says how the rows above it are meant."""
        readings: tuple[Reading, ...] = ("scores",) if self.league else ("scores", "totals")
        for row in self._sums[-3:]:
            sums = [figure_or_none(row[column]) or 0 for column in self.names]
            for reading in readings:
                if self.totals(reading) == sums:
                    return reading
        return "scores" if self._exported and not self._sums else None

    def reading(self, given: Reading | None) -> Reading:
        known = self.settled or given
        return known or meaning.evident_reading(self.figures, list(self.names.values()))

    def totals(self, reading: Reading) -> list[int]:
        return meaning.totals(self.figures, reading) or [0] * len(self.names)

    def table(self, game: AnyGame, given: Reading | None) -> Table:
        table = changes.opening(game, list(self.names.values()), game.rules(), self.title)
        reading = self.reading(given)
        changes.allowed_number(len(self.deals) - (reading == "summed"))
        note = next(iter(self.layout.headed("note")), None)
        notes = (row[note] for row in self.deals)
        scores = meaning.scores(self.figures, reading)
        written = enumerate(map(changes.write_in, scores, notes), start=1)
        return table.after(*(changes.later(table, each, number) for number, each in written))

    def series(self) -> dict[str, tuple[int, ...]]:
        """Each player's figures. An empty cell is a series that wasn't played."""
        names = roster(list(self.names.values()), range(MOST_FIGURES))
        columns = zip(*self.figures, strict=True)
        played = [changes.write_in([n for n in own if n is not None], "").scores for own in columns]
        if not any(played):
            raise OtherShape("no_header")
        return dict(zip(names, played, strict=True))

    def left_out(self) -> Iterator[SheetLine]:
        """The columns that are no players, the rows that are no deals, and the captions."""
        layout, counted = self.layout, {row.number for row in self.deals}
        for column in sorted(layout.columns - self.names.keys()):
            texts = (row[column] for row in (self.header, *layout.body[:TOP]))
            if not (layout.down and self.header[column] == "#"):
                has_name = column in (self._exported or self.header.cells)
                yield SheetLine(layout.column_ref(column), next(filter(None, texts), ""), has_name)
        yield from (self.line(row) for row in layout.body if row.number not in counted)
        for row in layout.captions:
            yield SheetLine(str(row.number), _start_of(row), False)

    def line(self, row: CsvRow) -> SheetLine:
        return SheetLine(self.layout.row_ref(row), _start_of(row))

    def _check_refs(self) -> None:
        if self._said:
            layout = self.layout
            refs = {*map(layout.column_ref, layout.columns), *map(layout.row_ref, layout.body)}
            for ref, kept in self._said.items():
                if ref not in refs:
                    raise Refusal("no_such_line", "keep" if kept else "skip", text=ref)

    def _find_names(self, players: Sequence[str]) -> dict[int, str]:
        cells, ref = self._exported or self.header.cells, self.layout.column_ref
        chosen: list[int] = list(cells)
        doubted: list[int] = []
        if wanted := set(map(name_key, players)):
            chosen = [i for i, cell in cells.items() if name_key(cell) in wanted]
        elif not self._exported:
            chosen, doubted = guess_players(self.layout, self.league)
        cleaned = cleaned_names(self._exported.values())
        names = {
            i: cleaned.get(cell, cell)
            for i, cell in cells.items()
            if self._said.get(ref(i), i in chosen)
        }
        if not self.layout.sure:
            self._ask_players(names, "which_names", text=", ".join(islice(names.values(), 8)))
        for column in dict.fromkeys(doubted):
            if ref(column) not in self._said:
                self._ask_players(names, "is_it_a_player", text=cells[column])
        if not wanted and not self._exported and (number := self._stray_figure(names)):
            self._ask_players(names, "figure_without_name", row=str(number))
        return names

    def _stray_figure(self, names: dict[int, str]) -> int | None:
        """The number of a row that has a figure among the scores, but under no name."""
        layout, first = self.layout, min(names, default=0)
        nameless = layout.columns - self.header.cells.keys()
        nameless = {i for i in nameless if i > first and layout.column_ref(i) not in self._said}
        for row in layout.beside_names if nameless else ():
            for column in nameless & row.cells.keys():
                if is_figure(row[column]):
                    return column if layout.down else row.number
        return None

    def _ask_players(self, names: dict[int, str], code: str, **facts: object) -> None:
        shown = names.values() if 0 < len(names) <= changes.MAX_NAMES else ["NAME", "NAME"]
        query = urlencode([("player", name[:100]) for name in shown], errors="replace")
        self._doubts.append(Unclear(code, "player", choices=(query,), **facts))

    def _find_deals(self) -> None:
        """Find the rows that count, and the rows of sums that follow the last of them."""
        layout, sorter = self.layout, RowSorter(self.layout, self.names)
        struck = self.header.column("struck") if self._exported else None
        for row in layout.body:
            if struck is not None and row.read_figure(struck, self.header):
                continue
            said = self._said.get(layout.row_ref(row))
            part = "deal" if said else sorter.part(row, bool(self._sums))
            if part == "sum":
                self._sums.append(row)
            elif part == "doubt" and said is None:
                self._ask_row(row)
            elif part == "deal" and said is not False:
                self.deals.append(row)
                self._sums.clear()
        if layout.down and self._sums == layout.beside_names[:1] == layout.beside_names:
            self.deals, self._sums = self._sums, []  # "Name, Result" is one series.
        elif (
            not (self._sums or self._exported) and len(self.names) * len(self.deals) < MOST_FIGURES
        ):
            with suppress(Refusal):
                self._drop_closing_rows(list(map(self._read, self.deals)))

    def _drop_closing_rows(self, figures: Figures) -> None:
        """Places and sums that have no heading. A table is asked about its sums by `reading`."""
        tests = [meaning.ends_with_places, *([meaning.ends_with_sums] if self.league else [])]
        for ends_with in tests:
            if ends_with(figures) and self.layout.row_ref(self.deals[-1]) not in self._said:
                self._ask_row(self.deals.pop())
                figures.pop()

    def _ask_row(self, row: CsvRow) -> None:
        if len(self._doubts) < TOP:
            ref, text, _ = self.line(row)
            code = "does_column_count" if self.layout.down else "does_row_count"
            choices = (ref, f"keep={ref}")
            self._doubts.append(Unclear(code, "skip", choices=choices, line=ref, text=text))

    def _read(self, row: CsvRow) -> list[int | None]:
        if not self.layout.down:
            return [row.read_figure(column, self.header) for column in self.names]
        figures = []
        for number in self.names:
            try:
                figures.append(read_figure(row[number]))
            except ValueError:
                labels = (row[i] for i in self.layout.headed("number"))
                label = next(labels, "") or self.layout.row_ref(row)
                facts = {"row": str(number), "column": label, "text": row[number]}
                raise Refusal("cell_not_a_number", **facts) from None
        return figures


def _start_of(row: CsvRow) -> str:
    return " · ".join(islice(row.cells.values(), 6))
