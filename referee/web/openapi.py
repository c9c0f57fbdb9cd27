"""The OpenAPI description of the JSON routes, made from their types. `make openapi` writes it."""

import json
import re
from http import HTTPStatus
from inspect import getdoc
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask
from pydantic import TypeAdapter
from werkzeug.routing import Rule

from referee.web.answers import Error
from referee.web.app import create_app
from referee.web.shapes import ROUTES, Route

PREFIX = "/api/v1"
ARGUMENT = re.compile(r"<(int:)?(\w+)>")


def describe(app: Flask) -> dict[str, Any]:
    views = app.view_functions
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(PREFIX)]
    routes = [ROUTES[views[rule.endpoint]] for rule in rules]
    shapes = [Error, *(shape for route in routes for shape in (route.body, route.answer))]
    found, components = TypeAdapter.json_schemas(
        [
            (shape, "validation", TypeAdapter(shape))
            for shape in shapes
            if shape not in (None, bytes)
        ],
        ref_template="#/components/schemas/{model}",
    )
    content: dict[Any, Any] = {
        shape: {"application/json": {"schema": s}} for (shape, _), s in found.items()
    }
    content[bytes] = {"text/csv": {"schema": {"type": "string"}}}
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
    answer = {"content": content[route.answer]} if route.answer else {}
    operation = {
        "operationId": rule.endpoint.replace(".", "_"),
        "parameters": [
            *in_path,
            *({"name": n, "in": "query", "schema": s} for n, s in asked.items()),
        ],
        "responses": {
            str(route.status): {"description": HTTPStatus(route.status).phrase, **answer},
            "default": {"description": "Refused", "content": content[Error]},
        },
    }
    if route.body:
        operation["requestBody"] = {"required": not route.optional, "content": content[route.body]}
    return operation


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(describe(create_app(folder)), indent=1))
