"""Fields that turn text into values, and the forms that every game uses."""

import re
import secrets
from collections.abc import Iterator
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, FieldList, StringField

from referee.games.refusal import Refusal

MOST_PLAYERS = 8


class Expired(Refusal):
    """The form's CSRF token is missing or wrong."""


class Number(Field):
    """A whole number, or None if left empty. What can't be read is kept, to be shown again."""

    data: int | None

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = None
            self.data = whole_number(valuelist[0]) if valuelist[0].strip() else None

    @property
    def text(self) -> str:
        if self.process_errors and self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)


class Ticks(Field):
    """The values of several inputs that share a name, in the order sent."""

    data: list[str]

    def process_data(self, value: Any) -> None:
        self.data = [str(item) for item in value or ()]

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(valuelist)


def whole_number(text: str) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?\d{1,18}", digits):
        raise ValueError(text)
    return int(digits)


def per_player(field: Any) -> "FieldList[Any]":
    return FieldList(field, min_entries=MOST_PLAYERS, max_entries=MOST_PLAYERS)


class Form(FlaskForm):
    def __init__(self, formdata: Any = None, **kwargs: Any) -> None:
        """Read only the `formdata` that is given, never a JSON body."""
        FlaskForm.__init__(self, formdata, **kwargs)

    def check(self) -> None:
        """Refuse a form that came from elsewhere, or that can't be read."""
        if self.meta.csrf and not self["csrf_token"].validate(self):
            raise Expired("form_expired")
        self.check_fields()

    def check_fields(self) -> None:
        for field in self:
            for part in field if isinstance(field, FieldList) else [field]:
                if part.process_errors:
                    raise Refusal("not_a_number", part.name, text=part.process_errors[0])

    def values(self, name: str) -> Iterator[tuple[str, object]]:
        """The inputs that would send this field back as it is."""
        field = self[name]
        for part in field if isinstance(field, FieldList) else [field]:
            if isinstance(part, Ticks):
                yield from ((part.name, value) for value in part.data)
            elif part.data is not False:
                yield part.name, part.text if isinstance(part, Number) else part.data or ""


class Change(Form):
    """A change to a table. `id` makes a repeat harmless, and `version` shows a conflict."""

    id = StringField()
    version = Number()

    def renew(self, version: int) -> None:
        self.id.data, self.version.data = secrets.token_urlsafe(12), version


class NewTable(Form):
    names = per_player(StringField(default=""))
    title = StringField(default="")
