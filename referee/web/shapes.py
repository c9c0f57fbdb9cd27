"""JSON into typed entries. Only the shape is checked here; the games check the rules."""

import json
import re
from functools import cache
from typing import Any, TypeVar, cast

from flask import request
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from referee.games.refusal import Refusal

T = TypeVar("T")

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


def read_json(shape: type[T]) -> T:
    """The request's body."""
    return _read(shape, request.get_data())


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
