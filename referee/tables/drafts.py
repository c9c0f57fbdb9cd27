"""A table's hand in progress, and the moves that were taken back from it."""

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from referee.games.base import AnyDraft
from referee.tables.events import Agreed, AnyGame, encode
from referee.tables.table import Table

MOST_SET_ASIDE = 30


@dataclass(frozen=True)
class SetAside:
    """A draft that was dropped or cut short at that `version`. It only fits the same `hand`.

    If a deal ended it, `version` is that deal's.
    """

    hand: str
    version: int
    draft: dict[str, Any]


@dataclass(frozen=True)
class Drafts:
    """The `current` draft is the one that every phone shows. `revision` counts all changes."""

    revision: int = 0
    current: AnyDraft | None = None
    set_aside: tuple[SetAside, ...] = ()

    def to_bring_back(self, table: Table) -> dict[int, AnyDraft]:
        """The drafts that were set aside in the table's next hand, by index, the latest last."""
        hand = hand_id(table) if self.set_aside else ""
        drafts = {
            index: draft_from_json(table.game, json.dumps(each.draft))
            for index, each in enumerate(self.set_aside)
            if each.hand == hand
        }
        return {index: draft for index, draft in drafts.items() if draft != self.current}

    @property
    def is_reopened(self) -> bool:
        """Whether the current draft is just as Undo brought it back."""
        current = self.current and self.set_aside and draft_to_json(self.current)
        return any(each.draft == current for each in self.set_aside)

    def saved(self, table: Table) -> "Drafts":
        """The table's next event is the deal that ends the current draft."""
        *earlier, ended = self.replaced(table, None).set_aside
        return Drafts(
            self.revision + 1, None, (*earlier, replace(ended, version=ended.version + 1))
        )

    def moved(self, before: Table, after: Table) -> "Drafts":
        """Another hand comes next. If its deal has just been undone, its draft goes on."""
        undone = {logged.version for logged in before.deal_events[len(after.deals) :]}
        drafts = self.to_bring_back(after).items()
        draft = next((d for i, d in drafts if self.set_aside[i].version in undone), None)
        return Drafts(self.revision + 1, draft, self.set_aside) if draft or self.current else self

    def replaced(self, table: Table, draft: AnyDraft | None) -> "Drafts":
        """If `draft` doesn't go on from the current one, that is set aside."""
        earlier = self.to_bring_back(table)
        kept = [self.set_aside[i] for i, old in earlier.items() if not goes_on(draft, old)]
        if self.current and not goes_on(draft, self.current):
            covered = any(goes_on(old, self.current) for old in earlier.values())
            if draft is None or not covered:
                kept.append(SetAside(hand_id(table), table.version, draft_to_json(self.current)))
        return Drafts(self.revision + 1, draft, tuple(kept[-MOST_SET_ASIDE:]))

    def brought_back(self, table: Table, index: int) -> "Drafts":
        draft = self.to_bring_back(table).get(index)
        return self.replaced(table, draft) if draft else self


def goes_on(later: AnyDraft | None, earlier: AnyDraft) -> bool:
    """Whether `later` has all the moves of `earlier`."""
    return later is not None and later.moves[: len(earlier.moves)] == earlier.moves


def hand_id(table: Table) -> str:
    """Says which hand comes next, among whom, and by which rules."""
    rules = encode(table.game, Agreed(table.rules))[1]
    return json.dumps([table.hands_played, table.seating, table.dealer, rules])


def draft_to_json(draft: AnyDraft) -> Any:
    return _adapter(type(draft)).dump_python(draft, mode="json", exclude_defaults=True)


def draft_from_json(game: AnyGame, text: str) -> AnyDraft:
    return _adapter(game.draft).validate_json(text)


@cache
def _adapter(draft: Any) -> TypeAdapter[AnyDraft]:
    return TypeAdapter(draft)
