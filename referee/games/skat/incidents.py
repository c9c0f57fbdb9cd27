"""Irregularities: how a game counts when it was not played out by the rules."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.games.refusal import Refusal
from referee.games.skat.played import Outcome, Played, outcome_of
from referee.games.skat.rules import DealRules
from referee.games.skat.scoring import Score, score

What = Literal[
    "misdeal",
    "wrong_count",
    "discard",
    "revoke",
    "lead",
    "gave_up",
    "other",
    "shown",
    "thrown",
    "claim",
    "bad_claim",
]
"""`claim` and `bad_claim` are shown cards by the order from before November 2018."""
Side = Literal["declarer", "defenders", "both"]
Stood = Literal["open", "won", "schneider", "lost", "lost_schneider", "failed"]
"""Before the offence: the declarer had 61, or Schneider; the defenders had 60, or 90; or
an announcement or a Null had failed."""
NULL_STANDINGS: tuple[Stood, ...] = ("open", "failed")
Verdict = Literal[
    "redeal", "offender_loses", "decided", "granted", "rest_counted", "agreed", "not_schwarz"
]

OFFENDERS: dict[What, tuple[Side | None, ...]] = {
    "misdeal": (None,),
    "wrong_count": ("declarer", "defenders", "both"),
    "discard": (None, "declarer"),
    "revoke": ("declarer", "defenders"),
    "lead": ("declarer", "defenders"),
    "gave_up": ("declarer", "defenders"),
    "other": ("declarer", "defenders"),
    "shown": (None, "declarer"),
    "claim": (None, "declarer"),
    "bad_claim": (None, "declarer"),
    "thrown": ("declarer", "defenders"),
}
IN_PLAY = ("revoke", "lead", "gave_up", "other")
"""The offences that break a game off."""
BY_STANDING = (*IN_PLAY, "shown")
"""Those for which it matters how the game stood."""
REST_COUNTED = ("claim", "bad_claim", "thrown")
"""Those after which one side gets the remaining tricks, and the cards are counted as usual."""


@dataclass(frozen=True)
class Incident:
    """`asked` is the level that the declarer asked for in showing the cards.

    `sure_trick` says that the side that threw its cards in could not have lost every trick.
    """

    what: What
    by: Side | None = None
    stood: Stood = "open"
    asked: Literal["schneider", "schwarz"] | None = None
    sure_trick: bool = False

    @property
    def redeal(self) -> bool:
        return self.what == "misdeal" or self.by == "both"

    def leaves_no_trick(self, outcome: str) -> bool:
        """Whether a side threw its cards in, and so ends without a trick."""
        schwarz = "schwarz" if self.by == "defenders" else "lost_schwarz"
        return self.what == "thrown" and outcome == schwarz


def check_incident(incident: Incident) -> None:
    if incident.by not in OFFENDERS[incident.what]:
        raise Refusal("whose_offence", "incident.by")
    if incident.stood != "open" and incident.what not in BY_STANDING:
        raise Refusal("standing_has_no_bearing", "incident.stood")
    if incident.asked and incident.what != "shown":
        raise Refusal("asked_without_showing", "incident.asked")
    if incident.sure_trick and incident.what != "thrown":
        raise Refusal("sure_trick_without_throwing", "incident.sure_trick")


def rule_on(
    incident: Incident, played: Played, granted: bool | None, rules: DealRules
) -> tuple[Score, Verdict]:
    """`granted` is the table's choice where a level that the bid needs was within reach."""
    if incident.what in REST_COUNTED and not played.is_null:
        return _rest_counted(incident, played, rules)
    if played.outcome or played.points is not None:
        raise Refusal("incident_decides", "outcome" if played.outcome else "points")

    def ended(outcome: Outcome) -> Score:
        return score(replace(played, outcome=outcome, spitze=played.spitze and "made"), rules)

    if played.is_null and incident.stood not in NULL_STANDINGS:
        raise Refusal("null_points", "incident.stood")
    if played.is_null and incident.asked:
        raise Refusal("null_outcome", "incident.asked")
    plain_level: Outcome = "schwarz" if played.must_take_all else played.announced or "won"
    match incident.stood:
        case "failed":
            if not (played.is_null or played.announced or played.ouvert or played.spitze):
                raise Refusal("nothing_announced", "incident.stood")
            return ended("lost"), "decided"
        case "lost" | "lost_schneider":
            return ended(incident.stood), "decided"
        case _ if incident.what == "shown":
            levels: tuple[Outcome, ...] = ("schwarz", "schneider")
            counting = (plain_level, incident.asked, incident.stood)
            return ended(next((each for each in levels if each in counting), "won")), "agreed"
        case "won" | "schneider" if ended(incident.stood).won and not played.spitze:
            return ended(incident.stood), "decided"
    if incident.by != "defenders" and incident.what != "claim":
        return ended("lost"), "offender_loses"

    plain = ended(plain_level)
    if plain.overbid and incident.what in IN_PLAY and (needed := level_needed(played, rules)):
        if granted is None:
            raise Refusal("needs_judgement", "granted", bid=played.bid, level=needed.title())
        if granted:
            return ended(needed), "granted"
    return plain, "offender_loses"


def _rest_counted(incident: Incident, played: Played, rules: DealRules) -> tuple[Score, Verdict]:
    game = score(played, rules)
    takes_all = "lost_schwarz" if incident.by == "defenders" else "schwarz"
    if incident.what == "thrown" and outcome_of(played, rules) == takes_all:
        raise Refusal("thrower_takes_all", "outcome")
    if incident.sure_trick and incident.leaves_no_trick(outcome_of(played, rules)):
        outcome: Outcome = "schneider" if incident.by == "defenders" else "lost_schneider"
        return score(replace(played, outcome=outcome, tricks=None), rules), "not_schwarz"
    return game, "rest_counted"


def level_needed(played: Played, rules: DealRules) -> Literal["schneider", "schwarz"] | None:
    """The lower of the two levels with which the game reaches its bid."""
    levels: tuple[Literal["schneider", "schwarz"], ...] = ("schneider", "schwarz")
    reached = (o for o in levels if not score(replace(played, outcome=o), rules).overbid)
    return next(reached, None)
