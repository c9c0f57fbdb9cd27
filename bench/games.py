"""The rules alone."""

import tracemalloc

from bench.measure import once, report, seconds
from referee.games.qiuqiu.odds import odds
from referee.games.qiuqiu.rules import Rules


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
