"""The application factory."""

import hashlib
import mimetypes
import os
import secrets
from datetime import timedelta
from pathlib import Path

import platformdirs
from flask import Flask, Response, request
from flask_compress import Compress

from referee.tables.db import make_private
from referee.web import home
from referee.web.games import GAME_UIS, GAMES
from referee.web.games.options import rules_for_address
from referee.web.leagues import api as league_api
from referee.web.leagues import evening, results
from referee.web.leagues import views as league_views
from referee.web.support import (
    db,
    errors,
    formatting,
    i18n,
    limits,
    links,
    names,
    security,
)
from referee.web.support.forms import name_and_mark_drawn
from referee.web.support.schemas import JSONProvider
from referee.web.tables import api as table_api
from referee.web.tables import imports
from referee.web.tables import views as table_views

MAX_BODY = 1024 * 1024
PACKAGE = Path(__file__).parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
"""A wheel has the templates and static files inside the package, a checkout beside it."""
STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
"""Python would ask the Windows registry, where a script may be text/plain and so never run."""


class BadData(Exception):
    """The data folder is not as Referee left it."""


def create_app(data: str | os.PathLike[str] | None = None) -> Flask:
    """Make the app. `data` is the folder for its database and secret key."""
    folder = data_folder(data)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask(
        "referee",
        root_path=str(ROOT),
        instance_path=str(folder),
        static_url_path=_static_path(ROOT / "static"),
    )
    for suffix, mimetype in STATIC_TYPES.items():
        mimetypes.add_type(mimetype, suffix)
    if (folder / "secret_key").exists() and not (folder / db.DATABASE).exists():
        raise BadData(
            f"{folder / db.DATABASE} is gone. Is its disk mounted? Put a backup in its place with "
            f"`referee restore FILE`, or delete {folder / 'secret_key'} to start with no tables."
        )
    db.init_app(app, GAMES)
    app.config.update(
        SECRET_KEY=_secret_key(folder / "secret_key"),
        COMPRESS_ALGORITHM="gzip",  # On plain http, browsers take nothing better.
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_LEVEL=4,
        LAN_URL=None,
        MAX_CONTENT_LENGTH=MAX_BODY,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        POCKET=False,
        SESSION_COOKIE_NAME="referee",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_I18N_ENABLED=False,  # No message of WTForms' own is ever shown.
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight still saves.
    )
    app.json = JSONProvider(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["name_and_mark_drawn"] = name_and_mark_drawn
    app.jinja_env.globals.update(
        game_uis=GAME_UIS,
        fmt=formatting,
        links=links,
        name_label=names.label,
        rules_for_address=rules_for_address,
    )
    limits.init_app(app)
    i18n.init_app(app)
    errors.init_app(app, *(game_ui.refusals for game_ui in GAME_UIS.values()))
    Compress(app)
    app.after_request(_keep_static)
    security.init_app(app)

    for module in (home, imports, table_views, league_views, evening, results):
        app.register_blueprint(module.bp)
    for bp in (table_api.bp, league_api.bp, *(game_ui.api for game_ui in GAME_UIS.values())):
        app.register_blueprint(bp, url_prefix="/api/v1")
    return app


def data_folder(chosen: str | os.PathLike[str] | None) -> Path:
    default = platformdirs.user_data_path("referee", False) if INSTALLED else ROOT / "instance"
    return Path(chosen or os.environ.get("REFEREE_DATA") or default).resolve()


def _secret_key(path: Path) -> str:
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(32))
    make_private(path)
    key = path.read_text("utf-8", errors="replace")
    if "\0" in key or "\N{REPLACEMENT CHARACTER}" in key:
        raise BadData(
            f"{path} is not text. Restore it, or delete it to get a new one: "
            "all links keep working, but phones forget their recent tables."
        )
    return key


def _static_path(folder: Path) -> str:
    """An address that changes whenever any of the files does."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    return f"/static/{digest.hexdigest()[:10]}"


def _keep_static(response: Response) -> Response:
    """Static files are cached for good."""
    if request.endpoint == "static" and response.status_code == 200:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        response.direct_passthrough = False
        response.make_sequence()  # A stream would not be compressed with gzip.
    return response
