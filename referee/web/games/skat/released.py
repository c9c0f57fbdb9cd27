"""The first release let what was entered under More outrank the keys above it."""

from contextlib import suppress
from typing import get_args

from referee.games.refusal import Refusal
from referee.games.skat.played import Outcome, count_pile
from referee.web.games.skat import data
from referee.web.games.skat.keys import GAME, KeysForm


def upgrade(form: KeysForm) -> None:
    """Light the keys that it went by, and clear those that it passed over."""
    form.saved = None  # A correction kept nothing of the deal that it replaced.
    form.fill(sure_trick="no")
    if form.step.data == "count" and (form.pile.data or form.defenders.data):
        _pile(form)
    if form.declarer.data == data.PASSED:
        form.clear(*(name for name in GAME if name != "answers"))
    if form.higher_bid.text:
        form.fill(bid=None)
    if held := data.tapped_trumps(form.held.data + form.skat.data, form.trump_game):
        form.fill(held=form.held.data if form.tapped(form.held) else held)
        form.fill(matadors=form.matadors_by_trumps)
    if not (form.is_grand_hand and form.rules.schieberamsch):
        form.clear("instead_of_ramsch")
    if form.outcome_by_keys in get_args(Outcome):
        form.fill(**data.from_outcome(form.outcome_by_keys))
    if (points := form.points.data) is not None:
        if form.tricks.data is None and form.schwarz.data:
            form.fill(tricks=10 if points > 60 else 0)
        form.fill(not_schwarz=True)
        form.light_outcome()
    if form.in_full:
        form.light_ramsch()
    elif form.durchmarsch.data:
        form.clear("lost_with", "jungfrau")


def _pile(form: KeysForm) -> None:
    """It took only the points from a pile, whatever its size."""
    with suppress(Refusal):
        if count_pile(form.pile.data, form.defenders.data)[1] not in (0, 10):
            return
    form.fill(step="", points=form.counted, tricks=None, schwarz=False)
