"""QiuQiu's house rules, a row each."""

from typing import Any

from wtforms import Field, FieldList

from referee.games.qiuqiu.rules import Rules
from referee.games.refusal import Refusal
from referee.web.games.options import HouseRule, RuleGroup, RulesForm, switch
from referee.web.games.qiuqiu.chips import ChipsField
from referee.web.games.qiuqiu.words import SPECIALS
from referee.web.support.formatting import figure
from referee.web.support.forms import NumberField
from referee.web.support.i18n import LazyString, gettext, ngettext
from referee.web.support.i18n import lazy_gettext as _

USUAL = Rules()


def _places(label: LazyString) -> Field:
    """The place of each special hand, from 1. It is 0 for one that doesn't count."""
    return FieldList(NumberField(), label, min_entries=4, max_entries=4)


def _specials(rules: Rules) -> str:
    if not rules.specials:
        return gettext("No special hands.")
    limits = {
        "besar": gettext("%(n)s pips or more", n=rules.besar_from),
        "kecil": gettext("%(n)s pips or fewer", n=rules.kecil_to),
    }
    names = (f"{SPECIALS[k]} ({limits[k]})" if k in limits else SPECIALS[k] for k in rules.specials)
    return gettext(
        "Special hands, from the top: %(hands)s.", hands=gettext(", ").join(map(str, names))
    )


def _betting(rules: Rules) -> str:
    return ngettext(
        "One betting round, with an ante of %(ante)s and bets from %(least)s.",
        "%(num)s betting rounds, with an ante of %(ante)s and bets from %(least)s.",
        rules.betting_rounds,
        ante=figure(rules.ante),
        least=figure(rules.min_bet),
    )


def _ties(rules: Rules) -> str:
    sentence = {
        "split": gettext("Equal hands share the pot."),
        "double": gettext("Between equal hands the highest double wins."),
        "tile": gettext("Between equal hands the highest double wins, or else the highest tile."),
    }[rules.tie_break]
    if rules.high_low and rules.tie_break != "split":
        return f"{sentence} " + gettext("But if nobody has a 9, equal pairs share their half.")
    return sentence


GROUPS = (
    RuleGroup(
        HouseRule(
            "stack",
            _("Starting chips for each player"),
            _("Empty to keep only wins and losses."),
            _("Everyone starts with %(n)s chips."),
            field=ChipsField,
        ),
        HouseRule(
            "ante",
            _("Ante"),
            _("What everyone pays to get tiles, and so the least that a fold costs."),
            _betting,
            field=ChipsField,
            always=True,
            up_front=True,
        ),
        HouseRule("min_bet", _("Smallest bet"), field=ChipsField),
        HouseRule(
            "max_bet",
            _("Largest bet"),
            _("Empty for no limit."),
            _("A bet or raise is %(n)s at most."),
            field=ChipsField,
        ),
        HouseRule(
            "last_max_bet",
            _("Largest bet in the last round"),
            sentence=_("In the last round the limit is %(n)s."),
            field=ChipsField,
        ),
        HouseRule(
            "betting_rounds",
            _("Betting rounds"),
            choices={
                1: _("After three tiles"),
                2: _("After three and four"),
                3: _("After two, three and four"),
            },
        ),
    ),
    RuleGroup(
        HouseRule(
            "specials",
            _("Special hands"),
            sentence=_specials,
            choices={kind: SPECIALS[kind] for kind in USUAL.specials},
            always=True,
            field=_places,
        ),
        HouseRule("besar_from", _("Murni Besar from"), _("30 to 43 pips.")),
        HouseRule("kecil_to", _("Murni Kecil up to"), _("5 to 18 pips.")),
    ),
    RuleGroup(
        switch("seri", _("Seri"), _("Four values in a row are a seri, just below 9-9.")),
        switch("hui", _("Hui"), _("2-1 and 4-2 may count as 3 or as 6.")),
        switch("three_doubles", _("Three doubles"), _("Three doubles may count as a 9.")),
        switch(
            "high_low",
            _("High-low"),
            _("Unless someone has a 9, the best high pair and the best low pair each take half."),
        ),
        HouseRule(
            "tie_break",
            _("When the best hands are equal"),
            sentence=_ties,
            choices={
                "split": _("They share"),
                "double": _("Highest double wins"),
                "tile": _("Double, then highest tile"),
            },
            always=True,
            up_front=True,
        ),
    ),
)


class QiuQiuRulesForm(RulesForm):
    groups, usual = GROUPS, USUAL
    kept_by_presets = ("tie_break", "ante", "min_bet", "max_bet", "last_max_bet", "stack")
    affect_totals = ("ante", "min_bet", "max_bet", "last_max_bet")
    presets = {  # noqa: RUF012
        "usual": (_("Usual"), USUAL),
        "besar": (_("Besar first"), Rules(specials=("besar", "kecil", "balak"))),
        "kecil": (_("Kecil over Besar"), Rules(specials=("dewa", "balak", "kecil", "besar"))),
        "ceblok": (_("Ceblok Kyu"), Rules(specials=())),
    }

    def fill(self, rules: Any, keep: tuple[str, ...] = ()) -> None:
        super().fill(rules, (*keep, "specials"))
        places = {kind: place for place, kind in enumerate(rules.specials, start=1)}
        self["specials"].process(None, [places.get(kind, 0) for kind in USUAL.specials])

    def chosen(self) -> dict[str, Any]:
        placed = [
            pair for pair in zip(self["specials"].data, USUAL.specials, strict=True) if pair[0]
        ]
        if len(dict(placed)) < len(placed):
            raise Refusal("special_twice", "specials")
        return super().chosen() | {"specials": [kind for place, kind in sorted(placed)]}
