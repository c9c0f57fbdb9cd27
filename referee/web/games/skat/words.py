"""Skat in the players' own terms: games, scores, the auction and the tricks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.games.base import Judged
from referee.games.cards import Card
from referee.games.skat.auction import Auction, Call
from referee.games.skat.deals import Entry, Ruling, active
from referee.games.skat.lists import SEEGER_GAME, SEEGER_OTHERS, Booking, RoundKind
from referee.games.skat.played import Played, trumps
from referee.games.skat.ramsch import Ramsch, RamschScore
from referee.games.skat.rules import DealRules, Rules
from referee.games.skat.scoring import Score, loss_doubles, score
from referee.games.skat.tricks import PlayState, Revoke
from referee.tables.table import Line, Table, TableSummary
from referee.web.games.skat.disputes import cause
from referee.web.games.skat.options import TRIGGERS
from referee.web.support.formatting import (
    FRENCH,
    GERMAN,
    Description,
    Faces,
    Names,
    figure,
    highest,
    listed,
    signed,
)
from referee.web.support.i18n import gettext as _
from referee.web.support.i18n import lazy_gettext, lazy_pgettext

GAMES = {
    "diamonds": lazy_gettext("Diamonds"),
    "hearts": lazy_gettext("Hearts"),
    "spades": lazy_gettext("Spades"),
    "clubs": lazy_gettext("Clubs"),
    "grand": lazy_gettext("Grand"),
    "null": lazy_gettext("Null"),
    "revolution": lazy_gettext("Null Revolution"),
    "ramsch": lazy_gettext("Ramsch"),
    "passed": lazy_gettext("Passed in"),
}
GERMAN_GAMES = GAMES | {
    "diamonds": lazy_gettext("Bells"),
    "hearts": lazy_pgettext("German suit", "Hearts"),
    "spades": lazy_gettext("Leaves"),
    "clubs": lazy_gettext("Acorns"),
}
NULLS = {
    (True, False): lazy_gettext("Null Hand"),
    (False, True): lazy_gettext("Null ouvert"),
    (True, True): lazy_gettext("Null Hand ouvert"),
}
LEVELS = {
    "game": lazy_gettext("game"),
    "hand": lazy_gettext("Hand"),
    "schneider": lazy_gettext("Schneider"),
    "schneider_announced": lazy_gettext("announced"),
    "schwarz": lazy_gettext("Schwarz"),
    "schwarz_announced": lazy_gettext("announced"),
    "ouvert": lazy_gettext("ouvert"),
    "spitze": lazy_gettext("Spitze"),
}


def faces(rules: DealRules) -> Faces:
    return GERMAN if isinstance(rules, Rules) and rules.suits == "german" else FRENCH


def game_name(game: str, rules: DealRules) -> str:
    return str((GERMAN_GAMES if faces(rules) is GERMAN else GAMES)[game])


def declaration(played: Played, count: int | None, rules: DealRules) -> str:
    """Hearts with 2, or Null Hand."""
    if played.game == "null" and (played.hand or played.ouvert):
        return str(NULLS[played.hand, played.ouvert])
    name = game_name(played.game, rules)
    return f"{name} {matadors(count)}" if count else name


def matadors(count: int) -> str:
    return _("with %(n)s", n=count) if count > 0 else _("without %(n)s", n=-count)


def positions() -> tuple[str, ...]:
    return _("forehand"), _("middlehand"), _("rearhand")


def summarise(
    played: Played,
    game: Score,
    rules: DealRules,
    declarer: str = "",
    bock: int = 0,
    cause: str = "",
) -> Description:
    """`cause` is an irregularity that ended the game."""
    what = declaration(played, game.matadors, rules)
    if played.game == "passed":
        return _summary(what, [_("no score")], "")
    parts = list(_null(game, cause) if played.is_null else _count(played, game, rules, cause))
    if not game.won:
        doubles = loss_doubles(played, rules)
        parts.append(_("so doubled") if doubles else _("not doubled, being a Hand game"))
    if played.kontra:
        parts.append(_("Kontra and Re × 4") if played.re else _("Kontra × 2"))
    score = game.score << bock
    figure = f"{declarer} {signed(score)}".strip()
    return _summary(what, [*parts, *_bock(bock)], figure, declarer, score)


def summarise_ramsch(
    ramsch: Ramsch, score: RamschScore, final: Sequence[int], names: Sequence[str], bock: int
) -> Description:
    """`final` and `names` are by position."""
    scorers = [position for position in range(3) if final[position]]
    who, figure = listed(names[position] for position in scorers), final[scorers[0]]
    if score.durchmarsch:
        parts = [_("Durchmarsch: all ten tricks score 120")]
    elif score.skat:
        parts = [_("most card points, %(n)s with the skat’s %(s)s", n=score.points, s=score.skat)]
    else:
        parts = [_("most card points, %(n)s", n=score.points)]
    if score.jungfrau:
        parts.append(_("Jungfrau × 2"))
    if ramsch.pushes:
        parts.append(_("pushed × %(n)s", n=2**ramsch.pushes))
    parts += _bock(bock)
    if figure != score.scores[scorers[0]] << bock:
        parts.append(_("capped"))
    summary = _summary(str(GAMES["ramsch"]), parts, f"{who} {signed(figure)}", who, figure)
    if len(scorers) > 1:  # There is room for only one name beside the score.
        return summary._replace(who="", why=_(", ").join([who, summary.why]))
    return summary


def _summary(
    what: str, parts: list[str], figure: str, who: str = "", score: int | None = None
) -> Description:
    why = _(", ").join(parts)
    explanation = _(", ").join([what, why])
    return Description(what, why, f"{explanation}: {figure}" if figure else explanation, who, score)


def _bock(bock: int) -> list[str]:
    return [_("Bock × %(n)s", n=2**bock)] if bock else []


def _null(game: Score, cause: str) -> Iterator[str]:
    if cause or not game.won:
        yield _("worth %(value)s", value=game.value)
    yield cause or (_("no trick taken") if game.won else _("lost by taking a trick"))


def _count(played: Played, game: Score, rules: DealRules, cause: str) -> Iterator[str]:
    """The count as it is said at the table, then whatever decided the game."""
    assert game.matadors
    if game.surprise:
        yield _(
            "not %(in_hand)s, because the skat counts and held the %(cards)s",
            in_hand=matadors(game.surprise.in_hand),
            cards=faces(rules).names(game.surprise.cards),
        )
    steps = enumerate(game.levels, start=abs(game.matadors) + 1)
    chant = _(", ").join(f"{LEVELS[level]} {step}" for step, level in steps)
    counted = _("%(chant)s × %(base)s", chant=chant, base=game.base)
    yield counted + ("" if game.won else f" = {game.counted}")
    if cause:
        yield cause
    if game.overbid:
        yield _("but %(bid)s was bid: raised to %(value)s", bid=game.bid, value=game.value)
    by_the_cards = played.outcome or played.points is not None
    if not game.won and (game.overbid or by_the_cards or not cause):
        yield _lost(played, game, rules)


def _lost(played: Played, game: Score, rules: DealRules) -> str:
    match game.failure:
        case "schwarz" if played.ouvert:
            return _("lost because an ouvert must take every trick, whatever the points")
        case "schwarz":
            return _("lost because Schwarz was announced and the defenders took a trick")
        case "schneider":
            needed = rules.schneider_from
            return _("lost because Schneider was announced and needs %(n)s card points", n=needed)
        case "spitze":
            return _("lost because the lowest trump didn’t win the last trick")
        case "points" if game.points is not None:
            return _("lost with %(points)s card points of the 61 needed", points=game.points)
        case None if played.is_hand and not game.surprise:
            return _("lost as overbid (matadors count over the unseen skat too)")
    return _("lost")


def call_name(call: Call) -> str:
    return {"hold": _("hold"), "pass": _("pass"), "ramsch": _("Ramsch")}.get(str(call), str(call))


def explain_auction(auction: Auction, names: Names) -> str:
    if auction.declarer is not None:
        return _("Won by %(name)s at %(bid)s.", name=names[auction.declarer], bid=auction.bid)
    if auction.to_speak is None:
        return _("Nobody has bid.")
    speaker = names[auction.to_speak]
    if auction.holder is None:
        return _("The others passed: %(name)s may bid or pass.", name=speaker)
    if auction.to_speak == auction.holder:
        return _("Does %(name)s hold %(bid)s?", name=speaker, bid=auction.bid)
    return _("Does %(name)s bid to %(other)s?", name=speaker, other=names[auction.holder])


def explain_play(play: PlayState, names: Names, faces: Faces = FRENCH) -> str:
    if play.revoke:
        return revoked(play.revoke, names, faces)
    if play.current.cards:
        card, leader = faces.name(play.current.cards[0]), names[play.current.leader]
        if play.suit(play.current.cards[0]) == "trumps":
            return _("The %(card)s, led by %(name)s, calls for trumps.", card=card, name=leader)
        suit = faces.suits[play.current.cards[0][0]]
        facts = {"card": card, "name": leader, "suit": suit}
        return _("The %(card)s, led by %(name)s, calls for %(suit)s.", **facts)
    if not play.tricks:
        return _("Forehand leads, whoever declares.")
    winner = play.current.leader
    card = faces.name(dict(play.tricks[-1])[winner])
    return _("Taken by %(name)s with the %(card)s.", name=names[winner], card=card)


def revoked(revoke: Revoke, names: Names, faces: Faces = FRENCH) -> str:
    return _(
        "In trick %(n)s %(name)s didn’t follow suit, though holding the %(card)s.",
        n=revoke.trick,
        name=names[revoke.player],
        card=faces.name(revoke.card),
    )


def roles(table: Table) -> dict[int, str]:
    seats = table.context().seats
    playing = dict(zip(active(seats), positions(), strict=True))
    dealer = _("deals, rearhand") if seats.dealer in playing else _("deals, sits out")
    return dict.fromkeys(range(seats.count), _("sits out")) | playing | {seats.dealer: dealer}


def standing(table: TableSummary) -> str:
    names, total = highest(table.played_totals)
    if len(names) > 1:
        return _("%(names)s lead, %(total)s each", names=listed(names), total=figure(total))
    return _("%(name)s leads, %(total)s", name=names[0], total=figure(total))


def due(kind: RoundKind, deals: int) -> str:
    return _("Bock, %(n)s left", n=deals) if kind == "bock" else _("Ramsch, %(n)s left", n=deals)


def describe(judged: Judged[Entry, Ruling], line: Line) -> Description:
    entry, ruling, played = judged.entry, judged.ruling, judged.entry.played
    booked = line.booked if isinstance(line.booked, Booking) else Booking((), ruling.scores)
    playing = active(line.context.seats)
    names = [line.names[seat] for seat in playing]
    offence = cause(ruling.incident, ruling.verdict, ruling.revoke, names)
    if ruling.verdict == "redeal":
        what = _("No game")
        return Description(what, offence, _(", ").join([what, offence]))
    if isinstance(played, Ramsch):
        assert ruling.ramsch
        final = [booked.points[seat] for seat in playing]
        summary = summarise_ramsch(played, ruling.ramsch, final, names, booked.bock)
    else:
        declarer = "" if entry.declarer is None else line.names[entry.declarer]
        game = ruling.game or Score()
        summary = summarise(played, game, line.context.rules, declarer, booked.bock, offence)
    if aside := " ".join(_remarks(ruling, booked, line)):
        return summary._replace(aside=aside, explanation=f"{summary.explanation}. {aside}")
    return summary


def _remarks(ruling: Ruling, booked: Booking, line: Line) -> Iterator[str]:
    """The bid, unless the count has named it, and what the deal means for the list."""
    scoring = line.context.rules.scoring
    if ruling.game and ruling.game.bid and not ruling.game.overbid:
        yield _("Bid %(bid)s.", bid=ruling.game.bid)
    if scoring == "seeger" and ruling.game and ruling.game.won:
        yield _("%(n)s more for the win.", n=SEEGER_GAME)
    elif scoring == "seeger" and ruling.game:
        others = SEEGER_OTHERS[len(line.names)]
        loser = line.names[ruling.scores.index(ruling.game.score)]
        facts = {"n": SEEGER_GAME, "name": loser, "others": others}
        yield _("%(n)s off for %(name)s, and %(others)s to each of the others.", **facts)
    elif scoring == "bierlachs" and max(booked.points) > 0:
        yield _("Each of the other two loses that much.")
    if ruling.redeal:
        yield _("The same dealer deals again.")
    if booked.trigger == "by_hand":
        yield _("A Bock round is added.")
    elif booked.trigger:
        yield _("A Bock round follows %(trigger)s.", trigger=TRIGGERS[booked.trigger])


# The hands that the rules page draws to explain matadors

HANDS = (
    Played("hearts", trumps=("CJ", "SJ", "DJ", "HA"), outcome="won"),
    Played("hearts", trumps=("DJ", "HA", "HT"), outcome="won"),
    Played("hearts", trumps=("CJ", "SJ", "HJ", "DJ", "HA"), outcome="won"),
)


class Example(NamedTuple):
    """`top` has the highest trumps, and whether each is held. The first `run` are the matadors."""

    top: dict[Card, bool]
    run: int
    explanation: str


def examples(rules: DealRules) -> Iterator[Example]:
    for played in HANDS:
        game = score(played, rules)
        top = {card: card in (played.held or ()) for card in trumps(played.game)[:6]}
        yield Example(top, abs(game.matadors or 0), summarise(played, game, rules).explanation)
