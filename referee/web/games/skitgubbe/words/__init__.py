"""The Skitgubbe family in words."""

from referee.web.games.skitgubbe.words.play import (
    due,
    explain,
    headline,
    move_name,
    news,
    run_sign,
)
from referee.web.games.skitgubbe.words.rules import (
    QUESTIONS,
    RULES,
    TITLES,
    house_rules,
    ours,
    rule,
)
from referee.web.games.skitgubbe.words.table import LOSERS, describe, roles, standing

__all__ = [
    "LOSERS",
    "QUESTIONS",
    "RULES",
    "TITLES",
    "describe",
    "due",
    "explain",
    "headline",
    "house_rules",
    "move_name",
    "news",
    "ours",
    "roles",
    "rule",
    "run_sign",
    "standing",
]
