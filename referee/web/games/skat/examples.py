"""The hands that the rules page draws to explain matadors."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.games.cards import Card
from referee.games.skat.played import Played, trumps
from referee.games.skat.rules import DealRules
from referee.games.skat.scoring import score
from referee.web.games.skat.words import summarise

HANDS = (
    Played("hearts", trumps=("CJ", "SJ", "DJ", "HA"), outcome="won"),
    Played("hearts", trumps=("DJ", "HA", "HT"), outcome="won"),
    Played("hearts", trumps=("CJ", "SJ", "HJ", "DJ", "HA"), outcome="won"),
)


class Example(NamedTuple):
    """`top` has the highest trumps, and whether each is held. The first `run` are the matadors."""

    top: dict[Card, bool]
    run: int
    explanation: str


def matador_examples(rules: DealRules) -> Iterator[Example]:
    for played in HANDS:
        game = score(played, rules)
        top = {card: card in (played.held or ()) for card in trumps(played.game)[:6]}
        yield Example(top, abs(game.matadors or 0), summarise(played, game, rules).explanation)
