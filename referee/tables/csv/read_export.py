"""An export back into a table. The records rebuild it, and the figures are checked against them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypeAlias

from referee.games.base import Judged
from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv.parse import CsvRow, figure_or_none, is_figure
from referee.tables.csv.records import Record, RecordReader
from referee.tables.csv.write import Cell, Worded
from referee.tables.errors import Unclear
from referee.tables.events import Agreed, Corrected, Event, LoggedEvent, Opened, Seated, Struck
from referee.tables.table import Line, Table
from referee.tables.text import cleaned_names, folded

Trust: TypeAlias = Literal["cells", "records"]
TRUST = ("cells", "records")
MOST_PASSES = 20
OwnCells: TypeAlias = Callable[[Line], Mapping[str, Cell]]
"""A line's cells under its game's own columns."""


def read_export(
    header: CsvRow,
    rows: Sequence[CsvRow],
    reader: RecordReader,
    own_cells: OwnCells,
    trust: Trust | None,
) -> Table:
    """`trust` says what counts where somebody has edited the cells."""
    column = header.column("record")
    with_record = [row for row in rows if row[column]]
    records = reader.read({row.number: row[column] for row in with_record})
    found = list(zip(records, with_record, strict=True))
    found.sort(key=lambda pair: pair[0].deal.number)
    table = _rebuilt(found)
    _confirm_outdated(header, found, table, own_cells)
    if trust == "records":
        return table
    sheet = EditableColumns(header, table, own_cells)
    recorded = [row for _, row in found]
    added = [row for row in rows if not row[column] and sheet.has_scores(row)]
    if trust is None:
        sheet.compare(table, recorded)
        if added:
            raise Unclear("row_added", "trust", row=str(added[0].number), choices=TRUST)
        return table
    reworded = filter(None, map(sheet.reworded, table.lines, recorded))
    table = table.after(*reworded)
    # Writing in a deal can change later ones, such as those that its Bock had doubled.
    for _ in range(MOST_PASSES):
        if not (edits := list(filter(None, map(sheet.edit, table.lines, recorded)))):
            numbered = enumerate(added, start=len(recorded) + 1)
            return table.after(*(sheet.added(row, number) for number, row in numbered))
        table = table.after(*edits)
    raise Refusal("too_many_edits")


def read_unplayed(header: CsvRow, reader: RecordReader) -> Table | None:
    """The export of a table without deals is a header, with a record among its titles."""
    cell = next((cell for cell in header.cells.values() if cell.startswith('{"v":')), None)
    return reader.read_opening(header.number, cell) if cell else None


def _confirm_outdated(
    header: CsvRow, found: Sequence[tuple[Record, CsvRow]], table: Table, own_cells: OwnCells
) -> None:
    """An earlier ruling agrees with the row that was written from it. A damaged record doesn't."""
    if not (outdated := [(record.deal.number, row) for record, row in found if record.outdated]):
        return
    sheet = EditableColumns(header, table, own_cells)
    for number, row in outdated:
        try:
            confirmed = sheet.shows(table.lines[number - 1], row)
        except (AssertionError, LookupError, TypeError, ValueError):  # It is no ruling at all.
            confirmed = False
        if not confirmed:
            raise Refusal("record_damaged", row=str(row.number))


def _rebuilt(found: Sequence[tuple[Record, CsvRow]]) -> Table:
    first, last = found[0][0], found[-1][0]
    names: dict[int, str] = {}
    for number, (record, row) in enumerate(found, start=1):
        players = [*record.before.players, *(record.after.players if record.after else ())]
        if record.game is not first.game or any(
            names.setdefault(p.id, p.name) != p.name for p in players
        ):
            raise Refusal("record_of_other_table", row=str(row.number))
        if record.deal.number < number:
            raise Refusal("deal_twice", row=str(row.number), number=record.deal.number)
        if record.deal.number > number:
            raise Refusal("deal_missing", row=str(row.number), number=number)
    events = _events([record for record, _ in found])
    table = Table(first.game, [LoggedEvent(version, *pair) for version, pair in enumerate(events)])
    if last.after and last.after.dealer != table.dealer:
        table = table.after(Seated(dealer=last.after.players[last.after.dealer].id))
    changes.check_players(table)
    return table


def _events(records: Sequence[Record]) -> Iterator[tuple[datetime, Event]]:
    table = records[0].before
    yield records[0].at, table
    for record in records:
        struck = [Struck(record.deal.number)] if record.struck else []
        after = record.after or record.before
        events = (
            *between(table, record.before),
            record.deal,
            *struck,
            *between(record.before, after),
        )
        yield from ((record.at, event) for event in events)
        table = after


def between(old: Opened[Any], new: Opened[Any]) -> Iterator[Event]:
    if new.players != old.players:
        joined = tuple(player for player in new.players if player not in old.players)
        left = tuple(player.id for player in old.players if player not in new.players)
        yield Seated(joined, tuple(p.id for p in joined), left, tuple(p.id for p in new.players))
    if new.rules != old.rules:
        yield Agreed(new.rules)


