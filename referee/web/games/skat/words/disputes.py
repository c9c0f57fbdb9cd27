"""Irregularities in words: the questions, the ruling, and its trace on the sheet."""

from referee.games.skat.incidents import IN_PLAY, Incident, Verdict
from referee.games.skat.tricks import Revoke
from referee.web.corner import Names
from referee.web.texts import gettext as _
from referee.web.texts import lazy_gettext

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
    },
    "by": {
        "declarer": lazy_gettext("The declarer"),
        "defenders": lazy_gettext("A defender"),
        "both": lazy_gettext("Both sides"),
    },
    "shown": {
        "claim": lazy_gettext("No: the claim is good"),
        "bad_claim": lazy_gettext("Yes: it can go wrong"),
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
OFFENCES = {
    "misdeal": lazy_gettext("a misdeal"),
    "wrong_count": lazy_gettext("a wrong number of cards"),
    "discard": lazy_gettext("a wrong discard"),
    "revoke": lazy_gettext("a failure to follow suit"),
    "lead": lazy_gettext("a lead out of turn"),
    "gave_up": lazy_gettext("giving up"),
    "claim": lazy_gettext("a good claim"),
    "bad_claim": lazy_gettext("a false claim"),
    "thrown": lazy_gettext("throwing in"),
}
JUDGEMENT = lazy_gettext(
    "The bid of %(bid)s needed %(level)s. If that was still within reach, "
    "the rules leave it to judgement: the table must choose."
)


def advice(incident: Incident) -> list[str]:
    """The ruling, and its provisos, before it is known which game was played."""
    lines = [_ruling(incident)]
    if incident.what in ("revoke", "lead") and incident.stood == "open":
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
    return lines


def _ruling(incident: Incident) -> str:
    if incident.redeal:
        return _("The same dealer deals again.")
    if incident.what == "claim":
        return _("The declarer takes all the remaining tricks. A Null is won.")
    if incident.what == "bad_claim" or (incident.what, incident.by) == ("thrown", "declarer"):
        return _("All the remaining tricks go to the defenders. A Null is lost.")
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
    match verdict:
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
