"""What the sender of a result knew of the table, and whether what they missed stands in its way."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from referee.games.base import Deal
from referee.tables import changes
from referee.tables.errors import Conflict
from referee.tables.events import (
    AnyHeld,
    Corrected,
    Event,
    Held,
    LoggedEvent,
    Player,
    Result,
    Seated,
    Struck,
    settled,
)
from referee.tables.table import Table


@dataclass(frozen=True)
class Seen:
    """The table at `version`, and the sender's `own` changes since, by their request ids.

    A result that `waited` on a phone was played before any change of seats that it missed, so it
    keeps the seats that it had.
    """

    version: int
    own: Collection[str] = ()
    waited: bool = False

    def table(self, table: Table) -> Table:
        """The table as the sender thinks of it, with their own results whether held or not."""
        seen = table.at(self.version)
        named = tuple(Player(*item) for item in table.known.items() if item[0] not in seen.known)
        deals: list[Event] = []
        for logged in table.in_force:
            if logged.version > self.version and logged.request_id in self.own:
                number = len(seen.deals) + len(deals) + 1
                if isinstance(logged.event, Held) and not logged.event.corrects:
                    deals.append(logged.event.as_deal(number))
                elif isinstance(logged.event, Deal) and not self._settles_own(table, logged):
                    deals.append(replace(logged.event, number=number))
        return seen.after(Seated(named), *deals) if deals else seen

    def enter(self, table: Table, result: Result, number: int | None = None) -> Event:
        """Add a deal or correct one. A `Conflict` says why the result has to be held instead."""
        missed = self._missed(table)
        if number is not None:
            firsts = (changes.first_change(table, logged).event for logged in missed)
            if any(isinstance(e, Deal | Corrected | Struck) and e.number == number for e in firsts):
                raise Conflict("deal_changed")
            return changes.enter(table, result, number)
        seen, deal = self.table(table), changes.later(table, result, len(table.deals) + 1)
        is_hand = table.is_hand(deal)
        if self._rivals(table, is_hand):
            raise Conflict("missed_deal")
        dealer = seen.dealer if is_hand else deal.dealer
        meant = Deal(deal.number, seen.seating, dealer, seen.rules, result)
        if meant == deal:
            return deal
        chose_dealer = any(isinstance(each.event, Seated) and each.event.dealer for each in missed)
        if chose_dealer or not (is_hand and self.waited):
            raise Conflict("table_changed")
        changes.check_players(table.after(meant))
        return meant

    def hold(self, table: Table, why: str, result: Result | None, number: int | None) -> AnyHeld:
        """The result with the seats and rules that its sender saw."""
        seen = self.table(table)
        if number is not None and 1 <= number <= len(seen.deals):
            deal, rival = seen.deal(number), seen.deal_events[number - 1].version
            return Held(why, deal.players, deal.dealer, deal.rules, result, (rival,), corrects=True)
        held = Held(why, seen.seating, seen.dealer, seen.rules, result)
        return replace(held, rivals=self._rivals(table, table.is_hand(held.as_deal(1))))

    def _missed(self, table: Table) -> list[LoggedEvent]:
        since = table.log[max(0, self.version) + 1 :]
        return [logged for logged in since if logged.request_id not in self.own]

    def _rivals(self, table: Table, is_hand: bool) -> tuple[int, ...]:
        """The deals that the sender doesn't know of. A buy-in is no rival of a hand."""
        known = {logged.version for logged in table.at(self.version).deal_events}
        return tuple(
            logged.version
            for deal, logged in zip(table.deals, table.deal_events, strict=True)
            if logged.version not in known
            and logged.request_id not in self.own
            and not self._settles_own(table, logged)
            and deal.number not in table.struck
            and table.is_hand(deal) == is_hand
        )

    def _settles_own(self, table: Table, logged: LoggedEvent) -> bool:
        held = settled(logged.event)
        return bool(held and held > self.version and table.log[held].request_id in self.own)
