"""A table's pages. Each has `g.link`, `g.table` and `g.game_ui`, and so has its template."""

from itertools import islice
from typing import Any

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.games.base import Written
from referee.tables import changes
from referee.tables import held as holding
from referee.tables.errors import Conflict, Missing
from referee.tables.events import Seated
from referee.tables.text import MAX_TITLE
from referee.web.games import GAME_UIS
from referee.web.games.forms import DealForm
from referee.web.support.chart import Chart
from referee.web.support.db import leagues, start_table, store
from referee.web.support.errors import error_message, if_refused_go_to, is_submitted, refuse
from referee.web.support.forms import ChangeForm
from referee.web.support.i18n import gettext as _
from referee.web.support.links import (
    allows_scorers,
    allows_watchers,
    is_unchanged,
    open_by_link,
    replace_link,
    to_watchers_address,
)
from referee.web.support.phone import leagues_of, remember
from referee.web.support.security import FormExpired
from referee.web.tables import held
from referee.web.tables.display import DraftOffers, History, SheetPage, chat_text
from referee.web.tables.forms import PlayersForm, WriteInForm
from referee.web.tables.submit import (
    blank_form,
    draft_form,
    load_table,
    new_form,
    posted_form,
    save_change,
    seen_table,
    show_deal,
    submit_change,
    submit_deal,
    submit_draft,
)

MOST_HELD_SHOWN = 20

bp = Blueprint("tables", __name__, url_prefix="/t/<key>")
open_by_link(bp, lambda key: store.find(key))


@bp.before_request
def load_unless_unchanged() -> ResponseReturnValue | None:
    if is_unchanged():
        return "", 304
    load_table()
    return None


@bp.context_processor
def table_context() -> dict[str, Any]:
    if "table" not in g:
        return {}
    change_form = ChangeForm()
    change_form.renew(g.table.version, g.drafts.revision)
    return {
        "link": g.link,
        "table": g.table,
        "game_ui": g.game_ui,
        "change_form": change_form,
        "drafts": DraftOffers(g.table, g.drafts),
        "next_series": leagues.next_series(g.link, _has_left(session.get("member"))),
        "held_lines": islice(held.held_lines(g.table, g.game_ui), MOST_HELD_SHOWN),
        "history": History(g.table, g.game_ui),
        "sheet": SheetPage(g.table, g.game_ui, request.args.get("before", type=int)),
    }


def _has_left(name: str | None) -> bool:
    return any(known == name and p not in g.table.seating for p, known in g.table.known.items())


@bp.errorhandler(FormExpired)
def show_expired_form(refusal: FormExpired) -> ResponseReturnValue:
    """A deal that came without its CSRF token is not saved, and stays on its screen."""
    if request.endpoint not in ("tables.show", "tables.write", "tables.correct"):
        return refuse(refusal)
    load_table()
    number = (request.view_args or {}).get("number")
    try:
        return show_deal(posted_form(_form_class(number), number), refusal, unsaved=True)
    except Missing as missing:
        return refuse(missing)


@bp.route("", methods=["GET", "POST"])
@allows_watchers
@allows_scorers
def show() -> ResponseReturnValue:
    is_new = remember(g.link) and not g.table.version
    if request.method == "POST":
        return submit_deal(g.game_ui.deal_form)
    if "before" not in request.args:
        form = blank_form() if "blank" in request.args else draft_form()
        if g.link.writes:
            return show_deal(form, is_new=is_new)
        if form.draft:
            return GAME_UIS[form.game.name].render_deal(form, "watch")
    return render_template("layouts/watch.html")


@bp.route("/write", methods=["GET", "POST"])
@allows_scorers
def write() -> ResponseReturnValue:
    if request.method == "POST":
        return submit_deal(WriteInForm)
    return show_deal(new_form(WriteInForm, {}), ends_hand=g.drafts.current)


@bp.route("/deals/<int:number>", methods=["GET", "POST"])
@allows_scorers
def correct(number: int) -> ResponseReturnValue:
    form_class = _form_class(number)
    if request.method == "POST":
        return submit_deal(form_class, number)
    result, context = g.table.deal(number).result, g.table.context(number)
    if isinstance(result, Written):
        data = form_class.data_from_entry(result, context) if form_class is WriteInForm else {}
    elif form_class is WriteInForm:
        booked = g.table.lines[number - 1].booked or result
        data = form_class.data_from_entry(Written(booked.scores), context)
    else:
        data = form_class.data_from_entry(result.entry, context)
    return show_deal(new_form(form_class, data, number))


@bp.post("/deals/<int:number>/strike")
@allows_scorers
def strike(number: int) -> ResponseReturnValue:
    return submit_change(lambda table: changes.strike(table, number))


@bp.route("/held/<int:version>", methods=["GET", "POST"])
@allows_scorers
def change_held(version: int) -> ResponseReturnValue:
    if_refused_go_to(url_for(".show"))
    return held.change_held(version)


@bp.post("/held/<int:version>/count")
@allows_scorers
def count_held(version: int) -> ResponseReturnValue:
    return submit_change(lambda table: held.count(table, version))


@bp.post("/held/<int:version>/instead-of/<int:number>")
@allows_scorers
def count_instead(version: int, number: int) -> ResponseReturnValue:
    return submit_change(lambda table: held.instead_of(table, version, number))


@bp.post("/held/<int:version>/drop")
@allows_scorers
def drop_held(version: int) -> ResponseReturnValue:
    return submit_change(lambda table: holding.drop(table, version))


