"""QiuQiu's hands, pots and refusals in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from babel.numbers import format_percent

from referee.games.base import Judged
from referee.games.qiuqiu.betting import Betting, Move
from referee.games.qiuqiu.hands import (
    DOUBLES,
    PIPS,
    Hand,
    Pair,
    best_hand,
    counted,
    pairings,
    pips,
    worth_laying,
)
from referee.games.qiuqiu.odds import Odds
from referee.games.qiuqiu.pots import contest
from referee.games.qiuqiu.rules import DealRules
from referee.games.qiuqiu.showdown import Entry, Pot, Ruling
from referee.tables.table import Line, TableSummary
from referee.web.support.formatting import Description, Names, figure, highest, listed, ltr, named
from referee.web.support.i18n import get_locale, lazy_gettext
from referee.web.support.i18n import gettext as _

SPECIALS = {
    "dewa": lazy_gettext("Enam Dewa"),
    "balak": lazy_gettext("Empat Balak"),
    "besar": lazy_gettext("Murni Besar"),
    "kecil": lazy_gettext("Murni Kecil"),
    "seri": lazy_gettext("Seri"),
}
SPECIAL_EXAMPLES = {
    "dewa": "6-0 5-1 4-2 3-3",
    "balak": "5-5 4-4 2-2 1-1",
    "besar": "6-6 6-5 6-4 5-5",
    "kecil": "2-0 1-1 1-0 0-0",
}
PLAIN_EXAMPLES = ("3-1 6-6 5-0 5-2", "6-4 5-4 6-2 4-3", "6-0 1-1 5-1 4-2", "6-1 5-5 5-2 0-0")


@dataclass(frozen=True)
class PotWords:
    title: str
    amount: int
    why: str
    paid: str


@dataclass(frozen=True)
class Verdict:
    winners: tuple[int, ...]
    why: str


def standing(table: TableSummary) -> str:
    names, total = highest(table.played_totals)
    if len(names) > 1:
        return _("%(names)s are up %(total)s each", names=listed(names), total=figure(total))
    return _("%(name)s is up %(total)s", name=names[0], total=figure(total))


def hand_name(hand: Hand) -> str:
    return ltr(f"{hand.high}-{hand.low}") if hand.kind == "pairs" else str(SPECIALS[hand.kind])


def pair_sum(pair: Pair, hand: Hand, rules: DealRules) -> str:
    if len(pair) == 3:
        return _("three doubles = 9")
    values = counted(pair, rules.hui and hand.kind == "pairs")
    return f"{' + '.join(map(str, values))} = {sum(values)}" if pair[1:] else str(values[0])


def why_hand(hand: Hand, rules: DealRules) -> str:
    total = pips(hand.tiles)
    match hand.kind:
        case "dewa":
            return _("Six gods: the four tiles of six pips each.")
        case "balak":
            return _("Four doubles.")
        case "besar":
            limit = rules.besar_from
            return _("Pure big: %(pips)s pips, and %(n)s or more count.", pips=total, n=limit)
        case "kecil":
            limit = rules.kecil_to
            return _("Pure small: %(pips)s pips, and %(n)s or fewer count.", pips=total, n=limit)
        case "seri":
            run = sorted((PIPS[tile] for tile in hand.tiles), reverse=True)
            return _("Four values in a row: %(run)s.", run=_(", ").join(map(str, run)))
    for pair in (pair for pair in hand.pairs if len(pair) < 3):
        for tile, value in zip(pair, counted(pair, rules.hui), strict=True):
            if value != PIPS[tile]:
                return _("As a hui, %(tile)s counts as %(n)s.", tile=ltr(tile), n=value)
    if len(hand.pairs[0]) == 3:
        return _("Three doubles count as a 9.")
    return _("Each pair is worth its last digit.")


def compare_hand(hand: Hand, rules: DealRules) -> str:
    """Why no other way to lay the tiles is better, or which others are worth a thought."""
    if hand.kind == "seri":
        return _("A seri ranks between 9-9 and 9-8.")
    if hand.kind != "pairs":
        return _("A special hand beats any two pairs, even 9-9.")
    if also := worth_laying(hand.tiles, rules)[1:]:
        laid = (f"{hand_name(other)} ({ltr(' + '.join(other.pairs[0]))})" for other in also)
        return _("For the low half, you could lay %(pairings)s.", pairings=listed(laid, "or"))
    others = [other for other in pairings(hand.tiles, rules) if other.strength < hand.strength]
    if not others:
        return _("No pairing gives more.")
    values = listed(dict.fromkeys(map(hand_name, others)))
    return _("That beats %(values)s: the high pair counts first.", values=values)


def explain_hand(hand: Hand, rules: DealRules) -> str:
    name = hand_name(hand)
    if hand.kind == "pairs":
        sums = ((listed(map(ltr, pair)), ltr(pair_sum(pair, hand, rules))) for pair in hand.pairs)
        name += ": " + _("; ").join(map(_(", ").join, sums))
    return f"{name}. {why_hand(hand, rules)} {compare_hand(hand, rules)}"


def examples(rules: DealRules) -> list[Hand]:
    """A hand of each kind that counts under these rules, and some plain ones, from the best."""
    kinds = (*(SPECIAL_EXAMPLES[kind] for kind in rules.specials), *PLAIN_EXAMPLES)
    hands = (best_hand(tuple(tiles.split()), rules) for tiles in kinds)
    return sorted(hands, key=lambda hand: hand.strength, reverse=True)


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    shown = min(max(float(chance), 0.001), 0.999) if 0 < chance < 1 else float(chance)
    return format_percent(shown, "0.#%", get_locale())


def explain_odds(odds: Odds) -> str:
    figures = {name: percent(chance) for name, chance in vars(odds).items()}
    return _("Against one opponent it wins %(win)s, ties %(tie)s and loses %(lose)s.", **figures)


def explain_betting(betting: Betting, names: Names) -> str:
    if not betting.turn:
        return _("The betting is over, with %(pot)s in the pot.", pot=figure(betting.pot))
    name = names[betting.turn.seat]
    if betting.to_call:
        return _("%(name)s’s turn: a call costs %(n)s.", name=name, n=figure(betting.to_call))
    return _("%(name)s’s turn: nobody has bet in this round.", name=name)


def move_name(move: Move) -> str:
    amount = figure(move.to or 0)
    return {
        "check": _("checks"),
        "call": _("calls"),
        "fold": _("folds"),
        "bet": _("bets %(n)s", n=amount),
        "raise": _("raises to %(n)s", n=amount),
    }[move.action]


def buy_ins(entry: Entry, names: Names) -> str:
    return listed(
        _("%(name)s buys in for %(n)s", name=names[seat], n=figure(chips))
        for seat, chips in entry.buy_ins
    )


def describe(judged: Judged[Entry, Ruling], line: Line) -> Description:
    ruling, names = judged.ruling, line.names
    if judged.entry.buy_ins:
        what = buy_ins(judged.entry, names)
        return Description(what, _("More chips to play with. Nobody wins or loses."), what)
    sentences = [
        _("%(pot)s, %(amount)s: %(why)s", pot=pot.title, amount=figure(pot.amount), why=pot.why)
        if pot.why
        else f"{pot.title}: {figure(pot.amount)}."
        for pot in pots(ruling, names)
    ]
    why = " ".join(filter(None, [*sentences, _folds(judged.entry, names), returned(ruling, names)]))
    why = why or _("Nobody put in a chip.")
    if not ruling.winners:
        return Description(_("No pot"), why, why)
    if not (gainers := ruling.gainers):
        return Description(_("Everyone gets their chips back"), why, why)
    what = _("%(names)s won", names=named(gainers, names))
    score = ruling.scores[gainers[0]] if len(gainers) == 1 else None
    return Description(what, why, why, score=score)


def _folds(entry: Entry, names: Names) -> str:
    by_amount: dict[int, list[int]] = {}
    for player in sorted(entry.players, key=lambda player: (player.put_in, player.seat)):
        if player.folded:
            by_amount.setdefault(player.put_in, []).append(player.seat)
    parts = []
    for chips, seats in by_amount.items():
        facts = {"n": figure(chips), "names": named(seats, names)}
        one, each = _("%(names)s for %(n)s", **facts), _("%(names)s for %(n)s each", **facts)
        parts.append(one if len(seats) == 1 else each)
    return _("Folded: %(folds)s.", folds=_("; ").join(parts)) if parts else ""


def returned(ruling: Ruling, names: Names) -> str:
    if not ruling.returned:
        return ""
    seat, chips = ruling.returned
    return _("%(name)s gets back %(n)s that nobody matched.", name=names[seat], n=figure(chips))


def pots(ruling: Ruling, names: Names) -> Iterator[PotWords]:
    for index, pot in enumerate(ruling.pots):
        winners = named(pot.winners, names)
        if index:
            title = _("Side pot to %(names)s", names=winners)
        elif len(ruling.pots) > 1:
            title = _("Main pot to %(names)s", names=winners)
        else:
            title = _("Pot to %(names)s", names=winners)
        why = [_why_pot(pot, dict(ruling.hands), names), _shares(pot, names)]
        if pot.by == "tiles" and max(len(pot.high), len(pot.low)) > 1:
            why.insert(1, _("Equal pairs share their half, whatever doubles they hold."))
        short = [seat for seat in ruling.pots[0].contenders if seat not in pot.contenders]
        if short:
            why.append(_("%(names)s paid no part of it.", names=named(short, names)))
        yield PotWords(title, pot.amount, " ".join(filter(None, why)), _paid(pot, names))


def who_wins(judged: Judged[Entry, Ruling], names: Names, rules: DealRules) -> Verdict:
    """Who would take a pot that everyone had paid into, and why."""
    hands = dict(judged.ruling.hands)
    live = tuple(player.seat for player in judged.entry.players if not player.folded)
    if len(live) == 1:
        return Verdict(live, _("Nobody else can win it."))
    won = contest({seat: hands[seat] for seat in live}, rules)
    winners = tuple(sorted(won.takers))
    pot = Pot((), live, winners, (), "tiles", won.winners, won.low, won.tile)
    return Verdict(winners, _why_pot(pot, hands, names))


def _why_pot(pot: Pot, hands: Mapping[int, Hand], names: Names) -> str:
    if pot.by == "uncontested":
        return _("Nobody else can win it.")
    if pot.by == "agreement":
        halves = {"high": named(pot.high, names), "low": named(pot.low, names)}
        return _("High: %(high)s. Low: %(low)s.", **halves) if pot.high != pot.low else ""
    if pot.low:
        return _(
            "Nobody has a 9, so half goes to the best high pair (%(high)s, %(a)s) "
            "and half to the best low pair (%(low)s, %(b)s).",
            high=hands[pot.high[0]].high,
            a=named(pot.high, names),
            low=hands[pot.low[0]].low,
            b=named(pot.low, names),
        )
    best = hands[pot.winners[0]]
    facts = {"best": _apart(best), "tile": ltr(pot.tile or "")}
    if pot.tile in DOUBLES:
        return _("Equal at %(best)s, so the highest double wins: %(tile)s.", **facts)
    if pot.tile:
        return _("Equal at %(best)s with no double, so the highest tile wins: %(tile)s.", **facts)
    beaten = [h for s, h in hands.items() if s in pot.contenders and h.strength < best.strength]
    if not beaten:
        return _("The hands are equal, at %(best)s.", **facts)
    return _(
        "%(best)s beats %(others)s.", others=listed(dict.fromkeys(map(_apart, beaten))), **facts
    )


def _apart(hand: Hand) -> str:
    """A hand's name, with what tells it from another of its kind."""
    if hand.kind in ("besar", "kecil", "seri"):
        return _("%(hand)s of %(n)s pips", hand=hand_name(hand), n=pips(hand.tiles))
    return hand_name(hand)


