"""The JSON routes for leagues."""

from dataclasses import dataclass

from flask import Blueprint, Response, g, url_for

from referee.leagues.ranking import Order
from referee.tables.csv.write import Cell, as_text
from referee.web.games import GameName, find_game_ui
from referee.web.leagues.views import Season
from referee.web.support.db import leagues, start_league, store
from referee.web.support.links import allows_watchers, link_fields, open_by_link
from referee.web.support.schemas import LinkedResponse, json_route
from referee.web.tables.csv import ExportQuery, download

bp = Blueprint("league_api", __name__)
open_by_link(bp, lambda key: leagues.find(key))


@dataclass(frozen=True)
class NewLeagueRequest:
    game: GameName
    title: str = ""


@dataclass(frozen=True)
class AddTableRequest:
    table: str


@dataclass(frozen=True)
class RankingQuery:
    by: Order = "total"


@dataclass(frozen=True)
class RankingExportQuery(RankingQuery, ExportQuery):
    pass


@dataclass(frozen=True)
class RankResponse:
    name: str
    total: int
    tables: int
    average: float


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

    ranking: list[RankResponse]
    tables: list[LeagueTableResponse]
    differences: list[str]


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
    return _response(query.by)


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
    leagues.remove(g.link, number)
    return _response()


@bp.get("/leagues/<key>/export.csv")
@allows_watchers
@json_route()
def export_league(query: RankingExportQuery) -> Response:
    """The ranking as CSV."""
    rows: list[list[Cell]] = [["place", "name", "total", "tables", "average"]]
    for rank in Season(g.link, query.by).ranking:
        rows.append([rank.place, as_text(rank.name), rank.total, rank.tables, rank.average])
    return download(rows, f"{g.link.game.name}-league", query)


def _response(by: Order = "total") -> LeagueResponse:
    season = Season(leagues.find(g.link.key), by)
    return LeagueResponse(
        game=season.league.game.name,
        title=season.league.title,
        ranking=[RankResponse(r.name, r.total, r.tables, r.average) for r in season.ranking],
        tables=[
            LeagueTableResponse(each.id, table.title, table.totals, each.watch_key)
            for each, table in season.tables
        ],
        differences=season.differences,
        **link_fields("leagues.show"),
    )
