"""A followed game in words: what just happened, and what is due."""

from referee.games.cards import Card
from referee.games.skitgubbe.collecting import to_match
from referee.games.skitgubbe.rules import Rules
from referee.games.skitgubbe.shedding import anti_trump
from referee.games.skitgubbe.showing import must_show
from referee.games.skitgubbe.state import Move, State
from referee.web.corner import Names
from referee.web.games.skitgubbe.words.table import ending, verdict
from referee.web.texts import gettext as _
from referee.web.words import FRENCH, card_sign, listed, ltr, named


def run_sign(cards: tuple[Card, ...]) -> str:
    """7♦, or 7–9♦"""
    lowest = f"{FRENCH.letter(cards[0])}–" if cards[1:] else ""
    return ltr(lowest + card_sign(cards[-1]))


def headline(state: State, names: Names, rules: Rules) -> str:
    if state.to_move is None:
        return verdict(state.losers, names, rules)
    return _("%(name)s’s turn", name=names[state.to_move])


def explain(state: State, names: Names, rules: Rules) -> str:
    return f"{news(state, names)} {headline(state, names, rules)}. {due(state, names)}".strip()


def due(state: State, names: Names) -> str:
    """What the player to move may do, or why the game is over."""
    if state.to_move is None:
        return ending(sum(state.holdings[seat].count for seat in state.losers), state.out, names)
    if state.times_seen >= 3:
        return _("This position has come up three times. By our own ruling you may agree a draw.")
    if state.stage == "turning":
        return _("Turn up a card under the stock. Its suit is trumps.")
    if state.stage == "showing":
        if (hiding := must_show(state)) is not None:
            return _("A dreck is due, so first name %(name)s’s hidden cards.", name=names[hiding])
        return _("Phase one is over. Show the trump card, the last of the stock.")
    if card := to_match(state):
        return _("If you hold a card of %(card)s’s rank, you must play it.", card=card_sign(card))
    if not state.table:
        return _("Lead any card.")
    if state.stage == "collecting":
        return _("Play any card. The highest rank wins.")
    return _to_beat(state, state.to_move, names)


def _to_beat(state: State, seat: int, names: Names) -> str:
    if not state.holdings[seat].count:
        return _("Blåmattis has no cards yet, and must pick up.")
    last = state.table[-1]
    suit = last.cards[0][0]
    facts = {"name": names[last.player], "card": run_sign(last.cards), "suit": FRENCH.suits[suit]}
    if suit == state.trump:
        return _("Beat %(name)s’s %(card)s with a higher trump, or pick up.", **facts)
    if state.phase == 2 and suit == anti_trump(state.trump, state.options):
        return _(
            "Beat %(name)s’s %(card)s in %(suit)s, which can’t be trumped, or pick up.", **facts
        )
    return _("Beat %(name)s’s %(card)s in %(suit)s or trump it, or pick up.", **facts)


def news(state: State, names: Names) -> str:
    if state.news is None:
        return ""
    plays = state.news.plays
    who, cards = named((play.player for play in plays), names), plays[0].cards
    match state.news.what:
        case "took" if len(cards) > 4:
            return _("%(name)s took %(n)s cards.", name=who, n=len(cards))
        case "took":
            return _("%(name)s took %(cards)s.", name=who, cards=_signs(cards))
        case "tied":
            return _("Stunsa: %(names)s play again.", names=who)
        case "taken_back":
            return " ".join(
                _("%(name)s gets %(cards)s.", name=names[play.player], cards=_signs(play.cards))
                for play in plays
            )
        case "shared":
            return _("The tie can’t be played off: %(names)s share it face down.", names=who)
        case "dreck":
            return _("The dreck goes face down to %(names)s.", names=who)
        case "picked_up":
            return _("%(name)s picked up %(cards)s.", name=who, cards=run_sign(cards))
        case "completed":
            return _("%(name)s completed the trick.", name=who)


def move_name(move: Move, names: Names) -> str:
    facts = {"name": names[move.player], "cards": " ".join(map(card_sign, move.cards))}
    return {
        "play": _("%(name)s plays %(cards)s", **facts),
        "turn": _("%(name)s turns %(cards)s", **facts),
        "pickup": _("%(name)s picks up", **facts),
        "slough": _("%(name)s sloughs %(cards)s", **facts),
        "lay_aside": _("%(name)s lays aside %(cards)s", **facts),
        "swap": _("%(name)s swaps the 2 of trumps", **facts),
        "show": _("%(name)s shows %(cards)s", **facts),
        "trump": _("%(name)s shows the trump card, %(cards)s", **facts),
    }[move.action]


def _signs(cards: tuple[Card, ...]) -> str:
    return listed(map(card_sign, cards))
