"""A table as its log leaves it, and the changes that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from referee.games.game import MAX_AMOUNT, Deal, Judged, Scored, Seats, Written
from referee.games.refusal import Refusal, within
from referee.tables.errors import Conflict, Missing
from referee.tables.events import (
    AnyDeal,
    AnyGame,
    Corrected,
    Logged,
    Opened,
    Player,
    Result,
    Struck,
    Undone,
)
from referee.tables.names import MAX_NOTE, MAX_TITLE, dealer_seat, roster, tidy

MAX_DEALS = 10_000


def opening(
    game: AnyGame, names: Sequence[str], rules: object, title: str = "", dealer: str | None = None
) -> Opened[Any]:
    names = roster(names, game.players)
    with within("rules"):
        game.check_rules(rules)
    players = tuple(Player(seat + 1, name) for seat, name in enumerate(names))
    return Opened(players, dealer_seat(dealer, names), rules, tidy(title, "title", MAX_TITLE))


def write_in(scores: Sequence[int], note: str) -> Written:
    if any(abs(score) > MAX_AMOUNT for score in scores):
        raise Refusal("score_too_large", "scores", most=MAX_AMOUNT)
    return Written(tuple(scores), tidy(note, "note", MAX_NOTE))


@dataclass(frozen=True)
class Place:
    """All that a deal is judged under."""

    game: AnyGame
    names: tuple[str, ...]
    dealer: int
    rules: Any

    @property
    def seats(self) -> Seats:
        return Seats(len(self.names), self.dealer)

    def judge(self, entry: object) -> Judged[Any, Any]:
        return Judged(entry, self.game.judge(entry, self.seats, self.rules))

    def alone(self, result: Result) -> "Line":
        """The line that a result makes where there is no table."""
        deal = Deal(1, tuple(range(len(self.names))), self.dealer, self.rules, result)
        [booked] = self.game.tally([deal])
        return Line(deal, datetime.now(UTC), self, booked, {})


@dataclass(frozen=True)
class Line:
    """A deal on the sheet. `booked` is the game's tally of it, and None if it is struck.

    `turns` counts the deals so far after which the dealer moved on.
    """

    deal: AnyDeal
    at: datetime
    place: Place
    booked: Scored | None
    totals: dict[int, int]
    turns: int = 0

    @property
    def names(self) -> tuple[str, ...]:
        return self.place.names

    @property
    def ends_round(self) -> int | None:
        """The number of the round that this deal completes."""
        rounds, rest = divmod(self.turns, len(self.names))
        moved = self.place.game.next_dealer(self.deal) != self.deal.dealer
        return rounds if moved and not rest else None

    @property
    def struck(self) -> bool:
        return self.booked is None

    @property
    def scores(self) -> dict[int, int]:
        """By player id, as `totals` are."""
        return dict(zip(self.deal.players, self.booked.scores, strict=True)) if self.booked else {}


class Table:
    """Read-only. The methods named for a change return the event that would make it."""

    def __init__(self, game: AnyGame, log: Sequence[Logged]) -> None:
        self.game = game
        self.log = log
        self.version = log[-1].version
        self.deals: list[AnyDeal] = []
        self._struck: set[int] = set()
        self._times: list[datetime] = []
        self._live = _in_force(log)
        for logged in self._live:
            self._apply(logged)

    def _apply(self, logged: Logged) -> None:
        match logged.event:
            case Opened(players, dealer, rules, title):
                self.players, self.rules, self.title = players, rules, title
                self._first_dealer = dealer
            case Deal() as deal:
                self.deals.append(deal)
                self._times.append(logged.at)
            case Corrected(number, result):
                self.deals[number - 1] = replace(self.deals[number - 1], result=result)
                self._struck.discard(number)
            case Struck(number):
                self._struck.add(number)

    @property
    def dealer(self) -> int:
        """The seat that deals next."""
        return self.game.next_dealer(self.deals[-1]) if self.deals else self._first_dealer

    @property
    def turns(self) -> int:
        return self.lines[-1].turns if self.lines else 0

    @property
    def standing(self) -> list[AnyDeal]:
        """The deals that count."""
        return [deal for deal in self.deals if deal.number not in self._struck]

    @cached_property
    def lines(self) -> list[Line]:
        tally = iter(self.game.tally(self.standing))
        totals = {player.id: 0 for player in self.players}
        lines, turns = [], 0
        for deal, at in zip(self.deals, self._times, strict=True):
            booked = None if deal.number in self._struck else next(tally)
            for player, score in zip(deal.players, booked.scores if booked else (), strict=False):
                totals[player] += score
            turns += self.game.next_dealer(deal) != deal.dealer
            lines.append(Line(deal, at, self.place(deal.number), booked, dict(totals), turns))
        return lines

    @property
    def totals(self) -> dict[str, int]:
        """By name, in seating order."""
        totals = self.lines[-1].totals if self.lines else {}
        return {player.name: totals.get(player.id, 0) for player in self.players}

    def place(self, number: int | None = None) -> Place:
        """The seats and rules of that deal, or of the next one."""
        if number is None:
            names = tuple(player.name for player in self.players)
            return Place(self.game, names, self.dealer, self.rules)
        deal = self.deal(number)
        names = tuple(self.names[player] for player in deal.players)
        return Place(self.game, names, deal.dealer, deal.rules)

    def deal(self, number: int) -> AnyDeal:
        if not 1 <= number <= len(self.deals):
            raise Missing("no_such_deal", number=number)
        return self.deals[number - 1]

    @cached_property
    def names(self) -> dict[int, str]:
        """By player id."""
        return {player.id: player.name for player in self.players}

    @property
    def undoable(self) -> Logged | None:
        """The latest change that is still in force."""
        changes = (item for item in reversed(self._live[1:]) if not isinstance(item.event, Undone))
        return next(changes, None)

    @property
    def redoable(self) -> Logged | None:
        """The latest undo, unless a new change has been made since."""
        for logged in reversed(self._live):
            if not isinstance(logged.event, Undone):
                return None
            if not isinstance(self.log[logged.event.version].event, Undone):
                return logged
        return None

    def enter(self, result: Result, number: int | None = None) -> AnyDeal | Corrected[Any, Any]:
        """Add a deal, or correct deal `number`. A correction restores a struck deal."""
        if number is not None:
            return Corrected(self.deal(number).number, result)
        if len(self.deals) >= MAX_DEALS:
            raise Refusal("table_full", most=MAX_DEALS)
        players = tuple(player.id for player in self.players)
        return Deal(len(self.deals) + 1, players, self.dealer, self.rules, result)

    def preview(self, result: Result, number: int | None = None) -> Line:
        """The line as it would stand if it were entered."""
        logged = Logged(self.version + 1, datetime.now(UTC), self.enter(result, number))
        return Table(self.game, [*self.log, logged]).lines[number - 1 if number else -1]

    def strike(self, number: int) -> Struck:
        return Struck(self.deal(number).number)

    def undo(self) -> Undone:
        return _cancel(self.undoable)

    def redo(self) -> Undone:
        return _cancel(self.redoable)


def _cancel(logged: Logged | None) -> Undone:
    if logged is None:
        raise Conflict("nothing_to_undo")
    return Undone(logged.version)


def _in_force(log: Sequence[Logged]) -> list[Logged]:
    cancelled = set()
    for logged in reversed(log):
        if isinstance(logged.event, Undone) and logged.version not in cancelled:
            cancelled.add(logged.event.version)
    return [logged for logged in log if logged.version not in cancelled]
