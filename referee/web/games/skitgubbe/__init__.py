"""Skitgubbe's screens, routes and words."""

from referee.games.skitgubbe.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.skitgubbe import api, words
from referee.web.games.skitgubbe.api import (
    NamedDeal,
    SkitgubbeTableResponse,
    deal_from_json,
    deal_to_json,
    table_response,
)
from referee.web.games.skitgubbe.checks import QUESTION_FORMS
from referee.web.games.skitgubbe.examples import examples
from referee.web.games.skitgubbe.forms import SkitgubbeForm
from referee.web.games.skitgubbe.options import SkitgubbeRulesForm
from referee.web.games.skitgubbe.results import COLUMNS, cells, highlights, table_results
from referee.web.games.skitgubbe.words import REFUSALS, describe, roles, standing
from referee.web.support.i18n import lazy_gettext


class SkitgubbeUI(GameUI):
    game = GAME
    title = "Skitgubbe"
    blurb = lazy_gettext("2 to 8 players · six variants")
    numbered = lazy_gettext("game %(number)s")
    check_title = lazy_gettext("Settle a question")

    deal_form = SkitgubbeForm
    check_forms = {"check": SkitgubbeForm, **QUESTION_FORMS}  # noqa: RUF012
    rules_form = SkitgubbeRulesForm

    api = api.bp
    deal_schema = NamedDeal
    table_schema = SkitgubbeTableResponse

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
    results = staticmethod(table_results)
    highlights = staticmethod(highlights)
    examples = staticmethod(examples)
