from flask_babel import lazy_gettext

from referee.games.skat.game import GAME
from referee.web.corner import Corner
from referee.web.games.skat import api, columns, words
from referee.web.games.skat.pad import SkatPad
from referee.web.games.skat.refusals import REFUSALS

CORNER = Corner(
    game=GAME,
    title="Skat",
    blurb=lazy_gettext("3 to 5 players · bids and lists"),
    routes=api.routes,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    pad=SkatPad,
    checks={"check": SkatPad},
    in_rounds=True,
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("deal %(number)s"),
    describe=words.describe,
    roles=words.roles,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
