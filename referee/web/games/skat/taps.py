"""The last tap sets its fact. These set or clear the other keys, so that all of them agree."""

from contextlib import suppress
from typing import TYPE_CHECKING

from referee.games.refusal import Refusal
from referee.games.skat.played import JACKS, may_be_schwarz
from referee.web.games.skat import data
from referee.web.games.skat.data import LOWEST_BID, PASSED, UNSAID

if TYPE_CHECKING:
    from referee.web.games.skat.forms import SkatForm

TRUMP_GAME = (
    *("matadors", "held", "skat", "announced", "spitze"),
    *("schneider", "schwarz", "points", "tricks", "not_schwarz", "instead_of_ramsch"),
)
NULL_GAME = ("null_ouvert", "revolution")
ANY_GAME = ("played", "hand", "outcome", "bid", "higher_bid", "kontra", "answers")
GAME = (*TRUMP_GAME, *NULL_GAME, *ANY_GAME)


def follow(form: "SkatForm", name: str) -> None:
    """The field of that name has just been set."""
    if name not in GAME:
        return
    is_set = form.is_set(name)
    if form.declarer.data == PASSED:
        form.clear("declarer")
    if is_set and name in NULL_GAME:
        form.fill(played="null")
    elif is_set and name in TRUMP_GAME and form.is_null and form[name].data != "ouvert":
        form.clear("played")
    match name:
        case "played" | "held" | "skat" | "matadors":
            _matadors_key(form, name)
        case "outcome" | "schneider" | "schwarz":
            _outcome_key(form, name)
        case "points" | "tricks":
            _typed_count(form, name)
        case "bid":
            form.clear("higher_bid")
        case "higher_bid":
            form.fill(bid=None if is_set else LOWEST_BID)
        case "hand" if not is_set and not form.is_null:
            form.clear("announced")
        case "null_ouvert" if not is_set:
            form.clear("announced")
        case "instead_of_ramsch" if is_set:
            form.fill(played="grand", hand=True)
            _matadors_key(form, "played")
    if form.announced.data and not form.is_null:
        form.fill(hand=True)
    if not form.is_grand_hand:
        form.clear("instead_of_ramsch")


def clear_unused(form: "SkatForm") -> None:
    """Clear the keys for which the game has no use.

    This waits for the last of the taps that came together. A phone without a network still shows
    those keys after a wrong tap on Null and a right one on Hearts, so they must still count.
    """
    if form.declarer.data == PASSED:
        form.clear(*GAME)
    elif form.is_null:
        ouvert = form.announced.data == "ouvert"
        form.clear(*TRUMP_GAME)
        if ouvert:
            form.fill(announced="ouvert", null_ouvert=True)
    else:
        form.clear(*NULL_GAME)
    if form.played.data == "grand":
        form.fill(held=[key for key in form.held.data if key in JACKS])


def light_outcome(form: "SkatForm") -> None:
    """Light the keys that the card points and tricks stand for, if those can be right."""
    with suppress(Refusal):
        form.fill(**data.from_outcome(form.outcome_by_points()))


def _matadors_key(form: "SkatForm", name: str) -> None:
    if name == "matadors":
        if form.matadors.data != form.matadors_by_trumps:
            form.clear("held", "skat")
    elif name != "played" or form.held.data:
        form.fill(skat=form.skat.data[-2:])
        form.fill(matadors=form.matadors_by_trumps)
    if form.played.data == "grand" and form.many_matadors:
        form.clear("played" if name == "matadors" else "matadors")


def _outcome_key(form: "SkatForm", name: str) -> None:
    if name != "outcome":
        form.clear("schneider" if name == "schwarz" else "schwarz")
    if name == "schwarz" and may_be_schwarz(form.points.data):
        form.fill(not_schwarz=not form.schwarz.data, schneider=not form.schwarz.data)
    elif name == "schneider" and may_be_schwarz(form.points.data):
        form.fill(not_schwarz=form.schneider.data)
    for counted in ("tricks", "points"):
        with suppress(Refusal):
            if form.points.data is not None and form.outcome_by_points() == form.outcome_by_keys:
                return
        if form[counted].data is not None:
            form.clear(counted)


def _typed_count(form: "SkatForm", name: str) -> None:
    """Points and tricks never clear each other, since each is wrong until its last digit."""
    points = form.points.data
    if name == "points":
        form.clear("not_schwarz")
        if points is not None and (points > 60) != (form.outcome.data == "won"):
            form.clear("schwarz")
        if not form.points.text and form.outcome_by_keys == "lost_schneider":
            form.fill(outcome=UNSAID, schneider=False)  # The last digit to be deleted lit them.
    light_outcome(form)
