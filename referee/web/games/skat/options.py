"""Skat's house rules, a row each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from referee.games.skat.rules import MONEY, NEEDS, Rules
from referee.web.games.options import HouseRule, RuleGroup, RulesForm
from referee.web.support.formatting import listed, money
from referee.web.support.forms import NumberField
from referee.web.support.i18n import LazyString, gettext
from referee.web.support.i18n import lazy_gettext as _

OFFICIAL = Rules()
BESIDE_THE_GAME = (*MONEY, "kitty_raised_from", "suits")
TRIGGERS = {
    "sixty": _("a game lost 60 to 60"),
    "kontra_lost": _("a game lost after Kontra"),
    "re": _("a Re"),
    "grand_hand": _("a won Grand Hand"),
    "hundred": _("a won game of 100 or more"),
    "lost": _("any lost game"),
    "passed": _("a hand passed in"),
}


def _bock(rules: Rules) -> str:
    if not rules.bock_triggers:
        return gettext("A doubled Bock round is started by hand.")
    triggers = listed((str(TRIGGERS[name]) for name in rules.bock_triggers), "or")
    return gettext("A doubled Bock round follows %(triggers)s.", triggers=triggers)


def _bierlachs(rules: Rules) -> str:
    if rules.scoring != "bierlachs":
        return ""
    return gettext(
        "Bierlachs: totals only fall, until one reaches −%(n)s.", n=rules.bierlachs_limit
    )


def _money(name: str, text: LazyString) -> Callable[[Rules], str]:
    return lambda rules: text % {"sum": money(vars(rules)[name]), "n": rules.kitty_raised_from}


GROUPS = (
    RuleGroup(
        HouseRule(
            "scoring",
            _("List"),
            sentence={
                "seeger": _(
                    "Seeger-Fabian: 50 for a win, 50 off for a loss, and a bonus to the others."
                )
            },
            choices={
                "plain": _("Plain"),
                "seeger": _("Seeger-Fabian"),
                "bierlachs": _("Bierlachs"),
            },
        ),
        HouseRule(
            "series",
            _("Deals in the series"),
            _("36 at a table of three, 48 at four. Empty for no end."),
            _("A series of %(n)s deals."),
        ),
        HouseRule(
            "bierlachs_limit", _("Bierlachs ends at minus"), sentence=_bierlachs, always=True
        ),
    ),
    RuleGroup(
        HouseRule(
            "kontra",
            _("Kontra and Re"),
            _("Each doubles the score."),
            _("Kontra doubles a game, and Re doubles it again."),
        ),
        HouseRule(
            "spitze",
            _("Spitze"),
            _("The lowest trump is announced to win the last trick."),
            _("Spitze adds a level, and loses the game if it fails."),
        ),
        HouseRule(
            "revolution",
            _("Null Revolution"),
            _("The defenders may swap cards. Worth 92."),
            _("Null Revolution is worth 92."),
        ),
    ),
    RuleGroup(
        HouseRule("bock", _("Bock rounds"), _("A round of doubled deals."), _bock),
        HouseRule("bock_triggers", _("A Bock round follows"), choices=TRIGGERS),
        gated=True,
    ),
    RuleGroup(
        HouseRule(
            "ramsch",
            _("Ramsch"),
            _("When nobody bids, the most card points lose."),
            _("Ramsch when nobody bids."),
        ),
        HouseRule(
            "jungfrau", _("Jungfrau"), _("Doubled if anyone took no trick."), _("No Jungfrau.")
        ),
        HouseRule(
            "durchmarsch", _("Durchmarsch"), _("All ten tricks win 120."), _("No Durchmarsch.")
        ),
        HouseRule(
            "schieberamsch",
            _("Schieberamsch"),
            _("Each push of the skat doubles."),
            _("Each push of the skat doubles it. After a Grand Hand the same dealer deals again."),
        ),
        HouseRule(
            "ramsch_rounds",
            _("A Ramsch round after each Bock round"),
            sentence=_("A Ramsch round follows each Bock round."),
        ),
        HouseRule(
            "ramsch_skat",
            _("The skat in a Ramsch"),
            sentence={
                "last_trick": _("In a Ramsch the skat goes with the last trick."),
                "loser": _("In a Ramsch the skat goes to the loser."),
            },
            choices={
                "aside": _("Left aside"),
                "last_trick": _("With the last trick"),
                "loser": _("To the loser"),
            },
        ),
        HouseRule(
            "ramsch_cap", _("Most that a Ramsch costs"), sentence=_("A Ramsch costs %(n)s at most.")
        ),
        gated=True,
    ),
    RuleGroup(
        HouseRule(
            "schneider_from",
            _("Schneider from"),
            sentence=_("The declarer needs %(n)s for Schneider."),
            choices={90: 90, 91: 91},
        ),
        HouseRule(
            "null_hand_ouvert",
            _("Null Hand ouvert"),
            sentence=_("Null Hand ouvert is worth %(n)s."),
        ),
        HouseRule(
            "grand_base", _("Base value of Grand"), sentence=_("Grand has a base value of %(n)s.")
        ),
        HouseRule(
            "lost_hand_doubled",
            _("Lost Hand games are doubled"),
            sentence=_("Lost Hand games are not doubled."),
        ),
    ),
    RuleGroup(
        HouseRule(
            "stake",
            _("Stake per point"),
            _("Empty to settle in points. 0.01 is a cent."),
            _money("stake", _("The stake is %(sum)s a point.")),
        ),
        HouseRule(
            "kitty_gap",
            _("Kitty, per point behind the winner"),
            sentence=_money("kitty_gap", _("%(sum)s to the kitty per point behind the winner.")),
        ),
    ),
    RuleGroup(
        HouseRule(
            "kitty_fee",
            _("Kitty, per lost game"),
            sentence=_money("kitty_fee", _("%(sum)s to the kitty per lost game.")),
        ),
        HouseRule(
            "kitty_raised_fee",
            _("A higher fee"),
            sentence=_money(
                "kitty_raised_fee", _("From lost game number %(n)s on, it is %(sum)s.")
            ),
        ),
        HouseRule("kitty_raised_from", _("From lost game number")),
        gated=True,
    ),
    RuleGroup(
        HouseRule(
            "suits",
            _("Suits"),
            sentence=_("German suits."),
            choices={"french": _("French"), "german": _("German")},
        )
    ),
)


class SkatRulesForm(RulesForm):
    groups, usual = GROUPS, OFFICIAL
    kept_by_presets = BESIDE_THE_GAME
    affect_totals = tuple(
        name
        for name in vars(OFFICIAL)
        if name not in (*BESIDE_THE_GAME, "series", "bierlachs_limit")
    )
    presets = {  # noqa: RUF012
        "official": (_("Official"), OFFICIAL),
        "tournament": (_("Tournament"), Rules(scoring="seeger", series=48)),
        "pub": (
            _("Pub"),
            Rules(
                kontra=True,
                bock=True,
                bock_triggers=("sixty", "kontra_lost", "re", "grand_hand"),
                ramsch=True,
            ),
        ),
        "sheet": (
            _("Schneider from 91"),
            Rules(
                schneider_from=91,
                null_hand_ouvert=70,
                ramsch=True,
                jungfrau=False,
                durchmarsch=False,
            ),
        ),
    }

    preset_series = NumberField()
    """The series that the Tournament preset filled in. It follows the names until one is typed."""
    deals_each = NumberField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._fit_series()

    @classmethod
    def sentences(cls, rules: Rules) -> Iterator[str]:
        if rules == OFFICIAL:
            yield gettext("The international rules, on a plain list.")
        yield from super().sentences(rules)

    def chosen(self) -> dict[str, Any]:
        """A switch that is off hides those that need it, so they are off too."""
        chosen = super().chosen()
        for name, needed in NEEDS:
            if not chosen.get(needed):
                chosen.pop(name, None)
        return chosen

    def is_preset(self, preset: Any, rules: Any) -> bool:
        """A tournament's series is as long as the table is large."""
        if preset.series and rules and rules.series:
            preset = replace(preset, series=rules.series)
        return super().is_preset(preset, rules)

    def on_button(self, button: str) -> None:
        typed = None if self.preset_series.data else self["series"].data
        super().on_button(button)
        if button == "preset:tournament" and typed:
            self["series"].data = typed
        elif button == "preset:tournament":
            self.preset_series.data, self.deals_each.data = self["series"].data, None
        self._fit_series()

    def inherit(self, rules: Any, players: int) -> None:
        super().inherit(rules, players)
        if rules.series and not rules.series % players:
            self.preset_series.data, self.deals_each.data = rules.series, rules.series // players

    def _fit_series(self) -> None:
        players = len(self.player_names)
        if self.preset_series.data != self["series"].data:
            self.preset_series.data = None
        elif self.preset_series.data and players in self.game.players:
            self.preset_series.data = self["series"].data = (self.deals_each.data or 12) * players
