"""Refusals in words. Each game's corner words its own."""

from collections import ChainMap
from typing import Any

from flask_babel import gettext
from flask_babel import lazy_gettext as _

from referee.games.refusal import Refusal
from referee.web.forms import Form
from referee.web.games import CORNERS
from referee.web.words import card_sign, figure

SHARED = {
    # Shape
    "not_json": _("The body is not JSON: %(cause)s."),
    "missing_field": _("%(field)s is needed."),
    "unknown_field": _("%(field)s is not a field or option that Referee knows."),
    "not_a_choice": _("%(field)s must be one of: %(choices)s."),
    "not_whole": _("%(field)s must be a whole number."),
    "not_boolean": _("%(field)s must be true or false."),
    "not_text": _("%(field)s must be text."),
    "not_a_list": _("%(field)s must be a list."),
    "not_an_object": _("%(field)s must be an object."),
    "wrong_shape": _("%(field)s has the wrong shape."),
    "out_of_range": _("%(field)s must be from %(least)s to %(most)s, not %(value)s."),
    "option_needs": _("%(field)s only works together with %(needed)s."),
    "not_money": _("“%(text)s” is not a sum of money, such as 0.50."),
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
    "player_left_out": _("%(player)s is left out."),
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
    "no_such_table": _("There is no such table: check that the link is complete."),
    "no_such_deal": _("This table has no deal %(number)s."),
    "watch_key": _("This link only watches: ask the keeper for theirs to make a change."),
    "stale_version": _("The sheet has changed meanwhile: look at its last line, then try again."),
    "id_reused": _("Something else was already saved from here: check the sheet, then try again."),
    "nothing_to_undo": _("There is nothing to take back."),
    "table_full": _("A table holds %(most)s deals at most: start a new one."),
    "score_too_large": _("A score can be %(most)s at most."),
    "nothing_written": _("Write a score or a note."),
    "not_saved": _("Nothing was saved (%(cause)s): try again."),
}
MESSAGES = ChainMap(SHARED, *(corner.refusals for corner in CORNERS.values()))


def word(refusal: Refusal, form: Form | None = None) -> str:
    """A field is called by its path, or by its label on the `form` that it came from."""
    facts = {name: _fact(name, value) for name, value in refusal.facts.items()}
    field = _fact("field", refusal.field) or gettext("The body")
    if form:
        field = form.label_of(field)
        if "needed" in facts:
            facts["needed"] = form.label_of(facts["needed"])
    return str(MESSAGES[refusal.code]) % {"field": field, **facts}


def _fact(name: str, value: Any) -> str:
    if name in ("card", "top"):
        return card_sign(value)
    text = figure(value) if isinstance(value, int) else str(value)
    return text[:60] + "…" if name != "choices" and len(text) > 60 else text
