"""A followed game as it stands in a form's fields, and so in an address.

A move is a seat, a letter for its action, and its cards. Dots join the moves: `0pH5.1u`.
A start is `deal`, or the trump suit, the leader, and each hand's size or cards: `S.0.26.H5H6`.
"""

import re
from collections.abc import Iterable

from referee.games.base import MAX_MOVES
from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import Start
from referee.games.skitgubbe.state import RANKS, Action, Move
from referee.web.support.schemas import validate

LETTERS: dict[Action, str] = {
    "play": "p",
    "turn": "t",
    "pickup": "u",
    "slough": "g",
    "lay_aside": "a",
    "swap": "w",
    "show": "s",
    "trump": "r",
}
ACTIONS = {letter: action for action, letter in LETTERS.items()}
CARDS = f"(?:[CSHD][{RANKS}])*"
FROM_THE_DEAL = "deal"


def write_moves(moves: Iterable[Move]) -> str:
    return ".".join(f"{m.player}{LETTERS[m.action]}{''.join(m.cards)}" for m in moves)


def read_moves(text: str, players: int) -> tuple[Move, ...]:
    if text.count(".") > MAX_MOVES:
        raise Refusal("too_many_moves", "moves", most=MAX_MOVES)
    pattern, moves = re.compile(f"([0-{players - 1}])([{''.join(ACTIONS)}])({CARDS})"), []
    for token in filter(None, text.split(".")):
        if not (match := pattern.fullmatch(token)):
            raise Refusal("no_such_move", "moves", text=token)
        moves.append(Move(int(match[1]), ACTIONS[match[2]], _cards(match[3])))
    return tuple(moves)


def write_start(start: Start | None) -> str:
    if start is None:
        return FROM_THE_DEAL
    hands = (str(hand) if isinstance(hand, int) else "".join(hand) for hand in start.hands)
    return ".".join((start.trump, str(start.leader), *hands))


def read_start(text: str, players: int) -> Start | None:
    if text == FROM_THE_DEAL:
        return None
    if not re.fullmatch(rf"[CSHD]\.[0-{players - 1}](\.(\d\d?|{CARDS})){{{players}}}", text):
        raise Refusal("other_players", "start")
    trump, leader, *held = text.split(".")
    hands = [int(hand) if hand.isdecimal() else _cards(hand) for hand in held]
    return validate(Start, {"trump": trump, "leader": int(leader), "hands": hands})


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(re.findall("..", text))
