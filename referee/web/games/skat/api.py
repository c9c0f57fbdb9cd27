"""Skat as JSON."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar, get_args

from flask import Blueprint

from referee.games.cards import spell_cards
from referee.games.refusal import Refusal, check_range, players_as, within
from referee.games.skat import auction, tricks
from referee.games.skat.deals import MOST_BOCK, Entry, active
from referee.games.skat.incidents import Incident
from referee.games.skat.lists import RoundKind, with_bock
from referee.games.skat.played import Played
from referee.games.skat.ramsch import Ramsch, score_ramsch
from referee.games.skat.rules import DealRules, check_rules
from referee.games.skat.scoring import Score, score
from referee.tables.table import DealContext, Table
from referee.tables.text import seat_of, seats_of
from referee.web.games.skat import words
from referee.web.games.skat.disputes import JUDGEMENT, cause
from referee.web.games.skat.results import table_results
from referee.web.games.skat.words import GAMES
from referee.web.support.schemas import (
    Explained,
    TableResponse,
    json_route,
    one_of,
    to_json,
    validate,
)

bp = Blueprint("skat", __name__)

Position = Literal["forehand", "middlehand", "rearhand"]


@dataclass(frozen=True)
class ScoreResponse(Explained):
    """`value` is after any overbid and before doubling."""

    won: bool
    matadors: int | None
    value: int
    overbid: bool
    score: int


@dataclass(frozen=True)
class RamschResponse(Explained):
    scores: list[int]


@dataclass(frozen=True)
class AuctionResponse(Explained):
    done: bool
    to_speak: Position | None
    declarer: Position | None
    bid: int | None


@dataclass(frozen=True)
class RevokeResponse:
    seat: Position
    trick: int


@dataclass(frozen=True)
class ReplayResponse(Explained):
    to_play: Position | None
    trick_winners: list[Position]
    points: int
    tricks: int
    matadors: int | None
    revoke: RevokeResponse | None
    ruling: ScoreResponse | None


@dataclass(frozen=True)
class DueResponse:
    kind: RoundKind
    deals: int


@dataclass(frozen=True)
class SkatTableResponse(TableResponse):
    """Sums of money are decimal text. Each of `payments` has `from`, `to` and `amount`."""

    settlement: dict[str, int]
    won: dict[str, int]
    lost: dict[str, int]
    places: dict[str, int]
    money: dict[str, str] | None
    kitty: dict[str, str] | None
    payments: list[dict[str, str | int]]
    ahead: list[DueResponse]
    finished: bool


T = TypeVar("T")
POSITIONS: tuple[Position, ...] = get_args(Position)


@dataclass(frozen=True, kw_only=True)
class WithoutTable:
    """What goes with a game that is scored without a table."""

    bock: int = 0
    rules: DealRules = field(default_factory=DealRules)


@dataclass(frozen=True)
class ScoreRequest(WithoutTable, Played):
    pass


@dataclass(frozen=True)
class RamschRequest(WithoutTable, Ramsch):
    pass


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(WithoutTable, Played):
    declarer: Position
    plays: tuple[str, ...] = ()
    granted: bool | None = None


@dataclass(frozen=True)
class AuctionRequest:
    calls: tuple[auction.Call, ...] = ()
    rules: DealRules = field(default_factory=DealRules)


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
class NamedDeal(AtTable, Played):
    pass


@dataclass(frozen=True)
class NamedRamsch(AtTable, Ramsch):
    losers: tuple[str, ...] = ()  # type: ignore[assignment]  # Names, until they are looked up.


@bp.post("/skat/score")
@json_route()
def score_game(
    body: Annotated[dict[str, Any], one_of(ScoreRequest, RamschRequest)],
) -> ScoreResponse | RamschResponse:
    """Score a game or a Ramsch."""
    if not _is_ramsch(body):
        game = _checked(validate(ScoreRequest, body))
        played = _played(game)
        check_sent(Entry(played))
        return _ruling(played, score(played, game.rules), game)
    request = _checked(validate(RamschRequest, body))
    ramsch = score_ramsch(request, request.rules)
    scores = with_bock(ramsch.scores, request.bock, True, request.rules)
    summary = words.summarise_ramsch(request, ramsch, scores, words.positions(), request.bock)
    return RamschResponse(summary.explanation, list(scores))


@bp.post("/skat/auction")
@json_route()
def follow_auction(body: AuctionRequest) -> AuctionResponse:
    """Follow an auction."""
    with within("rules"):
        check_rules(body.rules)
    with players_as(words.positions()):
        state = auction.run(body.calls, body.rules)
    return AuctionResponse(
        done=state.done,
        to_speak=_position(state.to_speak),
        declarer=_position(state.declarer),
        bid=state.bid if state.done else None,
        explanation=words.explain_auction(state, words.positions()),
    )


@bp.post("/skat/replay")
@json_route()
def replay_game(body: ReplayRequest) -> ReplayResponse:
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
            explanation += " " + JUDGEMENT % refusal.facts
        else:
            offence = tricks.incident(play, body.rules)
            why = cause(offence, verdict, revoke, words.positions())
            ruling = _ruling(played, game, body, why)
            explanation = ruling.explanation
    return ReplayResponse(
        to_play=_position(play.to_play),
        trick_winners=[POSITIONS[trick.winner or 0] for trick in play.tricks],
        points=play.points(),
        tricks=len(play.taken()),
        matadors=play.matadors,
        revoke=RevokeResponse(POSITIONS[revoke.player], revoke.trick) if revoke else None,
        ruling=ruling,
        explanation=explanation,
    )


def deal_from_json(values: dict[str, Any], context: DealContext) -> Entry:
    deal: NamedRamsch | NamedDeal
    played: Ramsch | Played
    if _is_ramsch(values):
        deal = validate(NamedRamsch, values)
        playing = active(context.seats)
        losers = seats_of(deal.losers, context.names, "losers")
        if sitting_out := set(losers).difference(playing):
            raise Refusal("sits_out", "losers", player=min(sitting_out))
        played = _narrowed(deal, Ramsch, losers=tuple(sorted(map(playing.index, losers))))
    else:
        deal = validate(NamedDeal, values)
        played = _played(deal)
    declarer = None if deal.declarer is None else seat_of(deal.declarer, context.names, "declarer")
    return _narrowed(deal, Entry, played=played, declarer=declarer, plays=spell_cards(deal.plays))


def deal_to_json(entry: Entry, context: DealContext) -> dict[str, Any]:
    deal = {**to_json(entry.played), **to_json(entry)}
    del deal["played"]
    if entry.declarer is not None:
        deal["declarer"] = context.names[entry.declarer]
    if "losers" in deal:
        deal["losers"] = [context.names[active(context.seats)[loser]] for loser in deal["losers"]]
    return deal


def table_response(table: Table, **common: Any) -> SkatTableResponse:
    found = table_results(table)

    def by_name(figure: str) -> dict[str, Any]:
        return {found.names[account.player]: vars(account)[figure] for account in found.accounts}

    return SkatTableResponse(
        settlement=by_name("settlement"),
        won=by_name("won"),
        lost=by_name("lost"),
        places={found.names[account.player]: place for place, account in found.ranked},
        money=by_name("money") if table.rules.stake else None,
        kitty=by_name("kitty") if found.kitty is not None else None,
        payments=[
            {"from": a, "to": b, "amount": _amount(amount)} for a, b, amount in found.payments
        ],
        ahead=[DueResponse(kind, deals) for kind, deals in found.ahead],
        finished=table.completion is not None,
        **common,
    )


def _is_ramsch(body: dict[str, Any]) -> bool:
    if "game" in body and body["game"] not in list(GAMES):
        raise Refusal("not_a_choice", "game", choices=", ".join(GAMES))
    return body.get("game") == "ramsch"


A = TypeVar("A", bound=WithoutTable)


def _checked(body: A) -> A:
    with within("rules"):
        check_rules(body.rules)
    check_range(body.bock, 0, MOST_BOCK, "bock")
    return body


def _narrowed(body: object, schema: type[T], **changes: object) -> T:
    """Those fields of a body that `schema` has too."""
    names = (field.name for field in fields(schema))  # type: ignore[arg-type]
    return schema(**{name: getattr(body, name) for name in names if name not in changes}, **changes)


def _played(body: Played) -> Played:
    lists = {name: vars(body)[name] for name in ("cards", "trumps", "skat")}
    return _narrowed(body, Played, **{name: c and spell_cards(c) for name, c in lists.items()})


def check_sent(entry: Entry) -> None:
    if not isinstance(played := entry.played, Played) or played.is_null:
        return
    if played.points == 120 and played.tricks is None and played.outcome is None:
        raise Refusal("schwarz_unsaid", "tricks", points=played.points)


def _ruling(played: Played, game: Score, body: WithoutTable, cause: str = "") -> ScoreResponse:
    summary = words.summarise(played, game, body.rules, bock=body.bock, cause=cause)
    return ScoreResponse(
        won=game.won,
        matadors=game.matadors,
        value=game.value,
        overbid=game.overbid,
        score=game.score << body.bock,
        explanation=summary.explanation,
    )


def _amount(amount: int | Decimal) -> int | str:
    return amount if isinstance(amount, int) else str(amount)


def _position(position: int | None) -> Position | None:
    return None if position is None else POSITIONS[position]
