"""What a table's pages show: the sheet and the history."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from babel.dates import format_date

from referee.games.base import Deal
from referee.tables.cache import cached_property
from referee.tables.changes import first_change
from referee.tables.drafts import Drafts, goes_on
from referee.tables.events import (
    Agreed,
    Corrected,
    Dropped,
    Held,
    LoggedEvent,
    Result,
    Seated,
    Struck,
    Undone,
)
from referee.tables.table import Line, Table
from referee.web.games.base import GameUI
from referee.web.support.formatting import ISOLATES, Description, figure, listed, share_lost, signed
from referee.web.support.i18n import get_locale, ngettext
from referee.web.support.i18n import gettext as _
from referee.web.support.names import label, width
from referee.web.tables.held import held_words

PAGE = 100
QUARTER_HOUR = 15 * 60
ROW_DIGITS, ROW_EMS, COLUMNS_EMS = 38, 25, 12.5
"""On a small phone: the digits or ems that fit across the sheet, and the ems beside a deal."""


class SheetRow(NamedTuple):
    """A line in words. Each of `totals` is its text, and whether this deal changed it."""

    number: int
    hand: int | None
    struck: bool
    what: str
    who: str
    why: str
    score: str
    totals: list[tuple[str, bool]]
    ends_round: int | None


class DayRule(NamedTuple):
    """A rule across the sheet. It `is_shown` by UTC, until the script knows the reader's day."""

    at: datetime
    is_shown: bool


@dataclass(frozen=True)
class SheetPage:
    """Up to `PAGE` lines, newest first, from those numbered below `before`."""

    table: Table
    game_ui: GameUI
    before: int | None = None

    @property
    def newest(self) -> int:
        count = len(self.table.lines)
        return count if self.before is None else max(0, min(count, self.before - 1))

    @property
    def earlier(self) -> int | None:
        """The `before` of the page of earlier lines, if there are any."""
        return self.newest - PAGE + 1 if self.newest > PAGE else None

    @property
    def later(self) -> int | None:
        return self.newest + PAGE + 1 if self.newest + PAGE < len(self.table.lines) else None

    def __iter__(self) -> Iterator[SheetRow]:
        players, ends = self.names, self.table.rounds.ends
        for line in reversed(self._lines):
            description, scores, number = (
                self.game_ui.describe_line(line),
                line.scores,
                line.deal.number,
            )
            totals = [(figure(line.totals[p]), bool(scores.get(p))) for p in players]
            why = (
                f"{description.why}. {description.aside}" if description.aside else description.why
            )
            score = "" if description.score is None else signed(description.score)
            yield SheetRow(
                number,
                self.table.hand_number(number) if self.table.is_hand(line.deal) else None,
                line.struck,
                description.what,
                description.who,
                why,
                score,
                totals,
                ends.get(number),
            )

    @cached_property
    def names(self) -> dict[int, str]:
        """Those who sit at the table now, or did in one of these lines."""
        shown = {player for line in self._lines for player in line.deal.players}
        shown.update(self.table.seating)
        return {player: name for player, name in self.table.names.items() if player in shown}

    @property
    def day_rules(self) -> dict[int, DayRule]:
        """By the number of the line below, wherever a day ends in some time zone.

        Every zone's midnight is on a quarter of an hour. The top rule names the newest day.
        """
        rules = {
            older.deal.number: DayRule(older.at, older.at.date() != newer.at.date())
            for older, newer in pairwise(self._lines)
            if older.at.timestamp() // QUARTER_HOUR != newer.at.timestamp() // QUARTER_HOUR
        }
        if rules:
            has_days = any(rule.is_shown for rule in rules.values())
            rules[self.newest] = DayRule(self._lines[-1].at, has_days)
        return rules

    @property
    def stacked(self) -> bool:
        """Whether a line's totals go below it."""
        return not self.game_ui.in_rounds or len(self.names) > 4 or self._widest > 5

    @property
    def crowded(self) -> bool:
        """Whether they are too wide for one row even there."""
        return len(self.names) * (self._widest + 0.7) > ROW_DIGITS

    @property
    def upright(self) -> bool:
        """Whether a name is wider than its column, so that all are turned on end."""
        room = (ROW_EMS if self.stacked else COLUMNS_EMS) / len(self.names)
        return any(width(label(name).text) > room for name in self.names.values())

    @cached_property
    def _widest(self) -> int:
        """The characters of the longest total on this page, with a minus sign."""
        totals = (total for line in self._lines for total in line.totals.values())
        return len(figure(-max(map(abs, totals), default=0)).strip(ISOLATES))

    @property
    def _lines(self) -> list[Line]:
        return self.table.lines[max(0, self.newest - PAGE) : self.newest]


