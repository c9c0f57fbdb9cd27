"""QiuQiu's screens, routes and words."""

from referee.games.qiuqiu.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.qiuqiu import api, words
from referee.web.games.qiuqiu.api import (
    NamedDeal,
    QiuQiuTableResponse,
    deal_from_json,
    deal_to_json,
    table_response,
)
from referee.web.games.qiuqiu.checks import HandForm
from referee.web.games.qiuqiu.forms import QiuQiuForm
from referee.web.games.qiuqiu.options import QiuQiuRulesForm
from referee.web.games.qiuqiu.results import (
    COLUMNS,
    cells,
    dealer,
    highlights,
    payments_in_words,
    roles,
    table_results,
)
from referee.web.games.qiuqiu.showdown import ShowdownForm
from referee.web.games.qiuqiu.words import REFUSALS, describe, standing
from referee.web.support.i18n import lazy_gettext


class QiuQiuUI(GameUI):
    game = GAME
    title = "QiuQiu"
    blurb = lazy_gettext("2 to 6 players · pairs and pots")
    numbered = lazy_gettext("hand %(number)s")

    deal_form = QiuQiuForm
    check_forms = {"check": HandForm, "showdown": ShowdownForm}  # noqa: RUF012
    rules_form = QiuQiuRulesForm

    api = api.bp
    deal_schema = NamedDeal
    table_schema = QiuQiuTableResponse

    words = words
    refusals = REFUSALS
    columns = COLUMNS

    deal_from_json = staticmethod(deal_from_json)
    deal_to_json = staticmethod(deal_to_json)
    table_response = staticmethod(table_response)
    describe = staticmethod(describe)
    cells = staticmethod(cells)
    dealer = staticmethod(dealer)
    payments = staticmethod(payments_in_words)
    roles = staticmethod(roles)
    standing = staticmethod(standing)
    results = staticmethod(table_results)
    highlights = staticmethod(highlights)
