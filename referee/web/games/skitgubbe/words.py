"""Skitgubbe in words: the tally, and what has happened and is due in a followed game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from referee.games.base import Judged, Seats
from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skitgubbe.game import Entry, Ruling, Start, replay, step
from referee.games.skitgubbe.phase_one import must_show, to_match
from referee.games.skitgubbe.phase_two import anti_trump
from referee.games.skitgubbe.rules import DealRules, Rules
from referee.games.skitgubbe.state import Move, State
from referee.tables.table import Line, Table, TableSummary
from referee.web.support.errors import error_message
from referee.web.support.formatting import (
    FRENCH,
    Description,
    Names,
    card_sign,
    highest,
    listed,
    ltr,
    named,
    share_lost,
)
from referee.web.support.i18n import gettext as _
from referee.web.support.i18n import lazy_gettext, ngettext

LOSERS = {
    "skitgubbe": "Skitgubbe",
    "myllymatti": "Myllymatti",
    "mas": "Mas",
    "mattis": "Mattis",
    "atlanta": "Mattis",
    "koira": "Koira",
}
FORFEITS = {"mattis": lazy_gettext("wears the hat"), "koira": lazy_gettext("has to bark")}


def standing(table: TableSummary) -> str:
    """A total is no count of games, since any score can be written in."""
    totals = table.played_totals
    if shares := table.game.shares_lost(totals, table.games):
        names = highest(shares)[0]
        lost = (f"{name} {share_lost(totals[name], table.games[name])}" for name in names)
        return _("Last: %(names)s", names=listed(lost))
    names, total = highest(totals)
    return ngettext(
        "Last: %(names)s, with %(num)s point",
        "Last: %(names)s, with %(num)s points",
        total,
        names=listed(names),
    )


def roles(table: Table) -> dict[int, str]:
    """Who deals, and under the last game's losers their forfeit or title, with any streak.

    Where people have played different numbers of games, each total also says of how many.
    """
    title = str(FORFEITS.get(table.rules.preset, LOSERS[table.rules.preset]))
    found = {}
    for seat, player in enumerate(table.players):
        parts = [_("of %(n)s", n=table.games_played[player.name])] if table.shares_lost else []
        if seat == table.dealer:
            parts.append(_("deals"))
        scores = (line.scores.get(player.id, 0) for line in reversed(table.lines) if line.booked)
        if streak := len(list(takewhile(lambda lost: lost > 0, scores))):
            in_a_row = _("%(title)s, %(n)s in a row", title=title, n=streak)
            parts.append(in_a_row if streak > 1 else title)
        found[seat] = " · ".join(parts)
    return found


def describe(judged: Judged[Entry, Ruling], line: Line) -> Description:
    ruling, names = judged.ruling, line.names
    if not ruling.losers:
        what, why = _("A draw"), _("The table agreed to call it off.")
    else:
        what = verdict(ruling.losers, names, line.context.rules)
        why = ending(ruling.cards_left, ruling.out, names)
    if sat_out := judged.entry.sat_out:
        absent = _("Sat out: %(names)s.", names=named(sat_out, names))
        why = f"{why} {absent}".strip()
    return Description(what, why, f"{what}. {why}".strip())


def verdict(losers: tuple[int, ...], names: Names, rules: Rules) -> str:
    facts = {"who": named(losers, names), "loser": LOSERS[rules.preset]}
    return ngettext("%(who)s is the %(loser)s", "%(who)s are %(loser)s", len(losers), **facts)


def ending(cards: int | None, out: tuple[int, ...], names: Names) -> str:
    if cards is None:
        return _("Out, in this order: %(out)s.", out=named(out, names)) if out else ""
    if not cards:
        return _("Came to phase two without a card.")
    return ngettext(
        "Left holding %(num)s card after %(out)s went out.",
        "Left holding %(num)s cards after %(out)s went out.",
        cards,
        out=named(out, names),
    )


def run_sign(cards: tuple[Card, ...]) -> str:
    """7♦, or 7–9♦"""
    lowest = f"{FRENCH.letter(cards[0])}–" if cards[1:] else ""
    return ltr(lowest + card_sign(cards[-1]))


def awaited(state: State) -> int | None:
    """Whose card is tapped next. Before a dreck, that is whoever still has hidden cards."""
    hiding = must_show(state) if state.stage == "showing" else None
    return state.to_move if hiding is None else hiding


def headline(state: State, names: Names, rules: Rules) -> str:
    if (seat := awaited(state)) is None:
        return verdict(state.losers, names, rules)
    return _("%(name)s’s turn", name=names[seat])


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
            return _(
                "The low cards (the dreck) change hands, so first name %(name)s’s hidden cards.",
                name=names[hiding],
            )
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
    if state.phase == 2 and suit == anti_trump(state.trump, state.rules):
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
            return _("A tie (stunsa): %(names)s play again.", names=who)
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


REFUSALS = {
    "no_loser": lazy_gettext("Say who was left holding cards."),
    "all_lose": lazy_gettext("Not everybody can lose: name whoever was left holding cards."),
    "losers_against_moves": lazy_gettext(
        "The moves give other losers, or another order: leave these out."
    ),
    "game_needs_two": lazy_gettext("A game needs two players who don’t sit out."),
    "sits_game_out": lazy_gettext("%(player)s sits this game out, and so has no part in it."),
    "no_trump": lazy_gettext("Say which suit is trumps."),
    "no_leader": lazy_gettext("Say who leads: whoever drew the trump card."),
    "bad_hand_size": lazy_gettext("Say how many cards %(player)s holds, from 0 to 52."),
    "bad_card_total": lazy_gettext(
        "The hands must add up to between 1 and 52 cards, not %(count)s."
    ),
    "other_players": lazy_gettext("That game was begun with another number of players."),
    "impossible_pile": lazy_gettext(
        "%(card)s can’t lie on %(top)s here, whatever is trumps. Tap a card to take it away."
    ),
    "pile_too_high": lazy_gettext(
        "At most %(most)s plays can lie on the table. A sequence is one play."
    ),
    "no_card": lazy_gettext("Name the card."),
    "one_card_at_a_time": lazy_gettext("This move is one card at a time."),
    "names_no_cards": lazy_gettext(
        "A pick-up or a swap names no cards: the rules say which they are."
    ),
    "no_sequences": lazy_gettext("There are no sequences in this game: play one card."),
    "not_a_sequence": lazy_gettext(
        "A sequence is cards in a row of one suit, like 5-6-7 or Q-K-A."
    ),
    "sequence_too_short": lazy_gettext(
        "A sequence needs three cards or more: play those, or a single card."
    ),
    "sequence_not_from_two": lazy_gettext(
        "A sequence must start at the 2: play that, or a single card."
    ),
    "no_sloughs": lazy_gettext("There are no sloughs in this game: play one card in turn."),
    "slough_needs_play": lazy_gettext(
        "%(player)s can slough only after playing to a trick that is open."
    ),
    "rank_not_lost": lazy_gettext(
        "%(card)s can’t be sloughed, only these ranks that have lost: %(ranks)s."
    ),
    "nothing_lost": lazy_gettext("No rank has lost in this trick yet, so nothing can be sloughed."),
    "dreck_due": lazy_gettext("A dreck is due: first name %(player)s’s hidden cards."),
    "not_three_trumps": lazy_gettext("Exactly three trumps are laid aside."),
    "stock_gone": lazy_gettext("The stock is gone, and with it the swap and laying aside."),
    "card_face_up": lazy_gettext("%(card)s lies face up under the stock."),
    "blue_must_pick_up": lazy_gettext(
        "%(player)s is Blåmattis, with no cards yet, and must pick up."
    ),
    "does_not_beat_anti": lazy_gettext(
        "%(top)s can’t be trumped: play a higher card of its suit, or pick up."
    ),
    "needs_everyone": lazy_gettext(
        "%(field)s needs everyone in phase one’s trick: set contest to all."
    ),
    "tally_only": lazy_gettext("This table plays another game by that name: just name the loser."),
    "draw_with_loser": lazy_gettext("A draw has no loser."),
    "loser_went_out": lazy_gettext("%(player)s went out, and so can’t have lost."),
    "not_in_phase_one": lazy_gettext(
        "In phase one, play a card from the hand or turn one from the stock."
    ),
    "trump_card_due": lazy_gettext("Nothing is played until %(player)s shows the trump card."),
    "play_or_pick_up": lazy_gettext("That is no move now: play a card, or pick up."),
    "cannot_turn": lazy_gettext("The stock’s last card can’t be turned: play from the hand."),
    "too_few_hidden": lazy_gettext(
        "%(player)s doesn’t hold that many unseen cards, only %(hidden)s."
    ),
    "card_on_pile": lazy_gettext("%(card)s lies on %(other)s’s pile until phase two."),
    "card_held": lazy_gettext("%(card)s is known to be in %(other)s’s hand."),
    "card_on_table": lazy_gettext("%(card)s is already on the table."),
    "card_discarded": lazy_gettext("%(card)s has been discarded."),
    "not_in_hand": lazy_gettext(
        "All of %(player)s’s cards are known, and %(card)s is not one of them."
    ),
    "does_not_beat": lazy_gettext(
        "%(card)s doesn’t beat %(top)s: play a higher card of that suit or a trump, or pick up."
    ),
    "does_not_beat_trump": lazy_gettext(
        "%(card)s doesn’t beat %(top)s: play a higher trump, or pick up."
    ),
    "nothing_to_pick_up": lazy_gettext("The table is empty, so %(player)s must lead a card."),
}


QUESTIONS = {
    "beats": lazy_gettext("Does this beat that?"),
    "sequence": lazy_gettext("Is this a sequence?"),
    "pickup": lazy_gettext("What must be picked up?"),
    "complete": lazy_gettext("Is the trick complete, and who leads?"),
    "tie": lazy_gettext("Who takes this tied trick?"),
}


def questions(rules: Rules) -> dict[str, str]:
    """Those that can come up under these rules."""
    options = rules.deal_rules
    arises = {"sequence": options.sequences != "none", "tie": options.contest != "beat"}
    return {name: str(text) for name, text in QUESTIONS.items() if arises.get(name, True)}


# The tricks that the rules page pictures. Only their cards are chosen here: the game plays them
# under the table's own rules, and says whose they are and what comes of them.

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
        top = run_sign(state.table[-1].cards)
        told.append(_("Now %(name)s must beat %(top)s, or pick up.", name=name, top=top))
    else:
        told.append(_("%(name)s leads.", name=name))
    return Example(state.trump, tuple(turns), " ".join(told))


def _what_happened(before: State, move: Move, after: State) -> Iterator[str]:
    if before.trump and before.table and move.cards:
        card, top = run_sign(move.cards), run_sign(before.table[-1].cards)
        if move.cards[0][0] == before.table[-1].cards[0][0]:
            yield _("%(card)s beats %(top)s.", card=card, top=top)
        else:
            yield _("%(card)s beats %(top)s, as spades are trumps.", card=card, top=top)
    if after.news:
        yield news(after, NAMES)
