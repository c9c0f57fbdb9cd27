"""Who lost how often, who kept clear the longest, and the CSV columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.games.base import Judged
from referee.games.skitgubbe.game import Entry, Ruling
from referee.tables.csv.write import Cell
from referee.tables.table import Line, Table
from referee.web.games.skitgubbe.words import LOSERS
from referee.web.support.formatting import highest, listed, share_lost
from referee.web.support.i18n import gettext as _
from referee.web.support.i18n import ngettext


@dataclass(frozen=True)
class PlayerResult:
    """`clear` is the longest run without a loss. `points` and games `lost` differ only through
    scores that were written in.
    """

    name: str
    games: int
    lost: int
    clear: int
    points: int


def table_results(table: Table) -> list[PlayerResult]:
    rows = []
    games = [(line, table.taking_part(line.deal)) for line in table.lines if line.booked]
    for player, name in table.names.items():
        lost = [line.scores[player] > 0 for line, playing in games if player in playing]
        runs = (len(list(run)) for is_loss, run in groupby(lost) if not is_loss)
        clear = max(runs, default=0)
        rows.append(PlayerResult(name, len(lost), sum(lost), clear, table.totals[name]))
    return sorted(rows, key=lambda row: table.places.get(row.name, len(rows)))


def highlights(table: Table) -> Iterator[str]:
    rows, loser = table_results(table), LOSERS[table.rules.preset]
    if table.shares_lost and any(row.lost for row in rows):
        last, _share = highest({row.name: row.lost / row.games for row in rows if row.games})
        lost = (f"{row.name} {share_lost(row.lost, row.games)}" for row in rows if row.name in last)
        yield _("Most often the %(loser)s: %(names)s.", loser=loser, names=listed(lost))
    elif (most := max(row.lost for row in rows)) > 0:
        yield ngettext(
            "Most often the %(loser)s: %(names)s, once.",
            "Most often the %(loser)s: %(names)s, %(num)s times.",
            most,
            loser=loser,
            names=listed(row.name for row in rows if row.lost == most),
        )
    if longest := max(row.clear for row in rows):
        yield ngettext(
            "Longest run without losing: %(names)s, %(num)s game.",
            "Longest run without losing: %(names)s, %(num)s games.",
            longest,
            names=listed(row.name for row in rows if row.clear == longest),
        )


def record(lines: Sequence[tuple[Line, int]]) -> Iterator[str]:
    lost = [line.deal.result.scores[seat] > 0 for line, seat in lines]
    loser = LOSERS[lines[-1][0].deal.rules.preset]
    yield _(
        "The %(loser)s in %(lost)s of %(games)s games.",
        loser=loser,
        lost=sum(lost),
        games=len(lost),
    )
    runs = (len(list(run)) for is_loss, run in groupby(lost) if not is_loss)
    yield _("Longest run without losing: %(n)s.", n=max(runs, default=0))


COLUMNS = ("losers", "out", "cards_left", "moves")


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    names = line.names
    ruling = judged.ruling
    return {
        "losers": ", ".join(names[seat] for seat in ruling.losers),
        "out": ", ".join(names[seat] for seat in ruling.out),
        "cards_left": ruling.cards_left,
        "moves": len(judged.entry.moves) or None,
    }
