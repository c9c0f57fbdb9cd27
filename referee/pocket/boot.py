"""Runs only in Pyodide, where the build puts it beside the packages and the compiled templates."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from jinja2 import FileSystemBytecodeCache
from pyodide.ffi import to_js  # type: ignore[import-not-found]

DATA = Path("/data")

# Nothing crosses a network, and no QR code is drawn.
sys.modules["flask_compress"] = cast(Any, SimpleNamespace(Compress=lambda app: None))
sys.modules["segno"] = cast(Any, SimpleNamespace())


def load(root: str) -> Any:
    from referee.pocket.phone import Phone  # Only once those stand-ins are in place.

    phone = Phone(DATA, root)
    phone.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(Path(__file__).parent))
    return phone


def start(root: str, secret: str) -> Callable[[str, list[Any]], Any]:
    phone = load(root)
    phone.app.secret_key = secret

    def ask(name: str, request: list[Any]) -> Any:
        method, path, headers, body, cookies = request
        return to_js(getattr(phone, name)(method, path, headers, bytes(body), cookies))

    return ask
