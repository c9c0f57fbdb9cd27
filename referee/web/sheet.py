"""A table's lines as a reader gets them: a page of the sheet, or the CSV."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from flask import request
from flask_babel import gettext

from referee.games.game import Deal, Written
from referee.tables.events import Corrected, Event, Struck, Undone
from referee.tables.export import Cell, to_csv
from referee.tables.table import Line, Table
from referee.web.corner import Corner
from referee.web.words import Summary

PAGE = 100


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

    def __iter__(self) -> Iterator[tuple[Line, Summary]]:
        for line in reversed(self.table.lines[max(0, self.newest - PAGE) : self.newest]):
            yield line, self.corner.summary(line)

    @property
    def last_change(self) -> tuple[str, Summary | None]:
        """What was done last, to stand beside Undo."""
        if redoable := self.table.redoable:
            assert isinstance(redoable.event, Undone)
            undone = self._change(self.table.log[redoable.event.version].event)
            return gettext("Undone: %(change)s", change=undone), None
        event = self.table.undoable.event if self.table.undoable else None
        if isinstance(event, Deal):
            line = self.table.lines[event.number - 1]
            return self._change(event), self.corner.summary(line)
        return self._change(event), None

    def _change(self, event: Event | None) -> str:
        match event:
            case Deal(number=number):
                return self.corner.deal_name(number)
            case Corrected(number=number):
                return gettext("%(deal)s corrected", deal=self.corner.deal_name(number))
            case Struck(number=number):
                return gettext("%(deal)s struck", deal=self.corner.deal_name(number))
        return ""


def export(table: Table, corner: Corner, delimiter: str | None) -> bytes:
    def describe(line: Line) -> Mapping[str, Cell]:
        result = line.deal.result
        reason = corner.summary(line).explanation
        if isinstance(result, Written):
            return {"note": result.note, "reason": reason}
        return {**corner.cells(result, line), "reason": reason}

    return to_csv(table, corner.columns, describe, delimiter or _readers_delimiter())


def _readers_delimiter() -> str:
    """Spreadsheets expect semicolons where the comma is the decimal sign."""
    try:
        locale = Locale.parse(request.accept_languages.best or "en", sep="-")
    except (ValueError, UnknownLocaleError):
        return ","
    return ";" if get_decimal_symbol(locale) == "," else ","
