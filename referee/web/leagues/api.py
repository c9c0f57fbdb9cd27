"""The JSON routes for leagues."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, get_args

from flask import Blueprint, Response, g, url_for
from pydantic import BeforeValidator

from referee.games.refusal import within
from referee.leagues.club import LeagueRules
from referee.leagues.organiser import Organiser, Seating
from referee.leagues.ranking import Order, Rank
from referee.leagues.season import Season
from referee.tables.csv.write import Cell, as_text
from referee.tables.text import MAX_ID, tidy
from referee.web.games import GAME_UIS, GameName, find_game_ui
from referee.web.leagues.evening import table_title
from referee.web.leagues.results import ResultsQuery, add_sheet
from referee.web.support.db import leagues, spend_quota, start_league, store
from referee.web.support.formatting import rounded
from referee.web.support.links import allows_watchers, link_fields, open_by_link
from referee.web.support.schemas import LinkedResponse, TableResponse, json_route, one_of, validate
from referee.web.tables.api import AnyTableResponse, RulesJSON, table_response
from referee.web.tables.csv import ExportQuery, download

MOST_COLUMNS = 250

bp = Blueprint("league_api", __name__)
open_by_link(bp, lambda key: leagues.find(key))

if TYPE_CHECKING:
    AnyTable = TableResponse
else:
    AnyTable = get_args(AnyTableResponse)[1]  # The schema is that of any game's table.


@dataclass(frozen=True)
class NewLeagueRequest:
    game: GameName
    title: str = ""


@dataclass(frozen=True)
class AddTableRequest:
    table: str


@dataclass(frozen=True)
class SeriesRequest:
    """`rules` are those of its tables, and `id` makes a repeat harmless."""

    players: tuple[str, ...]
    seating: Seating
    new_evening: bool = False
    rules: RulesJSON | None = None
    id: str | None = None


def _read_number(text: str) -> int | str:
    """A query has only text. What is no number is left for the schema to refuse."""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else text


@dataclass(frozen=True)
class RankingQuery:
    by: Order = "total"
    evening: Annotated[int, BeforeValidator(_read_number)] | None = None


@dataclass(frozen=True)
class RankingExportQuery(RankingQuery, ExportQuery):
    pass


@dataclass(frozen=True)
class RankResponse:
    """`place` is null for a player with too few series."""

    name: str
    total: int
    tables: int
    average: float
    place: int | None


@dataclass(frozen=True)
class EveningRankResponse(RankResponse):
    """`owes` and `prize` are decimal text. Only Skat counts games `won` and `lost`."""

    series: list[int | None]
    won: int | None
    lost: int | None
    owes: str
    prize: str


@dataclass(frozen=True)
class ResultsResponse:
    id: int
    title: str


@dataclass(frozen=True)
class SeriesResponse:
    evening: int
    series: int
    tables: list[AnyTable]


@dataclass(frozen=True)
class LeagueTableResponse:
    """`watch_key` is null once the table has replaced the one that the league was given."""

    id: int
    title: str
    totals: dict[str, int]
    watch_key: str | None


@dataclass(frozen=True)
class LeagueResponse(LinkedResponse):
    """`differences` names the rules in which its tables are scored differently."""

    ranking: list[RankResponse | EveningRankResponse]
    tables: list[LeagueTableResponse]
    differences: list[str]
    rules: LeagueRules
    evenings: int
    results: list[ResultsResponse]


@bp.post("/leagues")
@json_route(status=201)
def create_league(body: NewLeagueRequest) -> tuple[LeagueResponse, int, dict[str, str]]:
    """Start a league."""
    g.link = start_league(find_game_ui(body.game).game, body.title)
    return _response(), 201, {"Location": url_for(".get_league")}


@bp.get("/leagues/<key>")
@allows_watchers
@json_route()
def get_league(query: RankingQuery) -> LeagueResponse:
    """The league and its ranking."""
    return _response(query)


@bp.delete("/leagues/<key>")
@json_route(status=204)
def delete_league() -> None:
    """Delete a league. Its tables stay."""
    g.link.delete(store.file)


@bp.post("/leagues/<key>/tables")
@json_route()
def add_table(body: AddTableRequest) -> LeagueResponse:
    """Add a table by either of its keys."""
    leagues.add(g.link, body.table)
    return _response()


@bp.delete("/leagues/<key>/tables/<int:number>")
@json_route()
def remove_table(number: int) -> LeagueResponse:
    """Take out the table of that `id`."""
    leagues.take_out(g.link, number)
    return _response()


@bp.put("/leagues/<key>/rules")
@json_route()
def set_rules(body: Annotated[dict[str, Any], one_of(LeagueRules)]) -> LeagueResponse:
    """Change those of the league's rules that are given."""
    rules = validate(LeagueRules, body)
    Organiser(leagues, g.link).set_rules(**{name: vars(rules)[name] for name in body})
    return _response()


