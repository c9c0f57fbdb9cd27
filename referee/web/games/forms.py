"""The base of each game's form for a deal: at a table, in a correction, or on a check page."""

from copy import copy
from functools import cached_property
from string import ascii_uppercase
from typing import Any, ClassVar

from wtforms import StringField

from referee.games.refusal import Refusal, players_as
from referee.tables.changes import enter
from referee.tables.events import AnyGame, Result
from referee.tables.table import DealContext, Line, Table
from referee.tables.text import roster
from referee.web.games.options import rules_from_address
from referee.web.support.forms import ChangeForm, NumberField, per_player


class DealForm(ChangeForm):
    """All of the form's state is in its fields, so it can live in an address or a stored draft."""

    template: ClassVar[str]
    usual_guests: ClassVar[int] = 3

    revision = NumberField()
    """Of the table's hand in progress, as this phone last saw it."""

    # Without a table, the form holds the players too, and the house rules as JSON.
    rules_json = StringField(name="rules", default="")
    count = NumberField()
    guests = per_player(StringField(default=""))

    def __init__(
        self, game: AnyGame, table: Table | None = None, number: int | None = None, **kwargs: Any
    ) -> None:
        """At a `table` it is for deal `number`, or else for the next one."""
        super().__init__(**kwargs)
        self.game = game
        self.table, self.number = table, number

    @cached_property
    def table_context(self) -> DealContext | None:
        return self.table.context(self.number) if self.table else None

    @classmethod
    def initial_data(cls, table: Table) -> dict[str, Any]:
        """Field values for the table's next deal."""
        return {}

    @classmethod
    def data_from_entry(cls, entry: Any, context: DealContext) -> dict[str, Any]:
        """Field values that give this entry again."""
        raise NotImplementedError

    def entry(self) -> object:
        raise NotImplementedError

    def result(self, context: DealContext) -> Any:
        return context.judge(self.entry())

    def line(self, result: Result) -> Line:
        """The result as it would stand on the sheet."""
        if not self.table:
            return self.context.alone(result)
        table = self.table.after(enter(self.table, result, self.number))
        return table.lines[(self.number or 0) - 1]

    def press(self, button: str) -> None:
        """A button sends an action, perhaps with a value: `undo`, `card:H5`."""
        key, _, value = button.partition(":")
        with players_as(self.names):
            self.check()
            self.on_button(key, value)

    def on_button(self, key: str, value: str) -> None:
        """Act on a button other than Save. A refusal leaves the fields as they were."""
        if key == "count" and value in map(str, self.game.players):
            self.count.data = int(value)

    @property
    def in_progress(self) -> bool:
        """Whether there is a hand here that a table should keep between taps."""
        return False

    @property
    def entered(self) -> dict[str, Any]:
        passing = ("csrf_token", "id", "version", "revision", "rules_json", "count", "guests")
        return {name: copy(value) for name, value in self.data.items() if name not in passing}

    @property
    def draft(self) -> dict[str, Any]:
        return self.entered if self.in_progress else {}

    @property
    def reusable(self) -> bool:
        """Whether a phone without a network may offer this screen again for the next deal."""
        return not self.in_progress

    @property
    def names(self) -> tuple[str, ...]:
        if self.table_context:
            return self.table_context.names
        count = self.count.data if self.count.data in self.game.players else None
        guests = self.guests.data[: count or self.usual_guests]
        return tuple(name.strip() or ascii_uppercase[seat] for seat, name in enumerate(guests))

    @property
    def rules(self) -> Any:
        return (
            self.table_context.rules
            if self.table_context
            else rules_from_address(self.game, self.rules_json.data)
        )

    @property
    def context(self) -> DealContext:
        if self.table_context:
            return self.table_context
        return DealContext(self.game, roster(self.names, self.game.players), 0, self.rules)

    def seat(self, value: object) -> int:
        """The seat that a key stands for."""
        if str(value) not in map(str, range(len(self.names))):
            raise Refusal("no_such_player", text=value)
        return int(str(value))
