"""What the app has only in the pocket edition: its flag, and the page about its storage."""

from contextlib import suppress
from pathlib import Path

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    flash,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.pocket.backup import restore
from referee.tables.db import ADVICE
from referee.tables.errors import NotSaved
from referee.web.app import create_app
from referee.web.support.db import store
from referee.web.support.errors import error_message
from referee.web.support.i18n import gettext as _
from referee.web.support.i18n import lazy_gettext

MAX_BACKUP = 200 * 1024 * 1024
NOT_SAVED = lazy_gettext("Nothing was saved: this phone’s storage is full or failing. Make room.")
REFUSALS = {
    **dict.fromkeys(ADVICE, NOT_SAVED),
    "not_a_backup": lazy_gettext("This file is not a Referee backup, or it is damaged."),
    "backup_newer": lazy_gettext("This backup is from a newer Referee: update this one first."),
}

bp = Blueprint("pocket", __name__)


def create_pocket_app(data: Path) -> Flask:
    app = create_app(data)
    app.config["POCKET"] = True
    app.extensions["refusals"].maps.insert(0, REFUSALS)
    app.register_blueprint(bp)
    return app


@bp.before_app_request
def keep_to_one_phone() -> ResponseReturnValue | None:
    """Nothing is shared, and whoever holds the phone keeps every table and league on it."""
    if request.endpoint in ("tables.share", "leagues.share", "evening.room"):
        abort(404)
    if request.endpoint in ("tables.show", "leagues.show") and not g.link.keeper:
        [(key,)] = store.file.rows(f"SELECT key FROM {g.link.db_table} WHERE id = ?", g.link.id)
        return redirect(url_for(request.endpoint, key=key), 303)
    return None


@bp.after_app_request
def give_room_back(response: Response) -> Response:
    """SQLite would keep the room of what is deleted."""
    if request.method == "POST" and request.endpoint in ("tables.delete", "leagues.delete"):
        with suppress(NotSaved):
            store.file.rows("VACUUM")
    return response


@bp.url_value_preprocessor
def allow_a_backup(endpoint: str | None, values: object) -> None:
    request.max_content_length = MAX_BACKUP


def _mark_copy(title: str, number: int) -> str:
    return _("Copy %(n)s: %(title)s", n=number, title=title or _("League"))


@bp.route("/storage", methods=["GET", "POST"])
def storage() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("pocket/storage.html")
    try:
        count = restore(store, request.files["file"].read(), _mark_copy)
    except Refusal as refusal:
        return render_template("pocket/storage.html", message=error_message(refusal)), 422
    flash(_("The backup is restored. Tables added or brought up to date: %(n)s.", n=count))
    flash(_("Nothing was dropped. Where two copies differ, the backup’s is marked as a copy."))
    return redirect(url_for("home.index"), 303)
