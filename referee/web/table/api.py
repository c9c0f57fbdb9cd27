"""The JSON routes for tables."""

from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from typing import Any

from flask import Blueprint, Response, jsonify, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import within
from referee.tables import changes, undoing
from referee.tables.events import AnyGame, Event
from referee.tables.names import seat_of, seats_of
from referee.tables.store import Access
from referee.tables.table import Line, Table
from referee.web import files, sharing
from referee.web.corner import Corner
from referee.web.current import start, store, writing_key
from referee.web.games import CORNERS, corner_of
from referee.web.shapes import as_json, shaped, typed
from referee.web.table import named
from referee.web.table.bodies import (
    Change,
    DealChange,
    NewTable,
    PlayersChange,
    RulesChange,
)
from referee.web.texts import get_locale

routes = Blueprint("api", __name__)


TABLE = reduce(or_, (corner.table_shape for corner in CORNERS.values()))
NO_BODY = Change()


@routes.before_request
def check_key() -> None:
    if key := writing_key():
        store.find(key).check_keeper()


@routes.post("/tables")
@typed(TABLE, 201)
def create_table(body: NewTable) -> ResponseReturnValue:
    """Start a table."""
    game = corner_of(body.game).game
    rules = _rules(game, body.rules)
    return _created(changes.opening(game, body.players, rules, body.title, body.dealer))


@routes.post("/tables/import")
@typed(TABLE, 201)
def import_table(body: bytes, query: files.Answers) -> ResponseReturnValue:
    """Start a table from a CSV file."""
    return _created(files.imported(body, query))


@routes.get("/tables/<key>")
@typed(TABLE)
def get_table(key: str) -> ResponseReturnValue:
    """The table, or 304 for its ETag."""
    access = store.find(key)
    if (etag := _etag(access, access.version)) in request.headers.get("If-None-Match", ""):
        return "", 304, {"ETag": f"W/{etag}"}
    return _answer(access, store.load(access))


@routes.delete("/tables/<key>")
@typed(None, 204)
def delete_table(key: str) -> ResponseReturnValue:
    """Delete a table for good."""
    store.find(key).delete(store.file)
    return "", 204


@routes.post("/tables/<key>/deals")
@typed(TABLE, 201)
def add_deal(key: str, body: DealChange) -> ResponseReturnValue:
    """Add a deal. A repeat of its `id` answers 200."""
    access = store.find(key)
    table, new = store.change(access, partial(_enter, body.deal, None), body.id, body.version)
    return _answer(access, table), 201 if new else 200


@routes.put("/tables/<key>/deals/<int:number>")
@typed(TABLE)
def correct_deal(key: str, number: int, body: DealChange) -> ResponseReturnValue:
    """Correct a deal, and restore it if it is struck."""
    return _change(key, body, partial(_enter, body.deal, number))


@routes.delete("/tables/<key>/deals/<int:number>")
@typed(TABLE)
def strike_deal(key: str, number: int, body: Change = NO_BODY) -> ResponseReturnValue:
    """Strike a deal."""
    return _change(key, body, lambda table: changes.strike(table, number))


@routes.put("/tables/<key>/players")
@typed(TABLE)
def seat_players(key: str, body: PlayersChange) -> ResponseReturnValue:
    """Say who sits where from the next deal on."""

    def decide(table: Table) -> Event:
        ids: list[int | None] = [None] * len(body.players)
        old = seats_of(body.renamed, table.place().names, "renamed")
        new = seats_of(body.renamed.values(), body.players, "renamed")
        for before, after in zip(old, new, strict=True):
            ids[after] = table.seating[before]
        dealer = None if body.dealer is None else seat_of(body.dealer, body.players, "dealer")
        return changes.seat(table, list(zip(ids, body.players, strict=True)), dealer)

    return _change(key, body, decide)


@routes.put("/tables/<key>/rules")
@typed(TABLE)
def agree_rules(key: str, body: RulesChange) -> ResponseReturnValue:
    """Replace the rules from the next deal on."""
    return _change(key, body, lambda table: changes.agree(table, _rules(table.game, body.rules)))


@routes.post("/tables/<key>/undo")
@typed(TABLE)
def undo(key: str, body: Change = NO_BODY) -> ResponseReturnValue:
    """Take back the latest change that is still in force."""
    return _change(key, body, undoing.undo)


@routes.get("/tables/<key>/export.csv")
@typed(bytes)
def export_table(key: str, query: files.Download) -> ResponseReturnValue:
    """The sheet as CSV."""
    return files.export(store.load(store.find(key)), query)


def _change(key: str, body: Change, decide: Callable[[Table], Event]) -> Response:
    access = store.find(key)
    return _answer(access, store.change(access, decide, body.id, body.version)[0])


def _enter(deal: dict[str, Any], number: int | None, table: Table) -> Event:
    return changes.enter(table, named.judge(deal, table.place(number)), number)


def _created(table: Table) -> ResponseReturnValue:
    access = start(table)
    return _answer(access, table), 201, {"Location": url_for(".get_table", key=access.key)}


def _rules(game: AnyGame, values: dict[str, Any]) -> object:
    with within("rules"):
        return shaped(game.rules, values)


def _answer(access: Access, table: Table) -> Response:
    corner, place = CORNERS[table.game.name], table.place()
    answer = {
        "game": table.game.name,
        "title": table.title,
        "players": place.names,
        "rules": as_json(table.rules, defaults=True),
        "version": table.version,
        "dealer": place.names[place.dealer],
        "deals": [_deal(line, corner) for line in table.lines],
        "totals": table.totals,
        **corner.show_table(table),
        **sharing.links(access, "tables.show"),
    }
    response = jsonify(answer)
    response.headers["ETag"] = f"W/{_etag(access, table.version)}"
    return response


def _deal(line: Line, corner: Corner) -> dict[str, object]:
    names = line.names
    return {
        "number": line.deal.number,
        "at": line.at.isoformat(),
        "dealer": names[line.deal.dealer],
        "deal": named.show(line.deal.result, line.place),
        "scores": dict(zip(names, line.scores.values(), strict=False)),
        "explanation": corner.summary(line).explanation,
        "struck": line.struck,
    }


def _etag(access: Access, version: int) -> str:
    """It is sent as weak, which compression leaves alone."""
    return f'"{version}-{access.watch_key[:4]}-{get_locale()}"'
