"""Each game's forms, words, routes and CSV columns. A new game registers here."""

from referee.games.refusal import Refusal
from referee.web.corner import Corner
from referee.web.games import qiuqiu, skat, skitgubbe

CORNERS = {corner.game.name: corner for corner in (skat.CORNER, qiuqiu.CORNER, skitgubbe.CORNER)}
GAMES = {name: corner.game for name, corner in CORNERS.items()}


def corner_of(game: str) -> Corner:
    """For a name that a user has sent."""
    if game not in CORNERS:
        raise Refusal("not_a_choice", "game", choices=", ".join(CORNERS))
    return CORNERS[game]
