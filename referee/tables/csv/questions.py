"""Why a sheet can't be taken as it has been read: a fault, or a question for its sender."""

from itertools import takewhile
from urllib.parse import urlencode

from referee.games.refusal import Refusal
from referee.tables import changes
from referee.tables.csv import figures as sums
from referee.tables.csv.headings import kinds
from referee.tables.csv.parse import is_figure
from referee.tables.csv.read_sheet import BLANKS, MOST_FIGURES, Sheet
from referee.tables.errors import Unclear
from referee.tables.text import folded

MOST_NAMES_DOWN = 1000
MOST_ASKED = 20


def check(sheet: Sheet) -> None:
    grid, deals = sheet.grid, sheet.deals
    if len(sheet.edges) > 1:
        raise Unclear("where_are_names", "names", choices=tuple(sheet.edges[:3]))
    changes.allowed_number(len(deals) - 1)  # The last may be their total.
    if len(sheet.players) * len(deals) > MOST_FIGURES:
        raise Refusal("too_many_figures", most=MOST_FIGURES)
    if sheet.down and len(sheet.players) > MOST_NAMES_DOWN:
        raise Refusal("too_many_rows", most=MOST_NAMES_DOWN)
    _check_names(sheet)
    _check_seating(sheet)
    for line in deals:
        if not sheet.down and line in grid.typed and len(grid[line]) != len(grid[sheet.edge]):
            raise Refusal("row_is_uneven", "skip", row=line)
        for seat, cell in grid[line].items():
            if sheet.counts[seat] and not (is_figure(cell) or not cell.strip(BLANKS)):
                row, column = (seat, line) if sheet.down else (line, seat)
                title = grid.cell(sheet.header, column) or column
                raise Refusal("cell_not_a_number", "skip", row=row, column=title, text=cell)
    if seats := [seat for seat in sheet.seats if sheet.counts[seat] is None]:
        raise _question(sheet, "player", seats, sheet.edge)
    lines = [line for line in sheet.lines if sheet.counts[line] is None]
    are_no_scores = all(kinds(grid.cell(line, sheet.labels)) == {"other"} for line in lines)
    is_only_names = not (sheet.league or sheet.down or lines)
    if not sheet.players or (not deals and are_no_scores and not is_only_names):
        raise Refusal("no_header", "names")
    if lines:
        raise _question(sheet, "skip", lines, sheet.labels)


def _check_names(sheet: Sheet) -> None:
    seen = set()
    for name in sheet.players.values():
        if "\ufffd" in name:
            raise Refusal("not_utf8", text=name)
        if sheet.down and folded(name) in seen:
            raise Refusal("name_in_many_rows", "names", name=name)
        seen.add(folded(name))
    for name in sheet.reading.player:
        if folded(name) not in seen:
            raise Refusal("no_such_player", "player", text=name)


def _check_seating(sheet: Sheet) -> None:
    """Below a row that has the names in another order, a column is someone else's."""
    names, last = list(sheet.players.values()), sheet.deals[-1:]
    for line in takewhile(lambda line: [line] != last, sheet.lines):
        if not sheet.counts[line]:
            again = [sheet.grid.cell(line, seat) for seat in sheet.players]
            if again != names and sorted(again) == sorted(names):
                raise Refusal("names_in_other_order", "skip", row=line)


def _question(sheet: Sheet, field: str, lines: list[str], titles: str) -> Unclear:
    lines = lines[:MOST_ASKED]
    choices = [urlencode({answer: lines}, doseq=True) for answer in ("skip", "keep")]
    text = ", ".join(filter(None, (sheet.grid.cell(line, titles) for line in lines)))
    code = "do_rows_count" if lines[0].isdigit() else "do_columns_count"
    return Unclear(code, field, tuple(choices), lines=", ".join(lines), text=text or "…")


def meaning_of(sheet: Sheet, given: sums.Meaning | None) -> sums.Meaning:
    """A closing total that adds up settles it. So do figures that end the same either way."""
    if known := sheet.meaning or given:
        return known
    figures = sheet.figures(sheet.deals)
    if sums.ends_with_sums(figures):
        raise Unclear("last_row_sums", "figures", choices=("summed", "scores", "totals"))
    ends = sums.totals(figures, "scores"), sums.totals(figures, "totals")
    for name, added, last in zip(sheet.players.values(), *ends, strict=False):
        if added != last:
            facts = {"name": name, "added": added, "last": last}
            raise Unclear("scores_or_totals", "figures", choices=("scores", "totals"), **facts)
    return "scores"
