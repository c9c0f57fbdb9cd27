"""What can happen at a table. These dataclasses, as JSON, are the stored format."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeAlias

from pydantic import TypeAdapter

from referee.games.base import Deal, Entry, Game, Judged, Rules, Ruling, Written

AnyGame: TypeAlias = Game[Any, Any, Any]
AnyDeal: TypeAlias = Deal[Any, Any, Any]
Result: TypeAlias = Judged[Any, Any] | Written


@dataclass(frozen=True)
class Player:
    id: int
    name: str


@dataclass(frozen=True)
class Opened(Generic[Rules]):
    """The players are in seating order, and `dealer` is a seat."""

    players: tuple[Player, ...]
    dealer: int
    rules: Rules
    title: str = ""


@dataclass(frozen=True)
class Seated:
    """Only what changed, by player id, so that it can be undone whatever has come since.

    `named` are the new and the renamed. `order` is everyone's, if anyone joined or moved.
    A change `by_league` has its other half at another table, so it can't be undone here.
    """

    named: tuple[Player, ...] = ()
    joined: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    dealer: int | None = None
    by_league: bool = False


@dataclass(frozen=True)
class Agreed(Generic[Rules]):
    """The rules from the next deal on."""

    rules: Rules


@dataclass(frozen=True)
class Corrected(Generic[Entry, Ruling]):
    number: int
    result: Judged[Entry, Ruling] | Written


@dataclass(frozen=True)
class Struck:
    number: int


@dataclass(frozen=True)
class Undone:
    """Cancels the event of that version. Undoing this one brings it back."""

    version: int


@dataclass(frozen=True)
class Held(Generic[Rules, Entry, Ruling]):
    """A result that is in no total until someone counts it. `why` is a refusal's code.

    `rivals` are the deals that may be the same hand, by the versions that added them. A result
    that `corrects` a deal has that one as its only rival.

    Without a `result` there are the `words` that its phone showed, and the form's `fields` if they
    could be read. `problem` is the rules' refusal, as its sender would have read it.
    """

    why: str
    players: tuple[int, ...]
    dealer: int
    rules: Rules
    result: Judged[Entry, Ruling] | Written | None = None
    rivals: tuple[int, ...] = ()
    corrects: bool = False
    words: str = ""
    problem: str = ""
    fields: str = ""
    by_hand: bool = False

    def as_deal(self, number: int) -> AnyDeal:
        result = self.result or Written((0,) * len(self.players))
        return Deal(number, self.players, self.dealer, self.rules, result)


@dataclass(frozen=True)
class Counted(Deal[Rules, Entry, Ruling]):
    """The result that was `held` at that version becomes a deal.

    It comes out of turn, so it may have to say who deals next.
    """

    held: int
    next_dealer: int | None = None


@dataclass(frozen=True)
class Replaced(Corrected[Entry, Ruling]):
    """The result that was `held` at that version takes a deal's place."""

    held: int


@dataclass(frozen=True)
class Dropped:
    held: int


AnyHeld: TypeAlias = Held[Any, Any, Any]
Event: TypeAlias = (
    Opened[Any]
    | AnyDeal
    | Seated
    | Agreed[Any]
    | Corrected[Any, Any]
    | Struck
    | Undone
    | AnyHeld
    | Dropped
)
KINDS: dict[type, str] = {
    Opened: "opened",
    Deal: "dealt",
    Seated: "seated",
    Agreed: "agreed",
    Corrected: "corrected",
    Struck: "struck",
    Undone: "undone",
    Held: "held",
    Counted: "counted",
    Replaced: "replaced",
    Dropped: "dropped",
}


@dataclass(frozen=True)
class LoggedEvent:
    """An event in its place. `request_id` is the sender's own name for the change."""

    version: int
    at: datetime
    event: Event
    request_id: str | None = None


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def in_force(log: Sequence[LoggedEvent]) -> list[LoggedEvent]:
    """The log less what has been undone."""
    cancelled = set()
    for logged in reversed(log):
        if isinstance(logged.event, Undone) and logged.version not in cancelled:
            cancelled.add(logged.event.version)
    return [logged for logged in log if logged.version not in cancelled]


def settled(event: Event) -> int | None:
    """The version of the held result that this event counts or drops."""
    return event.held if isinstance(event, Counted | Replaced | Dropped) else None


def encode(game: AnyGame, event: Event) -> tuple[str, Any]:
    """An event's kind, and its fields as JSON values less their defaults."""
    kind = KINDS[type(event)]
    return kind, _adapters(game)[kind].dump_python(event, mode="json", exclude_defaults=True)


def decode_rules(game: AnyGame, rules: dict[str, Any]) -> Any:
    return vars(decode(game, "agreed", json.dumps({"rules": rules})))["rules"]


def decode(game: AnyGame, kind: str, data: str) -> Event:
    return _adapters(game)[kind].validate_json(data)


@cache
def _adapters(game: AnyGame) -> dict[str, TypeAdapter[Event]]:
    """Each kind of event, with the game's own types in place of the type variables."""
    types: dict[object, type] = {Rules: game.rules, Entry: game.entry, Ruling: game.ruling}

    def specialised(event: Any) -> Any:
        variables = getattr(event, "__parameters__", ())
        return event[tuple(types[variable] for variable in variables)] if variables else event

    return {kind: TypeAdapter(specialised(event)) for event, kind in KINDS.items()}
