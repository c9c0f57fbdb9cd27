"""Chips into pots, and pots into shares."""

from collections.abc import Collection, Iterator, Sequence


def unmatched(put_in: Sequence[int]) -> tuple[int, int] | None:
    """The seat that put in more than anyone matched, and how much more."""
    second, first = sorted(put_in)[-2:]
    return (put_in.index(first), first - second) if first > second else None


def layers(
    put_in: Sequence[int], live: Collection[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """What each seat paid into each pot, and its contenders, from the main pot up.

    Only a live player's contribution cuts a layer. What folded players paid above the top
    layer joins it.
    """
    levels = sorted({put_in[seat] for seat in live})
    floor = 0
    for level in levels:
        ceiling = max(put_in) if level == levels[-1] else level
        paid = tuple(max(0, min(chips, ceiling) - floor) for chips in put_in)
        if any(paid):
            yield paid, tuple(seat for seat in live if put_in[seat] >= level)
        floor = level


def share(amount: int, winners: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first winners."""
    each, odd = divmod(amount, winners)
    return tuple(each + (place < odd) for place in range(winners))
