import random

import pytest

from referee.games.game import Seats
from referee.games.refusal import Refusal
from referee.games.skitgubbe.replay import replay, step
from referee.games.skitgubbe.state import PACK, Move

SHORT = {
    "start": {"trump": "s", "leader": "A", "hands": {"A": ["h5"], "B": 1, "C": 4}},
    "moves": [
        {"player": "A", "action": "play", "cards": ["H5"]},
        {"player": "B", "action": "play", "cards": ["H10"]},
    ],
}


def any_legal_step(state, rng):
    cards = rng.sample(sorted(PACK), len(PACK))
    actions = ["trump"] if state.stage == "showing" else [rng.choice(["play", "turn"]), "play"]
    moves = [Move(state.to_move, action, (card,)) for action in actions for card in cards]
    for move in [*moves, Move(state.to_move, "pickup")]:
        try:
            return step(state, move)
        except Refusal:
            continue
    raise AssertionError(f"no legal move in {state}")


@pytest.mark.parametrize("players", range(2, 9))
def test_cards_are_conserved(players):
    rng = random.Random(players)
    for _ in range(3):
        state = replay(Seats(players, rng.randrange(players)), None, ())
        for _ in range(200):  # Some positions can be repeated for ever.
            if state.stage == "over":
                assert sorted(state.out + state.losers) == list(range(players))
                break
            state = any_legal_step(state, rng)
            held = sum(holding.count for holding in state.holdings)
            assert held + state.stock + len(state.table_cards) + state.discarded == 52


def test_the_tally_counts_games_lost(api):
    table = api.deal(api.table("skitgubbe", "ABC"), {"losers": ["B"]}, SHORT, {"losers": ["c"]})
    assert table["totals"] == {"A": 0, "B": 1, "C": 2}
    assert table["deals"][1]["explanation"] == (
        "C is the Skitgubbe. Left holding 4 cards after A and B went out."
    )


@pytest.mark.parametrize(
    ("deal", "field"),
    [
        ({"losers": []}, "deal.losers"),
        ({"losers": ["A", "B", "C"]}, "deal.losers"),
        ({"losers": ["A", "A"]}, "deal.losers.1"),
        ({"losers": ["Z"]}, "deal.losers.0"),
        (SHORT | {"moves": SHORT["moves"][:1]}, "deal.moves"),
        (SHORT | {"losers": ["A"]}, "deal.losers"),
        ({"start": SHORT["start"] | {"hands": {"A": 1, "B": 1}}}, "deal.start.hands"),
        ({"start": SHORT["start"] | {"hands": {"A": 1, "B": -1, "C": 3}}}, "deal.start.hands"),
        ({"start": SHORT["start"] | {"hands": {"A": 1, "B": 1.5, "C": 3}}}, "deal.start.hands.B"),
    ],
)
def test_refused_games(api, deal, field):
    assert api.refused_deal(api.table("skitgubbe", "ABC"), deal)["field"] == field
