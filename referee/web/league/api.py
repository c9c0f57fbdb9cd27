"""The JSON routes for leagues."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from referee.tables.files.export import Cell, inert
from referee.tables.leagues import Order
from referee.web import files, sharing
from referee.web.answers import League
from referee.web.current import leagues, start_league, store, writing_key
from referee.web.games import corner_of
from referee.web.league.season import Season
from referee.web.shapes import typed

routes = Blueprint("league_api", __name__)


@dataclass(frozen=True)
class NewLeague:
    game: str
    title: str = ""


@dataclass(frozen=True)
class NewMember:
    table: str


@dataclass(frozen=True)
class Sorting:
    by: Order = "total"


@dataclass(frozen=True)
class SortedDownload(Sorting, files.Download):
    pass


@routes.before_request
def check_key() -> None:
    if key := writing_key():
        leagues.find(key).check_keeper()


@routes.post("/leagues")
@typed(League, 201)
def create_league(body: NewLeague) -> ResponseReturnValue:
    """Start a league."""
    key = start_league(corner_of(body.game).game, body.title).key
    return _answer(key), 201, {"Location": url_for(".get_league", key=key)}


@routes.get("/leagues/<key>")
@typed(League)
def get_league(key: str, query: Sorting) -> ResponseReturnValue:
    """The league and its ranking."""
    return _answer(key, query.by)


@routes.delete("/leagues/<key>")
@typed(None, 204)
def delete_league(key: str) -> ResponseReturnValue:
    """Delete a league. Its tables stay."""
    leagues.find(key).delete(store.file)
    return "", 204


@routes.post("/leagues/<key>/tables")
@typed(League)
def add_table(key: str, body: NewMember) -> ResponseReturnValue:
    """Add a table by either of its keys."""
    leagues.add(leagues.find(key), body.table)
    return _answer(key)


@routes.delete("/leagues/<key>/tables/<int:number>")
@typed(League)
def remove_table(key: str, number: int) -> ResponseReturnValue:
    """Take out the table of that `id`."""
    leagues.remove(leagues.find(key), number)
    return _answer(key)


@routes.get("/leagues/<key>/export.csv")
@typed(bytes)
def export_league(key: str, query: SortedDownload) -> ResponseReturnValue:
    """The ranking as CSV."""
    league = leagues.find(key)
    rows: list[list[Cell]] = [["place", "name", "total", "tables", "average"]]
    for rank in Season.of(league, query.by).ranking:
        rows.append([rank.place, inert(rank.name), rank.total, rank.tables, rank.average])
    return files.download(rows, f"{league.game.name}-league", query)


def _answer(key: str, by: Order = "total") -> dict[str, Any]:
    season = Season.of(league := leagues.find(key), by)
    return {
        "game": league.game.name,
        "title": league.title,
        "ranking": [
            {"name": rank.name, "total": rank.total, "tables": rank.tables, "average": rank.average}
            for rank in season.ranking
        ],
        "tables": [
            {"id": m.id, "title": table.title, "totals": table.totals, "watch_key": m.watch_key}
            for m, table in season.tables
        ],
        "differences": season.differences,
        **sharing.links(league, "leagues.show"),
    }
