"""A Skat list as it stands: ranking, payments, the printed rows and the CSV columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from babel.numbers import format_percent

from referee.games.base import Judged
from referee.games.money import payments
from referee.games.skat.deals import Entry, Ruling, active
from referee.games.skat.lists import Account, Booking, RoundKind, accounts
from referee.games.skat.ramsch import Ramsch
from referee.games.skat.scoring import Score
from referee.tables.csv.write import Cell
from referee.tables.table import Line, Table
from referee.web.games.skat.disputes import cause
from referee.web.games.skat.words import describe, game_name
from referee.web.support.formatting import figure, listed, money
from referee.web.support.i18n import get_locale
from referee.web.support.i18n import gettext as _

ENOUGH_GAMES = 5
"""A rate or a favourite says nothing about fewer."""


@dataclass(frozen=True)
class ListRow:
    """`running` has the totals that this deal changed, less any Seeger-Fabian bonuses.

    `count` is of the games that the declarer has now won, or lost. `marks` are by column.
    """

    line: Line
    game: Score | None
    running: dict[int, int] = field(default_factory=dict)
    declarer: int | None = None
    value: int = 0
    count: int = 0
    marks: dict[str, object] = field(default_factory=dict)


def list_rows(table: Table) -> Iterator[ListRow]:
    points: Counter[int] = Counter()
    games: Counter[tuple[int, bool]] = Counter()
    for line in table.lines:
        judged = line.deal.result if isinstance(line.deal.result, Judged) else None
        game = judged.ruling.game if judged else None
        if not isinstance(line.booked, Booking):
            yield ListRow(line, game)
            continue
        listed_as = line.booked.points if table.rules.scoring == "seeger" else line.booked.scores
        scored = dict(zip(line.deal.players, listed_as, strict=True))
        points.update(scored)
        running = {player: points[player] for player in scored if scored[player]}
        if judged and game:
            seat = judged.entry.declarer or 0
            declarer, value = line.deal.players[seat], line.booked.points[seat]
            games[declarer, game.won] += 1
            marks = _marks(judged, game, line.booked.bock, line)
            yield ListRow(line, game, running, declarer, value, games[declarer, game.won], marks)
        else:
            yield ListRow(line, None, running)


def _marks(judged: Judged[Entry, Ruling], game: Score, bock: int, line: Line) -> dict[str, object]:
    """All that leads from the base value to the score."""
    played, ruling = judged.entry.played, judged.ruling
    assert not isinstance(played, Ramsch)
    names = [line.names[seat] for seat in active(line.context.seats)]
    marks = {
        **{str(level): "×" for level in game.levels},
        "hand": played.is_hand and "×",
        "ouvert": played.ouvert and "×",
        "bid": game.bid,
        "overbid": game.overbid and "×",
        "kontra": played.kontra and f"×{4 if played.re else 2}",
        "bock": bock and f"×{2**bock}",
        "ruling": cause(ruling.incident, ruling.verdict, ruling.revoke, names),
    }
    return {column: mark for column, mark in marks.items() if mark}


@dataclass(frozen=True)
class Results:
    """`accounts` are in seating order. `payments` are in money if there is a stake.

    Whoever has not played yet is `ranked` last.
    """

    names: dict[int, str]
    ranked: list[tuple[int, Account]]
    accounts: list[Account]
    payments: list[tuple[str, str, int | Decimal]]
    kitty: Decimal | None
    ahead: tuple[tuple[RoundKind, int], ...]
    finished: str
    rows: Iterator[ListRow]


def table_results(table: Table) -> Results:
    names = table.names
    book = accounts(names, table.booked, table.rules)
    in_money = {account.player: account.money for account in book if account.money is not None}
    owed = payments(in_money) if in_money else payments({a.player: a.settlement for a in book})
    fees = [account.kitty for account in book if account.kitty is not None]
    places = dict.fromkeys(names.values(), len(table.places) + 1) | table.places
    return Results(
        names,
        sorted(((places[names[a.player]], a) for a in book), key=lambda pair: pair[0]),
        book,
        [(names[payer], names[payee], amount) for payer, payee, amount in owed],
        sum(fees, Decimal(0)) if fees else None,
        ahead(table),
        finished(table),
        list_rows(table),
    )


def payments_in_words(table: Table) -> Iterator[str]:
    """Without a stake, the players owe each other nothing."""
    results = table_results(table)
    if table.rules.stake:
        for payer, payee, amount in results.payments:
            owed = money(Decimal(amount))
            yield _("%(payer)s pays %(payee)s %(sum)s.", payer=payer, payee=payee, sum=owed)
    for account in results.accounts:
        if account.kitty:
            name = results.names[account.player]
            yield _("%(name)s pays the kitty %(sum)s.", name=name, sum=money(account.kitty))


def ahead(table: Table) -> tuple[tuple[RoundKind, int], ...]:
    """The runs of Bock and Ramsch deals that are due."""
    return table.booked[-1][1].ahead if table.booked and table.rules.bock else ()


def finished(table: Table) -> str:
    if not (completion := table.completion):
        return ""
    if losers := [table.names[player] for player in completion.losers]:
        if len(losers) > 1:
            return _("%(names)s have lost the Bierlachs", names=listed(losers))
        return _("%(name)s has lost the Bierlachs", name=losers[0])
    return _("The series of %(n)s is complete", n=table.rules.series)


def highlights(table: Table) -> Iterator[str]:
    declared: dict[int, list[tuple[Judged[Any, Any], Line]]] = defaultdict(list)
    for line in table.lines:
        judged = line.deal.result
        if line.booked and isinstance(judged, Judged) and judged.ruling.game:
            declared[line.deal.players[judged.entry.declarer or 0]].append((judged, line))
    won = [pair for games in declared.values() for pair in games if pair[0].ruling.game.won]
    if won:
        judged, line = max(won, key=lambda pair: (pair[0].ruling.game.value, -pair[1].deal.number))
        best = describe(judged, line)
        yield _(
            "Best game: %(game)s by %(name)s, worth %(value)s.",
            game=best.what,
            name=best.who,
            value=figure(judged.ruling.game.value),
        )
    for player, name in table.names.items():
        if games := [judged for judged, _line in declared[player]]:
            yield _as_declarer(name, games, table)


def _as_declarer(name: str, games: list[Judged[Any, Any]], table: Table) -> str:
    wins = sum(judged.ruling.game.won for judged in games)
    facts = {"name": name, "won": wins, "games": len(games)}
    if len(games) < ENOUGH_GAMES:
        return _("%(name)s won %(won)s of %(games)s as declarer.", **facts)
    facts["rate"] = format_percent(wins / len(games), locale=get_locale())
    [(favourite, times)] = Counter(judged.entry.played.game for judged in games).most_common(1)
    if times <= len(games) / 2:
        return _("%(name)s won %(won)s of %(games)s as declarer (%(rate)s).", **facts)
    facts["game"] = game_name(favourite, table.rules)
    return _(
        "%(name)s won %(won)s of %(games)s as declarer (%(rate)s), mostly at %(game)s.", **facts
    )


def record(lines: Sequence[tuple[Line, int]]) -> Iterator[str]:
    games = [
        (result.ruling.game, describe(result, line).what)
        for line, seat in lines
        if isinstance(result := line.deal.result, Judged)
        and result.ruling.game
        and result.entry.declarer == seat
    ]
    won = [(game.value, what) for game, what in games if game.won]
    yield _("Deals at the table: %(n)s.", n=figure(len(lines)))
    yield _("Games won as declarer: %(won)s of %(games)s.", won=len(won), games=len(games))
    if won:
        value, what = max(won)
        yield _("Best game: %(game)s, worth %(value)s.", game=what, value=figure(value))


COLUMNS = (
    *("declarer", "game", "matadors", "hand", "ouvert", "announced", "bid", "calls"),
    *("outcome", "points", "tricks", "won", "overbid", "value"),
    *("kontra", "re", "spitze", "bock", "pushes", "jungfrau", "incident"),
)


def cells(judged: Judged[Entry, Ruling], line: Line) -> dict[str, Cell]:
    entry, ruling, played = judged.entry, judged.ruling, judged.entry.played
    row: dict[str, Cell] = {
        "game": played.game,
        "calls": " ".join(map(str, entry.calls)),
        "bock": line.booked.bock if isinstance(line.booked, Booking) else None,
        "incident": ruling.incident.what if ruling.incident else None,
    }
    if isinstance(played, Ramsch):
        assert ruling.ramsch
        points, jungfrau = ruling.ramsch.points or None, int(ruling.ramsch.jungfrau)
        return row | {"points": points, "pushes": played.pushes, "jungfrau": jungfrau}
    if not (game := ruling.game) or entry.declarer is None:
        return row
    return row | {
        "declarer": line.names[entry.declarer],
        "matadors": played.matadors or game.matadors,
        "hand": int(played.is_hand),
        "ouvert": int(played.ouvert),
        "announced": played.announced,
        "bid": played.bid or game.bid,
        "outcome": played.outcome,
        "points": game.points if played.points is None else played.points,
        "tricks": played.tricks,
        "won": int(game.won),
        "overbid": int(game.overbid),
        "value": game.value,
        "kontra": int(played.kontra),
        "re": int(played.re),
        "spitze": played.spitze,
    }
