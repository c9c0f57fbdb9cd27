"""The form for choosing house rules: presets first, switches second."""

import json
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, ClassVar

from wtforms import StringField

from referee.games.refusal import within
from referee.tables.changes import opening
from referee.tables.events import AnyGame
from referee.tables.table import Table
from referee.web.forms import Change, per_player
from referee.web.shapes import as_json, parsed, shaped
from referee.web.texts import LazyString


class Options(Change):
    """A game's subclass has a field for each of its rules, under the rule's name."""

    presets: ClassVar[Mapping[str, tuple[LazyString | str, Any]]] = {}

    personal: ClassVar[tuple[str, ...]] = ()
    """The rules that a preset leaves as they are."""

    # For a new table.
    names = per_player(StringField(default=""))
    title = StringField(default="")

    def __init__(self, game: AnyGame, formdata: Any = None, **kwargs: Any) -> None:
        super().__init__(formdata, **kwargs)
        self.game = game
        if formdata is None:
            self.fill(game.rules())

    def fill(self, rules: object, keep: tuple[str, ...] = ()) -> None:
        for name, value in as_json(rules, defaults=True).items():
            if name in self and name not in keep:
                self[name].process(None, value)

    def press(self, button: str) -> None:
        if preset := self.presets.get(button.removeprefix("preset:")):
            self.fill(preset[1], keep=self.personal)
        elif button.startswith("seat:"):  # A known name takes the next seat, or gives its own up.
            name, names = button.removeprefix("seat:"), self.seated
            names = [other for other in names if other != name] if name in names else [*names, name]
            self.names.process(None, names[: self.game.players[-1]])

    @property
    def seated(self) -> list[str]:
        return [name for name in self.names.data if name.strip()]

    def table(self) -> Table:
        return opening(self.game, self.seated, self.rules(), self.title.data or "")

    def is_preset(self, preset: Any, rules: Any) -> bool:
        own = {name: vars(rules)[name] for name in self.personal} if rules else {}
        return bool(replace(preset, **own) == rules)

    def chosen(self) -> dict[str, Any]:
        """The rules as JSON values. One that is left empty takes its default."""
        names = (field.name for field in fields(self.game.rules) if field.name in self)
        return {name: self[name].data for name in names if self[name].data not in (None, "")}

    def rules(self) -> Any:
        self.check_fields()
        rules = shaped(self.game.rules, self.chosen())
        self.game.check_rules(rules)
        return rules


@lru_cache(maxsize=64)
def guest_rules(game: AnyGame, text: str | None) -> Any:
    """The rules in a check page's address."""
    with within("rules"):
        rules = parsed(game.rules, text or "{}")
        game.check_rules(rules)
    return rules


def rules_text(rules: object) -> str | None:
    """The rules as they stand in an address, or nothing if they are the usual ones."""
    chosen = as_json(rules)
    return json.dumps(chosen, separators=(",", ":")) if chosen else None
