"""One game with options. The named games are presets, and nothing else knows their names."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from referee.games.refusal import Refusal

Preset = Literal["skitgubbe", "myllymatti", "mas", "mattis", "atlanta", "koira"]
Contest = Literal["duel", "beat", "all"]
Sequences = Literal["none", "any", "three", "from_two"]
Pickup = Literal["last", "lowest", "lowest_run", "lowest_card"]
EmptyHanded = Literal["safe", "blue", "loses"]
AntiTrump = Literal["none", "colour", "electric"]
Ties = Literal["top", "any", "take_back"]


@dataclass(frozen=True, kw_only=True)
class DealRules:
    contest: Contest = "duel"
    sequences: Sequences = "none"
    pickup: Pickup = "last"
    empty_handed: EmptyHanded = "safe"
    anti_trump: AntiTrump = "none"
    trump_ends_trick: bool = False
    ties: Ties = "top"
    play_out: bool = False
    must_match: bool = False
    slough: bool = False
    dreck: bool = False


NEED_EVERYONE = ("ties", "play_out", "must_match", "slough", "dreck")
MATTIS = DealRules(contest="all", sequences="any", pickup="lowest", empty_handed="blue")
PRESETS: dict[Preset, DealRules] = {
    "skitgubbe": DealRules(),
    "myllymatti": DealRules(),
    "mas": DealRules(contest="beat"),
    "mattis": MATTIS,
    "atlanta": replace(MATTIS, pickup="lowest_run", must_match=True, slough=True, dreck=True),
    "koira": replace(MATTIS, empty_handed="safe", play_out=True),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset, and whichever of its options the table overrides.

    `tally_only` is for those who play another game by this name, such as Vändtia.
    """

    preset: Preset = "skitgubbe"
    contest: Contest | None = None
    sequences: Sequences | None = None
    pickup: Pickup | None = None
    empty_handed: EmptyHanded | None = None
    anti_trump: AntiTrump | None = None
    trump_ends_trick: bool | None = None
    ties: Ties | None = None
    play_out: bool | None = None
    must_match: bool | None = None
    slough: bool | None = None
    dreck: bool | None = None
    loser_deals: bool = False
    tally_only: bool = False

    @property
    def deal_rules(self) -> DealRules:
        chosen = ((field.name, vars(self)[field.name]) for field in fields(DealRules))
        overrides = {name: value for name, value in chosen if value is not None}
        return replace(PRESETS[self.preset], **overrides)


def check_rules(rules: Rules) -> None:
    options = rules.deal_rules
    for name in NEED_EVERYONE:
        if options.contest != "all" and vars(options)[name] != getattr(DealRules, name):
            raise Refusal("needs_everyone", name)
