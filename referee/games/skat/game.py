"""Skat at a table: who plays, and whose score a game is."""

from dataclasses import dataclass
from typing import Literal

from referee.games.game import Game, Seats
from referee.games.refusal import Refusal
from referee.games.skat.played import Played
from referee.games.skat.scoring import Score, score


@dataclass(frozen=True)
class Rules:
    scoring: Literal["plain"] = "plain"


@dataclass(frozen=True)
class Entry(Played):
    declarer: int | None = None


@dataclass(frozen=True)
class Ruling:
    scores: tuple[int, ...]
    game: Score


def active(seats: Seats) -> tuple[int, ...]:
    """Forehand, middlehand and rearhand. At five, the third on the dealer's left sits out."""
    left = seats.clockwise(seats.dealer + 1)
    return (left[0], left[1], left[3]) if seats.count == 5 else left[:3]


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    if entry.game == "passed":
        if entry.declarer is not None:
            raise Refusal("passed_has_no_game", "declarer")
    elif entry.declarer is None:
        raise Refusal("no_declarer", "declarer")
    elif entry.declarer not in active(seats):
        raise Refusal("sits_out", "declarer", player=entry.declarer)
    game = score(entry)
    scores = tuple(game.score if seat == entry.declarer else 0 for seat in range(seats.count))
    return Ruling(scores, game)


GAME = Game("skat", range(3, 6), Rules, Entry, Ruling, judge)
