"""QiuQiu's house rules: the form that chooses them, and the words that state them."""

from collections.abc import Iterator
from typing import Any

from wtforms import BooleanField, FieldList, StringField

from referee.games.qiuqiu.rules import Rules
from referee.games.refusal import Refusal
from referee.web.forms import Number
from referee.web.games.qiuqiu.words import SPECIALS
from referee.web.options import Options
from referee.web.texts import gettext as _
from referee.web.texts import lazy_gettext, ngettext
from referee.web.words import figure

USUAL = Rules()


class QiuQiuOptions(Options):
    kinds = USUAL.specials
    personal = ("tie_break", "ante", "min_bet", "max_bet", "last_max_bet", "stack")
    presets = {  # noqa: RUF012
        "usual": (lazy_gettext("Usual"), USUAL),
        "besar": (lazy_gettext("Besar first"), Rules(specials=("besar", "kecil", "balak"))),
        "ceblok": (lazy_gettext("Ceblok Kyu"), Rules(specials=())),
    }

    specials = FieldList(Number(), lazy_gettext("Special hands"), min_entries=4, max_entries=4)
    """The place of each of `kinds`, from 1. It is 0 for one that doesn't count."""
    besar_from = Number(lazy_gettext("Murni Besar from"))
    kecil_to = Number(lazy_gettext("Murni Kecil up to"))
    seri = BooleanField(lazy_gettext("Seri"))
    hui = BooleanField(lazy_gettext("Hui"))
    three_doubles = BooleanField(lazy_gettext("Three doubles"))
    tie_break = StringField(lazy_gettext("When the best hands are equal"))
    high_low = BooleanField(lazy_gettext("High-low"))
    betting_rounds = Number(lazy_gettext("Betting rounds"))
    ante = Number(lazy_gettext("Ante"))
    min_bet = Number(lazy_gettext("Smallest bet"))
    max_bet = Number(lazy_gettext("Largest bet"))
    last_max_bet = Number(lazy_gettext("Largest bet in the last round"))
    stack = Number(lazy_gettext("Everyone’s first stack"))

    def fill(self, rules: Any, keep: tuple[str, ...] = ()) -> None:
        super().fill(rules, (*keep, "specials"))
        places = {kind: place for place, kind in enumerate(rules.specials, start=1)}
        self.specials.process(None, [places.get(kind, 0) for kind in self.kinds])

    def chosen(self) -> dict[str, Any]:
        placed = [pair for pair in zip(self.specials.data, self.kinds, strict=True) if pair[0]]
        if len(dict(placed)) < len(placed):
            raise Refusal("special_twice", "specials")
        return super().chosen() | {"specials": [kind for _place, kind in sorted(placed)]}


def house_rules(rules: Rules) -> Iterator[str]:
    if rules.specials:
        limits = {
            "besar": _("%(n)s pips or more", n=rules.besar_from),
            "kecil": _("%(n)s pips or fewer", n=rules.kecil_to),
        }
        names = (
            f"{SPECIALS[k]} ({limits[k]})" if k in limits else SPECIALS[k] for k in rules.specials
        )
        yield _("Special hands, from the top: %(hands)s.", hands=_(", ").join(map(str, names)))
    else:
        yield _("No special hands.")
    if rules.seri:
        yield _("Four values in a row are a seri, just below 9-9.")
    if rules.hui:
        yield _("2-1 and 4-2 may count as 3 or as 6.")
    if rules.three_doubles:
        yield _("Three doubles may count as a 9.")
    if rules.high_low:
        yield _("Unless someone has a 9, the best high pair and the best low pair each take half.")
    yield {
        "split": _("Equal hands share the pot."),
        "double": _("Between equal hands the highest double wins."),
        "tile": _("Between equal hands the highest double wins, or else the highest tile."),
    }[rules.tie_break]
    yield ngettext(
        "One betting round, with an ante of %(ante)s and bets from %(least)s.",
        "%(num)s betting rounds, with an ante of %(ante)s and bets from %(least)s.",
        rules.betting_rounds,
        ante=figure(rules.ante),
        least=figure(rules.min_bet),
    )
    if rules.max_bet:
        yield _("A bet or raise is %(n)s at most.", n=figure(rules.max_bet))
    if rules.last_max_bet:
        yield _("In the last round the limit is %(n)s.", n=figure(rules.last_max_bet))
    if rules.stack:
        yield _("Everyone starts with %(n)s chips.", n=figure(rules.stack))
