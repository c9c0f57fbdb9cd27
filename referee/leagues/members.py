"""Who is who across a league's tables and pasted results."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from referee.tables.text import folded


class Members:
    """Names are one member if they differ only in case or spacing, or have been merged.

    Spacing does tell two names apart once they have stood on one of the `sheets`.
    """

    def __init__(self, sheets: Sequence[Collection[str]], merged: Mapping[str, str]) -> None:
        counts = (Counter(map(_spaceless, set(map(folded, sheet)))) for sheet in sheets)
        self._ambiguous = {key for count in counts for key in count if count[key] > 1}
        self._spelt: dict[str, str] = {}
        for name in (*merged.values(), *(name for sheet in sheets for name in sheet)):
            self._spelt.setdefault(self._key(name), name)
        self._merged = {self._key(wrong): right for wrong, right in merged.items()}

    def of(self, name: str) -> str:
        """The member's name, as it was first spelt."""
        return self._merged.get(self._key(name)) or self._spelling(name)

    def among(self, names: Collection[str]) -> dict[str, str]:
        """The member behind each of those who played at one time. No merge makes two one."""
        people = Counter(map(self.of, set(map(self._spelling, names))))
        return {
            name: self.of(name) if people[self.of(name)] == 1 else self._spelling(name)
            for name in names
        }

    def _spelling(self, name: str) -> str:
        return self._spelt.get(self._key(name), name)

    def _key(self, name: str) -> str:
        key = _spaceless(name)
        return folded(name) if key in self._ambiguous else key


@lru_cache(maxsize=4096)
def _spaceless(name: str) -> str:
    return folded(name).replace(" ", "")
