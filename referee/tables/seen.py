"""What the sender of a result knew of the table, and whether what they missed stands in its way."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from referee.games.base import Deal
from referee.tables import changes
from referee.tables.errors import Conflict
from referee.tables.events import (
    Corrected,
    Event,
    LoggedEvent,
    Player,
    Result,
    Seated,
    Struck,
    Undone,
)
from referee.tables.table import Table


@dataclass(frozen=True)
class Seen:
    """The table at `version`, and the sender's `own` results since, by their request ids.
    Another's deal that they have taken for one of their own is named by its version, as `@12`.

    A result that `waited` on a phone was played before any change of seats that it missed. So was
    one that its sender stood by when `asked_at` a later version. Each keeps the seats that it had.
    """

    version: int
    own: Collection[str] = ()
    waited: bool = False
    asked_at: int = 0

    def table(self, table: Table) -> Table:
        """The table as the sender thinks of it."""
        seen = table.at(self.version)
        own = (
            logged.event
            for logged in table.deal_events
            if logged.version > self.version and self._is_own(logged)
        )
        numbered = enumerate((deal for deal in own if isinstance(deal, Deal)), len(seen.deals) + 1)
        deals = [replace(deal, number=number) for number, deal in numbered]
        named = tuple(Player(*item) for item in table.known.items() if item[0] not in seen.known)
        return seen.after(Seated(named), *deals) if deals else seen

    def missed(self, table: Table) -> list[LoggedEvent]:
        since = table.log[max(0, self.version, self.asked_at) + 1 :]
        return [logged for logged in since if not self._is_own(logged)]

    def _is_own(self, logged: LoggedEvent) -> bool:
        return logged.request_id in self.own or f"@{logged.version}" in self.own

    def enter(self, table: Table, result: Result, number: int | None = None) -> Event:
        """Add a deal or correct one, unless the sender has to be asked first."""
        missed = [logged.event for logged in self.missed(table)]
        if number is not None:
            if any(_may_change_deal(event, number) for event in missed):
                raise Conflict("stale_version", "version")
            return changes.enter(table, result, number)
        deal, meant = (
            changes.later(t, result, len(t.deals) + 1) for t in (table, self.table(table))
        )
        is_hand = table.is_hand(deal)
        if any(_is_rival(table, event, is_hand) for event in missed):
            raise Conflict("stale_version", "version")
        meant = replace(meant, number=deal.number, dealer=meant.dealer if is_hand else deal.dealer)
        if meant == deal:
            return deal
        chose_dealer = any(isinstance(event, Seated) and event.dealer for event in missed)
        if chose_dealer or not ((is_hand and self.waited) or self.asked_at):
            raise Conflict("stale_version", "version")
        changes.check_players(table.after(meant))
        return meant


def _may_change_deal(event: Event, number: int) -> bool:
    amends = isinstance(event, Corrected | Struck) and event.number == number
    return amends or isinstance(event, Undone)


def _is_rival(table: Table, event: Event, is_hand: bool) -> bool:
    """A buy-in is no rival of a hand, nor a hand of a buy-in."""
    if isinstance(event, Deal):
        return table.is_hand(event) == is_hand
    return isinstance(event, Undone)
