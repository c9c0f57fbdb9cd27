"""Refusals that are not about the rules or the shape of an entry."""

from referee.games.refusal import Refusal


class Missing(Refusal):
    """There is no such table or deal."""


class ReadOnly(Refusal):
    """A watch key was used to write."""


class Conflict(Refusal):
    """The table is not as the sender last saw it."""


class NotSaved(Refusal):
    """The database could not be used. Nothing was written, and trying again is safe."""


class Busy(Refusal):
    """The request did not get its turn. Nothing was done, and trying again is safe."""


class TooMany(Refusal):
    """The sender has started too many tables."""


class Unclear(Refusal):
    """A file can be read in more than one way. The field is the question, with its `choices`.

    A choice is a value for that field, or a whole query such as `keep=6`.
    """

    def __init__(self, code: str, field: str, /, choices: tuple[str, ...], **facts: object) -> None:
        super().__init__(code, field, **facts)
        self.choices = choices
