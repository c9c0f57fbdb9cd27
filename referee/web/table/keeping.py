"""The pages behind a table's menu."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.tables import changes, undoing
from referee.tables.errors import Conflict
from referee.tables.events import Seated
from referee.web import sharing
from referee.web.current import start, store
from referee.web.errors import status_of
from referee.web.forms import Change
from referee.web.refusals import word
from referee.web.rendering import choose_rules
from referee.web.table.seating import Seating
from referee.web.table.visits import Visit, kept, watched
from referee.web.texts import gettext as _

pages = Blueprint("keeping", __name__, url_prefix="/t/<key>")


@pages.get("/menu")
@watched
def menu(visit: Visit) -> ResponseReturnValue:
    return visit.render("menu.html", in_progress=store.has_hand(visit.access))


@pages.get("/share")
@watched
def share(visit: Visit) -> ResponseReturnValue:
    return visit.render("share.html", sharing=sharing)


@pages.post("/share")
@kept
def replace_link(visit: Visit) -> ResponseReturnValue:
    return sharing.replace_link(visit.access)


@pages.route("/players", methods=["GET", "POST"])
@kept
def players(visit: Visit) -> ResponseReturnValue:
    if request.method != "POST":
        return visit.render("players.html", form=Seating.of(visit.table))
    form = Seating(request.form)
    try:
        form.press(request.form.get("press", ""))
        if "press" in request.form:
            return visit.render("players.html", form=form, unsaved=True)
        if form.event(visit.table) != Seated():
            form.check()
            visit.save(form, form.event)
        return redirect(visit.url(), 303)
    except Refusal as refusal:
        if isinstance(refusal, Conflict):
            form.renew(visit.table.version)
        page = visit.render("players.html", form=form, unsaved=True, message=word(refusal))
        return page, status_of(refusal)


@pages.route("/rules", methods=["GET", "POST"])
@kept
def rules(visit: Visit) -> ResponseReturnValue:
    sent = request.method == "POST"
    form = visit.corner.options(visit.table.game, request.form if sent else None)
    form.renew(visit.table.version)  # The whole set is replaced, whatever else has happened.
    if not sent:
        form.fill(visit.table.rules)

    def accept() -> str:
        if (agreed := form.rules()) != visit.table.rules:
            visit.save(form, lambda table: changes.agree(table, agreed))
        return visit.url()

    return choose_rules(
        form, "options.html", accept if sent else None, unsaved=sent, **visit.context
    )


@pages.get("/history")
@watched
def history(visit: Visit) -> ResponseReturnValue:
    return visit.render("history.html", before=request.args.get("before", type=int))


@pages.post("/history/<int:version>")
@kept
def take_back(visit: Visit, version: int) -> ResponseReturnValue:
    logged = visit.table.log[version] if version <= visit.table.version else None
    return visit.tap(lambda table: undoing.take_back(table, logged), then=".history")


@pages.post("/drop")
@kept
def drop_hand(visit: Visit) -> ResponseReturnValue:
    Change(request.form).check()
    store.keep_draft(visit.access, {}, visit.access.version, visit.access.revision)
    return redirect(visit.url(), 303)


@pages.post("/again")
@kept
def play_again(visit: Visit) -> ResponseReturnValue:
    Change(request.form).check()
    table, names = visit.table, visit.table.place().names
    again = changes.opening(table.game, names, table.rules, table.title, names[table.dealer])
    return redirect(url_for("tables.show", key=start(again).key), 303)


@pages.route("/delete", methods=["GET", "POST"])
@kept
def delete(visit: Visit) -> ResponseReturnValue:
    if request.method != "POST":
        return visit.render("delete.html")
    Change(request.form).check()
    visit.access.delete(store.file)
    flash(_("The table is deleted."))
    return redirect(url_for("home.index"), 303)
