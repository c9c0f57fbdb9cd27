"""Why a game scores what it does. A loser is told the thing that they may not have known."""

from collections.abc import Iterator, Sequence

from referee.games.skat.played import Played
from referee.games.skat.ramsch import Ramsch, RamschScore
from referee.games.skat.rules import Values
from referee.games.skat.scoring import Score, loss_doubles
from referee.web.games.skat.words.terms import GAMES, LEVELS, declaration, faces, matadors
from referee.web.texts import gettext as _
from referee.web.words import Summary, listed, signed


def summarise(
    played: Played, game: Score, values: Values, declarer: str = "", bock: int = 0, cause: str = ""
) -> Summary:
    """`cause` is an irregularity that ended the game."""
    what = declaration(played, game.matadors, values)
    if played.game == "passed":
        return _summary(what, [_("no score")], "")
    parts = list(_null(game, cause) if played.is_null else _count(played, game, values, cause))
    if not game.won:
        doubles = loss_doubles(played, values)
        parts.append(_("so doubled") if doubles else _("not doubled, being a Hand game"))
    if played.kontra:
        parts.append(_("Kontra and Re × 4") if played.re else _("Kontra × 2"))
    score = game.score << bock
    figure = f"{declarer} {signed(score)}".strip()
    return _summary(what, [*parts, *_bock(bock)], figure, declarer, score)


def summarise_ramsch(
    ramsch: Ramsch, score: RamschScore, final: Sequence[int], names: Sequence[str], bock: int
) -> Summary:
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
    return _summary(str(GAMES["ramsch"]), parts, f"{who} {signed(figure)}", who, figure)


def _summary(
    what: str, parts: list[str], figure: str, who: str = "", score: int | None = None
) -> Summary:
    why = _(", ").join(parts)
    explanation = _(", ").join([what, why])
    return Summary(what, why, f"{explanation}: {figure}" if figure else explanation, who, score)


def _bock(bock: int) -> list[str]:
    return [_("Bock × %(n)s", n=2**bock)] if bock else []


def _null(game: Score, cause: str) -> Iterator[str]:
    if cause or not game.won:
        yield _("worth %(value)s", value=game.value)
    yield cause or (_("no trick taken") if game.won else _("lost by taking a trick"))


def _count(played: Played, game: Score, values: Values, cause: str) -> Iterator[str]:
    """The count as it is said at the table, then whatever decided the game."""
    assert game.matadors
    if game.surprise:
        yield _(
            "not %(in_hand)s, because the skat counts and held the %(cards)s",
            in_hand=matadors(game.surprise.in_hand),
            cards=faces(values).names(game.surprise.cards),
        )
    steps = enumerate(game.levels, start=abs(game.matadors) + 1)
    chant = _(", ").join(f"{LEVELS[level]} {step}" for step, level in steps)
    counted = _("%(chant)s × %(base)s", chant=chant, base=game.base)
    yield counted + ("" if game.won else f" = {game.counted}")
    if cause:
        yield cause
    if game.overbid:
        yield _("but %(bid)s was bid: raised to %(value)s", bid=game.bid, value=game.value)
    if not game.won and (game.overbid or not cause):
        yield _lost(played, game, values)


def _lost(played: Played, game: Score, values: Values) -> str:
    match game.failure:
        case "schwarz" if played.ouvert:
            return _("lost because an ouvert must take every trick, whatever the points")
        case "schwarz":
            return _("lost because Schwarz was announced and the defenders took a trick")
        case "schneider":
            needed = values.schneider_from
            return _("lost because Schneider was announced and needs %(n)s card points", n=needed)
        case "spitze":
            return _("lost because the lowest trump didn’t win the last trick")
        case "points" if game.points is not None:
            return _("lost with %(points)s card points of the 61 needed", points=game.points)
        case None if played.is_hand and not game.surprise:
            return _("lost as overbid (matadors count over the unseen skat too)")
    return _("lost")
