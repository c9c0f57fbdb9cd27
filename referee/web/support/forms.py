"""Fields that turn text into values, and the base of every form."""

import re
import secrets
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, FieldList, StringField
from wtforms.csrf.core import CSRFTokenField

from referee.games.refusal import Refusal
from referee.tables.table import Table
from referee.tables.text import MAX_ID, read_whole, tidy

MOST_PLAYERS = 8


class NumberField(Field):
    """A whole number, or None if left empty. What can't be read is kept, to be shown again."""

    data: Any
    refusal = "not_a_number"

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = None
            if text := valuelist[0].strip():
                self.data = self.read(text)

    def read(self, text: str) -> object:
        return read_whole(text)

    @property
    def text(self) -> str:
        if self.process_errors and self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)


class MoneyField(NumberField):
    """An exact decimal, as text. Either a point or a comma marks the fraction."""

    refusal = "not_money"

    def read(self, text: str) -> object:
        if not re.fullmatch(r"\d{0,9}[.,٫]?\d{1,9}", text):
            raise ValueError(text)
        if re.fullmatch(r"(?!0)\d{1,3}[.,]\d{3}", text):
            self.refusal = "money_ambiguous"
            raise ValueError(text)
        return f"{Decimal(re.sub('[,٫]', '.', text)):f}"


class ListField(Field):
    """The values of several inputs that share a name, in the order sent."""

    data: list[str]

    def process_data(self, value: Any) -> None:
        self.data = [str(item) for item in value or ()]

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(valuelist)


def name_and_mark_drawn(field: Field) -> str:
    """The name for an input. `hidden_fields` leaves out the fields that are marked as drawn."""
    field.flags.drawn = True
    return field.name


def _text(field: Any) -> object:
    if isinstance(field, CSRFTokenField):
        return field.current_token
    return field.text if isinstance(field, NumberField) else field.data or ""


def values_of(field: Field) -> list[str]:
    """What a browser would send for it."""
    values = field.data if isinstance(field, ListField) else [_text(field)]
    return [str(value) for value in values if value]


def per_player(field: Any) -> "FieldList[Any]":
    return FieldList(field, min_entries=MOST_PLAYERS, max_entries=MOST_PLAYERS)


class BaseForm(FlaskForm):
    def __init__(self, formdata: Any = None, **kwargs: Any) -> None:
        """Read only the `formdata` that is given, never a JSON body."""
        FlaskForm.__init__(self, formdata, **kwargs)

    def parts(self) -> Iterator[Field]:
        """A field for each input's name."""
        for field in self:
            yield from field if isinstance(field, FieldList) else [field]

    def check(self) -> None:
        """Refuse a form that has a field that can't be read."""
        for part in self.parts():
            if isinstance(part, NumberField) and part.process_errors:
                raise Refusal(part.refusal, part.name, text=part.process_errors[0])

    def hidden_fields(self) -> Iterator[tuple[str, object]]:
        """Hidden inputs for the fields that the screen has not drawn, so that nothing is lost."""
        for field in self:
            if isinstance(field, FieldList):
                if any(map(_text, field)):  # A gap would move the later entries up.
                    yield from ((e.name, _text(e)) for e in field if not e.flags.drawn)
            elif not field.flags.drawn:
                yield from ((field.name, value) for value in values_of(field))

    def label_of(self, path: str) -> str:
        name = path.removeprefix("rules.")
        return f"“{self[name].label.text}”" if name in self else path


class ChangeForm(BaseForm):
    """A change to a table. `id` makes a repeat harmless.

    `version` is the table's as the sender saw it, and `revision` that of its hand in progress.
    """

    id = StringField()
    version = NumberField()
    revision = NumberField()

    def check(self) -> None:
        tidy(self.id.data or "", "id", MAX_ID)
        super().check()

    def as_seen(self, table: Table) -> Table:
        """The table as it was when this form was drawn."""
        return table if self.version.data is None else table.at(self.version.data)

    def renew(self, version: int, revision: int | None = None) -> None:
        self.id.data = secrets.token_urlsafe(12)
        self.version.data, self.revision.data = version, revision
