"""Places in a ranking."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TypeVar

Worth = TypeVar("Worth", float, tuple[int, ...])


def places(worths: Sequence[Worth]) -> list[int]:
    """The place of each, 1 for the highest. Equals share a place, and the next is skipped."""
    ordered = sorted(worths)
    return [1 + len(ordered) - bisect_right(ordered, worth) for worth in worths]
