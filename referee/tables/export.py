"""The sheet as CSV that a spreadsheet opens right."""

import base64
import csv
import io
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from referee.tables.events import encode
from referee.tables.table import Line, Table

RECORD_VERSION = 1
CELL_LIMIT = 32_767

Cell: TypeAlias = str | int | None


def to_csv(
    table: Table,
    columns: Sequence[str],
    describe: Callable[[Line], Mapping[str, Cell]],
    delimiter: str,
) -> bytes:
    """One row per deal. `describe` gives a line's `reason`, `note` and game's own `columns`."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    figures = [f"{player.name} {what}" for what in ("score", "total") for player in table.players]
    header = ["deal", "time_utc", "dealer", *columns, *figures, "struck", "note", "reason"]
    writer.writerow([*map(_inert, header), "record"])
    for line in table.lines:
        described, scores = describe(line), line.scores
        cells = [
            line.names[line.deal.dealer],
            *(described.get(column) for column in columns),
            *(scores.get(player.id) for player in table.players),
            *(line.totals[player.id] for player in table.players),
            int(line.struck),
            described.get("note"),
            described["reason"],
        ]
        time = line.at.strftime("%Y-%m-%d %H:%M:%S")
        writer.writerow([line.deal.number, time, *map(_inert, cells), record(table, line)])
    return file.getvalue().encode("utf-8-sig")


def record(table: Table, line: Line) -> str:
    """All that is needed to rebuild the deal. One too long for a cell is compressed."""
    fields = {
        "v": RECORD_VERSION,
        "game": table.game.name,
        "title": table.title,
        "at": line.at.isoformat(),
        "names": line.names,
        "struck": line.struck,
        "deal": encode(table.game, line.deal)[1],
    }
    text = _compact({name: value for name, value in fields.items() if value})
    if len(text) <= CELL_LIMIT:
        return text
    packed = base64.b64encode(zlib.compress(text.encode(), 9)).decode()
    return _compact({"v": RECORD_VERSION, "zlib": packed})


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _inert(cell: Cell) -> Cell:
    """Mark text that a spreadsheet could take for a formula, a number or a date."""
    if isinstance(cell, str) and cell and (not cell[0].isalpha() or cell.upper() in _BOOLEANS):
        return "'" + cell
    return cell


_BOOLEANS = {"TRUE", "FALSE", "WAHR", "FALSCH", "SANT", "FALSKT"}
