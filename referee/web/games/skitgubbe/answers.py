"""What Skitgubbe's JSON routes answer, as the OpenAPI file describes it."""

from dataclasses import dataclass

from referee.games.skitgubbe.rules import Options
from referee.web.answers import Explained, Table


@dataclass(frozen=True)
class GameState(Explained):
    phase: int
    to_move: str | None
    counts: dict[str, int]
    stock: int
    table: list[list[str]]
    trump: str | None
    out: list[str]
    losers: list[str]
    repeated: bool


@dataclass(frozen=True)
class SkitgubbeTable(Table):
    """`options` are the preset's, with the table's overrides."""

    options: Options
