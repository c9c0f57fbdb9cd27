"""The changes that a table allows, undo among them. Each returns the event to log, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from referee.games.base import MAX_AMOUNT, Deal, Written
from referee.games.refusal import Refusal, within
from referee.tables.errors import Conflict
from referee.tables.events import (
    Agreed,
    AnyDeal,
    AnyGame,
    Corrected,
    Event,
    Held,
    LoggedEvent,
    Opened,
    Player,
    Result,
    Seated,
    Struck,
    Undone,
    in_force,
    now,
    settled,
)
from referee.tables.table import Table
from referee.tables.text import (
    MAX_NOTE,
    MAX_TITLE,
    dealer_seat,
    folded,
    roster,
    tidy,
)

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
    return Table(game, [LoggedEvent(0, now(), opened)])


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
    """`seats` are ids and names, clockwise. A name without an id is a new player's, or else that
    player is back at the table, spelt as before.
    """
    names = roster([name for _, name in seats], table.game.players)
    taken = {player for player, _ in seats}
    back = {folded(name): player for player, name in table.names.items() if player not in taken}
    new = count(max(table.known) + 1)
    tidied = zip((player for player, _ in seats), names, strict=True)
    order = tuple(player or back.get(folded(name)) or next(new) for player, name in tidied)
    spelt = {player: table.names[player] for player in back.values()}
    players = (Player(p, spelt.get(p, name)) for p, name in zip(order, names, strict=True))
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
    roster(table.context().names, table.game.players)
    if len(table.names) > MAX_NAMES:
        raise Refusal("too_many_names", "players", most=MAX_NAMES)
    roster(list(table.names.values()), range(MAX_NAMES + 1))


def allowed_number(number: int) -> int:
    if number > MAX_DEALS:
        raise Refusal("table_full", most=MAX_DEALS)
    return number


def undo(table: Table) -> Event:
    return take_back(table, table.undoable)


def redo(table: Table) -> Event:
    return take_back(table, table.redoable)


def take_back(table: Table, logged: LoggedEvent | None) -> Event:
    """Taking back an undo brings its change back."""
    if logged is None or logged not in table.in_force[1:] or isinstance(logged.event, Held):
        raise Conflict("nothing_to_undo")
    event: Event = Undone(logged.version)
    first = first_change(table, logged)
    if isinstance(first.event, Seated) and first.event.by_league:
        raise Conflict("swapped_by_league")
    if not _numbers_hold([*table.log, LoggedEvent(table.version + 1, now(), event)]):
        if not isinstance(first.event, Deal):
            raise Conflict("deal_gone")
        on_sheet = first in table.deal_events
        event = _strike(table, first.event) if on_sheet else _enter_again(table, first.event)
    elif isinstance(first.event, Corrected | Struck):
        meant = table.at(first.version).deal_events[first.event.number - 1]
        if meant not in table.deal_events:
            raise Conflict("deal_gone")
    check_players(changed := table.after(event))
    held = [version for each in changed.in_force if (version := settled(each.event))]
    if len(set(held)) < len(held):
        raise Conflict("held_settled")
    return event


def first_change(table: Table, logged: LoggedEvent) -> LoggedEvent:
    """The change at the start of a chain of undos and redos."""
    while isinstance(logged.event, Undone):
        logged = table.log[logged.event.version]
    return logged


def _strike(table: Table, deal: AnyDeal) -> Struck:
    """A deal that others have followed keeps its number."""
    if deal.number in table.struck:
        raise Conflict("nothing_to_undo")
    return Struck(deal.number)


def _enter_again(table: Table, deal: AnyDeal) -> AnyDeal:
    """A deal whose number has gone to another comes back as the next one, once."""
    for later in table.deal_events[deal.number :]:
        if isinstance(later.event, Deal) and replace(later.event, number=deal.number) == deal:
            raise Conflict("nothing_to_undo")
    return replace(deal, number=allowed_number(len(table.deals) + 1))


def _numbers_hold(log: Sequence[LoggedEvent]) -> bool:
    """Whether the deals count up from 1, and whatever amends a deal comes after it."""
    deals = 0
    for event in (logged.event for logged in in_force(log)):
        if isinstance(event, Deal):
            deals += 1
            if event.number != deals:
                return False
        elif isinstance(event, Corrected | Struck) and event.number > deals:
            return False
    return True
