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
