"""A Skitgubbe game in words: what just happened, and what is due."""

from collections.abc import Mapping

from flask_babel import gettext as _
from flask_babel import ngettext

from referee.games.game import Judged
from referee.games.skitgubbe.game import Entry, Ruling
from referee.games.skitgubbe.state import State
from referee.tables.table import Line
from referee.web.corner import Names
from referee.web.words import FRENCH, Summary, card_sign, listed, named


def standing(totals: Mapping[str, int]) -> str:
    name = max(totals, key=totals.__getitem__)
    return ngettext("%(name)s lost once", "%(name)s lost %(num)s times", totals[name], name=name)


def describe(judged: Judged[Entry, Ruling], line: Line) -> Summary:
    ruling, names = judged.ruling, line.names
    what = _verdict(ruling.losers, names)
    if ruling.cards_left is None:
        why = _("The table saw who was left holding cards.")
    else:
        why = _left_with(ruling.cards_left, ruling.out, names)
    return Summary(what, why, f"{what}. {why}")


def headline(state: State, names: Names) -> str:
    if state.to_move is None:
        return _verdict(state.losers, names)
    return _("%(name)s’s turn", name=names[state.to_move])


def explain(state: State, names: Names) -> str:
    return f"{news(state, names)} {headline(state, names)}. {due(state, names)}".strip()


def due(state: State, names: Names) -> str:
    """What the player to move may do, or why the game is over."""
    if state.stage == "over":
        return _left_with(sum(held.count for held in state.holdings), state.out, names)
    if state.stage == "showing":
        return _("Phase one is over. Show the trump card, the last of the stock.")
    if state.stage == "collecting" and len(state.table) % 2:
        card = card_sign(state.table[-1].cards[-1])
        return _("Play any card against %(card)s. The higher rank takes the trick.", card=card)
    if state.stage == "collecting" or not state.table:
        return _("Lead any card.")
    last = state.table[-1]
    facts = {"name": names[last.player], "card": card_sign(last.cards[-1])}
    if last.cards[-1][0] == state.trump:
        return _("Beat %(name)s’s %(card)s with a higher trump, or pick it up.", **facts)
    suit = FRENCH.suits[last.cards[-1][0]]
    return _("Beat %(name)s’s %(card)s in %(suit)s or trump it, or pick up.", suit=suit, **facts)


def news(state: State, names: Names) -> str:
    if state.news is None:
        return ""
    name, cards = names[state.news.player], listed(map(card_sign, state.news.cards))
    match state.news.what:
        case "took":
            return _("%(name)s took %(cards)s.", name=name, cards=cards)
        case "stunsa":
            return _("Stunsa: equal cards stay, and the same two play again.")
        case "picked_up":
            return _("%(name)s picked up %(cards)s.", name=name, cards=cards)
        case "completed":
            return _("%(name)s completed the trick, and it is discarded.", name=name)


def _verdict(losers: tuple[int, ...], names: Names) -> str:
    who = named(losers, names)
    return ngettext("%(who)s is the Skitgubbe", "%(who)s are Skitgubbe", len(losers), who=who)


def _left_with(cards: int, out: tuple[int, ...], names: Names) -> str:
    return ngettext(
        "Left holding %(num)s card after %(out)s went out.",
        "Left holding %(num)s cards after %(out)s went out.",
        cards,
        out=named(out, names),
    )
