"""Taking back any change, without disturbing the numbers of the deals that follow it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.games.game import Deal
from referee.tables.changes import allowed_number, check_players
from referee.tables.errors import Conflict
from referee.tables.events import AnyDeal, Corrected, Event, Logged, Struck, Undone, in_force, now
from referee.tables.table import Table


def undo(table: Table) -> Event:
    return take_back(table, table.undoable)


def redo(table: Table) -> Event:
    return take_back(table, table.redoable)


def take_back(table: Table, logged: Logged | None) -> Event:
    """Taking back an undo brings its change back."""
    if logged is None or logged not in table.in_force[1:]:
        raise Conflict("nothing_to_undo")
    event: Event = Undone(logged.version)
    first = first_change(table, logged)
    if not _numbers_hold([*table.log, Logged(table.version + 1, now(), event)]):
        if not isinstance(first.event, Deal):
            raise Conflict("deal_gone")
        on_sheet = first in table.deal_events
        event = _strike(table, first.event) if on_sheet else _enter_again(table, first.event)
    elif isinstance(first.event, Corrected | Struck):
        meant = table.at(first.version).deal_events[first.event.number - 1]
        if meant not in table.deal_events:
            raise Conflict("deal_gone")
    check_players(table.after(event))
    return event


def first_change(table: Table, logged: Logged) -> Logged:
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


def _numbers_hold(log: Sequence[Logged]) -> bool:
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
