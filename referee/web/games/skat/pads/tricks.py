"""A game card by card."""

from typing import Any

from wtforms import StringField

from referee.games.refusal import Refusal
from referee.games.skat import tricks
from referee.games.skat.deals import Entry
from referee.games.skat.played import Played
from referee.tables.table import Place
from referee.web.games.skat.pads.game import GameScreen
from referee.web.shapes import shaped


class TricksScreen(GameScreen):
    plays = StringField(default="")

    @property
    def in_progress(self) -> bool:
        return self.step.data == "tricks" or bool(self.plays.data) or super().in_progress

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "tricks":
            try:
                self.play()
            except Refusal:
                return "skat/game.html"
        return super().template

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        followed = {"step": "tricks", "plays": " ".join(entry.plays)} if entry.plays else {}
        return super().filled(entry, place) | followed

    def play(self) -> tricks.Play:
        declarer, played = self.declarer_seat(), shaped(Played, self.declaration())
        if declarer not in self.playing:
            raise Refusal("sits_out", "declarer", player=declarer)
        plays = (self.plays.data or "").split()
        return tricks.replay(played, self.playing.index(declarer), plays, self.rules)

    def press(self, key: str, value: str) -> None:
        if key == "follow":
            self.play()
            self.step.data = "tricks"
        elif key == "card":
            tricks.step(self.play(), value)
            self.plays.data = f"{self.plays.data} {value}".strip()
        elif key == "unplay":
            self.plays.data = (self.plays.data or "").rpartition(" ")[0]
        else:
            super().press(key, value)

    def values(self) -> dict[str, Any]:
        values = super().values()
        if self.step.data == "tricks":
            if not self.plays.data:
                raise Refusal("game_not_over", "plays", player=self.playing[0])
            values |= {"played": self.declaration(), "plays": self.plays.data.split()}
        return values
