"""What happened? Two or three questions lead from an irregularity to its ruling."""

from dataclasses import asdict
from typing import Any

from wtforms import StringField

from referee.games.skat.deals import Entry
from referee.games.skat.incidents import IN_PLAY, OFFENDERS, REST_COUNTED, Incident
from referee.tables.table import Place
from referee.web.games.skat.pads.game import GameScreen
from referee.web.games.skat.words import QUESTIONS
from referee.web.shapes import shaped


class DisputeScreen(GameScreen):
    """`answers` are those given so far, in order."""

    answers = StringField(default="")
    granted = StringField(default="")

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        values = super().filled(entry, place)
        values["granted"] = {True: "yes", False: "no", None: ""}[entry.granted]
        if incident := entry.incident:
            shown = incident.what in QUESTIONS["shown"]
            given = ["shown" if shown else None, incident.what, incident.by, incident.stood]
            values["answers"] = " ".join(filter(None, given))
            values["step"] = "dispute" if incident.redeal else ""
        return values

    @property
    def answered(self) -> dict[str, str]:
        """The answers by question, as far as each fits the question that was due."""
        answered: dict[str, str] = {}
        for answer in (self.answers.data or "").split():
            question, choices = _next_question(answered)
            if answer in choices:
                answered[question] = answer
        return answered

    @property
    def question(self) -> tuple[str, list[str]]:
        return _next_question(self.answered)

    @property
    def incident(self) -> Incident | None:
        """The irregularity, once every question is answered."""
        if self.question[0]:
            return None
        answered = self.answered
        answered["what"] = answered.pop("shown", answered["what"])
        return shaped(Incident, answered)

    @property
    def incident_decides(self) -> bool:
        """Whether the ruling takes the place of how the cards fell."""
        null = self.played.data == "null"
        return bool(self.incident and (null or self.incident.what not in REST_COUNTED))

    def press(self, key: str, value: str) -> None:
        if key == "answer":
            self.answers.data = " ".join([*self.answered.values(), value])
        elif key == "unanswer":
            self.answers.data = " ".join(list(self.answered.values())[:-1])
        elif key == "no_dispute":
            self.answers.data = self.granted.data = self.step.data = ""
        elif key == "grant":
            self.granted.data = value
        else:
            super().press(key, value)

    def ending(self) -> dict[str, Any]:
        return {} if self.incident_decides else super().ending()

    def values(self) -> dict[str, Any]:
        incident = None if self.step.data in ("tricks", "ramsch") else self.incident
        if incident and incident.redeal:
            return {"played": {"game": "passed"}, "incident": asdict(incident)}
        granted = {"yes": True, "no": False}.get(self.granted.data or "")
        return super().values() | {"incident": incident and asdict(incident), "granted": granted}


def _next_question(answered: dict[str, str]) -> tuple[str, list[str]]:
    """The question that is due and its answers, or nothing."""
    what = answered.get("what")
    sides = {str(key): sides for key, sides in OFFENDERS.items()}.get(what or "", (None,))
    if what is None:
        return "what", list(QUESTIONS["what"])
    if what == "shown" and "shown" not in answered:
        return "shown", list(QUESTIONS["shown"])
    if None not in sides and "by" not in answered:
        return "by", [side for side in sides if side]
    if what in IN_PLAY and "stood" not in answered:
        return "stood", list(QUESTIONS["stood"])
    return "", []
