"""Refusals in words, and the answer to any error: JSON under /api, and a page elsewhere."""

from base64 import b64encode
from collections import ChainMap
from contextlib import suppress
from typing import Any

from flask import (
    Flask,
    Response,
    current_app,
    flash,
    g,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import HTTPException

from referee.games.refusal import Refusal
from referee.tables.errors import Busy, Conflict, Missing, NotSaved, ReadOnly, TooMany, Unclear
from referee.tables.text import without_marks
from referee.web.support.formatting import card_sign, figure, isolated, listed, ltr
from referee.web.support.forms import BaseForm
from referee.web.support.i18n import LazyString, gettext
from referee.web.support.i18n import lazy_gettext as _
from referee.web.support.schemas import ErrorDetail, ErrorResponse, NotJSON
from referee.web.support.security import FormExpired
from referee.web.support.turns import is_cheap_to_read

SHARED = {
    # Shape
    "not_json": _("The body is not JSON: look at line %(line)s, column %(column)s."),
    "missing_field": _("%(field)s is needed."),
    "unknown_field": _("%(field)s is not a field or option that Referee knows."),
    "not_a_choice": _("%(field)s must be one of: %(choices)s."),
    "not_whole": _("%(field)s must be a whole number."),
    "not_boolean": _("%(field)s must be true or false."),
    "not_text": _("%(field)s must be text."),
    "not_a_list": _("%(field)s must be a list."),
    "not_an_object": _("%(field)s must be an object."),
    "too_many_items": _("%(field)s has too many entries: %(most)s at most."),
    "wrong_shape": _("%(field)s has the wrong shape."),
    "out_of_range": _("%(field)s must be from %(least)s to %(most)s, not %(value)s."),
    "option_needs": _("%(field)s only works together with %(needed)s."),
    "not_money": _("“%(text)s” is not a sum of money, such as 0.50."),
    "money_ambiguous": _("“%(text)s” can be read two ways: write 1000 or 1.00, not 1.000."),
    "bad_money": _("%(field)s must be above 0 and at most 10000, with six decimals at most."),
    "not_a_number": _(
        "“%(text)s” is not a whole number: write digits, in threes if you group them (10 000)."
    ),
    "form_expired": _("This page had expired, or cookies are off. Check the entry and try again."),
    # Names and text
    "player_count": _("This game is for %(least)s to %(most)s players, not %(count)s."),
    "no_name": _("Every player needs a name."),
    "name_twice": _("%(name)s is there twice: each player needs a name of their own."),
    "no_such_player": _("“%(text)s” is not one of the players."),
    "player_left_out": _("%(player)s is missing from the list."),
    "too_long": _("“%(text)s” is too long: %(most)s characters at most."),
    "unprintable": _("The text has a control character in it: type it again."),
    # Cards and moves
    "no_such_card": _("“%(text)s” is not a card of this game."),
    "card_twice": _("%(card)s is there twice."),
    "out_of_turn": _("It is %(player)s’s turn, not %(other)s’s."),
    "game_not_over": _("The game is not over: it is %(player)s’s turn."),
    "game_over": _("The game is over, and no move follows."),
    "no_such_move": _("“%(text)s” is no move: start the game again."),
    "too_many_moves": _("A game can be followed for %(most)s moves at most."),
    # Tables
    "no_such_table": _("This link opens no table. It may be incomplete, or have been replaced."),
    "no_such_deal": _("This table has no deal %(number)s."),
    "watch_key": _("This link only watches: ask the keeper for theirs to make a change."),
    "stale_version": _("The sheet has changed meanwhile: look at its last line, then try again."),
    "rules_changed": _("The rules have changed meanwhile. These are theirs with your changes."),
    "id_reused": _("Something else was already saved from here: check the sheet, then try again."),
    "nothing_to_undo": _("There is nothing to take back."),
    "table_full": _("A table holds %(most)s deals at most: start a new one."),
    "score_too_large": _("A score can be %(most)s at most."),
    "nothing_written": _("Write a score or a note."),
    "disk_full": _("Nothing was saved, because the server’s disk is full: try again later."),
    "database_locked": _("Nothing was saved, because the database is locked: try again."),
    "database_damaged": _("Nothing was saved, because the database is damaged: tell the host."),
    "database_missing": _("Nothing was saved, because the database is gone: tell the host."),
    "database_read_only": _("Nothing was saved, because the database is read-only: tell the host."),
    "not_saved": _("Nothing was saved, because the database failed (%(cause)s): try again."),
    "log_full": _("A table can be changed %(most)s times at most: start a new one."),
    "table_too_large": _("This table holds as many moves as it can: start a new one."),
    "too_many_names": _("A sheet has room for %(most)s names: start a new table."),
    "too_many_tables": _("One address can start %(most)s tables an hour: try again later."),
    "busy": _("The server is busy: try again in a moment."),
    "deal_gone": _("That change was to a deal that is no longer on the sheet."),
    "hand_moved_on": _("Another phone was first. This is how things stand now."),
    "hand_followed": _("Another phone was following a hand meanwhile."),
    "missed_deal": _("Another phone saved a deal meanwhile, which is now gone."),
    "deal_changed": _("The deal that it corrects was changed meanwhile."),
    "table_changed": _("The players, the dealer or the rules were changed meanwhile."),
    "unread": _("Referee couldn’t read it: enter it again to count it."),
    "held_settled": _("That result has been counted or dropped already."),
    "held_unruled": _("That result has no ruling yet: change it first."),
    "hand_in_progress": _("A hand is in progress: finish it first, or drop it in the menu."),
    # Leagues
    "no_such_league": _("This link opens no league. It may be incomplete, or have been replaced."),
    "other_game": _("That table plays another game than this league."),
    "league_full": _("A league holds %(most)s tables at most: start a new one."),
    "no_such_room": _("This code no longer works: scan the one that the organiser shows now."),
    "no_such_evening": _("This league has no evening %(number)s."),
    "no_evening": _("No evening is under way."),
    "evening_closed": _("The evening is closed: ask the organiser to make this change."),
    "scorer_key": _("This link only enters and corrects deals: ask the organiser."),
    "series_players": _("A series takes %(least)s to %(most)s players, not %(count)s."),
    "series_seated": _("The seating has changed meanwhile. This is how things stand now."),
    "series_begun": _("Play has begun at “%(title)s”, so the seats stay."),
    "swap_needs_two": _("Tap the two players who swap seats."),
    "sat_together": _("%(name)s and %(other_name)s played in one series, so they are two people."),
    "merge_needs_two": _("That is the name as it stands: type the right one."),
    "merged_already": _("%(name)s is already merged into %(other_name)s: undo that first."),
    "past_the_end": _("The list was already complete."),
    "after_closing": _("The evening was already closed."),
    "for_the_organiser": _("Only the organiser can count this result, or take that back."),
    "results_repeated": _("This looks like “%(text)s”, added earlier. Does it replace that?"),
    "no_such_results": _("This league has no results “%(text)s”. They may have been replaced."),
    "swapped_by_league": _("The organiser swapped these seats, and can swap them back."),
    "league_changed": _("The league has changed meanwhile. This is how things stand now."),
    "bad_prize": _("Each prize is a whole number of per cent, from 1 to 100."),
    "prizes_not_100": _("The prizes must make 100 per cent, not %(total)s."),
    "bad_fee": _("A fee is from 0 to %(most)s, with two decimals at most."),
    "no_fee": _("Say who pays, and how much."),
    "too_many_entries": _("A league holds %(most)s of these at most."),
    # Files
    "not_csv": _(
        "This file can’t be read. Save it as .xlsx, .ods or .xls without a password, "
        "or as CSV in UTF-8."
    ),
    "workbook_too_large": _(
        "This workbook is damaged, or too large to read. Copy the cells with the scores "
        "into a new one."
    ),
    "which_sheet": _("Which sheet of the workbook has the scores?"),
    "file_too_large": _("A file can be %(megabytes)s MB at most."),
    "too_many_rows": _("A file can have %(most)s rows at most."),
    "too_many_columns": _("Row %(row)s has too many columns: %(most)s at most."),
    "row_too_long": _("Row %(row)s is too long: %(most)s characters at most."),
    "records_too_large": _(
        "The records unpack to more than %(megabytes)s MB, from row %(row)s on."
    ),
    "row_unreadable": _("Row %(row)s can’t be read: look for a stray quotation mark."),
    "not_utf8": _("The name “%(text)s” can’t be read: save the sheet as “CSV UTF-8”."),
    "no_header": _(
        "No row has the players’ names above their scores, and no column has them beside their "
        "scores. Referee takes two shapes: the names across, with a row for each deal or series, "
        "or the names down, with a column for each."
    ),
    "name_in_many_rows": _(
        "%(name)s has more than one row. Referee takes two shapes: the names across, with a row "
        "for each deal or series, or the names down, each once, with a column for each."
    ),
    "paste_or_file": _("Either type or paste the sheet, or choose a file."),
    "export_of_a_table": _("This is a table’s export: import it as a table, and add that table."),
    "too_many_figures": _("A sheet can have %(most)s figures at most: split it."),
    "too_many_cells": _("A sheet can have %(most)s filled cells at most: split it."),
    "no_such_line": _("“%(text)s” is no row or column of this sheet."),
    "cell_not_a_number": _("Row %(row)s has “%(text)s” under “%(column)s”, not a whole number."),
    "names_in_other_order": _(
        "Row %(row)s has the names in another order: give each player one column all the way down."
    ),
    "row_is_uneven": _(
        "Row %(row)s doesn’t have one entry for each heading: type a dash for an empty cell."
    ),
    "where_are_names": _("Where are the names?"),
    "do_rows_count": _("Do these rows count: %(lines)s (%(text)s)?"),
    "do_columns_count": _("Do these columns count: %(lines)s (%(text)s)?"),
    "too_many_edits": _("The edits change too many later deals: make them after the import."),
    "column_of_nobody": _("The column “%(column)s” names nobody who is in the records."),
    "record_damaged": _("The record in row %(row)s is damaged: export the table again."),
    "record_newer": _("The record in row %(row)s is from a newer Referee: upgrade to import it."),
    "record_of_other_table": _("Row %(row)s is from another table than the rest."),
    "deal_twice": _("Row %(row)s is deal %(number)s, which is there already."),
    "deal_missing": _("Deal %(number)s is missing before row %(row)s: put it back, or strike it."),
    "was_not_seated": _("Row %(row)s gives a score to %(name)s, who wasn’t at the table then."),
    "which_game": _("Which game is this sheet for?"),
    "scores_or_totals": _(
        "Are the figures scores, so that %(name)s ends on %(added)s, "
        "or running totals, so that %(name)s ends on %(last)s?"
    ),
    "last_row_sums": _("The last row equals the sum of the others: is it their total?"),
    "cell_edited": _(
        "Row %(row)s has “%(text)s” under “%(column)s”, but its record gives %(recorded)s: "
        "which counts?"
    ),
    "row_added": _("Row %(row)s has scores but no record: does it count?"),
}


STATUSES = {
    NotJSON: 400,
    FormExpired: 400,
    ReadOnly: 403,
    Missing: 404,
    Conflict: 409,
    TooMany: 429,
    NotSaved: 503,
    Busy: 503,
}
HTTP_ERRORS = {
    404: ("not_found", _("There is nothing at this address.")),
    405: ("method_not_allowed", _("This address doesn’t take that method.")),
    413: ("too_large", _("That is too much to send at once.")),
    500: ("server_error", _("Something went wrong in Referee: try again.")),
}
RELOAD_SECONDS = 2
BAD_REQUEST = ("bad_request", _("The request could not be read."))


def init_app(app: Flask, *messages: dict[str, LazyString]) -> None:
    """`messages` word the refusals of the games, by their codes."""
    app.extensions["refusals"] = ChainMap(SHARED, *messages)
    app.jinja_env.globals.update(refusal_message=refusal_message)
    app.register_error_handler(Refusal, refuse)
    app.register_error_handler(HTTPException, _fail)


def error_message(refusal: Refusal, form: BaseForm | None = None) -> str:
    """A field is called by its path, or by its label on the `form` that it came from."""
    facts = {name: _fact(name, value) for name, value in refusal.facts.items()}
    field = _fact("field", refusal.field) or gettext("The body")
    if form:
        field = form.label_of(field)
        if "needed" in facts:
            facts["needed"] = form.label_of(facts["needed"])
    text: LazyString = current_app.extensions["refusals"][refusal.code]
    return text % {"field": field, **facts}


def _fact(name: str, value: Any) -> str:
    if name in ("card", "top"):
        return card_sign(value)
    if name == "tile":
        return ltr(str(value)[:60])
    if isinstance(value, int) and abs(value) > 10**60:  # Python won't even print a very long one.
        return "…"
    text = figure(value) if isinstance(value, int) else str(value)
    text = without_marks(text) if name in ("text", "field", "column") else text
    text = text[:60] + "…" if name != "choices" and len(text) > 60 else text
    return isolated(text) if name == "text" else text


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(type(refusal), 422)


def is_submitted() -> bool:
    """Whether a view should act on its form. If it then refuses, `refuse` runs it once more.

    That time this is False, so the view draws the form as it was sent, and its template shows
    `refusal_message(form)`.
    """
    g.has_form = True
    return request.method == "POST" and "refusal" not in g


def refusal_message(form: BaseForm | None = None) -> str:
    return error_message(g.refusal, form) if "refusal" in g else ""


def if_refused_go_to(url: str) -> None:
    """For a change that is only a button, so that there is no entry to keep."""
    g.way_back = url


def refuse(refusal: Refusal) -> ResponseReturnValue:
    """Every refusal that a view lets through ends here."""
    if "has_form" in g and "refusal" not in g:
        g.refusal = refusal
        with suppress(Refusal):
            return make_response(current_app.dispatch_request(), status_of(refusal))
    elif "way_back" in g and not isinstance(refusal, NotSaved):
        flash(error_message(refusal))
        return redirect(g.way_back, 303)
    message, status = error_message(refusal), status_of(refusal)
    if isinstance(refusal, Unclear):
        answers = (f"?{c}" if "=" in c else f"?{refusal.field}={c}" for c in refusal.choices)
        message += f" ({listed(answers, 'or')})"
    headers = {"Retry-After": str(refusal.facts.get("wait", 1))} if status in (429, 503) else {}
    retry = isinstance(refusal, NotSaved | FormExpired)
    if isinstance(refusal, Busy) and not request.path.startswith("/api/"):
        if request.method == "GET":
            headers["Refresh"] = str(RELOAD_SECONDS)
        elif retry := is_cheap_to_read():
            _carry_file()
    return _body(refusal.code, refusal.field, message, retry), status, headers


def _carry_file() -> None:
    """No page can choose a file again, so the form carries it as a preview's does."""
    if file := request.files.get("file"):
        file.seek(0)
        carried = ("carried", b64encode(file.read()).decode())
        request.form = ImmutableMultiDict([carried, *request.form.items(multi=True)])


def _fail(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code, message = HTTP_ERRORS.get(status, BAD_REQUEST)
    headers = [header for header in error.get_headers() if header[0] == "Allow"]
    return _body(code, "", str(message)), status, headers


def _body(code: str, field: str, message: str, retry: bool = False) -> str | Response:
    """With `retry`, the page carries the form that was sent, and offers to send it again."""
    if request.path.startswith("/api/"):
        return jsonify(ErrorResponse(ErrorDetail(code, field, message)))
    retry = retry and request.method == "POST"
    return render_template(
        "error.html", code=code, message=message, retry=retry, link=None, game_ui=None
    )
