"""Timing and reporting. Times are the processor's, so that other programs hardly count."""

from collections.abc import Callable
from statistics import median
from time import process_time


def seconds(run: Callable[[], object], times: int = 30) -> float:
    """The median of several runs, after one to warm up."""
    run()
    return median(once(run) for _ in range(times))


def once(run: Callable[[], object]) -> float:
    start = process_time()
    run()
    return process_time() - start


def ratio(
    run: Callable[[], object],
    base: Callable[[], object],
    times: int,
    before: Callable[[], object] = lambda: None,
) -> float:
    """Of the medians. The two take turns, so that both meet the same noise. `before` is untimed."""
    runs, bases = [], []
    for _ in range(times):
        before()
        runs.append(once(run))
        bases.append(once(base))
    return median(runs) / median(bases)


def report(what: str, figure: float, unit: str, target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"target {target:<5g} {'ok' if figure <= target else 'MISSED'}"
    )
    print(f"{what:<60} {figure:>8.2f} {unit:<3} {verdict}", flush=True)
