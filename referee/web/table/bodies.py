"""What the JSON routes for tables take."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from referee.games.refusal import Refusal
from referee.tables.names import MAX_ID
from referee.web.games import CORNERS
from referee.web.shapes import one_of


@dataclass(frozen=True)
class WrittenDeal:
    scores: dict[str, int]
    note: str = ""


Rules = Annotated[dict[str, Any], one_of(*(corner.game.rules for corner in CORNERS.values()))]
Deal = Annotated[dict[str, Any], one_of(WrittenDeal, *(c.deal_shape for c in CORNERS.values()))]


@dataclass(frozen=True)
class NewTable:
    game: str
    players: tuple[str, ...]
    rules: Rules = field(default_factory=dict)
    title: str = ""
    dealer: str | None = None


@dataclass(frozen=True, kw_only=True)
class Change:
    id: str | None = None
    version: int | None = None

    def __post_init__(self) -> None:
        if self.id and len(self.id) > MAX_ID:
            raise Refusal("too_long", "id", text=self.id, most=MAX_ID)


@dataclass(frozen=True, kw_only=True)
class DealChange(Change):
    deal: Deal


@dataclass(frozen=True, kw_only=True)
class PlayersChange(Change):
    players: tuple[str, ...]
    renamed: dict[str, str] = field(default_factory=dict)
    dealer: str | None = None


@dataclass(frozen=True, kw_only=True)
class RulesChange(Change):
    rules: Rules
