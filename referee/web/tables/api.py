"""The JSON routes for tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import or_
from typing import Annotated, Any

from flask import Blueprint, Response, g, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal, within
from referee.tables import changes
from referee.tables.events import AnyGame, Event
from referee.tables.store import TableLink
from referee.tables.table import Line, Table
from referee.tables.text import MAX_ID, seat_of, seats_of
from referee.web.games import GAME_UIS, GameName, find_game_ui
from referee.web.games.base import GameUI, WrittenDeal
from referee.web.support.db import start_table, store
from referee.web.support.i18n import get_locale
from referee.web.support.links import allows_scorers, allows_watchers, link_fields, open_by_link
from referee.web.support.schemas import (
    DealResponse,
    HeldResponse,
    TableResponse,
    json_route,
    one_of,
    to_json,
    validate,
)
from referee.web.support.turns import take_turn
from referee.web.tables.csv import ExportQuery, export, scores
from referee.web.tables.held import held_lines
from referee.web.tables.imports import ImportQuery, read_table
from referee.web.tables.preview import Preview

bp = Blueprint("api", __name__)
open_by_link(bp, lambda key: store.find(key))

AnyTableResponse = Annotated[
    TableResponse, reduce(or_, (ui.table_schema for ui in GAME_UIS.values()))
]
RulesJSON = Annotated[
    dict[str, Any], one_of(*(game_ui.game.rules for game_ui in GAME_UIS.values()))
]
DealJSON = Annotated[
    dict[str, Any], one_of(WrittenDeal, *(c.deal_schema for c in GAME_UIS.values()))
]


@dataclass(frozen=True)
class NewTableRequest:
    game: GameName
    players: tuple[str, ...]
    rules: RulesJSON = field(default_factory=dict)
    title: str = ""
    dealer: str | None = None


@dataclass(frozen=True, kw_only=True)
class ChangeRequest:
    id: str | None = None
    version: int | None = None

    def __post_init__(self) -> None:
        if self.id and len(self.id) > MAX_ID:
            raise Refusal("too_long", "id", text=self.id, most=MAX_ID)


@dataclass(frozen=True, kw_only=True)
class DealRequest(ChangeRequest):
    deal: DealJSON


@dataclass(frozen=True, kw_only=True)
class PlayersRequest(ChangeRequest):
    players: tuple[str, ...]
    renamed: dict[str, str] = field(default_factory=dict)
    dealer: str | None = None


@dataclass(frozen=True, kw_only=True)
class RulesRequest(ChangeRequest):
    rules: RulesJSON


NO_BODY = ChangeRequest()


@bp.before_request
def answer_if_unchanged() -> ResponseReturnValue | None:
    known = request.endpoint == "api.get_table" and request.headers.get("If-None-Match")
    if known and (etag := _etag(g.link.version)) in known:
        return "", 304, {"ETag": f"W/{etag}"}
    return None


@bp.after_request
def add_etag(response: Response) -> Response:
    if "table" in g:
        response.headers["ETag"] = f"W/{_etag(g.table.version)}"
    return response


@bp.post("/tables")
@json_route(status=201)
def create_table(body: NewTableRequest) -> tuple[AnyTableResponse, int, dict[str, str]]:
    """Start a table."""
    game = find_game_ui(body.game).game
    rules = _rules(game, body.rules)
    return _created(changes.opening(game, body.players, rules, body.title, body.dealer))


@bp.post("/tables/import")
@json_route(status=201)
def import_table(body: bytes, query: ImportQuery) -> tuple[AnyTableResponse, int, dict[str, str]]:
    """Start a table from a CSV file."""
    return _created(read_table(body, query, Preview()))


@bp.get("/tables/<key>")
@allows_watchers
@json_route(also=304)
def get_table() -> AnyTableResponse:
    """The table, or 304 for its ETag."""
    take_turn()
    return _response(store.load(g.link))


@bp.delete("/tables/<key>")
@json_route(status=204)
def delete_table() -> None:
    """Delete a table for good."""
    g.link.delete(store.file)


@bp.post("/tables/<key>/deals")
@allows_scorers
@json_route(status=201, also=200)
def add_deal(body: DealRequest) -> tuple[AnyTableResponse, int]:
    """Add a deal. A repeat of its `id` answers 200."""
    table, new = store.change(g.link, partial(_enter, body.deal, None), body.id, body.version)
    return _response(table), 201 if new else 200


@bp.put("/tables/<key>/deals/<int:number>")
@allows_scorers
@json_route()
def correct_deal(number: int, body: DealRequest) -> AnyTableResponse:
    """Correct a deal, and restore it if it is struck."""
    return _change(body, partial(_enter, body.deal, number))


@bp.delete("/tables/<key>/deals/<int:number>")
@allows_scorers
@json_route()
def strike_deal(number: int, body: ChangeRequest = NO_BODY) -> AnyTableResponse:
    """Strike a deal."""
    return _change(body, lambda table: changes.strike(table, number))


@bp.put("/tables/<key>/players")
@json_route()
def seat_players(body: PlayersRequest) -> AnyTableResponse:
    """Say who sits where from the next deal on."""

    def decide(table: Table) -> Event:
        ids: list[int | None] = [None] * len(body.players)
        old = seats_of(body.renamed, table.context().names, "renamed")
        new = seats_of(body.renamed.values(), body.players, "renamed")
        for before, after in zip(old, new, strict=True):
            ids[after] = table.seating[before]
        dealer = None if body.dealer is None else seat_of(body.dealer, body.players, "dealer")
        return changes.seat(table, list(zip(ids, body.players, strict=True)), dealer)

    return _change(body, decide)


@bp.put("/tables/<key>/rules")
@json_route()
def agree_rules(body: RulesRequest) -> AnyTableResponse:
    """Replace the rules from the next deal on."""
    return _change(body, lambda table: changes.agree(table, _rules(table.game, body.rules)))


@bp.post("/tables/<key>/undo")
@allows_scorers
@json_route()
def undo(body: ChangeRequest = NO_BODY) -> AnyTableResponse:
    """Take back the latest change that is still in force."""
    return _change(body, changes.undo)


@bp.get("/tables/<key>/export.csv")
@allows_watchers
@json_route()
def export_table(query: ExportQuery) -> Response:
    """The sheet as CSV, with every detail."""
    return export(store.load(g.link), query)


@bp.get("/tables/<key>/scores.csv")
@allows_watchers
@json_route()
def export_scores(query: ExportQuery) -> Response:
    """The scores and their totals as CSV, for people to read."""
    return scores(store.load(g.link), query)


def _change(body: ChangeRequest, decide: Callable[[Table], Event]) -> TableResponse:
    return _response(store.change(g.link, decide, body.id, body.version)[0])


def _enter(deal: dict[str, Any], number: int | None, table: Table) -> Event:
    result = GAME_UIS[table.game.name].judge_json(deal, table.context(number))
    return changes.enter(table, result, number)


def _created(table: Table) -> tuple[TableResponse, int, dict[str, str]]:
    g.link = start_table(table)
    return _response(table), 201, {"Location": url_for(".get_table")}


def _rules(game: AnyGame, values: dict[str, Any]) -> object:
    with within("rules"):
        return validate(game.rules, values)


def _response(table: Table) -> TableResponse:
    g.table = table
    return table_response(table, g.link)


def table_response(table: Table, link: TableLink) -> TableResponse:
    game_ui, context = GAME_UIS[table.game.name], table.context()
    return game_ui.table_response(
        table,
        game=table.game.name,
        title=table.title,
        players=list(context.names),
        rules=to_json(table.rules, defaults=True),
        version=table.version,
        dealer=context.names[context.dealer],
        deals=[partial(_deal, line, game_ui) for line in table.lines],
        totals=table.totals,
        held=[
            HeldResponse(explanation=line.explanation, at=table.log[line.version].at)
            for line in held_lines(table, game_ui)
        ],
        **link_fields("tables.show", link),
    )


def _deal(line: Line, game_ui: GameUI) -> DealResponse:
    return DealResponse(
        number=line.deal.number,
        at=line.at,
        dealer=line.names[line.deal.dealer],
        deal=game_ui.result_to_json(line.deal.result, line.context),
        scores=dict(zip(line.names, line.scores.values(), strict=False)),
        explanation=game_ui.describe_line(line).explanation,
        struck=line.struck,
    )


def _etag(version: int) -> str:
    """It is sent as weak, which compression leaves alone."""
    return f'"{version}-{g.link.watch_key[:4]}-{get_locale()}"'
