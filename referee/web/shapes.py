"""JSON into typed entries. Only the shape is checked here; the games check the rules."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce, wraps
from inspect import signature
from operator import or_
from typing import Any, TypeAlias, TypeVar, cast

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import BeforeValidator, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from referee.games.refusal import Refusal
from referee.tables.files.grid import MAX_FILE

T = TypeVar("T")
View: TypeAlias = Callable[..., ResponseReturnValue]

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
    """What a JSON route takes and gives. An `answer` of `bytes` is CSV, and None is nothing."""

    body: Any
    optional: bool
    query: Any
    answer: Any
    status: int


ROUTES: dict[object, Route] = {}


def typed(answer: object, status: int = 200) -> Callable[[View], View]:
    """Read a view's `body` and `query` as they are annotated, and note them for OpenAPI."""

    def decorate(view: View) -> View:
        hints, body = view.__annotations__, signature(view).parameters.get("body")
        optional = body is not None and body.default is not body.empty
        route = Route(hints.get("body"), optional, hints.get("query"), answer, status)

        @wraps(view)
        def read(**arguments: Any) -> ResponseReturnValue:
            if route.query:
                arguments["query"] = shaped(route.query, request.args.to_dict())
            if route.body is bytes:
                request.max_content_length = MAX_UPLOAD
                arguments["body"] = request.get_data()
            elif route.body and (request.get_data() or not optional):
                arguments["body"] = _read(route.body, request.get_data())
            return view(**arguments)

        ROUTES[read] = route
        return read

    return decorate


def one_of(*shapes: Any) -> BeforeValidator:
    """Annotates an object that is only read later, once it is known which shape it should have."""
    return BeforeValidator(lambda value: value, json_schema_input_type=reduce(or_, shapes))


def parsed(shape: type[T], text: str) -> T:
    return _read(shape, text.encode(errors="replace"))


def shaped(shape: type[T], values: object) -> T:
    """Values that are already parsed, from a form or from within a body."""
    return _read(shape, json.dumps(values).encode())


def as_json(value: Any, *, defaults: bool = False) -> Any:
    return _adapter(value.__class__).dump_python(value, mode="json", exclude_defaults=not defaults)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _read(shape: type[T], body: bytes) -> T:
    adapter: TypeAdapter[T] = _adapter(cast(Any, shape))
    try:
        return adapter.validate_json(body, strict=True, extra="forbid")
    except ValidationError as invalid:
        error = invalid.errors()[0]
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
