"""The changes that a table allows. Each function returns the event to log, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from referee.games.game import MAX_AMOUNT, Deal, Written
from referee.games.refusal import Refusal, within
from referee.tables.events import (
    Agreed,
    AnyDeal,
    AnyGame,
    Corrected,
    Event,
    Logged,
    Opened,
    Player,
    Result,
    Seated,
    Struck,
    now,
)
from referee.tables.names import MAX_NOTE, MAX_TITLE, dealer_seat, folded, roster, tidy
from referee.tables.table import Table

MAX_DEALS = 10_000
MAX_NAMES = 30


def opening(
    game: AnyGame, names: Sequence[str], rules: object, title: str = "", dealer: str | None = None
) -> Table:
    names = roster(names, game.players)
    with within("rules"):
        game.check_rules(rules)
    players = tuple(Player(seat + 1, name) for seat, name in enumerate(names))
    opened = Opened(players, dealer_seat(dealer, names), rules, tidy(title, "title", MAX_TITLE))
    return Table(game, [Logged(0, now(), opened)])


def write_in(scores: Sequence[int], note: str) -> Written:
    if any(abs(score) > MAX_AMOUNT for score in scores):
        raise Refusal("score_too_large", "scores", most=MAX_AMOUNT)
    return Written(tuple(scores), tidy(note, "note", MAX_NOTE))


def enter(table: Table, result: Result, number: int | None = None) -> Event:
    """Add a deal, or correct deal `number`. A correction restores a struck deal."""
    if number is not None:
        return Corrected(table.deal(number).number, result)
    return later(table, result, len(table.deals) + 1)


def later(table: Table, result: Result, number: int) -> AnyDeal:
    """A coming deal, supposing that the deal moves left until then."""
    dealer = (table.dealer + number - len(table.deals) - 1) % len(table.seating)
    return Deal(allowed_number(number), table.seating, dealer, table.rules, result)


def strike(table: Table, number: int) -> Struck:
    return Struck(table.deal(number).number)


def agree(table: Table, rules: object) -> Agreed[Any]:
    with within("rules"):
        table.game.check_rules(rules)
    return Agreed(rules)


def seat(table: Table, seats: Sequence[tuple[int | None, str]], dealer: int | None) -> Seated:
    """`seats` are ids and names, clockwise. A name without an id is new, or back at the table."""
    names = roster([name for _, name in seats], table.game.players)
    taken = {player for player, _ in seats}
    back = {folded(name): player for player, name in table.names.items() if player not in taken}
    new = count(max(table.known) + 1)
    order = tuple(player or back.get(folded(name)) or next(new) for player, name in seats)
    players = map(Player, order, names)
    seated = Seated(
        named=tuple(player for player in players if table.known.get(player.id) != player.name),
        joined=tuple(player for player in order if player not in table.seating),
        left=tuple(player for player in table.seating if player not in order),
    )
    if seated.joined or table.after(seated).seating != order:
        seated = replace(seated, order=order)
    if dealer not in (None, table.after(seated).dealer):
        seated = replace(seated, dealer=order[dealer or 0])
    check_players(table.after(seated))
    return seated


def check_players(table: Table) -> None:
    roster(table.place().names, table.game.players)
    if len(table.names) > MAX_NAMES:
        raise Refusal("too_many_names", "players", most=MAX_NAMES)
    roster(list(table.names.values()), range(MAX_NAMES + 1))


def allowed_number(number: int) -> int:
    if number > MAX_DEALS:
        raise Refusal("table_full", most=MAX_DEALS)
    return number
