"""Whatever a hurried player taps, what is lit is what is saved, and it is saved once."""

import os
from collections import Counter
from itertools import count

import pytest

from referee.web.app import create_app
from tests.web.hurried.games import BAD_NETWORK, GAMES
from tests.web.hurried.player import Player

STEPS = int(os.environ.get("REFEREE_STEPS", 180))
"""For each game at tables, and a quarter as many on its check pages."""
SEED = int(os.environ.get("REFEREE_SEED", 0))
STEPS_AT_A_TABLE = 150

AIMS = [pytest.param(g, aim, id=f"{g.name}, {aim.name}") for g in GAMES for aim in g.aims]
PAGES = [pytest.param(g, page, id=f"{g.name}, {page}") for g in GAMES for page in g.pages]


@pytest.fixture(scope="module")
def apps(tmp_path_factory):
    """An app serves four players, whose twins stay within its limit of new tables."""

    def each():
        while True:
            app = create_app(tmp_path_factory.mktemp("data"))
            app.testing = True
            yield from [app] * 4

    return each()


def play(steps, new_player):
    """One player after another, until the steps are taken."""
    done, seeds = Counter(), count(SEED)
    while done["steps"] < steps:
        done += new_player(next(seeds)).play(min(steps, STEPS_AT_A_TABLE))
    print(dict(done))
    return done


@pytest.mark.parametrize(("game", "aim"), AIMS)
def test_at_a_table_and_in_corrections(apps, game, aim):
    steps = STEPS * 2 // 3 // len(game.aims)
    done = play(steps, lambda seed: Player(next(apps), game, aim, seed))
    assert done["rulings"] >= done["aims"] >= 1


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_at_a_table_on_a_bad_network(apps, game):
    done = play(STEPS // 3, lambda seed: Player(next(apps), game, BAD_NETWORK, seed))
    assert done["counted"] >= 1
    assert done["held"] >= 1


@pytest.mark.parametrize(("game", "page"), PAGES)
def test_on_a_check_page(apps, game, page):
    def new_player(seed):
        return Player(next(apps), game, game.aims[seed % len(game.aims)], seed, page)

    assert play(STEPS // 4 // len(game.pages), new_player)["steps"]
