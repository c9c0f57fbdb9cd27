"""An entry that has met another phone's change: how it compares, and how it reads now."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from referee.games.base import Written
from referee.games.refusal import Refusal
from referee.tables.events import LoggedEvent
from referee.tables.seen import Seen
from referee.tables.table import Line, Table
from referee.web.games.base import GameUI
from referee.web.games.forms import DealForm


@dataclass(frozen=True)
class ConflictDetails:
    """The events that a sender has `missed`, and their own entry in words and as JSON.

    `theirs` are the deals that it could replace, by number. It is the `same` as at most one.
    """

    missed: list[LoggedEvent]
    explanation: str
    mine: str
    theirs: dict[int, LoggedEvent]
    same: int | None


def compare(game_ui: GameUI, form: DealForm, table: Table, seen: Seen) -> ConflictDetails | None:
    if not (missed := seen.missed(table)) or (named := _by_name(game_ui, form, table)) is None:
        return None
    mine = form.line(form.result(form.context))
    versions = {logged.version for logged in missed} if form.number is None else set()
    theirs = {
        line.deal.number: logged
        for line, logged in zip(table.lines, table.deal_events, strict=True)
        if logged.version in versions and table.is_hand(line.deal) == table.is_hand(mine.deal)
    }
    same = next((n for n in theirs if _is_same(game_ui, table.lines[n - 1], mine)), None)
    shown = [theirs[same]] if same else list(theirs.values()) or missed[-3:]
    explanation = game_ui.describe_line(mine).explanation
    return ConflictDetails(shown, explanation, json.dumps(named), theirs, same)


def data_for_now(game_ui: GameUI, form: DealForm, table: Table) -> dict[str, Any] | None:
    """Field values for the same result at the table as it is now, if it still fits.

    A player may have left. And what is entered by position would move with the dealer.
    """
    assert form.table
    if form.number or form.table.next_deal_setup == table.next_deal_setup:
        return form.entered
    with suppress(Refusal):
        if (named := _by_name(game_ui, form, table)) is not None:
            before, now = form.result(form.context), game_ui.judge_json(named, table.context())
            if _sides(form.table.seating, before.scores) == _sides(table.seating, now.scores):
                entry = now if isinstance(now, Written) else now.entry
                return form.data_from_entry(entry, table.context())
    return None


def _by_name(game_ui: GameUI, form: DealForm, table: Table) -> dict[str, Any] | None:
    """The form's entry, under the names that its players have now."""
    assert form.table
    players = form.table.deal(form.number).players if form.number else form.table.seating
    context = form.context._replace(names=tuple(table.known[player] for player in players))
    try:
        return game_ui.result_to_json(form.result(form.context), context)
    except Refusal:
        return None


def _sides(players: tuple[int, ...], scores: tuple[int, ...]) -> dict[int, bool]:
    return {player: score > 0 for player, score in zip(players, scores, strict=True) if score}


def _is_same(game_ui: GameUI, *lines: Line) -> bool:
    """The same thing happened to the same people, whatever details were given."""
    facts = [
        (
            game_ui.describe_line(line).what,
            {p: n for p, n in zip(line.deal.players, line.deal.result.scores, strict=True) if n},
        )
        for line in lines
    ]
    return facts[0] == facts[1]
