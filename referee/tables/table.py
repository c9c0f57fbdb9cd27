"""A table as its log leaves it: players, deals, totals and rounds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from referee.games.base import Completion, Deal, Judged, Record, Scored, Seats, Standing
from referee.tables.cache import cached_property
from referee.tables.errors import Missing
from referee.tables.events import (
    Agreed,
    AnyDeal,
    AnyGame,
    AnyHeld,
    Corrected,
    Counted,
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


@dataclass(frozen=True)
class Rounds:
    """A round is a deal by each player. One starts afresh when their number changes.

    `ends` has each round's number under its last deal's. The one in play is `short` of deals.

    Only a deal after which the dealer moves on is one of the `turns`.
    """

    ends: dict[int, int]
    turns: int
    short: int


def count_rounds(game: AnyGame, deals: Iterable[AnyDeal]) -> Rounds:
    turns = [deal for deal in deals if game.next_dealer(deal) != deal.dealer]
    last_deals: list[int] = []
    size = short = 0
    for deal in turns:
        if short and len(deal.players) != size:
            last_deals.append(deal.number - 1)
            short = 0
        if not short:
            size = short = len(deal.players)
        short -= 1
        if not short:
            last_deals.append(deal.number)
    return Rounds({deal: n for n, deal in enumerate(last_deals, start=1)}, len(turns), short)


class DealContext(NamedTuple):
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
        return Line(deal, now(), self, booked, {})


class Line(NamedTuple):
    """A deal on the sheet. `booked` is the game's tally of it, and None if it is struck."""

    deal: AnyDeal
    at: datetime
    context: DealContext
    booked: Scored | None
    totals: dict[int, int]

    @property
    def names(self) -> tuple[str, ...]:
        return self.context.names

    @property
    def struck(self) -> bool:
        return self.booked is None

    @property
    def scores(self) -> dict[int, int]:
        """By player id, as `totals` are."""
        return dict(zip(self.deal.players, self.booked.scores, strict=True)) if self.booked else {}


@dataclass(frozen=True)
class TableSummary:
    """A table in a list of tables. Only those who have played have `standings`."""

    game: AnyGame
    title: str
    opened: datetime
    deals: int
    hands: int
    totals: dict[str, int]
    games: dict[str, int]
    standings: dict[str, Standing]
    rules: Any
    played_by: set[Any]
    records: dict[str, Record]
    balances: dict[str, int | Decimal]
    seated: tuple[str, ...]
    is_unfinished: bool
    held: int

    @property
    def played_totals(self) -> dict[str, int]:
        return {name: self.totals[name] for name in self.standings}