@bp.post("/undo")
@allows_scorers
def undo() -> ResponseReturnValue:
    return submit_change(changes.undo)


@bp.post("/redo")
@allows_scorers
def redo() -> ResponseReturnValue:
    return submit_change(changes.redo)


@bp.get("/menu")
@allows_watchers
def menu() -> ResponseReturnValue:
    """It isn't kept live, so that its buttons mean the hand that was there when it opened."""
    return render_template("menu.html", leagues=leagues_of(g.link), unsaved=True)


@bp.route("/share", methods=["GET", "POST"])
@allows_watchers
def share() -> ResponseReturnValue:
    _check_not_closed()
    return replace_link() if request.method == "POST" else render_template("share.html")


@bp.route("/players", methods=["GET", "POST"])
def players() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("players.html", form=PlayersForm.for_table(g.table))
    form, button = PlayersForm(request.form), request.form.get("press")
    form.on_button(button or "")
    if is_submitted() and button is None:
        form.check()
        if form.event(form.as_seen(g.table)) != Seated():
            save_change(form, form.event)
        return redirect(url_for(".show"), 303)
    if isinstance(g.get("refusal"), Conflict):
        load_table()
        form.catch_up(g.table)
    return render_template("players.html", form=form, unsaved=True)


@bp.route("/rules", methods=["GET", "POST"])
def rules() -> ResponseReturnValue:
    sent, game_ui = request.method == "POST", GAME_UIS[g.link.game.name]
    form = game_ui.rules_form(game_ui.game, request.form if sent else None)
    if not sent:
        form.renew(g.table.version)
        form.fill(g.table.rules)
        form.names.process(None, g.table.context().names)  # A preset may depend on their number.

    def accept() -> str:
        seen = form.as_seen(g.table).rules
        form.renew(g.table.version)
        if seen != g.table.rules and form.rules() != g.table.rules:
            form.catch_up(seen, g.table.rules)
            raise Conflict("rules_changed")
        if (agreed := form.rules()) != g.table.rules:
            save_change(form, lambda table: changes.agree(table, agreed))
        return url_for(".show")

    return game_ui.choose_rules(form, "choose_rules.html", accept if sent else None, unsaved=sent)


@bp.get("/history")
@allows_watchers
def history() -> ResponseReturnValue:
    return render_template("history.html", before=request.args.get("before", type=int))


@bp.post("/history/<int:version>")
def take_back(version: int) -> ResponseReturnValue:
    logged = g.table.log[version] if version <= g.table.version else None
    return submit_change(lambda table: changes.take_back(table, logged), then=".history")


@bp.post("/drop")
@allows_scorers
def drop_draft() -> ResponseReturnValue:
    return submit_draft(lambda drafts, table: drafts.replaced(table, None))


@bp.post("/bring-back/<int:index>")
@allows_scorers
def bring_back_draft(index: int) -> ResponseReturnValue:
    return submit_draft(lambda drafts, table: drafts.brought_back(table, index))


@bp.get("/results")
@allows_watchers
def results() -> ResponseReturnValue:
    highlights = list(g.game_ui.highlights(g.table))
    running = {
        name: [line.totals[p] for line in g.table.lines] for p, name in g.table.names.items()
    }
    return render_template(
        f"{g.table.game.name}/results.html",
        results=g.game_ui.results(g.table),
        leagues=leagues_of(g.link),
        chart=Chart(running) if g.table.deals else None,
        highlights=highlights,
        chat_text=chat_text(g.table, g.game_ui, highlights),
    )


@bp.get("/print")
@allows_watchers
def print_sheet() -> ResponseReturnValue:
    _check_not_closed()
    if g.link.writes:
        return to_watchers_address()
    own = f"{g.table.game.name}/print.html"
    return render_template([own, "print.html"], results=g.game_ui.results(g.table))


@bp.post("/again")
def play_again() -> ResponseReturnValue:
    """The next table joins this one's group, and any club's league whose organiser this is."""
    table, names = g.table, g.table.context().names
    again = changes.opening(table.game, names, table.rules, table.title, names[table.dealer])
    started = {each.watch_key: each.started for each in leagues.of_table(g.link)}
    known = leagues_of(g.link)
    if_refused_go_to(url_for(".show"))
    with store.file.writing():
        link = start_table(again, once_for=f"{g.link.key} {request.form}")
        for league in known:
            if league.keeper and not league.is_group:
                leagues.add(league, link.key, started=started[league.watch_key])
        if not known or any(league.is_group for league in known):
            leagues.add_to_group(g.link, link, table.title or ", ".join(names)[:MAX_TITLE])
    return redirect(url_for(".show", key=link.key), 303)


@bp.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("delete.html")
    if ChangeForm(request.form).as_seen(g.table) is not g.table:
        flash(error_message(Conflict("stale_version")))
        return redirect(url_for(".show"), 303)
    g.link.delete(store.file)
    flash(_("The table is deleted."))
    return redirect(url_for("home.index"), 303)


def _check_not_closed() -> None:
    """A player's link must not be passed on or printed: it writes if the evening is reopened."""
    if g.link.scorer:
        g.link.check_writes()


def _form_class(number: int | None) -> type[DealForm]:
    """A deal opens on the form that it was entered on, unless `pad` asks for the other."""
    asked = "write" if request.endpoint == "tables.write" else request.args.get("pad")
    written = number is not None and isinstance(seen_table().deal(number).result, Written)
    by_hand = asked == "write" or (written and asked != "game")
    return WriteInForm if by_hand else GAME_UIS[g.link.game.name].deal_form
