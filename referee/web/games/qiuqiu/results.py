"""Stacks, and who pays whom at the end."""

from dataclasses import dataclass

from flask_babel import gettext as _

from referee.games.money import payments
from referee.games.qiuqiu.game import bought
from referee.tables.table import Table
from referee.web.words import figure


@dataclass(frozen=True)
class Row:
    name: str
    net: int
    bought: int

    @property
    def stack(self) -> int:
        return self.bought + self.net


@dataclass(frozen=True)
class Results:
    """`unbalanced` is what written-in scores leave the totals off zero."""

    rows: list[Row]
    payments: list[tuple[str, str, int]]
    unbalanced: int


def results(table: Table) -> Results:
    totals, names = table.totals, table.names
    chips = bought(table.standing, names, table.rules)
    rows = [Row(name, totals[name], chips[player]) for player, name in names.items()]
    owed = payments({player: totals[name] for player, name in names.items()})
    return Results(rows, [(names[a], names[b], n) for a, b, n in owed], sum(totals.values()))


def stacks(table: Table) -> list[int]:
    """By seat, or nothing at a table that only keeps wins and losses."""
    if not table.rules.stack:
        return []
    held = {row.name: row.stack for row in results(table).rows}
    return [held[player.name] for player in table.players]


def roles(table: Table) -> dict[int, str]:
    return {seat: _("has %(n)s", n=figure(chips)) for seat, chips in enumerate(stacks(table))}
