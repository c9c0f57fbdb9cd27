"""QiuQiu's screens, routes and words."""

from referee.games.qiuqiu.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.qiuqiu import api, checks, forms, options, results, showdown, words
from referee.web.support.i18n import lazy_gettext

UI = GameUI(
    game=GAME,
    title="QiuQiu",
    blurb=lazy_gettext("2 to 6 players · pairs and pots"),
    numbered=lazy_gettext("hand %(number)s"),
    between_hands=lazy_gettext("buy-in"),
    other_checks={"showdown": lazy_gettext("Who wins?")},
    deal_form=forms.QiuQiuForm,
    check_forms={"check": checks.HandForm, "showdown": showdown.ShowdownForm},
    rules_form=options.QiuQiuRulesForm,
    api=api.bp,
    deal_schema=api.NamedDeal,
    deal_from_json=api.deal_from_json,
    deal_to_json=api.deal_to_json,
    table_schema=api.QiuQiuTableResponse,
    table_response=api.table_response,
    words=words,
    refusals=words.REFUSALS,
    describe=words.describe,
    standing=words.standing,
    roles=results.roles,
    dealer=results.dealer,
    payments=results.payments_in_words,
    results=results.table_results,
    highlights=results.highlights,
    record=results.record,
    columns=results.COLUMNS,
    cells=results.cells,
)
