"""What happened? The questions that lead from an irregularity to its ruling, and its words."""

from collections.abc import Sequence
from typing import get_args

from referee.games.skat.incidents import BY_STANDING, IN_PLAY, OFFENDERS, Incident, Stood, Verdict
from referee.games.skat.tricks import Revoke
from referee.web.support.formatting import Names
from referee.web.support.i18n import LazyString, lazy_gettext
from referee.web.support.i18n import gettext as _
from referee.web.support.schemas import validate

QUESTIONS = {
    "what": {
        "misdeal": lazy_gettext("A misdeal, noticed before the auction ended"),
        "wrong_count": lazy_gettext("A wrong number of cards, noticed after the auction"),
        "discard": lazy_gettext("The declarer didn’t put away exactly two cards"),
        "revoke": lazy_gettext("Someone didn’t follow suit"),
        "lead": lazy_gettext("Someone led out of turn"),
        "shown": lazy_gettext("The declarer showed the cards"),
        "gave_up": lazy_gettext("A side gave up"),
        "thrown": lazy_gettext("A side threw its cards in, face up"),
        "other": lazy_gettext("Another offence, such as looking through the tricks"),
    },
    "by": {
        "declarer": lazy_gettext("The declarer"),
        "defenders": lazy_gettext("A defender"),
        "both": lazy_gettext("Both sides"),
    },
    "shown": {
        "agreed": lazy_gettext("Both defenders agree that it is won"),
        "asked_schneider": lazy_gettext("Both agree, and the declarer asked for Schneider"),
        "asked_schwarz": lazy_gettext("Both agree, and the declarer asked for Schwarz"),
        "claim": lazy_gettext("By the rule before 2018: no trick could be lost"),
        "bad_claim": lazy_gettext("By the rule before 2018: a trick could be lost"),
    },
    "stood": {
        "open": lazy_gettext("Still open"),
        "won": lazy_gettext("The declarer had 61, counting the skat"),
        "schneider": lazy_gettext("The declarer had enough for Schneider"),
        "lost": lazy_gettext("The defenders had 60"),
        "lost_schneider": lazy_gettext("The defenders had 90"),
        "failed": lazy_gettext("An announcement or a Null had already failed"),
    },
}
CLAIMS = ("claim", "bad_claim")
ASKED = {"agreed": None, "asked_schneider": "schneider", "asked_schwarz": "schwarz"}
PARAGRAPHS = {"shown": "4.4.4", "thrown": "4.4.6"}
OFFENCES = {
    "misdeal": lazy_gettext("a misdeal"),
    "wrong_count": lazy_gettext("a wrong number of cards"),
    "discard": lazy_gettext("a wrong discard"),
    "revoke": lazy_gettext("a failure to follow suit"),
    "lead": lazy_gettext("a lead out of turn"),
    "gave_up": lazy_gettext("giving up"),
    "other": lazy_gettext("an offence"),
    "shown": lazy_gettext("showing the cards"),
    "claim": lazy_gettext("a good claim"),
    "bad_claim": lazy_gettext("a false claim"),
    "thrown": lazy_gettext("throwing in"),
}
JUDGEMENT = lazy_gettext(
    "The bid of %(bid)s needed %(level)s. If that was still within reach, "
    "the rules leave it to judgement: the table must choose."
)


class Dispute:
    """The answers given so far, as far as each fits the question that was due."""

    def __init__(self, answers: str, standings: Sequence[Stood] = get_args(Stood)) -> None:
        self.standings = standings
        self.answered: dict[str, str] = {}
        for answer in answers.split():
            question, choices = self.question
            if answer in choices:
                self.answered[question] = answer

    @property
    def question(self) -> tuple[str, list[str]]:
        """The question that is due and its answers, or nothing."""
        answered, what = self.answered, self.answered.get("what")
        sides = {str(key): sides for key, sides in OFFENDERS.items()}.get(what or "", (None,))
        if what is None:
            return "what", list(QUESTIONS["what"])
        if what == "shown" and "shown" not in answered:
            return "shown", list(QUESTIONS["shown"])
        if None not in sides and "by" not in answered:
            return "by", [side for side in sides if side]
        if what in BY_STANDING and "stood" not in answered and answered.get("shown") not in CLAIMS:
            return "stood", list(self.standings)
        return "", []

    @property
    def incident(self) -> Incident | None:
        """The irregularity, once every question is answered."""
        if self.question[0]:
            return None
        answered = dict(self.answered)
        if (shown := answered.pop("shown", "agreed")) in CLAIMS:
            return validate(Incident, {"what": shown})
        return validate(Incident, {**answered, "asked": ASKED[shown]})

    @property
    def told(self) -> list[LazyString]:
        return [QUESTIONS[question][answer] for question, answer in self.answered.items()]

    @property
    def choices(self) -> dict[str, LazyString]:
        question, choices = self.question
        return {choice: QUESTIONS[question][choice] for choice in choices}

    @property
    def advice(self) -> list[str]:
        return _advice(self.incident) if self.incident else []


