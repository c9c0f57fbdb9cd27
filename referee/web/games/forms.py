"""The base of each game's form for a deal: at a table, in a correction, or on a check page."""

from copy import copy
from functools import cached_property
from string import ascii_uppercase
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlencode

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, StringField

from referee.games.base import AnyDraft
from referee.games.refusal import Refusal, players_as
from referee.tables.changes import enter
from referee.tables.events import AnyGame, Result, Struck
from referee.tables.table import DealContext, Line, Table
from referee.tables.text import roster, without_marks
from referee.web.games.options import rules_from_address
from referee.web.support.forms import ChangeForm, ListField, NumberField, per_player, values_of

MOST_TAPS = 500
COMMON_FIELDS = """csrf_token id version revision after last_tap
undone at rules_json count guests""".split()


class DealForm(ChangeForm):
    """All of the form's state is in its fields, so that it can live in an address.

    The script sends the fields as they were drawn, and after them each `tap` in order. `on_tap`
    clears whatever a tap contradicts. Without the script only the fields come, so `entry` must
    refuse a contradiction among them.
    """

    template: ClassVar[str]
    usual_guests: ClassVar[int] = 3

    after = ListField()
    """The ids of this phone's earlier results, if they were saved after `version`."""
    last_tap = StringField()
    """The input that was tapped last, and the values that this changed."""
    undone = StringField()
    """On a check page, the address as it was before moves were taken back."""

    # Without a table, the form holds the players too, the house rules as JSON, and the id of the
    # table that it was opened `at`.
    at = NumberField()
    rules_json = StringField(name="rules", default="")
    count = NumberField()
    guests = per_player(StringField(default=""))

    def __init__(
        self,
        game: AnyGame,
        table: Table | None = None,
        number: int | None = None,
        formdata: Any = None,
        **kwargs: Any,
    ) -> None:
        """At a `table` it is for deal `number`, or else for the next one."""
        super().__init__(formdata, **kwargs)
        self.game = game
        self.table, self.number = table, number
        if formdata:
            for tap in formdata.getlist("tap")[:MOST_TAPS]:
                self._tap(tap, is_redrawn=formdata.get("press") == "check")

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

    @classmethod
    def data_from_draft(cls, draft: Any, table: Table) -> dict[str, Any]:
        """Field values that give this draft again, on the screen where it goes on."""
        raise NotImplementedError

    def on_tap(self, name: str, value: str) -> None:
        """The input of that name has just changed. Set or clear the fields that depend on it."""

    def may_take_back(self, name: str, value: str) -> bool:
        """Whether this tap, after another on the same input, can mean that the first was a slip."""
        return True

    def _tap(self, tap: str, is_redrawn: bool) -> None:
        """`+game:hearts` sets or ticks an input, and `-hand:y` unticks one.

        Another tap on the same input first puts back what the last one changed, so that a slip
        leaves no trace. That needs an answer that `is_redrawn`, or the screen would not show it.
        """
        on, (name, _, value) = tap.startswith("+"), tap[1:].partition(":")
        inputs = {part.name: part for part in self.parts() if part is not self.last_tap}
        if (field := inputs.get(name)) is None:
            return
        key = f"{name}:{value}" if isinstance(field, ListField) else name
        last = MultiDict(parse_qsl(self.last_tap.data or "", keep_blank_values=True))
        is_again = is_redrawn and last.get("tap") == key and self.may_take_back(name, value)
        for changed in inputs.keys() & last.keys() if is_again else ():
            inputs[changed].process(
                MultiDict({changed: list(filter(None, last.getlist(changed)))}), None
            )
        before = {name: values_of(part) for name, part in inputs.items()}
        if isinstance(field, ListField):
            others = [other for other in field.data if other != value]
            field.data = [*others, value] if on else others
        elif isinstance(field, BooleanField):
            field.data = on
        else:
            field.process(MultiDict({name: value}))
        if not is_again or values_of(field) != before[name]:
            self.on_tap(name, value)
        was = {n: before[n] or [""] for n, part in inputs.items() if values_of(part) != before[n]}
        changed_others = was.keys() - {name}
        self.last_tap.data = urlencode({"tap": key, **was}, doseq=True) if changed_others else ""

    def entry(self) -> object:
        raise NotImplementedError

    def check_unseen(self) -> None:
        """A result that waited had no ruling above Save. Refuse what that would have warned of."""

    def result(self, context: DealContext) -> Any:
        return context.judge(self.entry())

    def line(self, result: Result) -> Line:
        """The result as it would stand on the sheet."""
        if not self.table:
            return self.context.alone(result)
        table = self.table.after(enter(self.table, result, self.number))
        return table.lines[(self.number or 0) - 1]

    def also_changed(self, result: Result | None) -> list[int]:
        """The later deals whose scores change with this correction, or with striking (None)."""
        assert self.table
        assert self.number
        event = enter(self.table, result, self.number) if result else Struck(self.number)
        pairs = zip(self.table.lines, self.table.after(event).lines, strict=True)
        changed = (old.deal.number for old, new in pairs if old.scores != new.scores)
        return [number for number in changed if number > self.number]

    def press(self, button: str) -> None:
        """A button sends an action, perhaps with a value: `undo`, `card:H5`."""
        key, _, value = button.partition(":")
        with players_as(self.names):
            self.check()
            self.on_button(key, value)
        if key != "check":
            self.last_tap.data = ""

    def on_button(self, key: str, value: str) -> None:
        """Act on a button other than Save. A refusal leaves the fields as they were."""
        if key == "count" and value in map(str, self.game.players):
            self.count.data = int(value)

    @property
    def back(self) -> str:
        """On a screen that lies behind another, the button that leads back there."""
        return ""

    @property
    def is_aside(self) -> bool:
        """Whether the screen is for something beside the hand, so that no move may replace it."""
        return False

    @property
    def entered(self) -> dict[str, Any]:
        """The values of the game's own fields."""
        return {name: copy(v) for name, v in self.data.items() if name not in COMMON_FIELDS}

    @property
    def as_text(self) -> str:
        """The game's own fields as they were typed, as in an address."""
        fields = self.hidden_fields()
        return urlencode([(name, text) for name, text in fields if name not in COMMON_FIELDS])

    @property
    def draft(self) -> AnyDraft | None:
        """The hand in progress that the fields hold, if any. This never refuses."""
        return None

    @property
    def reusable(self) -> bool:
        """Whether a phone without a network may offer this screen again for the next deal."""
        return self.draft is None

    @property
    def names(self) -> tuple[str, ...]:
        if self.table_context:
            return self.table_context.names
        count = self.count.data if self.count.data in self.game.players else None
        guests = map(without_marks, self.guests.data[: count or self.usual_guests])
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