def _agrees(text: str, cell: Cell) -> bool:
    """A spreadsheet may have changed how a number is written, or a text's case and spaces."""
    if isinstance(cell, int):
        return figure_or_none(text or "0") == cell
    recorded = str(cell or "")
    return text == recorded or _letters(text) == _letters(recorded)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, "".join(map(folded, text.split()))))


class EditableColumns:
    """The columns that somebody may have edited. `scores` and `totals` map them to player ids."""

    def __init__(self, header: CsvRow, table: Table, own_cells: OwnCells) -> None:
        self.header, self.table, self.own_cells = header, table, own_cells
        self.scores, self.totals = self._players("score"), self._players("total")
        self.titles = {folded(title): i for i, title in reversed(header.cells.items())}
        self.struck = self.titles.get("struck")
        spelt = {self.scores[i]: name for i, name in header.columns("score").items()}
        self.names = table.names | spelt  # As the file's encoding has left them.

    def has_scores(self, row: CsvRow) -> bool:
        return any(is_figure(row[column]) for column in self.scores)

    def shows(self, line: Line, row: CsvRow) -> bool:
        """Whether the row has the line's scores, and its cells in those columns that it has."""
        scores = {player: row.read_figure(i, self.header) for i, player in self.scores.items()}
        if any((scores.get(player) or 0) != score for player, score in line.scores.items()):
            return False
        return not any(self._other_cells(line, row))

    def compare(self, table: Table, rows: Sequence[CsvRow]) -> None:
        for line, row in zip(table.lines, rows, strict=True):
            if self._is_struck(line, row) != line.struck:
                raise self._differs(row, self.struck, int(line.struck))
            for column, recorded in self._other_cells(line, row):
                raise self._differs(row, column, recorded)
            for columns, figures in ((self.scores, line.scores), (self.totals, line.totals)):
                for column, player in columns.items():
                    if (row.read_figure(column, self.header) or 0) != figures.get(player, 0):
                        raise self._differs(row, column, figures.get(player, 0))

    def reworded(self, line: Line, row: CsvRow) -> Event | None:
        """A row that no longer tells of its record's game keeps only its scores."""
        if not (self.has_scores(row) and any(self._other_cells(line, row))):
            return None
        scores = self._scores(row, dict.fromkeys(line.deal.players, 0) | line.scores)
        return Corrected(line.deal.number, changes.write_in(scores, ""))

    def edit(self, line: Line, row: CsvRow) -> Event | None:
        number = line.deal.number
        if self._is_struck(line, row):
            return None if line.struck else Struck(number)
        if not any(row[column] for column in self.scores):  # It was struck when exported.
            return Corrected(number, line.deal.result) if line.struck else None
        scores = self._scores(row, dict.fromkeys(line.deal.players, 0) | line.scores)
        if scores == list(line.scores.values()):
            return None
        return Corrected(number, changes.write_in(scores, ""))

    def added(self, row: CsvRow, number: int) -> Event:
        scores = self._scores(row, dict.fromkeys(self.table.seating, 0))
        written = changes.write_in(scores, row[self.header.column("note")])
        return changes.later(self.table, written, number)

    def _other_cells(self, line: Line, row: CsvRow) -> Iterator[tuple[int, Cell]]:
        """Where the row differs from its ruled deal: each column, with what the record gives."""
        if not isinstance(line.deal.result, Judged):
            return
        names = tuple(self.names[player] for player in line.deal.players)
        cells = self.own_cells(line._replace(context=line.context._replace(names=names)))
        for title, cell in {"dealer": names[line.deal.dealer], **cells}.items():
            column = self.titles.get(title)
            if column is not None and not (isinstance(cell, Worded) or _agrees(row[column], cell)):
                yield column, cell

    def _scores(self, row: CsvRow, seated: dict[int, int]) -> list[int]:
        for column, player in self.scores.items():
            score = row.read_figure(column, self.header) or 0
            if player in seated:
                seated[player] = score
            elif score:
                raise Refusal("was_not_seated", row=str(row.number), name=self.table.names[player])
        return list(seated.values())

    def _is_struck(self, line: Line, row: CsvRow) -> bool:
        return (
            line.struck if self.struck is None else bool(row.read_figure(self.struck, self.header))
        )

    def _differs(self, row: CsvRow, column: int | None, recorded: Cell) -> Unclear:
        facts = {"row": str(row.number), "column": self.header[column], "text": row[column]}
        shown = "–" if recorded in (None, "") else recorded
        return Unclear("cell_edited", "trust", recorded=shown, choices=TRUST, **facts)

    def _players(self, suffix: str) -> dict[int, int]:
        """By name; or by position, for a name that the file's encoding can have spoilt."""
        ids = {folded(name): player for player, name in self.table.names.items()}
        spoilt = {i: player for i, (name, player) in enumerate(ids.items()) if not name.isascii()}
        players, columns = {}, self.header.columns(suffix)
        cleaned = cleaned_names(columns.values())
        for position, (column, name) in enumerate(columns.items()):
            if not (player := ids.get(folded(cleaned.get(name, name))) or spoilt.get(position)):
                raise Refusal("column_of_nobody", column=self.header[column])
            players[column] = player
        return players
