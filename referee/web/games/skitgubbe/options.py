"""The form that chooses a game of the family."""

from dataclasses import asdict
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.skitgubbe.rules import NEED_EVERYONE, PRESETS, Options, Rules
from referee.web import options
from referee.web.games.skitgubbe.words import TITLES
from referee.web.texts import lazy_gettext as _


class SkitgubbeOptions(options.Options):
    """The fields show every option as it applies. Only those that differ become overrides."""

    personal = ("loser_deals", "tally_only")
    presets = {name: (TITLES[name], Rules(preset=name)) for name in PRESETS}  # noqa: RUF012

    preset = StringField()
    tally_only = BooleanField(_("Does a ten clear the pile?"), false_values=("False", ""))
    loser_deals = BooleanField(_("The loser deals next"))
    contest = StringField(_("Phase one"))
    sequences = StringField(_("Sequences"))
    pickup = StringField(_("Picking up takes"))
    empty_handed = StringField(_("No cards for phase two"))
    anti_trump = StringField(_("A suit that can’t be trumped"))
    trump_ends_trick = BooleanField(_("A trump ends the trick"))
    ties = StringField(_("Ties"))
    play_out = BooleanField(_("Play out the hands"))
    must_match = BooleanField(_("Must match"))
    slough = BooleanField(_("Sloughs"))
    dreck = BooleanField(_("Dreck"))

    def fill(self, rules: Any, keep: tuple[str, ...] = ()) -> None:
        super().fill(Rules(**asdict(rules) | asdict(rules.options)), keep)

    def chosen(self) -> dict[str, Any]:
        chosen = super().chosen()
        if chosen.get("contest") != "all":  # The form hides those that need it.
            chosen |= {name: getattr(Options, name) for name in NEED_EVERYONE}
        usual = asdict(PRESETS.get(chosen.get("preset", ""), Options()))
        return {name: value for name, value in chosen.items() if value != usual.get(name)}
