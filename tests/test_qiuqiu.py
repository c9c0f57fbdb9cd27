import random
from collections import Counter
from itertools import combinations

import pytest

from referee.games.game import Seats
from referee.games.qiuqiu.game import Entry, Player, Rules, judge
from referee.games.qiuqiu.hands import best_hand
from referee.games.qiuqiu.tiles import PIPS
from referee.web.games.qiuqiu.pad import GRID

NINE_NINE = ["3-1", "6-6", "5-0", "5-2"]
NINE_SEVEN = ["6-3", "0-0", "6-1", "6-4"]
EIGHT_TWO = ["6-0", "1-1", "5-1", "4-2"]


def test_all_hands_fall_into_the_known_counts():
    hands = [best_hand(tiles) for tiles in combinations(PIPS, 4)]
    kinds = Counter(hand.kind for hand in hands)
    assert kinds == {"dewa": 1, "balak": 35, "besar": 70, "kecil": 70, "pairs": 20_299}
    assert sum((hand.high, hand.low) == (9, 9) for hand in hands) == 603


def test_the_picker_has_each_tile_once():
    assert sorted(GRID) == sorted(PIPS)


def test_chips_are_conserved():
    rng = random.Random(1)
    for _ in range(3000):
        count = rng.randint(2, 6)
        tiles = rng.sample(sorted(PIPS), 24)
        stays = rng.randrange(count)
        players = tuple(
            Player(
                seat,
                rng.choice([0, 7, 20, 20, 20, rng.randrange(100)]),
                folded=seat != stays and rng.random() < 0.3,
                tiles=tuple(tiles[4 * seat : 4 * seat + 4]),
            )
            for seat in range(count)
        )
        ruling = judge(Entry(players), Seats(count, rng.randrange(count)), Rules())
        assert sum(ruling.scores) == 0
        for player in players:
            assert ruling.scores[player.seat] >= -player.put_in
            assert not (player.folded and player.seat in ruling.winners)
        assert len({pot.contenders for pot in ruling.pots}) == len(ruling.pots)


def stakes(*amounts):
    return [{"name": name, "put_in": n} for name, n in zip("ABC", amounts, strict=False)]


@pytest.mark.parametrize(
    ("deal", "totals"),
    [
        pytest.param({"players": stakes(10, 10, 10), "winners": ["B"]}, [-10, 20, -10], id="one"),
        pytest.param({"players": stakes(5, 5, 5), "winners": ["C", "A"]}, [3, -5, 2], id="odd"),
        pytest.param({"players": stakes(10, 10), "winners": ["A"]}, [10, -10, 0], id="sits out"),
        pytest.param(
            {"players": stakes(10, 30, 30), "winners": ["A", "B"]},
            [5, 25, -30],
            id="a winner shares only the pots paid into",
        ),
    ],
)
def test_named_winners_need_no_tiles(api, deal, totals):
    assert list(api.deal(api.table("qiuqiu", "ABC"), deal)["totals"].values()) == totals


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        ({"players": stakes(10, 30, 30), "winners": ["A"]}, "pot_undecided"),
        ({"players": stakes(10, 10), "winners": ["C"]}, "winner_not_in"),
        ({"players": stakes(10), "winners": ["A"]}, "hand_needs_two"),
        ({"players": stakes(10, 10)}, "must_show"),
        ({"players": stakes(10, 10**13), "winners": ["A"]}, "bad_amount"),
    ],
)
def test_refused_hands(api, deal, code):
    assert api.refused_deal(api.table("qiuqiu", "ABC"), deal)["code"] == code


def test_each_pot_has_its_reason(shared_api):
    hands = (NINE_NINE, NINE_SEVEN, EIGHT_TWO)
    players = [p | {"tiles": t} for p, t in zip(stakes(30, 100, 110), hands, strict=True)]
    assert shared_api.ok("POST", "qiuqiu/showdown", {"players": players})["explanation"] == (
        "Main pot to A, 90: 9-9 beats 9-7 and 8-2. "
        "Side pot to B, 140: 9-7 beats 8-2. A paid no part of it. "
        "C gets back 10 that nobody matched."
    )
