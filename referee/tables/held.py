"""What becomes of a held result: it is counted, it replaces a deal, or it is dropped."""

from dataclasses import replace

from referee.games.base import to_the_left
from referee.tables import changes
from referee.tables.errors import Conflict
from referee.tables.events import (
    Agreed,
    AnyDeal,
    AnyHeld,
    Counted,
    Dropped,
    Event,
    LoggedEvent,
    Replaced,
    Result,
    Seated,
    settled,
)
from referee.tables.table import Table


def find(table: Table, version: int) -> AnyHeld:
    if version not in table.held:
        raise Conflict("held_settled")
    return table.held[version]


def needs_organiser(table: Table, held: AnyHeld) -> bool:
    """At an evening's table: whether counting it would add to a list or an evening that is over."""
    if held.why in ("past_the_end", "after_closing"):
        return True
    return bool(table.completion) and not held.corrects and table.is_hand(held.as_deal(1))


def is_organisers_change(table: Table, logged: LoggedEvent) -> bool:
    """Whether it counts a result that `needs_organiser`, or puts one in a deal's place."""
    version = settled(logged.event)
    if not version or isinstance(logged.event, Dropped):
        return False
    before = table.at(logged.version - 1)
    return needs_organiser(before, before.held[version])


def drop(table: Table, version: int) -> Dropped:
    find(table, version)
    return Dropped(version)


def count(table: Table, version: int, result: Result | None, in_hand: bool) -> Event:
    """Count it as it is, or with a changed `result`. A table that is `in_hand` keeps its dealer."""
    held = find(table, version)
    if (result := result or held.result) is None:
        raise Conflict("held_unruled")
    if held.corrects and (numbers := table.rivals(held)):
        return Replaced(numbers[0], result, version)
    number = changes.allowed_number(len(table.deals) + 1)
    deal = Counted(number, held.players, held.dealer, held.rules, result, version)
    changes.check_players(table.after(deal))
    if not in_hand and (deal.players, deal.dealer) == (table.seating, table.dealer):
        return deal
    seat = table.dealer + (not in_hand and _moves_the_dealer(table, version, deal))
    return replace(deal, next_dealer=table.seating[seat % len(table.seating)])


def seated_for(table: Table, held: AnyHeld) -> Table:
    """The table with the seats, the dealer and the rules that the result was entered under."""
    others = tuple(player for player in table.seating if player not in held.players)
    dealer = held.players[held.dealer]
    seated = Seated(joined=held.players, left=others, order=held.players, dealer=dealer)
    return table.after(seated, Agreed(held.rules))


def _moves_the_dealer(table: Table, version: int, deal: AnyDeal) -> bool:
    """The table is one deal behind, unless the deal after the held one has allowed for it."""
    if table.game.next_dealer(deal) != to_the_left(deal):
        return False
    for later, logged in zip(table.deals, table.deal_events, strict=True):
        if logged.version > version and not settled(logged.event):
            return later.dealer == table.at(logged.version - 1).dealer
    return True
