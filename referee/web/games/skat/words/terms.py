"""The names of things."""

from referee.games.skat.played import Played
from referee.games.skat.rules import Rules, Values
from referee.web.texts import gettext as _
from referee.web.texts import lazy_gettext, lazy_pgettext
from referee.web.words import FRENCH, GERMAN, Faces

GAMES = {
    "diamonds": lazy_gettext("Diamonds"),
    "hearts": lazy_gettext("Hearts"),
    "spades": lazy_gettext("Spades"),
    "clubs": lazy_gettext("Clubs"),
    "grand": lazy_gettext("Grand"),
    "null": lazy_gettext("Null"),
    "revolution": lazy_gettext("Null Revolution"),
    "ramsch": lazy_gettext("Ramsch"),
    "passed": lazy_gettext("Passed in"),
}
GERMAN_GAMES = GAMES | {
    "diamonds": lazy_gettext("Bells"),
    "hearts": lazy_pgettext("German suit", "Hearts"),
    "spades": lazy_gettext("Leaves"),
    "clubs": lazy_gettext("Acorns"),
}
NULLS = {
    (True, False): lazy_gettext("Null Hand"),
    (False, True): lazy_gettext("Null ouvert"),
    (True, True): lazy_gettext("Null Hand ouvert"),
}
LEVELS = {
    "game": lazy_gettext("game"),
    "hand": lazy_gettext("Hand"),
    "schneider": lazy_gettext("Schneider"),
    "schneider_announced": lazy_gettext("announced"),
    "schwarz": lazy_gettext("Schwarz"),
    "schwarz_announced": lazy_gettext("announced"),
    "ouvert": lazy_gettext("ouvert"),
    "spitze": lazy_gettext("Spitze"),
}


def faces(values: Values) -> Faces:
    return GERMAN if isinstance(values, Rules) and values.suits == "german" else FRENCH


def game_name(game: str, values: Values) -> str:
    return str((GERMAN_GAMES if faces(values) is GERMAN else GAMES)[game])


def declaration(played: Played, count: int | None, values: Values) -> str:
    """Hearts with 2, or Null Hand."""
    if played.game == "null" and (played.hand or played.ouvert):
        return str(NULLS[played.hand, played.ouvert])
    name = game_name(played.game, values)
    return f"{name} {matadors(count)}" if count else name


def matadors(count: int) -> str:
    return _("with %(n)s", n=count) if count > 0 else _("without %(n)s", n=-count)


def positions() -> tuple[str, ...]:
    return _("forehand"), _("middlehand"), _("rearhand")
