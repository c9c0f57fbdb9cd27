"""A pad on the screen, with its ruling or the reason why there is none yet."""

from collections.abc import Callable
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.games.game import Judged, Written
from referee.games.refusal import Refusal, reseated
from referee.web.errors import status_of
from referee.web.games import CORNERS
from referee.web.options import Options
from referee.web.pads import Pad
from referee.web.refusals import word


def press(pad: Pad, button: str) -> None:
    """A button's value is a key of the pad, perhaps with a value: `undo`, `play:H5`."""
    key, _, value = button.partition(":")
    with reseated(pad.names):
        pad.check()
        pad.press(key, value)


def draw(pad: Pad, frame: str, refused: Refusal | None = None, **context: Any) -> tuple[str, int]:
    """`refused` is what stopped the user's last tap; any other problem is only a hint."""
    corner = CORNERS[pad.game.name]
    result, summary, problem = None, None, refused
    try:
        with reseated(pad.names):
            pad.check_fields()
            result = pad.result(pad.place)
            if isinstance(result, Judged | Written):
                summary = corner.summary(pad.line(result))
    except Refusal as hint:
        problem = refused or hint
    page = render_template(
        pad.template,
        frame=f"frames/{frame}.html",
        corner=corner,
        summary=summary,
        pad=pad,
        result=result,
        problem=problem,
        message=problem and word(problem),
        refused=bool(refused),
        **context,
    )
    return page, status_of(refused) if refused else 200


def choose_rules(
    form: Options, template: str, accept: Callable[[], str] | None, **context: Any
) -> ResponseReturnValue:
    """Show house rules to choose from. If the form was sent, `accept` it and go where that says."""
    corner, button = CORNERS[form.game.name], request.values.get("press")
    rules, problem = None, None
    try:
        if accept:
            form.press(button or "")
            form.check()
        rules = form.rules()
        if accept and not button:
            return redirect(accept(), 303)
    except Refusal as refusal:
        problem = refusal
    message = problem and word(problem, form)
    page = render_template(
        template, corner=corner, form=form, rules=rules, message=message, **context
    )
    return page, status_of(problem) if problem and not button else 200
