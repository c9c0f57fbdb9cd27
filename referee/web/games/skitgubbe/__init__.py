"""Skitgubbe's screens, routes and words."""

from referee.games.skitgubbe.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.skitgubbe import api, checks, forms, options, results, words
from referee.web.support.i18n import lazy_gettext

UI = GameUI(
    game=GAME,
    title="Skitgubbe",
    blurb=lazy_gettext("2 to 8 players · six variants"),
    numbered=lazy_gettext("game %(number)s"),
    check_title=lazy_gettext("Settle a question"),
    deal_form=forms.SkitgubbeForm,
    check_forms={"check": forms.SkitgubbeForm, **checks.QUESTION_FORMS},
    rules_form=options.SkitgubbeRulesForm,
    api=api.bp,
    deal_schema=api.NamedDeal,
    deal_from_json=api.deal_from_json,
    deal_to_json=api.deal_to_json,
    table_schema=api.SkitgubbeTableResponse,
    table_response=api.table_response,
    words=words,
    refusals=words.REFUSALS,
    describe=words.describe,
    standing=words.standing,
    roles=words.roles,
    results=results.table_results,
    highlights=results.highlights,
    record=results.record,
    columns=results.COLUMNS,
    cells=results.cells,
)