@bp.post("/leagues/<key>/series")
@json_route(status=201, also=200)
def seat_series(body: SeriesRequest) -> tuple[SeriesResponse, int]:
    """Seat the next series. A repeat of its `id` answers 200."""
    with within("rules"):
        rules = None if body.rules is None else validate(g.link.game.rules, body.rules)
        if rules is not None:
            g.link.game.check_rules(rules)
    tidy(body.id or "", "id", MAX_ID)
    evening, series, new = Organiser(leagues, g.link).seat(
        body.players,
        body.seating,
        table_title,
        spend_quota,
        new_evening=body.new_evening,
        rules=rules,
        request_id=body.id,
    )
    ids = leagues.club(g.link).evenings[evening - 1].series[series - 1].tables
    links = filter(None, map(leagues.seated_link, ids))
    tables = [table_response(store.load(link), link) for link in links]
    return SeriesResponse(evening, series, tables), 201 if new else 200


@bp.post("/leagues/<key>/results")
@json_route(status=201, also=200)
def add_results(body: bytes, query: ResultsQuery) -> tuple[LeagueResponse, int]:
    """Add series from a CSV file. A repeat answers 200."""
    new = add_sheet(body, query)
    return _response(), 201 if new else 200


@bp.delete("/leagues/<key>/results/<int:number>")
@json_route()
def remove_results(number: int) -> LeagueResponse:
    """Take out the results of that `id`."""
    Organiser(leagues, g.link).remove_results(number)
    return _response()


@bp.get("/leagues/<key>/export.csv")
@allows_watchers
@json_route()
def export_league(query: RankingExportQuery) -> Response:
    """The ranking as CSV."""
    season = Season(leagues, g.link)
    ranks = _ranking(season, query)
    header: list[Cell] = ["place", "name", "total", "tables", "average"]
    rows: list[list[Cell]] = []
    for rank in ranks:
        average = float(rounded(rank.average, 2))
        rows.append([rank.place, as_text(rank.name), rank.total, rank.tables, average])
        if isinstance(rank, EveningRankResponse):
            rows[-1] += [*rank.series, rank.won, rank.lost, float(rank.owes), float(rank.prize)]
            series = (f"series {number + 1}" for number in range(len(rank.series)))
            header[5:] = [*series, "won", "lost", "owes", "prize"]
    for occasion in [] if query.evening else season.occasions[-MOST_COLUMNS:]:
        header.append(as_text(f"{occasion.at:%Y-%m-%d}" if occasion.at else occasion.title))
        totals = occasion.totals
        for row, rank in zip(rows, ranks, strict=True):
            row.append(totals.get(rank.name))
    evening = f"-evening-{query.evening}" if query.evening else ""
    return download([header, *rows], f"{g.link.game.name}-league{evening}", query)


def _response(query: RankingQuery = RankingQuery()) -> LeagueResponse:
    season = Season(leagues, leagues.find(g.link.key))
    return LeagueResponse(
        game=season.league.game.name,
        title=season.league.title,
        ranking=_ranking(season, query),
        tables=[
            LeagueTableResponse(each.id, table.title, table.totals, each.watch_key)
            for each, table in season.tables.values()
        ],
        differences=season.differences(GAME_UIS[g.link.game.name].rules_form.affect_totals),
        rules=season.club.rules,
        evenings=len(season.club.evenings),
        results=[ResultsResponse(each.id, each.title) for each in season.club.results],
        **link_fields("leagues.show", g.link),
    )


def _ranking(season: Season, query: RankingQuery) -> list[RankResponse]:
    def common(rank: Rank) -> tuple[str, int, int, float, int | None]:
        return rank.name, rank.total, rank.tables, rank.average, rank.place

    if query.evening is None:
        return [RankResponse(*common(rank)) for rank in season.ranking(query.by)]
    evening = season.evening(query.evening)
    accounts = season.accounts(evening)
    return [
        EveningRankResponse(
            *common(rank),
            series=rank.by_series(evening),
            won=rank.record.won if rank.record else None,
            lost=rank.record.lost if rank.record else None,
            owes=f"{accounts[rank.name].owes:.2f}",
            prize=f"{accounts[rank.name].prize:.2f}",
        )
        for rank in season.evening_ranking(evening, query.by)
    ]