class Table:
    """Read-only, and shared between requests. `changes` makes the events that lead to the next."""

    def __init__(self, game: AnyGame, log: Sequence[LoggedEvent]) -> None:
        self.game = game
        self.log = log
        self.version = log[-1].version
        self.in_force = in_force(log)
        self.deals: list[AnyDeal] = []
        self.deal_events: list[LoggedEvent] = []
        self.struck: set[int] = set()
        self.held: dict[int, AnyHeld] = {}
        """The results that nobody has counted or dropped yet, by version, oldest first."""
        # Whoever has played keeps a name, even if their joining is undone.
        self.known = {player.id: player.name for player in reversed(list(_ever_named(log)))}
        for logged in self.in_force:
            self._apply(logged)

    def _apply(self, logged: LoggedEvent) -> None:
        if version := settled(logged.event):
            self.held.pop(version, None)
        match logged.event:
            case Counted(number, seated_ids, dealer, rules, result, next_dealer=next_dealer):
                self.deals.append(Deal(number, seated_ids, dealer, rules, result))
                self.deal_events.append(logged)
                self._chosen_dealer: int | None = next_dealer
            case Deal() as deal:
                self.deals.append(deal)
                self.deal_events.append(logged)
                self._chosen_dealer = None
            case Held() as held:
                self.held[logged.version] = held
            case Opened(players, dealer, rules, title):
                self.seating = tuple(player.id for player in players)
                self.rules, self.title, self._chosen_dealer = rules, title, self.seating[dealer]
            case Seated() as seated:
                self._seat(seated)
            case Agreed(rules):
                self.rules = rules
            case Corrected(number, result):
                self.deals[number - 1] = replace(self.deals[number - 1], result=result)
                self.struck.discard(number)
            case Struck(number):
                self.struck.add(number)

    def _seat(self, change: Seated) -> None:
        self.known.update((player.id, player.name) for player in change.named)
        before = self.seating
        seated = [player for player in (*before, *change.joined) if player not in change.left]
        self.seating = tuple(dict.fromkeys(p for p in (*change.order, *seated) if p in seated))
        if change.dealer:
            self._chosen_dealer = change.dealer
        elif self._chosen_dealer in before:  # The deal passes over anyone who leaves.
            turns = Seats(len(before)).clockwise(before.index(self._chosen_dealer))
            self._chosen_dealer = next((before[s] for s in turns if before[s] in seated), None)

    def at(self, version: int) -> "Table":
        """The table as it stood then."""
        return (
            self if version >= self.version else Table(self.game, self.log[: max(0, version) + 1])
        )

    def after(self, *events: Event, request_id: str | None = None) -> "Table":
        numbered = enumerate(events, start=self.version + 1)
        return Table(
            self.game, [*self.log, *(LoggedEvent(v, now(), e, request_id) for v, e in numbered)]
        )

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Those who sit at the table now."""
        return tuple(Player(player, self.known[player]) for player in self.seating)

    @cached_property
    def names(self) -> dict[int, str]:
        """Everyone on the sheet by id: in seating order, then those who have left."""
        played = {player for deal in self.deals for player in deal.players}
        return {player: self.known[player] for player in (*self.seating, *sorted(played))}

    @cached_property
    def dealer(self) -> int:
        """The seat that deals next. The deal passes over anyone who has left."""
        turns = [self._chosen_dealer]
        for last in self.deals[-1:]:
            turns += (last.players[s] for s in last.seats.clockwise(self.game.next_dealer(last)))
        return next((self.seating.index(player) for player in turns if player in self.seating), 0)

    @property
    def next_deal_setup(self) -> tuple[tuple[int, ...], int, Any]:
        """What the next deal rests on."""
        return self.seating, self.dealer, self.rules

    @cached_property
    def hands_played(self) -> int:
        """Those that were saved in their turn. Counting a held result starts no new hand."""
        pairs = zip(self.deals, self.deal_events, strict=True)
        return sum(self.is_hand(deal) for deal, logged in pairs if not settled(logged.event))

    def hand_number(self, number: int | None = None) -> int:
        """What the pages call that line, or the next. A line between two hands uses up none."""
        number = number or len(self.deals) + 1
        return number - bisect_left(self._between_hands, number)

    @cached_property
    def _between_hands(self) -> list[int]:
        return [deal.number for deal in self.deals if not self.is_hand(deal)]

    def is_hand(self, event: Event) -> bool:
        """Whether it is a deal, and not just a line between two hands."""
        if isinstance(event, Deal) and isinstance(event.result, Judged):
            return not self.game.is_between_hands(event.result.entry)
        return isinstance(event, Deal)

    @property
    def counted(self) -> list[AnyDeal]:
        """The deals that count."""
        return [deal for deal in self.deals if deal.number not in self.struck]

    @cached_property
    def booked(self) -> list[tuple[AnyDeal, Any]]:
        """The deals that count, each with the game's tally of it."""
        return list(zip(counted := self.counted, self.game.tally(counted), strict=True))

    @cached_property
    def totals(self) -> dict[str, int]:
        totals = dict.fromkeys(self.names, 0)
        for deal, booked in self.booked:
            _add(totals, deal, booked)
        return {self.names[player]: total for player, total in totals.items()}

    @cached_property
    def lines(self) -> list[Line]:
        booked = {deal.number: scored for deal, scored in self.booked}
        totals, lines = dict.fromkeys(self.names, 0), []
        for deal, logged in zip(self.deals, self.deal_events, strict=True):
            if scored := booked.get(deal.number):
                _add(totals, deal, scored)
            lines.append(Line(deal, logged.at, self.context_of(deal), scored, dict(totals)))
        return lines

    @cached_property
    def rounds(self) -> Rounds:
        return count_rounds(self.game, self.deals)

    @property
    def standings(self) -> dict[str, Standing]:
        """Everyone on the sheet, by name."""
        tie_breaks = self.game.tie_breaks(self.counted, self.names, self.rules)
        return {
            name: Standing(self.totals[name], tie_breaks.get(player, ()))
            for player, name in self.names.items()
        }

    @cached_property
    def games_played(self) -> dict[str, int]:
        """For everyone on the sheet, how many of the lines that count they took part in."""
        games = Counter(player for deal in self.counted for player in self.taking_part(deal))
        return {name: games[player] for player, name in self.names.items()}

    def taking_part(self, deal: AnyDeal) -> list[int]:
        """The deal's players, less those who sat it out."""
        away = self.game.sat_out(deal.result.entry) if isinstance(deal.result, Judged) else ()
        return [player for seat, player in enumerate(deal.players) if seat not in away]

    @property
    def played(self) -> set[str]:
        """The names that took part in a deal that counts."""
        return {name for name, games in self.games_played.items() if games}

    @cached_property
    def shares_lost(self) -> dict[str, float]:
        """By name, if the players are ranked by these and not by their totals."""
        return self.game.shares_lost(self.totals, self.games_played)

    @cached_property
    def places(self) -> dict[str, int]:
        """By name. Until they have played, newcomers have none."""
        ranked = self.standings | {name: Standing(lost) for name, lost in self.shares_lost.items()}
        if played := self.played:
            ranked = {name: standing for name, standing in ranked.items() if name in played}
        return dict(zip(ranked, self.game.places(ranked.values()), strict=True))

    @property
    def completion(self) -> Completion | None:
        """Why the list is complete, if it is. It still takes more deals."""
        totals = {player: self.totals[name] for player, name in self.names.items()}
        return self.game.completion(totals, self.rounds.turns, self.rules)

    @property
    def summary(self) -> TableSummary:
        played, records = self.played, self.game.records(self.booked, self.names, self.rules)
        balances = self.game.balances(self.booked, self.names, self.rules)
        return TableSummary(
            game=self.game,
            title=self.title,
            opened=self.log[0].at,
            deals=len(self.deals),
            hands=self.hand_number() - 1,
            totals=self.totals,
            games=self.games_played,
            standings={name: each for name, each in self.standings.items() if name in played},
            rules=self.rules,
            played_by={deal.rules for deal, _ in self.booked},
            records={self.names[player]: record for player, record in records.items()},
            balances={self.names[player]: owed for player, owed in balances.items()},
            seated=self._named(self.seating),
            is_unfinished=self.game.has_end(self.rules) and not self.completion,
            held=len(self.held),
        )

    def context(self, number: int | None = None) -> DealContext:
        """The seats and rules of that deal, or of the next one."""
        if number is not None:
            return self.context_of(self.deal(number))
        return DealContext(self.game, self._named(self.seating), self.dealer, self.rules)

    def context_of(self, deal: AnyDeal) -> DealContext:
        return DealContext(self.game, self._named(deal.players), deal.dealer, deal.rules)

    def deal(self, number: int) -> AnyDeal:
        if not 1 <= number <= len(self.deals):
            raise Missing("no_such_deal", number=number)
        return self.deals[number - 1]

    def rivals(self, held: AnyHeld) -> list[int]:
        """The numbers of its rivals that are still on the sheet."""
        numbered = enumerate(self.deal_events, start=1)
        return [number for number, logged in numbered if logged.version in held.rivals]

    def find(self, request_id: str | None) -> LoggedEvent | None:
        """The change that its sender gave this id."""
        found = (logged for logged in self.log if request_id and logged.request_id == request_id)
        return next(found, None)

    @property
    def undoable(self) -> LoggedEvent | None:
        """The latest change that is still in force. A held result is dropped, and not undone."""
        latest_first = reversed(self.in_force[1:])
        changes = (each for each in latest_first if not isinstance(each.event, Undone | Held))
        last = next(changes, None)
        return None if last and isinstance(last.event, Seated) and last.event.by_league else last

    @property
    def redoable(self) -> LoggedEvent | None:
        """The latest undo, unless a new change has been made since."""
        for logged in reversed(self.in_force):
            if isinstance(logged.event, Held):
                continue
            if not isinstance(logged.event, Undone):
                return None
            if not isinstance(self.log[logged.event.version].event, Undone):
                return logged
        return None

    def _named(self, players: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.known.__getitem__, players))


def _ever_named(log: Iterable[LoggedEvent]) -> Iterator[Player]:
    for logged in log:
        if isinstance(logged.event, Opened):
            yield from logged.event.players
        elif isinstance(logged.event, Seated):
            yield from logged.event.named


def _add(totals: dict[int, int], deal: AnyDeal, booked: Scored) -> None:
    for player, score in zip(deal.players, booked.scores, strict=True):
        totals[player] += score
