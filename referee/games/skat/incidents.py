"""Irregularities: how a game counts when it was not played out by the rules."""

from dataclasses import dataclass, replace
from typing import Literal

from referee.games.refusal import Refusal
from referee.games.skat.played import Outcome, Played
from referee.games.skat.rules import DealRules
from referee.games.skat.scoring import Score, score

What = Literal[
    "misdeal", "wrong_count", "discard", "revoke", "lead", "gave_up", "claim", "bad_claim", "thrown"
]
Side = Literal["declarer", "defenders", "both"]
Stood = Literal["open", "won", "schneider", "lost", "lost_schneider", "failed"]
"""Before the offence: the declarer had 61, or Schneider; the defenders had 60, or 90; or
an announcement or a Null had failed."""
NULL_STANDINGS: tuple[Stood, ...] = ("open", "failed")
Verdict = Literal["redeal", "offender_loses", "decided", "granted", "rest_counted"]

OFFENDERS: dict[What, tuple[Side | None, ...]] = {
    "misdeal": (None,),
    "wrong_count": ("declarer", "defenders", "both"),
    "discard": (None, "declarer"),
    "revoke": ("declarer", "defenders"),
    "lead": ("declarer", "defenders"),
    "gave_up": ("declarer", "defenders"),
    "claim": (None, "declarer"),
    "bad_claim": (None, "declarer"),
    "thrown": ("declarer", "defenders"),
}
IN_PLAY = ("revoke", "lead", "gave_up")
"""Those for which it matters how the game stood."""
REST_COUNTED = ("claim", "bad_claim", "thrown")
"""Those after which one side gets the remaining tricks, and the cards are counted as usual."""


@dataclass(frozen=True)
class Incident:
    what: What
    by: Side | None = None
    stood: Stood = "open"

    @property
    def redeal(self) -> bool:
        return self.what == "misdeal" or self.by == "both"


def check_incident(incident: Incident) -> None:
    if incident.by not in OFFENDERS[incident.what]:
        raise Refusal("whose_offence", "incident.by")
    if incident.stood != "open" and incident.what not in IN_PLAY:
        raise Refusal("standing_has_no_bearing", "incident.stood")


def rule_on(
    incident: Incident, played: Played, granted: bool | None, rules: DealRules
) -> tuple[Score, Verdict]:
    """`granted` is the table's choice where a level that the bid needs was within reach."""
    if incident.what in REST_COUNTED and not played.is_null:
        return score(played, rules), "rest_counted"
    if played.outcome or played.points is not None:
        raise Refusal("incident_decides", "outcome" if played.outcome else "points")

    def ended(outcome: Outcome) -> Score:
        return score(replace(played, outcome=outcome, spitze=played.spitze and "made"), rules)

    if played.is_null and incident.stood not in NULL_STANDINGS:
        raise Refusal("null_points", "incident.stood")
    match incident.stood:
        case "failed":
            if not (played.is_null or played.announced or played.ouvert or played.spitze):
                raise Refusal("nothing_announced", "incident.stood")
            return ended("lost"), "decided"
        case "lost" | "lost_schneider":
            return ended(incident.stood), "decided"
        case "won" | "schneider" if ended(incident.stood).won and not played.spitze:
            return ended(incident.stood), "decided"
    if incident.by != "defenders" and incident.what != "claim":
        return ended("lost"), "offender_loses"

    plain = ended("schwarz" if played.must_take_all else played.announced or "won")
    if plain.overbid and incident.what in IN_PLAY and (needed := level_needed(played, rules)):
        if granted is None:
            raise Refusal("needs_judgement", "granted", bid=played.bid, level=needed.title())
        if granted:
            return ended(needed), "granted"
    return plain, "offender_loses"


def level_needed(played: Played, rules: DealRules) -> Literal["schneider", "schwarz"] | None:
    """The lower of the two levels with which the game reaches its bid."""
    levels: tuple[Literal["schneider", "schwarz"], ...] = ("schneider", "schwarz")
    reached = (o for o in levels if not score(replace(played, outcome=o), rules).overbid)
    return next(reached, None)
