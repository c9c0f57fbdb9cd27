"""Skat's screens, routes and words."""

from referee.games.skat.game import GAME
from referee.web.games.base import GameUI
from referee.web.games.skat import api, checks, forms, options, refusals, results, words
from referee.web.support.i18n import lazy_gettext

UI = GameUI(
    game=GAME,
    title="Skat",
    blurb=lazy_gettext("3 to 5 players · bids and lists"),
    numbered=lazy_gettext("deal %(number)s"),
    in_rounds=True,
    deal_form=forms.SkatForm,
    check_forms={"check": forms.SkatForm, "bidding": checks.BidLimitForm},
    rules_form=options.SkatRulesForm,
    api=api.bp,
    deal_schema=api.NamedDeal | api.NamedRamsch,
    deal_from_json=api.deal_from_json,
    check_sent=api.check_sent,
    deal_to_json=api.deal_to_json,
    table_schema=api.SkatTableResponse,
    table_response=api.table_response,
    words=words,
    refusals=refusals.REFUSALS,
    describe=words.describe,
    standing=words.standing,
    roles=words.roles,
    payments=results.payments_in_words,
    finished=results.finished,
    results=results.table_results,
    highlights=results.highlights,
    record=results.record,
    columns=results.COLUMNS,
    cells=results.cells,
    score_columns={"bid": lazy_gettext("Bid")},
)
