"""Who is who across a league's tables and pasted results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from referee.tables.text import folded


class Members:
    """Names are one member if they differ only in case or spacing, or have been merged.

    Two names that ever stood on one sheet are two members. Each of `sheets` has its names, and
    under each the name that the league seated that player by, in case of a rename since.
    """

    def __init__(self, sheets: Iterable[Mapping[str, str]], merged: Mapping[str, str]) -> None:
        sheets = list(sheets)
        counts = (Counter(map(_spaceless, sheet)) for sheet in sheets)
        self._ambiguous = {key for count in counts for key in count if count[key] > 1}
        self._spelt: dict[str, str] = {}
        for name in (*merged.values(), *(name for sheet in sheets for name in sheet.values())):
            self._spelt.setdefault(self._key(name), name)
        self._merged = {self._key(wrong): right for wrong, right in merged.items()}

    def of(self, name: str) -> str:
        """The member's name, as it was first spelt."""
        key = self._key(name)
        return self._merged.get(key) or self._spelt.get(key, name)

    def on(self, sheet: Mapping[str, str]) -> dict[str, str]:
        """The member behind each name of a sheet. Nobody stands there twice."""
        found = {
            name: self.of(name if self._key(name) in self._spelt else seated_as)
            for name, seated_as in sheet.items()
        }
        if len(set(found.values())) == len(found):
            return found
        return {name: self._spelt.get(self._key(name), name) for name in sheet}

    def _key(self, name: str) -> str:
        key = _spaceless(name)
        return folded(name) if key in self._ambiguous else key


@lru_cache(maxsize=4096)
def _spaceless(name: str) -> str:
    return folded(name).replace(" ", "")
