"""An evening's pages: the organiser's, and the one that the room's QR code opens."""

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.leagues.club import Fee
from referee.leagues.organiser import Organiser
from referee.leagues.season import Season
from referee.tables.errors import Conflict
from referee.tables.text import folded
from referee.web.leagues.forms import FeeForm, SeriesForm
from referee.web.leagues.views import render
from referee.web.support.db import leagues, spend_quota
from referee.web.support.errors import error_message, if_refused_go_to, is_submitted
from referee.web.support.i18n import gettext as _
from referee.web.support.links import open_by_link
from referee.web.support.phone import known_leagues, remember

bp = Blueprint("evening", __name__)
open_by_link(bp, lambda key: leagues.find(key))


def table_title(evening: int, series: int, table: int) -> str:
    return _(
        "Table %(table)s, series %(series)s, evening %(evening)s",
        table=table,
        series=series,
        evening=evening,
    )


@bp.route("/l/<key>/series", methods=["GET", "POST"])
def next_series() -> ResponseReturnValue:
    """Those who were last seated tonight are ticked.

    After an evening that was left open comes a new one, unless the address says `same_evening`.
    """
    season, form = Season(leagues, g.link), SeriesForm(request.form or None)
    new_evening = season.club.is_left_open and "same_evening" not in request.args
    tonight = None if new_evening else season.club.tonight
    if is_submitted():
        form.check()
        try:
            Organiser(leagues, g.link).seat(
                form.names,
                "rank" if "by_rank" in request.form else "lot",
                table_title,
                spend_quota,
                new_evening=new_evening,
                request_id=form.id.data,
                series_seen=form.version.data,
            )
        except Conflict as conflict:
            flash(error_message(conflict))
        return redirect(url_for(".seating"), 303)
    last = tonight.series[-1].tables if tonight else ()
    unseated = list(map(season.members.of, season.club.unseated))
    if not request.form:
        form.players.data = unseated or list(season.seats(last))
        form.renew(season.club.series_count)
    names = sorted({*season.names, *unseated}, key=folded)
    tables = {number: table for number, _table, table in season.at(last)}
    return render("series", form=form, season=season, tonight=tonight, names=names, tables=tables)


@bp.get("/l/<key>/seating")
def seating() -> ResponseReturnValue:
    season, form = Season(leagues, g.link), SeriesForm()
    if not season.club.tonight:
        return redirect(url_for("leagues.show", key=g.link.key))
    form.renew(season.club.series_count)
    room = url_for(".room", room_key=leagues.room_key(g.link))
    return render("seating", form=form, season=season, room=room)


@bp.post("/l/<key>/swap")
def swap() -> ResponseReturnValue:
    form = SeriesForm(request.form)
    if_refused_go_to(url_for(".seating"))
    Organiser(leagues, g.link).swap(form.players.data, form.version.data)
    return redirect(url_for(".seating"), 303)


@bp.post("/l/<key>/take-back")
def take_back() -> ResponseReturnValue:
    if_refused_go_to(url_for(".seating"))
    Organiser(leagues, g.link).take_back_seating(SeriesForm(request.form).version.data)
    return redirect(url_for(".next_series"), 303)


@bp.post("/l/<key>/close")
def close() -> ResponseReturnValue:
    Organiser(leagues, g.link).close()
    last = len(leagues.club(g.link).evenings) or None
    return redirect(url_for("leagues.show", evening=last), 303)


@bp.post("/l/<key>/reopen")
def reopen() -> ResponseReturnValue:
    if_refused_go_to(url_for("leagues.show"))
    Organiser(leagues, g.link).reopen()
    return redirect(url_for("leagues.show"), 303)


@bp.post("/l/<key>/present-rules")
def use_present_rules() -> ResponseReturnValue:
    if_refused_go_to(url_for("leagues.show"))
    Organiser(leagues, g.link).use_present_rules()
    return redirect(url_for("leagues.show"), 303)


@bp.post("/l/<key>/settle/<int:number>")
def settle(number: int) -> ResponseReturnValue:
    if_refused_go_to(url_for("leagues.show"))
    Organiser(leagues, g.link).settle(number, request.args.get("seen", ""))
    return redirect(url_for("leagues.show", evening=number), 303)


@bp.route("/l/<key>/fees", methods=["GET", "POST"])
def fees() -> ResponseReturnValue:
    season, form = Season(leagues, g.link), FeeForm(request.form or None)
    if not (tonight := season.club.tonight):
        flash(error_message(Refusal("no_evening")))
        return redirect(url_for("leagues.show", key=g.link.key), 303)

    def change(fees: tuple[Fee, ...]) -> tuple[Fee, ...]:
        if form.version.data != len(fees):
            raise Conflict("league_changed")
        if (gone := request.form.get("remove", type=int)) is not None:
            return tuple(fee for index, fee in enumerate(fees) if index != gone)
        return (*fees, form.fee())

    if is_submitted():
        Organiser(leagues, g.link).set_fees(change)
        return redirect(url_for(".fees"), 303)
    form.renew(len(tonight.fees))
    names = sorted((rank.name for rank in season.evening_ranking(tonight)), key=folded)
    return render("fees", form=form, names=names, fees=tonight.fees)


@bp.get("/e/<room_key>")
def room(room_key: str) -> ResponseReturnValue:
    """A tap on a name leads to its table. With `again`, this phone's last name does."""
    season = Season(leagues, leagues.find_room(room_key))
    tonight = season.club.tonight
    if tonight:  # Afterwards, this link leads to no key.
        remember(season.league)
    seats = season.seats(tonight.series[-1].tables) if tonight else {}
    name = session.get("member") if "again" in request.args else request.args.get("name")
    if (name := season.members.of(name or "")) not in seats:
        names = sorted(seats, key=folded)
        league = known_leagues().get(season.league.watch_key)
        return render_template(
            "leagues/room.html", season=season, names=names, seats=seats, known=league
        )
    table_id, table, seat = seats[name]
    session.update(member=name, room=room_key)
    flash(_("%(name)s: table %(table)s, seat %(seat)s.", name=name, table=table, seat=seat))
    return redirect(url_for("tables.show", key=leagues.scorer_key(table_id)))
