"""Stacks, who pays whom at the end, the evening's best, and the CSV columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from referee.games.base import Judged
from referee.games.money import payments
from referee.games.qiuqiu.game import bought, won_with_stacks
from referee.games.qiuqiu.showdown import Entry, Ruling
from referee.tables.csv.records import CELL_LIMIT
from referee.tables.csv.write import Cell, Worded
from referee.tables.table import Line, Table
from referee.web.games.qiuqiu.words import buy_ins, hand_name
from referee.web.support.formatting import figure, listed, named
from referee.web.support.i18n import gettext as _


@dataclass(frozen=True)
class PlayerResult:
    name: str
    net: int
    bought: int
    stack: int


@dataclass(frozen=True)
class Results:
    """`unbalanced` is what written-in scores leave the totals off zero.

    `rows` are in seating order. Whoever has not played yet is `ranked` last.
    """

    rows: list[PlayerResult]
    ranked: list[PlayerResult]
    payments: list[tuple[str, str, int]]
    unbalanced: int


def table_results(table: Table) -> Results:
    totals, names = table.totals, table.names
    chips = bought(table.counted, names, table.rules)
    won = won_with_stacks(table.counted)
    rows = [
        PlayerResult(name, totals[name], chips[p], chips[p] + won[p]) for p, name in names.items()
    ]
    owed = payments({player: totals[name] for player, name in names.items()})
    ranked = sorted(rows, key=lambda row: table.places.get(row.name, len(rows)))
    return Results(
        rows, ranked, [(names[a], names[b], n) for a, b, n in owed], sum(totals.values())
    )


def stacks(table: Table) -> list[int]:
    """By seat, or nothing at a table that only keeps wins and losses."""
    if not table.rules.stack:
        return []
    held = {row.name: row.stack for row in table_results(table).rows}
    return [held[player.name] for player in table.players]


def newcomers(table: Table, before: int) -> set[int]:
    """The players who have bought in or been seated since the hand before that line."""
    buyers: set[int] = set()
    for deal in reversed(table.counted):
        if not table.is_hand(deal) and isinstance(deal.result, Judged):
            buyers.update(deal.players[seat] for seat, _chips in deal.result.entry.buy_ins)
        elif deal.number < before:
            return buyers | set(table.seating).difference(deal.players)
    return buyers | set(table.seating).difference(table.at(0).seating)


def latest_buy_ins(table: Table) -> list[str]:
    """Those since the last hand, in words."""
    deals = takewhile(lambda deal: not table.is_hand(deal), reversed(table.counted))
    return [
        buy_ins(deal.result.entry, table.context_of(deal).names)
        for deal in reversed(list(deals))
        if isinstance(deal.result, Judged)
    ]


def dealer(table: Table) -> int:
    """The deal passes those who have no chips."""
    held, turns = stacks(table), table.context().seats.clockwise(table.dealer)
    return next((seat for seat in turns if held and held[seat] > 0), table.dealer)


def payments_in_words(table: Table) -> Iterator[str]:
    for payer, payee, chips in table_results(table).payments:
        yield _("%(payer)s pays %(payee)s %(sum)s.", payer=payer, payee=payee, sum=figure(chips))


def roles(table: Table) -> dict[int, str]:
    return {seat: _("has %(n)s", n=figure(chips)) for seat, chips in enumerate(stacks(table))}


def highlights(table: Table) -> Iterator[str]:
    rulings: list[tuple[Ruling, Line]] = [
        (line.deal.result.ruling, line)
        for line in table.lines
        if line.booked and isinstance(line.deal.result, Judged) and line.deal.result.ruling.pots
    ]
    if not rulings:
        return
    ruling, line = max(rulings, key=lambda pair: sum(pot.amount for pot in pair[0].pots))
    yield _(
        "Biggest pot: %(pot)s in hand %(number)s, to %(names)s.",
        pot=figure(sum(pot.amount for pot in ruling.pots)),
        number=table.hand_number(line.deal.number),
        names=named(ruling.winners, line.names),
    )
    if shown := [(hand, seat, line) for ruling, line in rulings for seat, hand in ruling.hands]:
        hand, seat, line = max(shown, key=lambda each: each[0].strength)
        yield _(
            "Best hand shown: %(hand)s, by %(name)s in hand %(number)s.",
            hand=hand_name(hand),
            name=line.names[seat],
            number=table.hand_number(line.deal.number),
        )
    wins = Counter(line.names[seat] for ruling, line in rulings for seat in ruling.gainers)
    most = max(wins.values(), default=0)
    leaders = [name for name in wins if wins[name] == most]
    if most > 1 and len(leaders) < len(table.played):
        yield _(
            "Most hands won: %(names)s, %(won)s of %(hands)s.",
            names=listed(leaders),
            won=most,
            hands=len(rulings),
        )


def record(lines: Sequence[tuple[Line, int]]) -> Iterator[str]:
    hands = [
        (result.ruling, seat)
        for line, seat in lines
        if isinstance(result := line.deal.result, Judged)
        and any(player.seat == seat for player in result.entry.players)
    ]
    won = [ruling.scores[seat] for ruling, seat in hands if seat in ruling.gainers]
    yield _("Hands won: %(won)s of %(hands)s.", won=len(won), hands=len(hands))
    if won:
        yield _("Most chips won in one hand: %(chips)s.", chips=figure(max(won)))
    if shown := [hand for ruling, seat in hands for at, hand in ruling.hands if at == seat]:
        best = max(shown, key=lambda hand: hand.strength)
        yield _("Best hand shown: %(hand)s.", hand=hand_name(best))


COLUMNS = ("winners", "pot", "put_in", "folded", "hands", "betting", "buy_ins")


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    names = line.names
    players, ruling = judged.entry.players, judged.ruling
    hands = (
        f"{names[seat]}: {hand_name(hand)} ({' '.join(hand.tiles)})" for seat, hand in ruling.hands
    )
    return {
        "winners": ", ".join(names[seat] for seat in ruling.winners),
        "pot": sum(pot.amount for pot in ruling.pots),
        "put_in": ", ".join(f"{names[player.seat]}: {player.put_in}" for player in players),
        "folded": ", ".join(names[player.seat] for player in players if player.folded),
        "hands": Worded(", ".join(hands)),
        "betting": ", ".join(
            f"{names[move.player]}: {move.action} {move.to or ''}".strip()
            for move in judged.entry.moves
        )[:CELL_LIMIT],
        "buy_ins": ", ".join(f"{names[seat]}: {chips}" for seat, chips in judged.entry.buy_ins),
    }
