"""One deal at a table: who plays, and whose score it is."""

from dataclasses import dataclass, replace

from referee.games.base import Seats
from referee.games.cards import Card
from referee.games.refusal import Refusal, check_range, players_as
from referee.games.skat import auction, tricks
from referee.games.skat.incidents import Incident, Verdict, check_incident, rule_on
from referee.games.skat.played import Played
from referee.games.skat.ramsch import Ramsch, RamschScore, score_ramsch
from referee.games.skat.rules import Rules
from referee.games.skat.scoring import Score, score

MOST_BOCK = 10


@dataclass(frozen=True)
class Entry:
    """`bock` overrules the list's own count. `granted` answers a call for a judgement."""

    played: Played | Ramsch
    declarer: int | None = None
    calls: tuple[auction.Call, ...] = ()
    plays: tuple[Card, ...] = ()
    incident: Incident | None = None
    granted: bool | None = None
    bock: int | None = None
    starts_bock: bool = False
    instead_of_ramsch: bool = False


@dataclass(frozen=True)
class Ruling:
    """`scores` are by seat, before Bock and bonuses. With `redeal` the same dealer deals again."""

    scores: tuple[int, ...]
    game: Score | None = None
    ramsch: RamschScore | None = None
    incident: Incident | None = None
    verdict: Verdict | None = None
    revoke: tricks.Revoke | None = None
    redeal: bool = False


def active(seats: Seats) -> tuple[int, ...]:
    """Forehand, middlehand and rearhand. At five, the third on the dealer's left sits out."""
    left = seats.clockwise(seats.dealer + 1)
    return (left[0], left[1], left[3]) if seats.count == 5 else left[:3]


def judge(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    _check_house_rules(entry, rules)
    played, playing = entry.played, active(seats)
    if entry.incident:
        check_incident(entry.incident)
    if isinstance(played, Ramsch) or played.game == "passed":
        return _without_declarer(entry, seats, rules)
    if entry.declarer is None:
        raise Refusal("no_declarer", "declarer")
    if entry.declarer not in playing:
        raise Refusal("sits_out", "declarer", player=entry.declarer)
    if bid := _bid_called(entry, playing, rules):
        if played.bid not in (None, bid):
            raise Refusal("bid_against_calls", "bid", bid=bid)
        played = replace(played, bid=bid)
    with players_as(playing):
        ruling = _declared(entry, played, playing.index(entry.declarer), rules)
    assert ruling.game
    scores = tuple(
        ruling.game.score if seat == entry.declarer else 0 for seat in range(seats.count)
    )
    return replace(ruling, scores=scores, redeal=entry.instead_of_ramsch)


def needs_judgement(entry: Entry, seats: Seats, rules: Rules) -> bool:
    """Whether the ruling depends on `granted`."""
    try:
        if entry.incident or entry.plays:
            judge(replace(entry, granted=None), seats, rules)
    except Refusal as refusal:
        return refusal.code == "needs_judgement"
    return False


def _declared(entry: Entry, played: Played, position: int, rules: Rules) -> Ruling:
    if entry.incident:
        revoke = _revoke_proven(entry, tricks.declaration(played), position, rules)
        if entry.incident.redeal or (entry.plays and not revoke):
            raise Refusal("incident_and_game", "incident")
        game, ruled = rule_on(entry.incident, played, entry.granted, rules)
        return Ruling((), game, incident=entry.incident, verdict=ruled, revoke=revoke)
    if not entry.plays:
        return Ruling((), score(played, rules))
    play = tricks.replay(played, position, entry.plays, rules)
    if not play.over:
        raise Refusal("game_not_over", "plays", player=play.to_play)
    game, verdict = tricks.finish(play, entry.granted, rules)
    incident = tricks.incident(play, rules)
    return Ruling((), game, incident=incident, verdict=verdict, revoke=play.revoke)


def _revoke_proven(
    entry: Entry, played: Played, position: int, rules: Rules
) -> tricks.Revoke | None:
    """Cards go with an incident only if it is a revoke that they prove, and that ended the game."""
    if not (entry.plays and entry.incident and entry.incident.what == "revoke"):
        return None
    play = tricks.replay(played, position, entry.plays, rules)
    return play.revoke if tricks.proves(play, entry.incident, rules) else None


def _without_declarer(entry: Entry, seats: Seats, rules: Rules) -> Ruling:
    if entry.declarer is not None or entry.plays:
        raise Refusal("nobody_declared", "plays" if entry.plays else "declarer")
    if entry.incident and not (entry.incident.redeal and entry.played.game == "passed"):
        raise Refusal("nobody_declared", "incident")
    if not entry.incident:
        _bid_called(entry, active(seats), rules)
    if isinstance(entry.played, Ramsch):
        ramsch = score_ramsch(entry.played, rules)
        by_seat = dict(zip(active(seats), ramsch.scores, strict=True))
        return Ruling(tuple(by_seat.get(seat, 0) for seat in range(seats.count)), ramsch=ramsch)
    score(entry.played, rules)
    nothing = (0,) * seats.count
    if entry.incident:
        return Ruling(nothing, incident=entry.incident, verdict="redeal", redeal=True)
    return Ruling(nothing)


def _bid_called(entry: Entry, playing: tuple[int, ...], rules: Rules) -> int | None:
    """The last bid of the auction, if one is given. It must end with the entry's declarer."""
    if not entry.calls:
        return None
    with players_as(playing):
        ended = auction.run(entry.calls, rules)
        if not ended.done:
            raise Refusal("auction_not_over", "calls", player=ended.to_speak)
        if ended.declarer is None:
            if entry.declarer is not None:
                raise Refusal("nobody_bid", "declarer")
        elif playing[ended.declarer] != entry.declarer:
            raise Refusal("declarer_against_calls", "declarer", player=ended.declarer)
    return ended.bid


def _check_house_rules(entry: Entry, rules: Rules) -> None:
    played = entry.played
    game = played if isinstance(played, Played) else Played("passed")
    used = (
        ("kontra", "Kontra", game.kontra or game.re, rules.kontra),
        ("spitze", "Spitze", game.spitze, rules.spitze),
        ("game", "Revolution", played.game == "revolution", rules.revolution),
        ("game", "Ramsch", played.game == "ramsch", rules.ramsch),
        ("calls", "Ramsch", "ramsch" in entry.calls, rules.ramsch),
        ("bock", "Bock", entry.bock, rules.bock),
        ("starts_bock", "Bock", entry.starts_bock, rules.bock),
        ("instead_of_ramsch", "Schieberamsch", entry.instead_of_ramsch, rules.schieberamsch),
    )
    for field, rule, is_used, is_on in used:
        if is_used and not is_on:
            raise Refusal("not_played_here", field, rule=rule)
    check_range(entry.bock, 0, MOST_BOCK, "bock")
    if entry.instead_of_ramsch and not (game.game == "grand" and game.is_hand):
        raise Refusal("only_grand_hand", "instead_of_ramsch")
