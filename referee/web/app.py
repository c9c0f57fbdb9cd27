"""The application factory."""

import os
import secrets
from datetime import timedelta
from pathlib import Path

import platformdirs
from flask import Flask

from referee.tables.database import File
from referee.tables.store import Store
from referee.web import assets, errors, guards, home, languages, words
from referee.web.forms import drawn
from referee.web.games import CORNERS, GAMES
from referee.web.league import api as league_api
from referee.web.league import pages as league_pages
from referee.web.options import rules_text
from referee.web.table import api, entering, importing, keeping, story

MAX_BODY = 1024 * 1024
DATABASE = "referee.db"
PACKAGE = Path(__file__).parent.parent
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent
"""A wheel has the templates and static files inside the package, a checkout beside it."""


def create_app(data: str | os.PathLike[str] | None = None) -> Flask:
    """Make the app. `data` is the folder for its database and secret key."""
    folder = data_folder(data)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    app = Flask(
        "referee",
        root_path=str(ROOT),
        instance_path=str(folder),
        static_url_path=assets.static_path(ROOT / "static"),
    )
    app.config.update(
        SECRET_KEY=_secret_key(folder / "secret_key"),
        LAN_URL=None,
        MAX_CONTENT_LENGTH=MAX_BODY,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_COOKIE_NAME="referee",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_I18N_ENABLED=False,  # No message of WTForms' own is ever shown.
        WTF_CSRF_TIME_LIMIT=None,  # A page left open overnight still saves.
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Names stay in seating order.
    app.extensions.update(store=Store(File(folder / DATABASE), GAMES), quota=guards.Quota())

    languages.speak(app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["drawn"] = drawn
    app.jinja_env.globals.update(corners=CORNERS, words=words, rules_text=rules_text)

    for module in (home, importing, entering, keeping, story, league_pages):
        app.register_blueprint(module.pages)
    for routes in (api.routes, league_api.routes, *(corner.routes for corner in CORNERS.values())):
        app.register_blueprint(routes, url_prefix="/api/v1")
    app.register_blueprint(errors.handlers)
    assets.serve(app)
    guards.guard(app)
    return app


def data_folder(chosen: str | os.PathLike[str] | None) -> Path:
    default = platformdirs.user_data_path("referee", False) if INSTALLED else ROOT / "instance"
    return Path(chosen or os.environ.get("REFEREE_DATA") or default).resolve()


def _secret_key(path: Path) -> str:
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_hex(32))
    return path.read_text()
