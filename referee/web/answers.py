"""What the JSON routes for tables and leagues answer, as the OpenAPI file describes it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Explained:
    explanation: str


@dataclass(frozen=True)
class Problem:
    code: str
    field: str
    message: str


@dataclass(frozen=True)
class Error:
    error: Problem


@dataclass(frozen=True, kw_only=True)
class Opened:
    """`key` and `url` are there only for the keeper's key."""

    game: str
    title: str
    watch_key: str
    watch_url: str
    key: str = ""
    url: str = ""


@dataclass(frozen=True)
class SheetLine(Explained):
    number: int
    at: datetime
    dealer: str
    deal: dict[str, Any]
    scores: dict[str, int]
    struck: bool


@dataclass(frozen=True)
class Table(Opened):
    players: list[str]
    rules: dict[str, Any]
    version: int
    dealer: str
    deals: list[SheetLine]
    totals: dict[str, int]


@dataclass(frozen=True)
class Rank:
    name: str
    total: int
    tables: int
    average: float


@dataclass(frozen=True)
class LeagueTable:
    """`watch_key` is null once the table has replaced the one that the league was given."""

    id: int
    title: str
    totals: dict[str, int]
    watch_key: str | None


@dataclass(frozen=True)
class League(Opened):
    """`differences` names the rules in which its tables are scored differently."""

    ranking: list[Rank]
    tables: list[LeagueTable]
    differences: list[str]
