"""The log in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.games.game import Deal
from referee.tables.events import Agreed, Corrected, Logged, Result, Seated, Struck, Undone
from referee.tables.table import Table
from referee.tables.undoing import first_change
from referee.web.corner import Corner
from referee.web.texts import gettext as _
from referee.web.words import Summary, listed

PAGE = 100


@dataclass(frozen=True)
class History:
    table: Table
    corner: Corner

    def page(self, before: int | None) -> list[Logged]:
        """Newest first."""
        log = self.table.log[: max(0, before)] if before is not None else self.table.log
        return list(reversed(log[-PAGE:]))

    @property
    def last(self) -> tuple[str, Summary | None]:
        """What was done last, to stand beside Undo."""
        logged = self.table.redoable or self.table.undoable
        if logged and isinstance(logged.event, Deal):
            line = self.table.lines[logged.event.number - 1]
            return self.what(logged), self.corner.summary(line)
        return self.what(logged) if logged else "", None

    def what(self, logged: Logged) -> str:
        deal_name = self.corner.deal_name
        match logged.event:
            case Deal(number=number):
                return deal_name(number)
            case Corrected(number=number):
                return _("%(deal)s corrected", deal=deal_name(number))
            case Struck(number=number):
                return _("%(deal)s struck", deal=deal_name(number))
            case Seated() as seated:
                return _(", ").join(self._seating(seated, logged.version)) or _("seats confirmed")
            case Agreed():
                return _("new rules")
            case Undone():
                change = self.what(first_change(self.table, logged))
                if self._takes_back(logged):
                    return _("Undone: %(change)s", change=change)
                return _("Redone: %(change)s", change=change)
        return _("table opened")

    def detail(self, logged: Logged) -> str:
        match logged.event:
            case Deal() as deal:
                return self._explain(logged, deal.number, deal.result)
            case Corrected(number, result):
                return self._explain(logged, number, result)
            case Agreed(rules):
                return " ".join(self.corner.house_rules(rules))
        return ""

    def _explain(self, logged: Logged, number: int, result: Result) -> str:
        """As on the sheet if it is still there, and otherwise as the deal alone."""
        table, corner = self.table, self.corner
        if number <= len(table.deals) and table.deal(number).result is result:
            return corner.summary(table.lines[number - 1]).explanation
        deals = (item.event for item in reversed(table.log[: logged.version + 1]))
        deal = next(
            deal
            for deal in deals
            if isinstance(deal, Deal)
            and (deal.number, len(deal.players)) == (number, len(result.scores))
        )
        return corner.summary(table.place_of(deal).alone(result)).explanation

    def _takes_back(self, logged: Logged) -> bool:
        undos = 0
        while isinstance(logged.event, Undone):
            logged, undos = self.table.log[logged.event.version], undos + 1
        return undos % 2 == 1

    def _seating(self, seated: Seated, version: int) -> Iterator[str]:
        names = self.table.known
        for player in seated.named:
            if player.id not in seated.joined:
                old = self.table.at(version - 1).known[player.id]
                yield _("%(old)s is now %(new)s", old=old, new=player.name)
        if seated.joined:
            yield _("%(names)s joined", names=listed(names[player] for player in seated.joined))
        if seated.left:
            yield _("%(names)s left", names=listed(names[player] for player in seated.left))
        if seated.order and not seated.joined:
            yield _("new seats")
        if seated.dealer:
            yield _("%(name)s deals", name=names[seated.dealer])
