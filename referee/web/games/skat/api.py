"""Skat as JSON."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, TypeVar, get_args

from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.games.cards import spell_cards
from referee.games.refusal import Refusal, check_range, reseated, within
from referee.games.skat import auction, tricks
from referee.games.skat.deals import MOST_BOCK, Entry, active
from referee.games.skat.incidents import Incident
from referee.games.skat.lists import with_bock
from referee.games.skat.played import Played
from referee.games.skat.ramsch import Ramsch, score_ramsch
from referee.games.skat.rules import Values, check_rules
from referee.games.skat.scoring import Score, score
from referee.tables.names import seat_of, seats_of
from referee.tables.table import Place, Table
from referee.web.games.skat import answers, words
from referee.web.games.skat.answers import Position
from referee.web.games.skat.results import results
from referee.web.games.skat.words.terms import GAMES
from referee.web.shapes import as_json, one_of, shaped, typed

routes = Blueprint("skat", __name__)

T = TypeVar("T")
POSITIONS: tuple[Position, ...] = get_args(Position)


@dataclass(frozen=True, kw_only=True)
class Alone:
    """What goes with a game that is scored without a table."""

    bock: int = 0
    rules: Values = field(default_factory=Values)


@dataclass(frozen=True)
class ScoreRequest(Alone, Played):
    pass


@dataclass(frozen=True)
class RamschRequest(Alone, Ramsch):
    pass


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Alone, Played):
    declarer: Position
    plays: tuple[str, ...] = ()
    granted: bool | None = None


@dataclass(frozen=True)
class AuctionRequest:
    calls: tuple[auction.Call, ...] = ()
    rules: Values = field(default_factory=Values)


@dataclass(frozen=True, kw_only=True)
class AtTable:
    """What goes with a game that is a deal at a table."""

    declarer: str | None = None
    calls: tuple[auction.Call, ...] = ()
    plays: tuple[str, ...] = ()
    incident: Incident | None = None
    granted: bool | None = None
    bock: int | None = None
    starts_bock: bool = False
    instead_of_ramsch: bool = False


@dataclass(frozen=True)
class SkatDeal(AtTable, Played):
    pass


@dataclass(frozen=True)
class RamschDeal(AtTable, Ramsch):
    losers: tuple[str, ...] = ()  # type: ignore[assignment]  # Names, until they are looked up.


@routes.post("/skat/score")
@typed(answers.GameScore | answers.RamschScores)
def score_game(
    body: Annotated[dict[str, Any], one_of(ScoreRequest, RamschRequest)],
) -> ResponseReturnValue:
    """Score a game or a Ramsch."""
    if not _is_ramsch(body):
        game = _checked(shaped(ScoreRequest, body))
        played = _played(game)
        return _ruling(played, score(played, game.rules), game)
    request = _checked(shaped(RamschRequest, body))
    ramsch = score_ramsch(request, request.rules)
    scores = with_bock(ramsch.scores, request.bock, True, request.rules)
    summary = words.summarise_ramsch(request, ramsch, scores, words.positions(), request.bock)
    return {"scores": scores, "explanation": summary.explanation}


@routes.post("/skat/auction")
@typed(answers.AuctionState)
def follow_auction(body: AuctionRequest) -> ResponseReturnValue:
    """Follow an auction."""
    with within("rules"):
        check_rules(body.rules)
    with reseated(words.positions()):
        state = auction.run(body.calls, body.rules)
    return {
        "done": state.done,
        "to_speak": _position(state.to_speak),
        "declarer": _position(state.declarer),
        "bid": state.bid if state.done else None,
        "explanation": words.explain_auction(state, words.positions()),
    }


@routes.post("/skat/replay")
@typed(answers.PlayState)
def replay_game(body: ReplayRequest) -> ResponseReturnValue:
    """Follow a game card by card."""
    _checked(body)
    played, declarer = _played(body), POSITIONS.index(body.declarer)
    play = tricks.replay(played, declarer, spell_cards(body.plays), body.rules)
    ruling, revoke = None, play.revoke
    explanation = words.explain_play(play, words.positions())
    if play.over:
        try:
            game, verdict = tricks.finish(play, body.granted, body.rules)
        except Refusal as refusal:
            if refusal.code != "needs_judgement":
                raise
            explanation += " " + words.JUDGEMENT % refusal.facts
        else:
            offence = tricks.incident(play, body.rules)
            cause = words.cause(offence, verdict, revoke, words.positions())
            ruling = _ruling(played, game, body, cause)
            explanation = ruling["explanation"]
    return {
        "to_play": _position(play.to_play),
        "trick_winners": [_position(trick.winner) for trick in play.tricks],
        "points": play.points(),
        "tricks": len(play.taken()),
        "matadors": play.matadors,
        "revoke": revoke and {"seat": POSITIONS[revoke.player], "trick": revoke.trick},
        "ruling": ruling,
        "explanation": explanation,
    }


def read_deal(values: dict[str, Any], place: Place) -> Entry:
    deal: RamschDeal | SkatDeal
    played: Ramsch | Played
    if _is_ramsch(values):
        deal = shaped(RamschDeal, values)
        playing, losers = active(place.seats), seats_of(deal.losers, place.names, "losers")
        for seat in set(losers).difference(playing):
            raise Refusal("sits_out", "losers", player=seat)
        played = _narrowed(deal, Ramsch, losers=tuple(sorted(map(playing.index, losers))))
    else:
        deal = shaped(SkatDeal, values)
        played = _played(deal)
    declarer = None if deal.declarer is None else seat_of(deal.declarer, place.names, "declarer")
    return _narrowed(deal, Entry, played=played, declarer=declarer, plays=spell_cards(deal.plays))


def show_deal(entry: Entry, place: Place) -> dict[str, Any]:
    deal = {**as_json(entry.played), **as_json(entry)}
    del deal["played"]
    if entry.declarer is not None:
        deal["declarer"] = place.names[entry.declarer]
    if "losers" in deal:
        deal["losers"] = [place.names[active(place.seats)[loser]] for loser in deal["losers"]]
    return deal


def show_table(table: Table) -> dict[str, Any]:
    found = results(table)

    def by_name(figure: str) -> dict[str, Any]:
        return {found.names[account.player]: vars(account)[figure] for account in found.accounts}

    return {
        "settlement": by_name("settlement"),
        "won": by_name("won"),
        "lost": by_name("lost"),
        "places": by_name("place"),
        "money": by_name("money") if table.rules.stake else None,
        "kitty": by_name("kitty") if found.kitty is not None else None,
        "payments": [{"from": a, "to": b, "amount": amount} for a, b, amount in found.payments],
        "ahead": [{"kind": kind, "deals": deals} for kind, deals in found.ahead],
        "finished": bool(found.finished),
    }


def _is_ramsch(body: dict[str, Any]) -> bool:
    if "game" in body and body["game"] not in list(GAMES):
        raise Refusal("not_a_choice", "game", choices=", ".join(GAMES))
    return body.get("game") == "ramsch"


A = TypeVar("A", bound=Alone)


def _checked(body: A) -> A:
    with within("rules"):
        check_rules(body.rules)
    check_range(body.bock, 0, MOST_BOCK, "bock")
    return body


def _narrowed(body: object, shape: type[T], **changes: object) -> T:
    """Those fields of a body that `shape` has too."""
    names = (field.name for field in fields(shape))  # type: ignore[arg-type]
    return shape(**{name: getattr(body, name) for name in names if name not in changes}, **changes)


def _played(body: Played) -> Played:
    lists = {name: vars(body)[name] for name in ("cards", "trumps", "skat")}
    return _narrowed(body, Played, **{name: c and spell_cards(c) for name, c in lists.items()})


def _ruling(played: Played, game: Score, body: Alone, cause: str = "") -> dict[str, Any]:
    summary = words.summarise(played, game, body.rules, bock=body.bock, cause=cause)
    return {
        "won": game.won,
        "matadors": game.matadors,
        "value": game.value,
        "overbid": game.overbid,
        "score": game.score << body.bock,
        "explanation": summary.explanation,
    }


def _position(position: int | None) -> Position | None:
    return None if position is None else POSITIONS[position]
