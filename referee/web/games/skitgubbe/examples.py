"""The tricks that the rules page pictures. Only their cards are chosen here: the game plays them
under the table's own rules, and says whose they are and what comes of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.games.base import Seats
from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import Start, replay, step
from referee.games.skitgubbe.rules import DealRules
from referee.games.skitgubbe.state import Move, State
from referee.web.games.skitgubbe import words
from referee.web.support.errors import error_message
from referee.web.support.i18n import gettext as _

NAMES = ("Astrid", "Nils", "Elin")
SEATS = Seats(len(NAMES), dealer=len(NAMES) - 1)
PICK_UP = ""


@dataclass(frozen=True)
class Turn:
    """Without `cards`, the player picks up."""

    name: str
    cards: tuple[Card, ...]
    refused: bool = False


@dataclass(frozen=True)
class Example:
    trump: str | None
    turns: tuple[Turn, ...]
    outcome: str


def examples(rules: DealRules) -> dict[str, Example]:
    """Those that these rules have, by what they show."""
    dealt = replay(rules, SEATS, None, ())
    if rules.contest == "beat":
        dealt = step(dealt, Move(SEATS.dealer, "trump", ("S6",)))
        found = {"won": _play(dealt, "D9", "DK"), "not_beaten": _play(dealt, "DK", PICK_UP)}
    else:
        third = "DK" if rules.ties == "any" else "D3"
        found = {
            "won": _play(dealt, "D9", "SK", "H4"),
            "tied": _play(dealt, "H8", "C8", third, "SQ", "H5"),
        }
    shedding = replay(rules, SEATS, Start("S", 0, (18, 17, 17)), ())
    lead = "H4" if rules.sequences == "none" else "H2 H3 H4"
    found["completed"] = _play(shedding, "H7", "HT", "S3")
    found["wrong_suit"] = _play(shedding, "H7", "DK")
    found["picked_up"] = _play(shedding, lead, "H5", PICK_UP)
    if rules.anti_trump != "none":
        found["untrumpable"] = _play(shedding, "C7", "SA")
    if rules.sequences != "none":
        found["sequences"] = _play(shedding, "D2 D3 D4", "D9", "S2 S3 S4")
    return found


def _play(state: State, *plays: str) -> Example:
    """Each is made by whoever is to move, until the trick ends or one is refused."""
    turns, told = list[Turn](), list[str]()
    for cards in (tuple(play.split()) for play in plays):
        move = Move(state.to_move or 0, "play" if cards else "pickup", cards)
        try:
            before, state = state, step(state, move)
        except Refusal as refusal:
            turns.append(Turn(NAMES[move.player], cards, refused=True))
            return Example(state.trump, tuple(turns), error_message(refusal))
        turns.append(Turn(NAMES[move.player], cards))
        told += _what_happened(before, move, state)
        if not state.table:
            break
    name = NAMES[state.to_move or 0]
    if state.table:
        top = words.run_sign(state.table[-1].cards)
        told.append(_("Now %(name)s must beat %(top)s, or pick up.", name=name, top=top))
    else:
        told.append(_("%(name)s leads.", name=name))
    return Example(state.trump, tuple(turns), " ".join(told))


def _what_happened(before: State, move: Move, after: State) -> Iterator[str]:
    if before.trump and before.table and move.cards:
        card, top = words.run_sign(move.cards), words.run_sign(before.table[-1].cards)
        if move.cards[0][0] == before.table[-1].cards[0][0]:
            yield _("%(card)s beats %(top)s.", card=card, top=top)
        else:
            yield _("%(card)s beats %(top)s, as spades are trumps.", card=card, top=top)
    if after.news:
        yield words.news(after, NAMES)
