"""Skat rulings in the players' own terms."""

from collections.abc import Mapping

from flask_babel import gettext as _
from flask_babel import lazy_gettext

from referee.games.game import Judged, Seats
from referee.games.skat.game import Entry, Ruling, active
from referee.games.skat.played import Played
from referee.games.skat.scoring import Score
from referee.web.corner import Names
from referee.web.words import Summary, figure, signed

GAMES = {
    "diamonds": lazy_gettext("Diamonds"),
    "hearts": lazy_gettext("Hearts"),
    "spades": lazy_gettext("Spades"),
    "clubs": lazy_gettext("Clubs"),
    "grand": lazy_gettext("Grand"),
    "null": lazy_gettext("Null"),
    "passed": lazy_gettext("Passed in"),
}
NULLS = {
    (False, False): GAMES["null"],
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
}
POSITIONS = (lazy_gettext("forehand"), lazy_gettext("middlehand"), lazy_gettext("rearhand"))


def roles(seats: Seats) -> dict[int, str]:
    playing = dict(zip(active(seats), map(str, POSITIONS), strict=True))
    dealer = _("deals, rearhand") if seats.dealer in playing else _("deals, sits out")
    return dict.fromkeys(range(seats.count), _("sits out")) | playing | {seats.dealer: dealer}


def standing(totals: Mapping[str, int]) -> str:
    name = max(totals, key=totals.__getitem__)
    return _("%(name)s leads, %(total)s", name=name, total=figure(totals[name]))


def describe(judged: Judged[Entry, Ruling], names: Names) -> Summary:
    declarer = judged.entry.declarer
    return summarise(judged.entry, judged.ruling.game, "" if declarer is None else names[declarer])


def summarise(played: Played, game: Score, declarer: str = "") -> Summary:
    if played.game == "passed":
        what, why = str(GAMES["passed"]), _("no score")
        return Summary(what, why, _("%(game)s, %(reason)s", game=what, reason=why))
    if game.matadors is None:
        what, why = str(NULLS[played.hand, played.ouvert]), _why_null(game)
    else:
        what, why = f"{GAMES[played.game]} {matadors(game.matadors)}", _why(played, game)
    score = f"{declarer} {signed(game.score)}".strip()
    explanation = _("%(game)s, %(reason)s: %(score)s", game=what, reason=why, score=score)
    return Summary(what, why, explanation, declarer, game.score)


def matadors(count: int) -> str:
    return _("with %(n)s", n=count) if count > 0 else _("without %(n)s", n=-count)


def _why_null(game: Score) -> str:
    if game.won:
        return _("no trick taken")
    return _("worth %(value)s, lost by taking a trick, so doubled", value=game.value)


def _why(played: Played, game: Score) -> str:
    """The count as it is said at the table, then whatever lost the game."""
    steps = enumerate(game.levels, start=abs(game.matadors or 0) + 1)
    chant = _(", ").join(f"{LEVELS[level]} {step}" for step, level in steps)
    why = f"{chant} × {game.base}"
    if game.won:
        return why
    why = f"{why} = {game.counted}"
    if game.overbid:
        why = _(
            "%(count)s, but %(bid)s was bid: raised to %(value)s",
            count=why,
            bid=played.bid,
            value=game.value,
        )
    return _("%(count)s, %(lost)s, so doubled", count=why, lost=_lost(played, game))


def _lost(played: Played, game: Score) -> str:
    match game.failure:
        case "schwarz" if played.ouvert:
            return _("lost because an ouvert must take every trick, whatever the points")
        case "schwarz":
            return _("lost because Schwarz was announced and the defenders took a trick")
        case "schneider":
            return _("lost because Schneider was announced and needs 90 card points")
        case "points" if played.points is not None:
            return _("lost with %(points)s card points of the 61 needed", points=played.points)
    return _("lost")
