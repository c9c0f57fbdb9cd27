from referee.games.skitgubbe.game import GAME
from referee.web.corner import Corner
from referee.web.games.skitgubbe import answers, api, columns, results, words
from referee.web.games.skitgubbe.options import SkitgubbeOptions
from referee.web.games.skitgubbe.pads.game import SkitgubbePad
from referee.web.games.skitgubbe.pads.questions import QUESTIONS
from referee.web.games.skitgubbe.refusals import REFUSALS
from referee.web.texts import lazy_gettext

CORNER = Corner(
    game=GAME,
    title="Skitgubbe",
    blurb=lazy_gettext("2 to 8 players · six variants"),
    routes=api.routes,
    deal_shape=api.SkitgubbeDeal,
    table_shape=answers.SkitgubbeTable,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    show_table=api.show_table,
    pad=SkitgubbePad,
    checks={"check": SkitgubbePad, **QUESTIONS},
    options=SkitgubbeOptions,
    results=results.results,
    highlights=results.highlights,
    scoring=results.scoring,
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("game %(number)s"),
    describe=words.describe,
    house_rules=words.house_rules,
    roles=words.roles,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