@dataclass(frozen=True)
class History:
    """The log in words."""

    table: Table
    game_ui: GameUI

    def page(self, before: int | None) -> list[LoggedEvent]:
        """Newest first."""
        log = self.table.log[: max(0, before)] if before is not None else self.table.log
        return list(reversed(log[-PAGE:]))

    @property
    def last(self) -> tuple[str, Description | None]:
        """What was done last, to stand beside Undo."""
        logged = self.table.redoable or self.table.undoable
        if logged and isinstance(logged.event, Deal):
            line = self.table.lines[logged.event.number - 1]
            return self.what(logged), self.game_ui.describe_line(line)
        return self.what(logged) if logged else "", None

    def what(self, logged: LoggedEvent) -> str:
        line_name = partial(self.game_ui.line_name, self.table)
        match logged.event:
            case Deal() if not self.table.is_hand(logged.event):
                return str(self.game_ui.between_hands)
            case Deal(number=number):
                return self.game_ui.deal_name(self.table.hand_number(number))
            case Corrected(number=number):
                return _("%(deal)s corrected", deal=line_name(number))
            case Struck(number=number):
                return _("%(deal)s struck", deal=line_name(number))
            case Seated() as seated:
                return _(", ").join(self._seating(seated, logged.version)) or _("seats confirmed")
            case Agreed():
                return _("new rules")
            case Held():
                return _("a result was held")
            case Dropped():
                return _("a held result was dropped")
            case Undone():
                change = self.what(first_change(self.table, logged))
                if self._takes_back(logged):
                    return _("Undone: %(change)s", change=change)
                return _("Redone: %(change)s", change=change)
        return _("table opened")

    def is_held(self, logged: LoggedEvent) -> bool:
        """A held result is dropped on the sheet, and not undone."""
        return isinstance(logged.event, Held)

    def detail(self, logged: LoggedEvent) -> str:
        match logged.event:
            case Deal() as deal:
                return self._explain(logged, deal.number, deal.result)
            case Corrected(number, result):
                return self._explain(logged, number, result)
            case Agreed(rules):
                return " ".join(self.game_ui.rules_form.sentences(rules))
            case Held() as held:
                return held_words(self.table, self.game_ui, held)
            case Dropped(version):
                return self.detail(self.table.log[version])
        return ""

    def _explain(self, logged: LoggedEvent, number: int, result: Result) -> str:
        """As on the sheet if it is still there, and otherwise as the deal alone."""
        table, game_ui = self.table, self.game_ui
        if number <= len(table.deals) and table.deal(number).result is result:
            return game_ui.describe_line(table.lines[number - 1]).explanation
        deals = (item.event for item in reversed(table.log[: logged.version + 1]))
        deal = next(
            deal
            for deal in deals
            if isinstance(deal, Deal)
            and (deal.number, len(deal.players)) == (number, len(result.scores))
        )
        return game_ui.describe_line(table.context_of(deal).alone(result)).explanation

    def _takes_back(self, logged: LoggedEvent) -> bool:
        undos = 0
        while isinstance(logged.event, Undone):
            logged, undos = self.table.log[logged.event.version], undos + 1
        return undos % 2 == 1

    def _seating(self, seated: Seated, version: int) -> Iterator[str]:
        names = self.table.known
        if renamed := [player for player in seated.named if player.id not in seated.joined]:
            before = self.table.at(version - 1).known
            for player in renamed:
                yield _("%(old)s is now %(new)s", old=before[player.id], new=player.name)
        if seated.joined:
            yield _("%(names)s joined", names=listed(names[player] for player in seated.joined))
        if seated.left:
            yield _("%(names)s left", names=listed(names[player] for player in seated.left))
        if seated.order and not seated.joined:
            yield _("new seats")
        if seated.dealer:
            yield _("%(name)s deals", name=names[seated.dealer])


class DraftOffers:
    """The drafts that a keeper can bring back, and which of them the pad offers."""

    def __init__(self, table: Table, drafts: Drafts) -> None:
        self.current, self.is_reopened = drafts.current, drafts.is_reopened
        self.all = drafts.to_bring_back(table)
        self.latest = max(self.all, default=None)
        self.dropped = self.cut_short = False
        if self.latest is not None and self.current:
            self.cut_short = goes_on(self.all[self.latest], self.current)
        elif self.latest is not None:
            just_now = drafts.set_aside[self.latest].version == table.version
            self.dropped = just_now and bool(self.all[self.latest].moves)


def ranked_by(table: Table, name: str) -> str:
    """A player's total, with its share of their games if that decides the places."""
    total = table.totals[name]
    return share_lost(total, table.games_played[name]) if table.shares_lost else figure(total)


def chat_text(table: Table, game_ui: GameUI, highlights: list[str]) -> str:
    """The evening, to paste in a chat."""
    played = ngettext("%(num)s deal", "%(num)s deals", sum(map(table.is_hand, table.counted)))
    day = format_date(table.log[0].at, locale=get_locale())
    title = " · ".join(filter(None, [table.title, game_ui.title, day, played]))
    places = table.places
    ranked = sorted(places, key=places.__getitem__)
    lines = (f"{places[name]}. {name} {ranked_by(table, name)}" for name in ranked)
    parts = ([title, *lines], [game_ui.finished(table)], game_ui.payments(table), highlights)
    return "\n\n".join(filter(None, map("\n".join, parts)))
