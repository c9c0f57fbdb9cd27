from referee.games.qiuqiu.game import GAME
from referee.web.corner import Corner
from referee.web.games.qiuqiu import answers, api, columns, results, words
from referee.web.games.qiuqiu.options import QiuQiuOptions, house_rules
from referee.web.games.qiuqiu.pads.betting import BettingPad
from referee.web.games.qiuqiu.pads.hand import HandPad
from referee.web.games.qiuqiu.pads.showdown import ShowdownPad
from referee.web.games.qiuqiu.refusals import REFUSALS
from referee.web.texts import lazy_gettext

CORNER = Corner(
    game=GAME,
    title="QiuQiu",
    blurb=lazy_gettext("2 to 6 players · pairs and pots"),
    routes=api.routes,
    deal_shape=api.QiuQiuDeal,
    table_shape=answers.QiuQiuTable,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    show_table=api.show_table,
    pad=BettingPad,
    checks={"check": HandPad, "showdown": ShowdownPad},
    options=QiuQiuOptions,
    results=results.results,
    highlights=results.highlights,
    scoring=results.scoring,
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("hand %(number)s"),
    describe=words.describe,
    house_rules=house_rules,
    roles=results.roles,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