def answers_for(incident: Incident) -> str:
    """The answers that lead to it."""
    what: str = incident.what
    if what in CLAIMS:
        what = f"shown {what}"
    elif what == "shown":
        what += f" asked_{incident.asked}" if incident.asked else " agreed"
    answers = " ".join(filter(None, [what, incident.by, incident.stood]))
    return " ".join(Dispute(answers).answered.values())


def _advice(incident: Incident) -> list[str]:
    """The ruling, and its provisos, before it is known which game was played."""
    lines = [_ruling(incident)]
    if incident.what in ("revoke", "lead", "other") and incident.stood == "open":
        lines.append(_("The other side may instead have the mistake corrected, and play on."))
    if incident.what == "lead":
        lines.append(
            _(
                "If it was noticed only after its trick, the rules need a judgement: "
                "the table chooses between this ruling and playing on."
            )
        )
    if incident.what == "gave_up" and incident.by == "declarer":
        lines.append(_("With fewer than nine cards, the declarer needs a defender’s consent."))
    if incident.what == "thrown":
        lines.append(
            _(
                "Schneider and Schwarz count only where they were possible. A side with a sure "
                "trick, such as the jack of clubs or the other three jacks, is not Schwarz."
            )
        )
    if paragraph := PARAGRAPHS.get(incident.what):
        lines.append(_("International Skat Order (ISkO), %(paragraph)s.", paragraph=paragraph))
    return lines


def _ruling(incident: Incident) -> str:
    if incident.redeal:
        return _("The same dealer deals again.")
    if incident.what == "claim":
        return _("The declarer takes all the remaining tricks. A Null is won.")
    if incident.what == "bad_claim" or (incident.what, incident.by) == ("thrown", "declarer"):
        return _("All the remaining tricks go to the defenders. A Null is lost.")
    if incident.what == "shown" and incident.stood in ("open", "won", "schneider"):
        return _(
            "The declarer wins, if the game reaches the bid. Beyond what was announced or already "
            "made, Schneider or Schwarz counts only if it was asked for."
        )
    if incident.what == "shown":
        return _("A game that was already lost stays lost.")
    if incident.what == "thrown":
        return _("The defenders keep their tricks, and the declarer gets the rest. A Null is won.")
    if incident.stood in ("won", "schneider"):
        return _(
            "If that is all that the bid and any announcement need, the game was decided: the "
            "declarer wins with those points, whoever offended. If not, the offender’s side loses."
        )
    if incident.stood != "open":
        return _("The game was decided: the declarer loses, whoever offended, at no further level.")
    if incident.by == "defenders":
        return _("The declarer wins at the plain level: game, Hand and whatever was announced.")
    return _("The declarer loses at the plain level: game, Hand and whatever was announced.")


def cause(
    incident: Incident | None, verdict: Verdict | None, revoke: Revoke | None, names: Names
) -> str:
    """How an irregularity decided a game, as a clause of its reason."""
    if not incident:
        return ""
    what = str(OFFENCES[incident.what])
    if revoke:
        facts = {"what": what, "name": names[revoke.player], "n": revoke.trick}
        what = _("%(what)s by %(name)s in trick %(n)s", **facts)
    elif incident.by == "defenders":
        what = _("%(what)s by a defender", what=what)
    elif incident.by == "declarer" and incident.what in (*IN_PLAY, "wrong_count", "thrown"):
        what = _("%(what)s by the declarer", what=what)
    clause = _clause(incident, verdict, what)
    paragraph = PARAGRAPHS.get(incident.what)
    return f"{clause} (ISkO {paragraph})" if paragraph else clause


def _clause(incident: Incident, verdict: Verdict | None, what: str) -> str:
    match verdict:
        case "agreed":
            return _("the cards shown, and both defenders agreed")
        case "not_schwarz":
            return _("not Schwarz after %(what)s, as one trick was sure", what=what)
        case "redeal":
            return _("the same dealer deals again after %(what)s", what=what)
        case "decided":
            return _("already decided before %(what)s", what=what)
        case "granted":
            return _("won through %(what)s, with the needed level granted by the table", what=what)
        case "rest_counted":
            return _("the last tricks awarded after %(what)s", what=what)
    if incident.by == "defenders" or incident.what == "claim":
        return _("awarded to the declarer for %(what)s", what=what)
    return _("lost through %(what)s", what=what)
