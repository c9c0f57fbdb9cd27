"""A league's forms."""

import re
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

from flask import request
from wtforms import StringField

from referee.games.refusal import Refusal
from referee.leagues.club import Fee, LeagueRules
from referee.tables.text import read_whole
from referee.web.games import GAME_UIS
from referee.web.support.forms import BaseForm, ChangeForm, ListField, MoneyField, NumberField
from referee.web.support.i18n import lazy_gettext as _


class NewLeagueForm(BaseForm):
    game = StringField(default=next(iter(GAME_UIS)))
    title = StringField(default="")


class AddTableForm(BaseForm):
    link = StringField(default="")

    @property
    def key(self) -> str:
        """From the address of any of the table's pages, or on its own."""
        path = unquote(request.form.get("recent") or self.link.data or "").strip()
        return path.rpartition("/t/")[2].replace("?", "/").replace("#", "/").partition("/")[0]


class SeriesForm(ChangeForm):
    """`version` is the number of series that the league had when the form was drawn."""

    players = ListField()
    guests = StringField(default="")

    @property
    def names(self) -> list[str]:
        """Guests are typed one to a line, since a name may have a comma."""
        guests = (self.guests.data or "").splitlines()
        return [*self.players.data, *filter(str.strip, guests)]


class LeagueRulesForm(BaseForm):
    """`seen` has the rules as they were drawn. Only those that differ from it are changed."""

    seen = ListField()
    entry_fee = MoneyField(_("Entry fee"))
    prizes = StringField(_("Prizes, in per cent"), default="")
    at_least = NumberField(_("Series needed to be ranked"))
    best = NumberField(_("Only the best series count"))

    def fill(self, rules: LeagueRules) -> None:
        seen = [f"{name}={value}" for name, value in vars(rules).items()]
        self.process(data=vars(rules), prizes=" ".join(map(str, rules.prizes)), seen=seen)

    def changed(self) -> dict[str, Any]:
        self.check()
        try:
            prizes = tuple(map(read_whole, re.findall(r"[^\s,;،/%٪]+", self.prizes.data or "")))
        except ValueError:
            raise Refusal("bad_prize", "prizes") from None
        fee = Decimal(self.entry_fee.data) if self.entry_fee.data else None
        rules = vars(LeagueRules(self.at_least.data, self.best.data, fee, prizes))
        return {name: new for name, new in rules.items() if f"{name}={new}" not in self.seen.data}


class FeeForm(ChangeForm):
    """`version` is the number of fees that the evening had when the form was drawn."""

    member = StringField()
    amount = MoneyField()

    def fee(self) -> Fee:
        self.check()
        if not self.member.data or not self.amount.data:
            raise Refusal("no_fee")
        return Fee(self.member.data, Decimal(self.amount.data))


class MergeForm(BaseForm):
    wrong = StringField(default="")
    right = StringField(default="")
