"""QiuQiu hands and pots in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flask_babel import gettext as _
from flask_babel import lazy_gettext

from referee.games.game import Judged
from referee.games.qiuqiu.game import Entry, Pot, Ruling
from referee.games.qiuqiu.hands import BESAR_FROM, KECIL_TO, Hand, pairings, strength
from referee.games.qiuqiu.tiles import PIPS, Tile, pips
from referee.tables.table import Line
from referee.web.corner import Names
from referee.web.words import Summary, figure, listed, named

SPECIALS = {
    "dewa": lazy_gettext("Enam Dewa"),
    "balak": lazy_gettext("Empat Balak"),
    "besar": lazy_gettext("Murni Besar"),
    "kecil": lazy_gettext("Murni Kecil"),
}


@dataclass(frozen=True)
class PotWords:
    title: str
    amount: int
    why: str
    paid: str


def standing(totals: Mapping[str, int]) -> str:
    name = max(totals, key=totals.__getitem__)
    return _("%(name)s is up %(total)s", name=name, total=figure(totals[name]))


def hand_name(hand: Hand) -> str:
    return f"{hand.high}-{hand.low}" if hand.kind == "pairs" else str(SPECIALS[hand.kind])


def pair_sum(pair: tuple[Tile, ...]) -> str:
    return f"{' + '.join(str(PIPS[tile]) for tile in pair)} = {pips(pair)}"


def why_hand(hand: Hand) -> str:
    total = pips(hand.tiles)
    match hand.kind:
        case "dewa":
            return _("Six gods: the four tiles of six pips.")
        case "balak":
            return _("Four doubles.")
        case "besar":
            return _("Pure big: %(pips)s pips, and %(n)s or more count.", pips=total, n=BESAR_FROM)
        case "kecil":
            return _("Pure small: %(pips)s pips, and %(n)s or fewer count.", pips=total, n=KECIL_TO)
    return _("Each pair is worth its last digit.")


def compare_hand(hand: Hand) -> str:
    """Why no other way to lay the tiles is better."""
    if hand.kind != "pairs":
        return _("A special hand beats any two pairs, even 9-9.")
    others = [other for other in pairings(hand.tiles) if strength(other) < strength(hand)]
    if not others:
        return _("Every pairing gives the same.")
    values = listed(dict.fromkeys(map(hand_name, sorted(others, key=strength, reverse=True))))
    return _("That beats %(values)s: the high pair counts first.", values=values)


def explain_hand(hand: Hand) -> str:
    name = hand_name(hand)
    if hand.kind == "pairs":
        name += ": " + "; ".join(f"{listed(pair)}, {pair_sum(pair)}" for pair in hand.pairs)
    return f"{name}. {why_hand(hand)} {compare_hand(hand)}"


def describe(judged: Judged[Entry, Ruling], line: Line) -> Summary:
    ruling, names = judged.ruling, line.names
    sentences = [
        _("%(pot)s, %(amount)s: %(why)s", pot=pot.title, amount=figure(pot.amount), why=pot.why)
        for pot in pots(ruling, names)
    ]
    why = " ".join(filter(None, [*sentences, returned(ruling, names)]))
    why = why or _("Nobody put in a chip.")
    if not ruling.winners:
        return Summary(_("No pot"), why, why)
    what = _("%(names)s won", names=named(ruling.winners, names))
    score = ruling.scores[ruling.winners[0]] if len(ruling.winners) == 1 else None
    return Summary(what, why, why, score=score)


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
        why = [_why_pot(pot, dict(ruling.hands)), _shares(pot, names)]
        if index and (short := [s for s in ruling.pots[0].contenders if s not in pot.contenders]):
            why.append(_("%(names)s paid no part of it.", names=named(short, names)))
        yield PotWords(title, pot.amount, " ".join(filter(None, why)), _paid(pot, names))


def _why_pot(pot: Pot, hands: Mapping[int, Hand]) -> str:
    if pot.by == "uncontested":
        return _("Nobody else is left to contend for it.")
    if pot.by == "agreement":
        return _("The table saw who won.")
    best = hand_name(hands[pot.winners[0]])
    beaten = [hand for seat, hand in hands.items() if seat in pot.contenders]
    beaten = beaten[len(pot.winners) :]
    if not beaten:
        return _("The hands are equal, at %(best)s.", best=best)
    others = listed(dict.fromkeys(map(hand_name, beaten)))
    return _("%(best)s beats %(others)s.", best=best, others=others)


def _shares(pot: Pot, names: Names) -> str:
    if len(pot.winners) == 1:
        return ""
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
    return "; ".join(parts)
