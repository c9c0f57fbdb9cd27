"""The JSON routes for tables."""

from dataclasses import dataclass, field
from typing import Any, Literal

from flask import Blueprint, Response, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from referee.games.game import Written
from referee.games.refusal import Refusal, reseated, within
from referee.tables.events import Event, Result
from referee.tables.names import seats_of
from referee.tables.store import Access
from referee.tables.table import Line, Place, Table, opening, write_in
from referee.web.corner import Corner
from referee.web.current import store
from referee.web.games import CORNERS
from referee.web.shapes import as_json, read_json, shaped
from referee.web.sheet import export

routes = Blueprint("api", __name__)

DELIMITERS = {None: None, "comma": ",", "semicolon": ";"}
MAX_ID = 200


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


@dataclass(frozen=True)
class ExportOptions:
    separator: Literal["comma", "semicolon"] | None = None


@routes.post("/tables")
def create_table() -> ResponseReturnValue:
    body = read_json(NewTable)
    if body.game not in CORNERS:
        raise Refusal("not_a_choice", "game", choices=", ".join(CORNERS))
    game = CORNERS[body.game].game
    with within("rules"):
        rules = shaped(game.rules, body.rules)
    access = store.create(game, opening(game, body.players, rules, body.title, body.dealer))
    location = url_for(".get_table", key=access.key)
    return _answer(access, store.load(access)), 201, {"Location": location}


@routes.get("/tables/<key>")
def get_table(key: str) -> ResponseReturnValue:
    access = store.find(key)
    if request.if_none_match.contains_weak(_etag(access.version)):
        return _tagged(Response(status=304), access.version)
    return _answer(access, store.load(access))


@routes.post("/tables/<key>/deals")
@routes.put("/tables/<key>/deals/<int:number>")
def enter_deal(key: str, number: int | None = None) -> ResponseReturnValue:
    access = store.find(key)
    access.check_keeper()
    body = read_json(DealChange)

    def decide(table: Table) -> Event:
        return table.enter(_result(body.deal, table.place(number)), number)

    table, new = store.change(access, decide, body.id or None, body.version)
    return _answer(access, table), 201 if new and number is None else 200


@routes.delete("/tables/<key>/deals/<int:number>")
def strike_deal(key: str, number: int) -> ResponseReturnValue:
    access = store.find(key)
    access.check_keeper()
    body = read_json(Change) if request.get_data() else Change()
    table, _ = store.change(
        access, lambda table: table.strike(number), body.id or None, body.version
    )
    return _answer(access, table)


@routes.get("/tables/<key>/export.csv")
def export_table(key: str) -> ResponseReturnValue:
    table = store.load(store.find(key))
    delimiter = DELIMITERS[shaped(ExportOptions, request.args.to_dict()).separator]
    response = Response(export(table, CORNERS[table.game.name], delimiter), mimetype="text/csv")
    filename = f"{table.game.name}-{table.log[0].at:%Y-%m-%d}.csv"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    response.vary.add("Accept-Language")
    return response


def _result(deal: dict[str, Any], place: Place) -> Result:
    with within("deal"), reseated(place.names):
        if "scores" not in deal:
            return place.judge(CORNERS[place.game.name].read_deal(deal, place))
        written = shaped(WrittenDeal, deal)
        seats = seats_of(written.scores, place.names, "scores")
        scores = dict(zip(seats, written.scores.values(), strict=True))
        return write_in([scores.get(seat, 0) for seat in range(len(place.names))], written.note)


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
    return _tagged(jsonify(answer), table.version)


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


def _etag(version: int) -> str:
    return f"{version}-{get_locale()}"


def _tagged(response: Response, version: int) -> Response:
    response.set_etag(_etag(version))
    response.vary.add("Accept-Language")
    return response
