"""JSON to typed values and back. Only the shape is checked here; the games check the rules."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache, partial, reduce, wraps
from inspect import signature
from operator import or_
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from flask import jsonify, make_response, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue, RouteCallable
from pydantic import BeforeValidator, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from referee.games.refusal import Refusal
from referee.tables.csv.parse import MAX_FILE
from referee.tables.sizes import check_sizes

T = TypeVar("T")

MAX_UPLOAD = MAX_FILE * 3 // 2
"""A page that asks about a file carries it in Base64."""

CODES = {
    "missing": "missing_field",
    "unexpected_keyword_argument": "unknown_field",
    "literal_error": "not_a_choice",
    "int_type": "not_whole",
    "bool_type": "not_boolean",
    "string_type": "not_text",
    "decimal_type": "bad_money",
    "decimal_parsing": "bad_money",
    "tuple_type": "not_a_list",
    "dict_type": "not_an_object",
    "dataclass_type": "not_an_object",
}


class NotJSON(Refusal):
    """The body could not be parsed at all."""


@dataclass(frozen=True)
class Route:
    """What a JSON route takes and gives. A route that returns a plain `Response` gives CSV."""

    body: Any
    optional: bool
    query: Any
    response: Any
    status: int
    also: int | None


ROUTES: dict[object, Route] = {}


def json_route(
    status: int = 200, also: int | None = None
) -> Callable[[Callable[..., Any]], RouteCallable]:
    """Read a view's `body` and `query` as they are annotated, and write what it returns as JSON.

    The annotations are noted for the OpenAPI file. As in Flask, a view may return a tuple with a
    status or headers. `Annotated[Base, A | B]` says which subclasses it returns. `also` is a second
    status that is no refusal.
    """

    def decorate(view: Callable[..., Any]) -> RouteCallable:
        hints, body = view.__annotations__, signature(view).parameters.get("body")
        optional = body is not None and body.default is not body.empty
        response = hints["return"]
        for wrapper, argument in ((tuple, 0), (Annotated, 1)):
            if get_origin(response) is cast(Any, wrapper):
                response = get_args(response)[argument]
        route = Route(hints.get("body"), optional, hints.get("query"), response, status, also)

        @wraps(view)
        def respond(**arguments: Any) -> ResponseReturnValue:
            if route.query:
                arguments["query"] = _read_query(route.query)
            if route.body is bytes:
                request.max_content_length = MAX_UPLOAD
                arguments["body"] = request.get_data()
            elif route.body and (request.get_data() or not optional):
                arguments["body"] = _read(route.body, request.get_data())
            returned = view(**arguments)
            value, *rest = returned if isinstance(returned, tuple) else (returned, status)
            return make_response(jsonify(value) if is_dataclass(value) else value or "", *rest)

        ROUTES[respond] = route
        return respond

    return decorate


def _read_query(schema: type[T]) -> T:
    """A parameter that is typed as a tuple may be repeated."""
    lists = {field.name for field in fields(cast(Any, schema)) if get_origin(field.type) is tuple}
    return validate(schema, {k: v if k in lists else v[0] for k, v in request.args.lists()})


def one_of(*schemas: Any) -> BeforeValidator:
    """Annotates an object that is only read later, once it is known which shape it should have."""
    return BeforeValidator(lambda value: value, json_schema_input_type=reduce(or_, schemas))


def validate_json(schema: type[T], text: str) -> T:
    return _read(schema, text.encode(errors="replace"))


def validate(schema: type[T], values: object) -> T:
    """Values that are already parsed, from a form or from within a body."""
    return _read(schema, json.dumps(values).encode())


def to_json(value: Any, *, defaults: bool = False) -> Any:
    return _adapter(value.__class__).dump_python(value, mode="json", exclude_defaults=not defaults)


@cache
def _adapter(schema: Any) -> TypeAdapter[Any]:
    return TypeAdapter(schema)


def _read(schema: type[T], body: bytes) -> T:
    adapter: TypeAdapter[T] = _adapter(cast(Any, schema))
    check_sizes(body)
    try:
        return adapter.validate_json(body, strict=True, extra="forbid")
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
    if error["type"] == "json_invalid":
        line, column = ["1", "1", *re.findall(r"\d+", error["ctx"]["error"])][-2:]
        raise NotJSON("not_json", line=line, column=column)
    path = _path(error, from_json(body))
    choices = error.get("ctx", {}).get("expected", "").replace(" or ", ", ").replace("'", "")
    raise Refusal(CODES.get(error["type"], "wrong_shape"), path, choices=choices)


def _path(error: ErrorDetails, value: Any) -> str:
    """The error's place in the body, without the arms of unions that pydantic lists too."""
    parts = []
    for part in error["loc"]:
        value = dict(enumerate(value)) if isinstance(value, list) else value
        if isinstance(value, dict) and part in value:
            value = value[part]
            parts.append(part)
    if error["type"] == "missing":
        parts.append(error["loc"][-1])
    return ".".join(map(str, parts))


@dataclass(frozen=True)
class Explained:
    explanation: str


@dataclass(frozen=True)
class ErrorDetail:
    code: str
    field: str
    message: str


@dataclass(frozen=True)
class ErrorResponse:
    error: ErrorDetail


@dataclass(frozen=True, kw_only=True)
class LinkedResponse:
    """`key` and `url` are there only for the keeper's key."""

    game: str
    title: str
    watch_key: str
    watch_url: str
    key: str = ""
    url: str = ""


@dataclass(frozen=True)
class DealResponse(Explained):
    number: int
    at: datetime
    dealer: str
    deal: dict[str, Any]
    scores: dict[str, int]
    struck: bool


@dataclass(frozen=True)
class HeldResponse(Explained):
    at: datetime


@dataclass(frozen=True)
class TableResponse(LinkedResponse):
    players: list[str]
    rules: dict[str, Any]
    version: int
    dealer: str
    deals: list[DealResponse]
    totals: dict[str, int]
    held: list[HeldResponse]


class JSONProvider(DefaultJSONProvider):
    """Writes the typed responses. A watcher's has no `key` and no `url`.

    A `partial` is called when its turn comes, so that a long list is never in memory all at once.
    """

    sort_keys = False  # Names stay in seating order.

    @staticmethod
    def default(value: Any) -> Any:
        if isinstance(value, partial):
            return value()
        if isinstance(value, datetime):
            return value.isoformat()
        if isinstance(value, LinkedResponse) and not value.key:
            return {name: v for name, v in vars(value).items() if name not in ("key", "url")}
        return vars(value) if is_dataclass(value) else DefaultJSONProvider.default(value)