def _shares(pot: Pot, names: Names) -> str:
    if len(pot.winners) == 1:
        return ""
    if pot.low != pot.high:
        shares = zip(pot.winners, pot.shares, strict=True)
        taken = listed(f"{names[seat]} {figure(chips)}" for seat, chips in shares)
        return _("That gives %(shares)s.", shares=taken)
    each = min(pot.shares)
    odd = [seat for seat, chips in zip(pot.winners, pot.shares, strict=True) if chips > each]
    if not odd:
        return _("They take %(each)s each.", each=figure(each))
    return _(
        "They take %(each)s each, and an odd chip goes to %(names)s, clockwise from the dealer.",
        each=figure(each),
        names=named(odd, names),
    )


def _paid(pot: Pot, names: Names) -> str:
    """Whose chips make up the pot."""
    parts = []
    for chips in sorted(set(pot.paid) - {0}, reverse=True):
        seats = [seat for seat, paid in enumerate(pot.paid) if paid == chips]
        facts = {"n": figure(chips), "names": named(seats, names)}
        one, each = _("%(n)s from %(names)s", **facts), _("%(n)s each from %(names)s", **facts)
        parts.append(one if len(seats) == 1 else each)
    return _("; ").join(parts)


REFUSALS = {
    "no_such_tile": lazy_gettext("“%(text)s” is no tile: each end has 0 to 6 pips, as in 6-4."),
    "tile_twice": lazy_gettext("The tile %(tile)s is there twice, and the set has only one."),
    "not_four_tiles": lazy_gettext("A hand is four tiles, not %(count)s."),
    "shows_not_four": lazy_gettext("%(player)s must show four tiles, not %(count)s."),
    "not_two_pairs": lazy_gettext("%(player)s must lay two pairs of two tiles."),
    "tiles_and_pairs": lazy_gettext("Give %(player)s’s tiles or their pairs, not both."),
    "must_show": lazy_gettext("%(player)s has not folded, and must show four tiles."),
    "all_shown": lazy_gettext("Everyone has four tiles. Tap a name to change theirs."),
    "no_winner": lazy_gettext("Say who won, or compare the tiles."),
    "no_amount": lazy_gettext("Say how many chips %(player)s put in."),
    "no_stake": lazy_gettext("Say how many chips each put in."),
    "bad_amount": lazy_gettext("%(player)s’s chips can’t be negative, or more than %(most)s."),
    "hand_needs_two": lazy_gettext("A hand needs two players or more."),
    "all_folded": lazy_gettext("Not everybody can fold: the last player left takes the pot."),
    "winner_not_in": lazy_gettext("%(player)s folded or sat out, and can’t win."),
    "pot_undecided": lazy_gettext(
        "No winner paid into the side pot of %(amount)s: say who takes it."
    ),
    "halves_undecided": lazy_gettext("Say which half of %(amount)s each winner takes, or both."),
    "not_halved": lazy_gettext("Only in high-low is a pot halved, once, among several winners."),
    "below_ante": lazy_gettext(
        "%(player)s put in less than the ante of %(ante)s. Change that, or let them sit out."
    ),
    "fold_above_stake": lazy_gettext(
        "%(player)s folded for more than it cost to stay in. How much did each put in?"
    ),
    "side_pot_changed": lazy_gettext("The side pots have changed: check who takes them."),
    "stack_unseen": lazy_gettext(
        "%(player)s put in more chips than they have. Change that, or save again."
    ),
    "out_and_in": lazy_gettext("%(player)s sits out, and so can’t fold or put in chips."),
    "pairs_undecided": lazy_gettext("Say how %(player)s laid their tiles."),
    "no_bet_amount": lazy_gettext("Type the amount first."),
    "two_amounts": lazy_gettext("%(player)s has two amounts: clear one."),
    "special_twice": lazy_gettext("Give each special hand that counts a place of its own."),
    "odds_need_three": lazy_gettext("The odds need three or four tiles, not %(count)s."),
    "too_many_seen": lazy_gettext("Too few tiles are left unseen to deal an opponent four."),
    "no_stacks": lazy_gettext("This table plays without stacks, so there is nothing to buy."),
    "no_buyer": lazy_gettext("Say who buys in, and for how much."),
    "buy_in_and_hand": lazy_gettext("A buy-in is a line of its own, between two hands."),
    "bad_stack": lazy_gettext("%(player)s needs from 1 to %(most)s chips to be dealt in."),
    "beyond_stack": lazy_gettext("%(player)s can’t put in more than their stack."),
    "betting_over": lazy_gettext("The betting is over, and no move follows."),
    "betting_not_over": lazy_gettext("The betting is not over: it is %(player)s’s turn."),
    "chips_against_moves": lazy_gettext("%(player)s’s chips or fold don’t agree with the betting."),
    "only_bets_take_to": lazy_gettext(
        "Say how much the bet or raise is. To check, call or fold, give no amount."
    ),
    "facing_a_bet": lazy_gettext("%(player)s faces a bet: call %(amount)s, raise or fold."),
    "no_bet_yet": lazy_gettext("Nobody has bet in this round: %(player)s may check, bet or fold."),
    "cannot_cover_raise": lazy_gettext(
        "%(player)s has too few chips to raise: call all in, or fold."
    ),
    "nobody_to_raise": lazy_gettext(
        "Nobody else has chips left to bet: %(player)s may call or fold."
    ),
    "not_reopened": lazy_gettext(
        "The all-in was less than the smallest bet, so %(player)s may only call or fold."
    ),
    "bet_too_small": lazy_gettext("%(player)s must make it %(least)s at least."),
    "bet_too_large": lazy_gettext("%(player)s can make it %(most)s at most."),
}
