"""Runs only in Pyodide, where the build puts it beside the packages and the compiled templates."""

import dataclasses
import gc
import marshal
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from jinja2 import FileSystemBytecodeCache
from pyodide.ffi import to_js  # type: ignore[import-not-found]
from werkzeug.routing import Rule

DATA = Path("/data")
METHODS = Path(__file__).with_name("methods.marshal")
methods = marshal.loads(METHODS.read_bytes()) if METHODS.exists() else {}
"""The code that `dataclasses` writes for each class, as the build compiled it."""

# Nothing crosses a network, and no QR code is drawn.
sys.modules["flask_compress"] = cast(Any, SimpleNamespace(Compress=lambda app: None))
sys.modules["segno"] = cast(Any, SimpleNamespace())


def _exec_compiled(source: str, *scopes: Any) -> None:
    if source not in methods:
        methods[source] = compile(source, "<string>", "exec")
    exec(methods[source], *scopes)


def _lazy_builder(rule: Rule, append_unknown: bool, make: Any = Rule._compile_builder) -> Any:
    """Werkzeug would compile two functions for every route at the start."""
    builder = cache(lambda: make(rule, append_unknown))
    return lambda *bound, **values: builder()(*bound, **values)


def load(root: str) -> Any:
    vars(dataclasses)["exec"] = _exec_compiled
    cast(Any, Rule)._compile_builder = _lazy_builder
    gc.disable()  # Importing makes little garbage, and much to search through.
    from referee.pocket.phone import Phone

    phone = Phone(DATA, root)
    phone.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(Path(__file__).parent))
    gc.freeze()
    gc.enable()
    return phone


def start(root: str, secret: str) -> Callable[[str, list[Any]], Any]:
    phone = load(root)
    phone.app.secret_key = secret

    def ask(name: str, request: list[Any]) -> Any:
        method, path, headers, body, cookies = request
        return to_js(getattr(phone, name)(method, path, headers, bytes(body), cookies))

    return ask
