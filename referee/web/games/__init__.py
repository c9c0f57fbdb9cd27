"""Each game's screens, routes and words. A new game registers here."""

from typing import Annotated

from pydantic import WithJsonSchema

from referee.games.refusal import Refusal
from referee.web.games import qiuqiu, skat, skitgubbe
from referee.web.games.base import GameUI

GAME_UIS = {ui.game.name: ui for ui in (skat.UI, qiuqiu.UI, skitgubbe.UI)}
GAMES = {name: game_ui.game for name, game_ui in GAME_UIS.items()}
GameName = Annotated[str, WithJsonSchema({"type": "string", "enum": [*GAMES]})]


def find_game_ui(game: str) -> GameUI:
    """For a name that a user has sent."""
    if game not in GAME_UIS:
        raise Refusal("not_a_choice", "game", choices=", ".join(GAME_UIS))
    return GAME_UIS[game]
