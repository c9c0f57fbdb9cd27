"""The JSON routes for tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, Response, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from referee.games.game import Written
from referee.games.refusal import Refusal, reseated, within
from referee.tables import changes
from referee.tables.events import AnyGame, Event, Result
from referee.tables.names import MAX_ID, seat_of, seats_of
from referee.tables.store import Access
from referee.tables.table import Line, Place, Table
from referee.web import files
from referee.web.corner import Corner
from referee.web.current import start, store
from referee.web.games import CORNERS, corner_of
from referee.web.shapes import as_json, read_json, shaped

routes = Blueprint("api", __name__)


@dataclass(frozen=True)
class NewTable:
    game: str
    players: tuple[str, ...]
    rules: dict[str, Any] = field(default_factory=dict)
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
    deal: dict[str, Any]


@dataclass(frozen=True)
class WrittenDeal:
    scores: dict[str, int]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class PlayersChange(Change):
    players: tuple[str, ...]
    renamed: dict[str, str] = field(default_factory=dict)
    dealer: str | None = None


@dataclass(frozen=True, kw_only=True)
class RulesChange(Change):
    rules: dict[str, Any]


@routes.post("/tables")
def create_table() -> ResponseReturnValue:
    """Start a table."""
    body = read_json(NewTable)
    game = corner_of(body.game).game
    rules = _rules(game, body.rules)
    return _created(changes.opening(game, body.players, rules, body.title, body.dealer))


@routes.post("/tables/import")
def import_table() -> ResponseReturnValue:
    """Start a table from the CSV in the body."""
    request.max_content_length = files.MAX_UPLOAD
    return _created(
        files.imported(request.get_data(), shaped(files.Answers, request.args.to_dict()))
    )


@routes.get("/tables/<key>")
def get_table(key: str) -> ResponseReturnValue:
    """The table, or 304 for its ETag."""
    access = store.find(key)
    if request.if_none_match.contains_weak(_etag(access, access.version)):
        return _tagged(Response(status=304), access, access.version)
    return _answer(access, store.load(access))


@routes.delete("/tables/<key>")
def delete_table(key: str) -> ResponseReturnValue:
    """Delete a table for good."""
    store.find(key).delete(store.file)
    return "", 204


@routes.post("/tables/<key>/deals")
@routes.put("/tables/<key>/deals/<int:number>")
def enter_deal(key: str, number: int | None = None) -> ResponseReturnValue:
    """Add a deal, or correct one."""
    access, body = _keeper(key), read_json(DealChange)

    def decide(table: Table) -> Event:
        return changes.enter(table, _result(body.deal, table.place(number)), number)

    table, new = store.change(access, decide, body.id, body.version)
    return _answer(access, table), 201 if new and number is None else 200


@routes.delete("/tables/<key>/deals/<int:number>")
def strike_deal(key: str, number: int) -> ResponseReturnValue:
    """Strike a deal."""
    return _change(_keeper(key), _optional(), lambda table: changes.strike(table, number))


@routes.put("/tables/<key>/players")
def seat_players(key: str) -> ResponseReturnValue:
    """Say who sits where from the next deal on."""
    access, body = _keeper(key), read_json(PlayersChange)

    def decide(table: Table) -> Event:
        ids: list[int | None] = [None] * len(body.players)
        old = seats_of(body.renamed, table.place().names, "renamed")
        new = seats_of(body.renamed.values(), body.players, "renamed")
        for before, after in zip(old, new, strict=True):
            ids[after] = table.seating[before]
        dealer = None if body.dealer is None else seat_of(body.dealer, body.players, "dealer")
        return changes.seat(table, list(zip(ids, body.players, strict=True)), dealer)

    return _change(access, body, decide)


@routes.put("/tables/<key>/rules")
def agree_rules(key: str) -> ResponseReturnValue:
    """Replace the rules from the next deal on."""
    access, body = _keeper(key), read_json(RulesChange)
    return _change(access, body, lambda table: changes.agree(table, _rules(table.game, body.rules)))


@routes.post("/tables/<key>/undo")
def undo(key: str) -> ResponseReturnValue:
    """Take back the latest change that is still in force."""
    return _change(_keeper(key), _optional(), changes.undo)


@routes.get("/tables/<key>/export.csv")
def export_table(key: str) -> ResponseReturnValue:
    """The sheet as CSV."""
    return files.export(store.load(store.find(key)))


def _keeper(key: str) -> Access:
    access = store.find(key)
    access.check_keeper()
    return access


def _optional() -> Change:
    return read_json(Change) if request.get_data() else Change()


def _change(access: Access, body: Change, decide: Callable[[Table], Event]) -> Response:
    return _answer(access, store.change(access, decide, body.id, body.version)[0])


def _created(table: Table) -> ResponseReturnValue:
    access = start(table)
    return _answer(access, table), 201, {"Location": url_for(".get_table", key=access.key)}


def _rules(game: AnyGame, values: dict[str, Any]) -> object:
    with within("rules"):
        return shaped(game.rules, values)


def _result(deal: dict[str, Any], place: Place) -> Result:
    with within("deal"), reseated(place.names):
        if "scores" not in deal:
            return place.judge(CORNERS[place.game.name].read_deal(deal, place))
        written = shaped(WrittenDeal, deal)
        seats = seats_of(written.scores, place.names, "scores")
        scores = dict(zip(seats, written.scores.values(), strict=True))
        return changes.write_in(
            [scores.get(seat, 0) for seat in range(len(place.names))], written.note
        )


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
        "watch_key": access.watch_key,
        "watch_url": url_for("tables.show", key=access.watch_key),
    }
    if access.keeper:
        answer |= {"key": access.key, "url": url_for("tables.show", key=access.key)}
    return _tagged(jsonify(answer), access, table.version)


def _deal(line: Line, corner: Corner) -> dict[str, object]:
    result, names = line.deal.result, line.names
    if isinstance(result, Written):
        deal = {"scores": dict(zip(names, result.scores, strict=True)), "note": result.note}
    else:
        deal = corner.show_deal(result.entry, line.place)
    return {
        "number": line.deal.number,
        "at": line.at.isoformat(),
        "dealer": names[line.deal.dealer],
        "deal": deal,
        "scores": dict(zip(names, line.scores.values(), strict=False)),
        "explanation": corner.summary(line).explanation,
        "struck": line.struck,
    }


def _etag(access: Access, version: int) -> str:
    return f"{version}-{access.watch_key[:4]}-{get_locale()}"


def _tagged(response: Response, access: Access, version: int) -> Response:
    response.set_etag(_etag(access, version))
    response.vary.add("Accept-Language")
    return response
