from referee.games.skat.game import GAME
from referee.web.corner import Corner
from referee.web.games.skat import answers, api, columns, results, words
from referee.web.games.skat.options import SkatOptions, house_rules
from referee.web.games.skat.pads import SkatPad
from referee.web.games.skat.pads.bidding import BiddingPad
from referee.web.games.skat.refusals import REFUSALS
from referee.web.games.skat.words.story import highlights
from referee.web.texts import lazy_gettext

CORNER = Corner(
    game=GAME,
    title="Skat",
    blurb=lazy_gettext("3 to 5 players · bids and lists"),
    routes=api.routes,
    deal_shape=api.SkatDeal | api.RamschDeal,
    table_shape=answers.SkatTable,
    read_deal=api.read_deal,
    show_deal=api.show_deal,
    show_table=api.show_table,
    pad=SkatPad,
    checks={"check": SkatPad, "bidding": BiddingPad},
    options=SkatOptions,
    in_rounds=True,
    results=results.results,
    finished=results.finished,
    places=results.places,
    highlights=highlights,
    scoring=results.scoring,
    words=words,
    refusals=REFUSALS,
    numbered=lazy_gettext("deal %(number)s"),
    describe=words.describe,
    house_rules=house_rules,
    roles=words.roles,
    standing=words.standing,
    columns=columns.COLUMNS,
    cells=columns.cells,
)
