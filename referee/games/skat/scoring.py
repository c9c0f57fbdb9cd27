"""The value of a game, and whether the declarer won it."""

from dataclasses import dataclass, fields, replace
from math import ceil
from typing import Literal

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat.played import (
    Outcome,
    Played,
    check_held,
    count_matadors,
    matadors_of,
    outcome_of,
    trumps,
)
from referee.games.skat.rules import REVOLUTION, DealRules, check_bid

Level = Literal[
    "game",
    "hand",
    "schneider",
    "schneider_announced",
    "schwarz",
    "schwarz_announced",
    "ouvert",
    "spitze",
]
Failure = Literal["points", "schneider", "schwarz", "spitze", "trick"]


@dataclass(frozen=True)
class Surprise:
    """Cards in the skat changed the matadors from those of the declarer's ten cards."""

    cards: tuple[Card, ...]
    in_hand: int


@dataclass(frozen=True)
class Score:
    """`value` is after any overbid and before doubling. `failure` is what lost it in play."""

    score: int = 0
    value: int = 0
    base: int = 0
    matadors: int | None = None
    levels: tuple[Level, ...] = ()
    overbid: bool = False
    failure: Failure | None = None
    bid: int | None = None
    points: int | None = None
    surprise: Surprise | None = None

    @property
    def won(self) -> bool:
        return self.score > 0

    @property
    def counted(self) -> int:
        """The value of a suit game or Grand as it was played, before any overbid."""
        return self.base * (abs(self.matadors or 0) + len(self.levels))


def score(played: Played, rules: DealRules) -> Score:
    """Score one game. A win scores its value, and a loss minus twice that."""
    if played.game == "passed":
        return _passed(played)
    if played.re and not played.kontra:
        raise Refusal("re_needs_kontra", "re")
    if played.bid is not None:
        revolution = played.game == "revolution"
        check_bid(played.bid, replace(rules, revolution=True) if revolution else rules, "bid")
    check_held(played)
    game = _null(played, rules) if played.is_null else _trump_game(played, rules)
    loss = -2 if loss_doubles(played, rules) else -1
    points = game.value * (loss if game.failure or game.overbid else 1)
    return replace(game, score=points << (played.kontra + played.re), bid=played.bid)


def loss_doubles(played: Played, rules: DealRules) -> bool:
    return rules.lost_hand_doubled or not played.is_hand


def _passed(played: Played) -> Score:
    for field in fields(Played)[1:]:
        if getattr(played, field.name) is not field.default:
            raise Refusal("passed_has_no_game", field.name)
    return Score()


def _null(played: Played, rules: DealRules) -> Score:
    if played.announced or played.spitze:
        raise Refusal("null_announcement", "announced" if played.announced else "spitze")
    if played.matadors is not None or played.trumps is not None:
        raise Refusal("null_matadors", "trumps" if played.matadors is None else "matadors")
    if played.points is not None or played.tricks is not None:
        raise Refusal("null_points", "tricks" if played.points is None else "points")
    if played.outcome not in ("won", "lost"):
        raise Refusal("null_outcome", "outcome")
    value = REVOLUTION if played.game == "revolution" else rules.null(played.hand, played.ouvert)
    if played.bid and played.bid > value:
        raise Refusal("null_overbid", "bid", bid=played.bid, value=value)
    return Score(value=value, failure=None if played.outcome == "won" else "trick")


def _trump_game(played: Played, rules: DealRules) -> Score:
    if played.announced and not played.is_hand:
        raise Refusal("announcement_needs_hand", "announced")
    matadors = matadors_of(played)
    outcome = outcome_of(played, rules)
    levels = _levels(played, outcome)
    base = rules.bases[played.game]
    counted = base * (abs(matadors) + len(levels))
    value = max(counted, ceil((played.bid or 0) / base) * base)
    return Score(
        value=value,
        base=base,
        matadors=matadors,
        levels=levels,
        overbid=value > counted,
        failure=_failure(played, outcome),
        points=played.points,
        surprise=_surprise(played, matadors),
    )


def _levels(played: Played, outcome: Outcome) -> tuple[Level, ...]:
    schneider_announced = played.must_take_all or played.announced == "schneider"
    applies: dict[Level, bool] = {
        "game": True,
        "hand": played.is_hand,
        "schneider": schneider_announced or outcome not in ("won", "lost"),
        "schneider_announced": schneider_announced,
        "schwarz": played.must_take_all or outcome in ("schwarz", "lost_schwarz"),
        "schwarz_announced": played.must_take_all,
        "ouvert": played.ouvert,
        "spitze": bool(played.spitze),
    }
    return tuple(level for level in applies if applies[level])


def _failure(played: Played, outcome: Outcome) -> Failure | None:
    if played.must_take_all and outcome != "schwarz":
        return "schwarz"
    if played.announced == "schneider" and outcome not in ("schneider", "schwarz"):
        return "schneider"
    if outcome.startswith("lost"):
        return "points"
    return "spitze" if played.spitze == "failed" else None


def _surprise(played: Played, matadors: int) -> Surprise | None:
    if not played.skat:
        return None
    in_hand = count_matadors(played.game, set(played.held or ()).difference(played.skat))
    counting = trumps(played.game)[: abs(matadors) + (matadors < 0)]
    found = tuple(card for card in counting if card in played.skat)
    return Surprise(found, in_hand) if in_hand != matadors else None
