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


def ratio(run: Callable[[], object], base: Callable[[], object], times: int) -> float:
    """Of the medians. The two take turns, so that both meet the same noise."""
    runs, bases = zip(*((once(run), once(base)) for _ in range(times)), strict=True)
    return float(median(runs) / median(bases))


def report(what: str, figure: float, unit: str, target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"target {target:<5g} {'ok' if figure <= target else 'MISSED'}"
    )
    print(f"{what:<52} {figure:>8.2f} {unit:<3} {verdict}", flush=True)
