"""The rules alone."""

import tracemalloc
from collections.abc import Callable
from itertools import count, islice
from random import Random

from bench.measure import once, ratio, report, seconds
from referee.games.base import Seats
from referee.games.qiuqiu.odds import odds
from referee.games.qiuqiu.rules import Rules
from referee.games.skitgubbe.game import Start, replay
from referee.games.skitgubbe.rules import PRESETS
from referee.games.skitgubbe.state import Move
from tests.games.simulator import Simulator


def qiuqiu_odds() -> None:
    rules = Rules(seri=True, hui=True, three_doubles=True, tie_break="tile", high_low=True)
    four = ("6-6", "6-2", "5-2", "3-3")
    report("QiuQiu odds: a rule set's first", 1e3 * once(lambda: odds(four, (), rules)), "ms", 1000)
    report("QiuQiu odds: four tiles", 1e3 * seconds(lambda: odds(four, (), rules)), "ms", 10)
    report("QiuQiu odds: three tiles", 1e3 * seconds(lambda: odds(four[:3], (), rules)), "ms", 100)
    tracemalloc.start()
    for limit in range(30, 42):
        odds(four, (), Rules(besar_from=limit, tie_break="tile"))
    report(
        "QiuQiu odds: kept after 12 rule sets", tracemalloc.get_traced_memory()[0] / 1e6, "MB", 20
    )
    tracemalloc.stop()


def skitgubbe_replay() -> None:
    def game(moves: int) -> Callable[[], object]:
        """The first moves of a seeded game of four that lasts long enough."""
        played = (
            list(islice(Simulator(Random(seed), 4, 0, "mattis").play(), moves)) for seed in count()
        )
        found = [Move(**move) for move in next(game for game in played if len(game) == moves)]
        return lambda: replay(PRESETS["mattis"], Seats(4), None, found)

    def circling(moves: int) -> Callable[[], object]:
        circle = [
            move
            for leader, taker, card in ("015", "206", "125", "016", "205", "126")
            for move in (Move(int(leader), "play", (f"H{card}",)), Move(int(taker), "pickup"))
        ]
        found = circle * (moves // len(circle))
        return lambda: replay(PRESETS["skitgubbe"], Seats(3), Start("S", 0, (5, 5, 5)), found)

    report("Skitgubbe: replay of 120 moves", 1e3 * seconds(game(120)), "ms", 10)
    growth = ratio(circling(1200), circling(120), 30)
    report("Skitgubbe: 1,200 moves against 120", growth, "×", 12)
