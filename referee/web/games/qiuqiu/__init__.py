from flask_babel import lazy_gettext

from referee.games.qiuqiu.game import GAME
from referee.web.corner import Corner
from referee.web.games.qiuqiu import api, columns, words
from referee.web.games.qiuqiu.pad import HandPad, ShowdownPad
from referee.web.games.qiuqiu.refusals import REFUSALS

CORNER = Corner(
    game=GAME,
    title="QiuQiu",
    blurb=lazy_gettext("2 to 6 players · pairs and pots"),
    routes=api.routes,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    pad=ShowdownPad,
    checks={"check": HandPad, "showdown": ShowdownPad},
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("hand %(number)s"),
    describe=words.describe,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
