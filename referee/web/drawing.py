"""A pad on the screen, with its ruling or the reason why there is none yet."""

from typing import Any

from flask import render_template

from referee.games.refusal import Refusal
from referee.web.errors import status_of
from referee.web.games import CORNERS
from referee.web.pads import Pad
from referee.web.refusals import word
from referee.web.words import naming


def press(pad: Pad, button: str) -> None:
    """A button's value is a key of the pad, perhaps with a value: `undo`, `play:H5`."""
    key, _, value = button.partition(":")
    with naming(pad.names):
        pad.check()
        pad.press(key, value)


def draw(pad: Pad, frame: str, refused: Refusal | None = None, **context: Any) -> tuple[str, int]:
    """`refused` is what stopped the user's last tap; any other problem is only a hint."""
    result, problem = None, refused
    try:
        with naming(pad.names):
            pad.check_fields()
            result = pad.result(pad.place)
    except Refusal as hint:
        problem = refused or hint
    page = render_template(
        pad.template,
        frame=f"frames/{frame}.html",
        corner=CORNERS[pad.game.name],
        pad=pad,
        result=result,
        problem=problem,
        message=problem and word(problem),
        refused=bool(refused),
        **context,
    )
    return page, status_of(refused) if refused else 200
