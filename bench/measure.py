"""Timing and reporting."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def seconds(run: Callable[[], object], times: int = 30) -> float:
    """The median of several runs, after one to warm up."""
    run()
    return median(once(run) for _ in range(times))


def once(run: Callable[[], object]) -> float:
    start = perf_counter()
    run()
    return perf_counter() - start


def report(what: str, figure: float, unit: str, target: float) -> None:
    verdict = "ok" if figure <= target else "MISSED"
    print(f"{what:<58} {figure:>8.1f} {unit:<3} target {target:<5g} {verdict}")
