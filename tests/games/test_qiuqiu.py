import random
from collections import Counter
from itertools import combinations

import pytest

from referee.games.base import Seats
from referee.games.qiuqiu import betting
from referee.games.qiuqiu.hands import PIPS, best_hand
from referee.games.qiuqiu.odds import odds
from referee.games.qiuqiu.rules import Rules
from referee.games.qiuqiu.showdown import Entry, Participant, judge
from referee.web.games.qiuqiu.showdown import GRID
from tests.helpers import Page

NINE_NINE = ["3-1", "6-6", "5-0", "5-2"]
NINE_SEVEN = ["6-3", "0-0", "6-1", "6-4"]
EIGHT_TWO = ["6-0", "1-1", "5-1", "4-2"]


def test_all_hands_fall_into_the_known_counts():
    hands = [best_hand(tiles, Rules()) for tiles in combinations(PIPS, 4)]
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
            Participant(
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


def any_rules(rng):
    least = rng.choice([1, 5, 10])
    return Rules(
        specials=tuple(rng.sample(Rules().specials, rng.randint(0, 4))),
        besar_from=rng.randint(30, 43),
        kecil_to=rng.randint(5, 18),
        **{name: rng.random() < 0.4 for name in ("seri", "hui", "three_doubles", "high_low")},
        tie_break=rng.choice(["split", "double", "tile"]),
        betting_rounds=rng.randint(1, 3),
        ante=rng.choice([0, 1, 10]),
        min_bet=least,
        max_bet=rng.choice([None, least, 40]),
        last_max_bet=rng.choice([None, 80]),
    )


def any_move(state, rng):
    seat = state.turn.seat
    if state.raises and rng.random() < 0.35:
        return betting.Move(
            seat, "raise" if state.to_call else "bet", rng.choice(state.raises[:60])
        )
    return betting.Move(
        seat, "fold" if rng.random() < 0.2 else "call" if state.to_call else "check"
    )


def test_random_betting_makes_and_loses_no_chip_and_wins_no_more_than_was_staked():
    rng = random.Random(4)
    for _ in range(2000):
        rules, count = any_rules(rng), rng.randint(2, 6)
        seats, tiles = Seats(count, rng.randrange(count)), rng.sample(sorted(PIPS), 24)
        stacks = {seat: rng.choice([None, rng.randint(1, 120)]) for seat in range(count)}
        state, moves = betting.replay(stacks, seats, rules, []), []
        while state.turn:
            moves.append(any_move(state, rng))
            state = betting.step(state, moves[-1])
            assert len(moves) < 200
        players = tuple(
            Participant(
                b.seat, b.put_in, b.folded, tuple(tiles[4 * b.seat :][:4]), None, stacks[b.seat]
            )
            for b in state.bettors
        )
        ruling = judge(Entry(players, moves=tuple(moves)), seats, rules)
        assert sum(ruling.scores) == 0
        for player in players:
            assert -player.put_in <= ruling.scores[player.seat]
            others = (min(player.put_in, other.put_in) for other in players if other is not player)
            assert ruling.scores[player.seat] <= sum(others)


def test_the_odds_agree_with_dealing_out_every_hand():
    rng = random.Random(5)
    for _ in range(6):
        rules, tiles = any_rules(rng), rng.sample(sorted(PIPS), 28)
        own, unseen, seen = tuple(tiles[:4]), tiles[4:14], tuple(tiles[14:])
        taken = Counter(
            judge(
                Entry((Participant(0, 4, tiles=own), Participant(1, 4, tiles=other))),
                Seats(2),
                rules,
            ).scores[0]
            for other in combinations(unseen, 4)
        )
        chances = odds(own, seen, rules)
        assert (chances.win * 210, chances.lose * 210) == (taken[4], taken[-4])


def test_high_low_shows_every_pairing_worth_laying(shared_api):
    body = {"tiles": ["2-2", "3-0", "6-6", "6-5"], "rules": {"high_low": True}}
    hand = shared_api.ok("POST", "qiuqiu/hand", body)
    assert [(h["high"], h["low"]) for h in [hand, *hand["also"]]] == [(7, 3), (6, 4), (5, 5)]


def test_the_deal_passes_those_who_sit_out_and_a_buy_in_moves_no_dealer(api, client):
    table = api.table("qiuqiu", "ABC", rules={"stack": 50})
    players = [{"name": "A", "put_in": 50}, {"name": "C", "put_in": 50}]
    table = api.deal(table, {"players": players, "winners": ["C"]})
    assert (table["dealer"], table["stacks"]) == ("C", {"A": 0, "B": 50, "C": 100})
    assert Page.open(client, table["url"]).fields.getlist("out") == ["0", "1"]
    table = api.deal(table, {"buy_ins": {"A": 20}})
    assert (table["dealer"], table["stacks"]["A"], table["totals"]["A"]) == ("C", 20, -50)
    assert table["payments"] == [{"from": "A", "to": "C", "amount": 50}]
    assert Page.open(client, table["url"]).fields.getlist("out") == ["1"]


MOVES = [
    {"player": "A", "action": "bet", "to": 20},
    {"player": "B", "action": "call"},
    {"player": "C", "action": "call"},
]


@pytest.mark.parametrize(
    ("deal", "totals"),
    [
        (
            {"players": [{"name": "A"}, {"name": "B", "chips": 6}, {"name": "C"}], "moves": MOVES}
            | {"winners": ["B"], "next_best": ["C"]},
            [-21, 12, 9],
        ),
        ({"buy_ins": {"B": 5}}, [0, 0, 0]),
        ({"players": stakes(10, 10), "winners": ["A"]}, [10, -10, 0]),
    ],
)
def test_a_hand_opens_for_correction_and_saves_unchanged(api, client, deal, totals):
    table = api.deal(api.table("qiuqiu", "ABC", rules={"betting_rounds": 1, "stack": 99}), deal)
    assert list(table["totals"].values()) == totals
    Page.open(client, f"{table['url']}/deals/1").submit()
    assert (api.get(table)["version"], api.get(table)["deals"]) == (2, table["deals"])


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        *((text, 10_000) for text in ("10.000", "10,000", "10 000", "10\u202f000", "۱۰٬۰۰۰")),
        ("1.000.000", 1_000_000),
        *((text, None) for text in ("10.5", "10,00", "1.000,000", "0.100", "1000.000", "10k")),
    ],
)
def test_large_amounts_are_read_and_ambiguous_ones_refused(api, client, text, chips):
    table = api.table("qiuqiu", "AB")
    page = Page.open(client, table["url"]).submit(winners=["0"], each=text)
    assert api.get(table)["totals"]["A"] == (chips or 0)
    assert chips or (f"“{text}” is not a whole number" in page.text and page.fields["each"] == text)
