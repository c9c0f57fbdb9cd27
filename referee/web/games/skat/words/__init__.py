"""Skat in the players' own terms."""

from referee.web.games.skat.words.disputes import JUDGEMENT, QUESTIONS, advice, cause
from referee.web.games.skat.words.play import call_name, explain_auction, explain_play
from referee.web.games.skat.words.scores import summarise, summarise_ramsch
from referee.web.games.skat.words.table import describe, due, roles, standing
from referee.web.games.skat.words.terms import faces, game_name, matadors, positions

__all__ = [
    "JUDGEMENT",
    "QUESTIONS",
    "advice",
    "call_name",
    "cause",
    "describe",
    "due",
    "explain_auction",
    "explain_play",
    "faces",
    "game_name",
    "matadors",
    "positions",
    "roles",
    "standing",
    "summarise",
    "summarise_ramsch",
]
