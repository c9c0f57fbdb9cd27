"""Skat's screens, routes and words."""

from referee.games.skat.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.skat import api, words
from referee.web.games.skat.api import (
    NamedDeal,
    NamedRamsch,
    SkatTableResponse,
    deal_from_json,
    deal_to_json,
    table_response,
)
from referee.web.games.skat.checks import BidLimitForm
from referee.web.games.skat.examples import matador_examples
from referee.web.games.skat.forms import SkatForm
from referee.web.games.skat.options import SkatRulesForm
from referee.web.games.skat.refusals import REFUSALS
from referee.web.games.skat.results import (
    COLUMNS,
    cells,
    finished,
    highlights,
    table_results,
)
from referee.web.games.skat.words import describe, roles, standing
from referee.web.support.i18n import lazy_gettext


class SkatUI(GameUI):
    game = GAME
    title = "Skat"
    blurb = lazy_gettext("3 to 5 players · bids and lists")
    numbered = lazy_gettext("deal %(number)s")
    in_rounds = True

    deal_form = SkatForm
    check_forms = {"check": SkatForm, "bidding": BidLimitForm}  # noqa: RUF012
    rules_form = SkatRulesForm

    api = api.bp
    deal_schema = NamedDeal | NamedRamsch
    table_schema = SkatTableResponse

    words = words
    refusals = REFUSALS
    columns = COLUMNS

    deal_from_json = staticmethod(deal_from_json)
    deal_to_json = staticmethod(deal_to_json)
    table_response = staticmethod(table_response)
    describe = staticmethod(describe)
    cells = staticmethod(cells)
    roles = staticmethod(roles)
    standing = staticmethod(standing)
    finished = staticmethod(finished)
    results = staticmethod(table_results)
    highlights = staticmethod(highlights)
    matador_examples = staticmethod(matador_examples)
