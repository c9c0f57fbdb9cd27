"""House rules as rows, and the form that chooses them: presets first, single rules second."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import lru_cache
from types import UnionType
from typing import Any, ClassVar, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

from wtforms import BooleanField, Field, StringField

from referee.games.refusal import Refusal, within
from referee.tables.changes import opening
from referee.tables.events import AnyGame
from referee.tables.table import Table
from referee.web.support.formatting import figure
from referee.web.support.forms import ChangeForm, ListField, MoneyField, NumberField, per_player
from referee.web.support.i18n import LazyString
from referee.web.support.schemas import to_json, validate, validate_json

Sentence: TypeAlias = LazyString | Mapping[Any, LazyString] | Callable[[Any], str]
FIELDS: dict[type, Callable[..., Field]] = {
    bool: BooleanField,
    int: NumberField,
    Decimal: MoneyField,
    str: StringField,
    tuple: ListField,
}


@dataclass(frozen=True)
class HouseRule:
    """One house rule on the screen. `name` is its field in the game's `Rules`.

    `sentence` is shown if the rule differs from its default, or if `always` is set. It is a text
    in which `%(n)s` is the value, a text for each value, or a function of the rules.
    A rule that is asked `up_front` stands above the presets. The form's `field` follows from the
    rule's type, unless one is given.
    """

    name: str
    label: LazyString
    hint: LazyString | str = ""
    sentence: Sentence | None = None
    choices: Mapping[Any, object] | None = None
    always: bool = False
    up_front: bool = False
    field: Callable[..., Field] | None = None

    def describe(self, rules: object) -> str:
        value = getattr(rules, self.name)
        if isinstance(self.sentence, LazyString):
            return self.sentence % {"n": figure(value) if isinstance(value, int) else value}
        if isinstance(self.sentence, Mapping):
            return str(self.sentence.get(value, ""))
        return self.sentence(rules) if self.sentence else ""


def switch(name: str, label: LazyString, text: LazyString) -> HouseRule:
    """A rule that is on or off. The text is its hint, and its sentence while it is on."""
    return HouseRule(name, label, text, {True: text})


def _field_for(annotation: Any) -> Callable[..., Field]:
    """`int`, `int | None` and `Literal[90, 91]` all take a number, for example."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return FIELDS[type(arguments[0])]
    if origin in (Union, UnionType):
        return _field_for(arguments[0])
    return FIELDS[origin or annotation]


class RuleGroup:
    """Rules that stand together. If it is `gated`, the others only apply while the first is on."""

    def __init__(self, *rules: HouseRule, gated: bool = False, css: str = "") -> None:
        self.rules, self.gated, self.css = rules, gated, css


class RulesForm(ChangeForm):
    """A game's subclass lists its house rules in `groups`, and gets a field for each."""

    groups: ClassVar[Sequence[RuleGroup]] = ()
    rows: ClassVar[Mapping[str, HouseRule]] = {}
    usual: ClassVar[object]
    presets: ClassVar[Mapping[str, tuple[LazyString | str, Any]]] = {}

    kept_by_presets: ClassVar[tuple[str, ...]] = ()
    affect_totals: ClassVar[tuple[str, ...]] = ()
    """The rules that must be the same for two tables' totals to compare in a league."""

    # For a new table.
    names = per_player(StringField(default=""))
    title = StringField(default="")

    def __init_subclass__(cls) -> None:
        cls.rows = {rule.name: rule for group in cls.groups for rule in group.rules}
        types = get_type_hints(type(cls.usual))
        for name, rule in cls.rows.items():
            field = rule.field or _field_for(types[name])
            setattr(cls, name, field(rule.label))

    @classmethod
    def sentences(cls, rules: Any) -> Iterator[str]:
        """What a table plays, in words."""
        for group in cls.groups:
            if group.gated and not getattr(rules, group.rules[0].name):
                continue
            for rule in group.rules:
                unusual = getattr(rules, rule.name) != getattr(cls.usual, rule.name)
                if (unusual or rule.always) and (sentence := rule.describe(rules)):
                    yield sentence

    def __init__(self, game: AnyGame, formdata: Any = None, **kwargs: Any) -> None:
        super().__init__(formdata, **kwargs)
        self.game = game
        self.overruled: list[HouseRule] = []
        """The rules that a preset has just changed, if they were chosen one by one."""
        if formdata is None:
            self.fill(game.rules())

    def fill(self, rules: object, keep: tuple[str, ...] = ()) -> None:
        for name, value in to_json(rules, defaults=True).items():
            if name in self and name not in keep:
                self[name].process(None, value)

    def inherit(self, rules: object, players: int) -> None:
        """Start from the rules of a table of that many."""
        self.fill(rules)

    def catch_up(self, seen: object, now: object) -> None:
        """Somebody else has changed the rules: take theirs, except those changed on this form."""
        mine = {name: v for name, v in vars(self.rules()).items() if v != vars(seen)[name]}
        self.fill(type(now)(**vars(now) | mine))

    def on_button(self, button: str) -> None:
        if preset := self.presets.get(button.removeprefix("preset:")):
            self._take_preset(preset[1])
        elif button.startswith("seat:"):  # A known name takes the next seat, or gives its own up.
            name, names = button.removeprefix("seat:"), self.player_names
            names = [other for other in names if other != name] if name in names else [*names, name]
            self.names.process(None, names[: self.game.players[-1]])

    def _take_preset(self, preset: Any) -> None:
        was_preset = False
        with suppress(Refusal):
            was_preset = any(self.is_preset(old, self.rules()) for _, old in self.presets.values())
        before = self._shown()
        self.fill(preset, keep=self.kept_by_presets)
        changed = (name for name, values in self._shown().items() if values != before[name])
        self.overruled = [] if was_preset else [self.rows[name] for name in changed]

    def _shown(self) -> dict[str, object]:
        return {name: self[name].data or None for name in self.rows}

    @property
    def player_names(self) -> list[str]:
        return [name for name in self.names.data if name.strip()]

    def table(self) -> Table:
        return opening(self.game, self.player_names, self.rules(), self.title.data or "")

    def is_preset(self, preset: Any, rules: Any) -> bool:
        own = {name: vars(rules)[name] for name in self.kept_by_presets} if rules else {}
        return bool(replace(preset, **own) == rules)

    def chosen(self) -> dict[str, Any]:
        """The rules as JSON values. One that is left empty takes its default."""
        names = (field.name for field in fields(self.game.rules) if field.name in self)
        return {name: self[name].data for name in names if self[name].data not in (None, "")}

    def rules(self) -> Any:
        self.check()
        rules = validate(self.game.rules, self.chosen())
        self.game.check_rules(rules)
        return rules


@lru_cache(maxsize=64)
def rules_from_address(game: AnyGame, text: str | None) -> Any:
    """The rules in a check page's address."""
    with within("rules"):
        rules = validate_json(game.rules, text or "{}")
        game.check_rules(rules)
    return rules


def rules_for_address(rules: object) -> str | None:
    """The rules as they stand in an address, or nothing if they are the usual ones."""
    chosen = to_json(rules)
    return json.dumps(chosen, separators=(",", ":")) if chosen else None
