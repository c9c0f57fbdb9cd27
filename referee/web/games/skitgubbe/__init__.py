from flask_babel import lazy_gettext

from referee.games.skitgubbe.game import GAME
from referee.web.corner import Corner
from referee.web.games.skitgubbe import api, columns, words
from referee.web.games.skitgubbe.pad import SkitgubbePad
from referee.web.games.skitgubbe.refusals import REFUSALS

CORNER = Corner(
    game=GAME,
    title="Skitgubbe",
    blurb=lazy_gettext("2 to 8 players · who is left?"),
    routes=api.routes,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    pad=SkitgubbePad,
    checks={"check": SkitgubbePad},
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("game %(number)s"),
    describe=words.describe,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
