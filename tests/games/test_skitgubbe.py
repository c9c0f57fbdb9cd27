import random
from collections import Counter
from itertools import islice

import pytest

from referee.games.base import Seats
from referee.games.skitgubbe.game import replay, step
from referee.games.skitgubbe.rules import Rules
from referee.games.skitgubbe.state import Move
from tests.games.simulator import VARIANTS, Simulator
from tests.helpers import CIRCLE, Page, cases

SHORT = {
    "start": {"trump": "s", "leader": "A", "hands": {"A": ["h5"], "B": 1, "C": 4}},
    "moves": [
        {"player": "A", "action": "play", "cards": ["H5"]},
        {"player": "B", "action": "play", "cards": ["H10"]},
    ],
}


PHASE_TWO = {
    "sequences": ["none", "any", "three", "from_two"],
    "pickup": ["last", "lowest", "lowest_run", "lowest_card"],
    "empty_handed": ["safe", "blue", "loses"],
    "anti_trump": ["none", "colour", "electric"],
    "trump_ends_trick": [False, True],
}
EVERYONE = {"ties": ["top", "any", "take_back"]} | {
    name: [False, True] for name in ("play_out", "must_match", "slough", "dreck")
}


@pytest.mark.parametrize("preset", VARIANTS)
def test_the_referee_follows_a_simulator_that_sees_every_card(preset):
    rng, endings = random.Random(preset), Counter()
    choices = PHASE_TWO | (EVERYONE if VARIANTS[preset].get("contest") == "all" else {})
    for game in range(70):
        mix = {
            name: rng.choice(choices[name]) for name in choices if game > 6 and rng.random() < 0.5
        }
        seats = Seats(2 + game % 7, rng.randrange(2 + game % 7))
        simulator = Simulator(rng, seats.count, seats.dealer, preset, **mix)
        state = replay(Rules(preset=preset, **mix).deal_rules, seats, None, ())
        for move in islice(simulator.play(), 600):  # Some positions repeat for ever.
            state = step(state, Move(**move))
            counts = [holding.count for holding in state.holdings]
            assert sum(counts) + state.stock + len(state.table_cards) + state.discarded == 52
            assert state.phase == 1 or counts == simulator.counts()
        assert list(state.losers) == (simulator.losers or [])
        assert list(state.out) == simulator.out
        endings[bool(state.losers)] += 1
    assert endings[True] > 2 * endings[False]


def test_a_position_is_called_repeated_the_third_time_and_may_be_drawn(api):
    start = {
        "trump": "S",
        "leader": "A",
        "hands": {"A": ["H5", "D2"], "B": ["D3"], "C": ["H6", "D4"]},
    }
    game = {"players": list("ABC"), "start": start}
    answers = [api.ok("POST", "skitgubbe/replay", game | {"moves": CIRCLE * n}) for n in (1, 2)]
    assert [answer["repeated"] for answer in answers] == [False, True]
    table = api.deal(
        api.table("skitgubbe", "ABC"), {"start": start, "moves": CIRCLE, "drawn": True}
    )
    assert table["totals"] == {"A": 0, "B": 0, "C": 0}


WHOLE_GAMES = [case for case in cases("skitgubbe") if "whole game" in case["name"]]
TAPPED = ("mas for 2", "atlanta for 3, with a dreck", "koira for 4")


@pytest.mark.parametrize(
    "case", [case for case in WHOLE_GAMES if case["name"].endswith(TAPPED)], ids=lambda c: c["name"]
)
def test_every_kind_of_move_can_be_tapped(api, client, case):
    game = dict(case["request"])
    moves, names = game.pop("moves"), game["players"]
    table = api.table("skitgubbe", **game)
    page = Page.open(client, table["url"]).press("deal")
    for move in moves:
        action, cards = move["action"], [f"card:{card}" for card in move.get("cards", ())]
        actor = [f"mode:{action}", f"actor:{names.index(move['player'])}"]
        buttons = {
            "play": [
                "mode:run",
                *sorted(cards, key=lambda c: "23456789TJQKA".index(c[-1]))[:: len(cards) - 1],
            ]
            if cards[1:]
            else cards,
            "turn": ["mode:turn", *cards],
            "trump": cards,
            "pickup": ["pickup"],
            "show": [button for card in cards for button in (*actor, card)],
        }.get(action, actor + cards)
        for button in buttons:
            page = page.press(button)
            assert page.status == 200, (move, page.text)
    page.submit()
    assert [name for name, lost in api.get(table)["totals"].items() if lost] == case["expect"][
        "losers"
    ]


def test_the_tally_has_the_presets_words_and_the_loser_may_deal(api, client):
    table = api.table("skitgubbe", "ABC", rules={"preset": "mattis", "loser_deals": True})
    table = api.deal(table, {"losers": ["C"]}, {"losers": ["C"], "out": ["B", "A"]})
    assert table["dealer"] == "C"
    assert table["deals"][1]["explanation"] == "C is the Mattis. Out, in this order: B and A."
    assert "wears the hat, 2 in a row" in Page.open(client, table["url"]).text


def test_vandtia_gets_the_tally_alone(api, client):
    names = {"names-0": "A", "names-1": "B", "names-2": "C"}
    page = Page.open(client, "/skitgubbe/new").submit(names, tally_only="y")
    assert ("Who is the Skitgubbe?" in page.text, "card by card" in page.text) == (True, False)
    table = api.table("skitgubbe", "ABC", rules={"tally_only": True})
    assert api.refused_deal(table, SHORT)["code"] == "tally_only"


def test_the_rules_page_follows_the_tables_options(client):
    page = Page.open(client, '/skitgubbe/rules?rules={"preset":"koira","sequences":"three"}')
    for phrase in ("is the Koira", "everyone plays a card", "Three or more", "our own ruling"):
        assert phrase in page.text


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
