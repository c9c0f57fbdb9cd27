"""Skat's house rules: the form that chooses them, and the words that state them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.skat.rules import MONEY, NEEDS, Rules
from referee.web.forms import Money, Number, Ticks
from referee.web.options import Options
from referee.web.texts import gettext as _
from referee.web.texts import lazy_gettext
from referee.web.words import listed, money

OFFICIAL = Rules()
TRIGGERS = {
    "sixty": lazy_gettext("a game lost 60 to 60"),
    "kontra_lost": lazy_gettext("a game lost after Kontra"),
    "re": lazy_gettext("a Re"),
    "grand_hand": lazy_gettext("a won Grand Hand"),
    "hundred": lazy_gettext("a won game of 100 or more"),
    "lost": lazy_gettext("any lost game"),
    "passed": lazy_gettext("a hand passed in"),
}


class SkatOptions(Options):
    triggers = TRIGGERS
    personal = (*MONEY, "kitty_raised_from", "suits")
    presets = {  # noqa: RUF012
        "official": (lazy_gettext("Official"), OFFICIAL),
        "tournament": (lazy_gettext("Tournament"), Rules(scoring="seeger", series=48)),
        "pub": (
            lazy_gettext("Pub"),
            Rules(
                kontra=True,
                bock=True,
                bock_triggers=("sixty", "kontra_lost", "re", "grand_hand"),
                ramsch=True,
            ),
        ),
        "sheet": (
            lazy_gettext("Rule sheet"),
            Rules(
                schneider_from=91,
                null_hand_ouvert=70,
                ramsch=True,
                jungfrau=False,
                durchmarsch=False,
            ),
        ),
    }

    scoring = StringField(lazy_gettext("List"))
    bierlachs_limit = Number(lazy_gettext("Bierlachs ends at minus"))
    series = Number(lazy_gettext("Deals in the series"))
    kontra = BooleanField(lazy_gettext("Kontra and Re"))
    spitze = BooleanField(lazy_gettext("Spitze"))
    revolution = BooleanField(lazy_gettext("Null Revolution"))
    bock = BooleanField(lazy_gettext("Bock rounds"))
    bock_triggers = Ticks(lazy_gettext("A Bock round follows"))
    ramsch = BooleanField(lazy_gettext("Ramsch"))
    ramsch_rounds = BooleanField(lazy_gettext("A Ramsch round after each Bock round"))
    schieberamsch = BooleanField(lazy_gettext("Schieberamsch"))
    jungfrau = BooleanField(lazy_gettext("Jungfrau"))
    durchmarsch = BooleanField(lazy_gettext("Durchmarsch"))
    ramsch_skat = StringField(lazy_gettext("The skat in a Ramsch"))
    ramsch_cap = Number(lazy_gettext("Most that a Ramsch costs"))
    schneider_from = Number(lazy_gettext("Schneider from"))
    null_hand_ouvert = Number(lazy_gettext("Null Hand ouvert"))
    grand_base = Number(lazy_gettext("Base value of Grand"))
    lost_hand_doubled = BooleanField(lazy_gettext("Lost Hand games are doubled"))
    stake = Money(lazy_gettext("Stake per point"))
    kitty_gap = Money(lazy_gettext("Kitty, per point behind the winner"))
    kitty_fee = Money(lazy_gettext("Kitty, per lost game"))
    kitty_raised_fee = Money(lazy_gettext("A higher fee"))
    kitty_raised_from = Number(lazy_gettext("From lost game number"))
    suits = StringField(lazy_gettext("Suits"))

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

    def press(self, button: str) -> None:
        super().press(button)
        if button == "preset:tournament" and self.seated:
            self.series.data = 12 * len(self.seated)


def house_rules(rules: Rules) -> Iterator[str]:
    if rules == OFFICIAL:
        yield _("The international rules, on a plain list.")
    yield from _list(rules)
    if rules.kontra:
        yield _("Kontra doubles a game, and Re doubles it again.")
    if rules.bock and rules.bock_triggers:
        triggers = listed((str(TRIGGERS[name]) for name in rules.bock_triggers), "or")
        yield _("A doubled Bock round follows %(triggers)s.", triggers=triggers)
    elif rules.bock:
        yield _("A doubled Bock round is started by hand.")
    if rules.ramsch:
        yield from _ramsch(rules)
    if rules.revolution:
        yield _("Null Revolution is worth 92.")
    if rules.spitze:
        yield _("Spitze adds a level, and loses the game if it fails.")
    if rules.schneider_from != OFFICIAL.schneider_from:
        yield _("The declarer needs %(n)s for Schneider.", n=rules.schneider_from)
    if rules.null_hand_ouvert != OFFICIAL.null_hand_ouvert:
        yield _("Null Hand ouvert is worth %(n)s.", n=rules.null_hand_ouvert)
    if rules.grand_base != OFFICIAL.grand_base:
        yield _("Grand has a base value of %(n)s.", n=rules.grand_base)
    if not rules.lost_hand_doubled:
        yield _("Lost Hand games are not doubled.")
    yield from _money(rules)
    if rules.suits == "german":
        yield _("German suits.")


def _list(rules: Rules) -> Iterator[str]:
    if rules.scoring == "seeger":
        yield _("Seeger-Fabian: 50 for a win, 50 off for a loss, and a bonus to the others.")
    if rules.scoring == "bierlachs":
        yield _("Bierlachs: totals only fall, until one reaches −%(n)s.", n=rules.bierlachs_limit)
    if rules.series:
        yield _("A series of %(n)s deals.", n=rules.series)


def _ramsch(rules: Rules) -> Iterator[str]:
    yield _("Ramsch when nobody bids.")
    if rules.ramsch_rounds:
        yield _("A Ramsch round follows each Bock round.")
    if rules.schieberamsch:
        yield _("Each push of the skat doubles it. After a Grand Hand the same dealer deals again.")
    if not rules.jungfrau:
        yield _("No Jungfrau.")
    if not rules.durchmarsch:
        yield _("No Durchmarsch.")
    if rules.ramsch_skat == "last_trick":
        yield _("In a Ramsch the skat goes with the last trick.")
    if rules.ramsch_skat == "loser":
        yield _("In a Ramsch the skat goes to the loser.")
    if rules.ramsch_cap:
        yield _("A Ramsch costs %(n)s at most.", n=rules.ramsch_cap)


def _money(rules: Rules) -> Iterator[str]:
    if rules.stake:
        yield _("The stake is %(sum)s a point.", sum=money(rules.stake))
    if rules.kitty_gap:
        yield _("%(sum)s to the kitty per point behind the winner.", sum=money(rules.kitty_gap))
    if rules.kitty_fee:
        yield _("%(sum)s to the kitty per lost game.", sum=money(rules.kitty_fee))
    if rules.kitty_raised_fee:
        facts = {"sum": money(rules.kitty_raised_fee), "n": rules.kitty_raised_from}
        yield _("From lost game number %(n)s on, it is %(sum)s.", **facts)
