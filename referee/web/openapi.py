"""The OpenAPI description of the JSON routes, made from their types. `make openapi` writes it."""

import json
import re
from http import HTTPStatus
from inspect import getdoc
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask, Response
from pydantic import TypeAdapter
from werkzeug.routing import Rule

from referee.web.app import create_app
from referee.web.support.schemas import ROUTES, ErrorResponse, Route

PREFIX = "/api/v1"
ARGUMENT = re.compile(r"<(int:)?(\w+)>")
REFS = "#/components/schemas/"


def describe(app: Flask) -> dict[str, Any]:
    views = app.view_functions
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(PREFIX)]
    routes = [ROUTES[views[rule.endpoint]] for rule in rules]
    types = [ErrorResponse, *(each for route in routes for each in (route.body, route.response))]
    found, components = TypeAdapter.json_schemas(
        [
            (each, "validation", TypeAdapter(each))
            for each in types
            if each not in (None, bytes, Response)
        ],
        ref_template=REFS + "{model}",
    )
    content: dict[Any, Any] = {
        each: {"application/json": {"schema": s}} for (each, _), s in found.items()
    }
    for route in routes:
        _close(content.get(route.body), components["$defs"])
    content[bytes] = content[Response] = {"text/csv": {"schema": {"type": "string"}}}
    paths: dict[str, dict[str, Any]] = {}
    for rule, route in zip(rules, routes, strict=True):
        [method] = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        path = paths.setdefault(ARGUMENT.sub(r"{\2}", rule.rule.removeprefix(PREFIX)), {})
        path[method.lower()] = {
            "summary": getdoc(views[rule.endpoint]),
            **_operation(rule, route, content),
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Referee", "version": "1"},
        "servers": [{"url": PREFIX}],
        "paths": paths,
        "components": {"schemas": components["$defs"]},
    }


def _close(request: object, schemas: dict[str, Any]) -> None:
    """A request may have no unknown field, at any depth. Later releases may add to a response."""
    for name in re.findall(f'"{REFS}([^"]+)"', json.dumps(request)):
        schemas[name]["additionalProperties"] = False
        _close(schemas[name], schemas)


def _operation(rule: Rule, route: Route, content: dict[Any, Any]) -> dict[str, Any]:
    in_path = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if whole else "string"},
        }
        for whole, name in ARGUMENT.findall(rule.rule)
    ]
    asked = TypeAdapter(route.query).json_schema()["properties"] if route.query else {}
    answer = {"content": content[route.response]} if route.response else {}
    responses = {
        str(status): {"description": HTTPStatus(status).phrase, **({} if status == 304 else answer)}
        for status in filter(None, (route.status, route.also))
    }
    etag = {"name": "If-None-Match", "in": "header", "schema": {"type": "string"}}
    operation = {
        "operationId": rule.endpoint.replace(".", "_"),
        "parameters": [
            *in_path,
            *({"name": n, "in": "query", "schema": s} for n, s in asked.items()),
            *([etag] if route.also == 304 else []),
        ],
        "responses": {
            **responses,
            "default": {"description": "Refused", "content": content[ErrorResponse]},
        },
    }
    if route.body:
        operation["requestBody"] = {"required": not route.optional, "content": content[route.body]}
    return operation


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(describe(create_app(folder)), indent=1))
