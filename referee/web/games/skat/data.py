"""Field values for the Skat form: those that light the keys of an entry, a draft or a game."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from referee.games.cards import Card
from referee.games.refusal import Refusal
from referee.games.skat import auction, tricks
from referee.games.skat.deals import Entry, active, needs_judgement
from referee.games.skat.game import Draft
from referee.games.skat.played import (
    JACKS,
    TRUMP_SUITS,
    Played,
    matadors_of,
    may_be_schwarz,
    outcome_of,
    trumps,
)
from referee.games.skat.ramsch import Ramsch, durchmarsch, score_ramsch
from referee.games.skat.rules import Rules, bids
from referee.tables.table import DealContext
from referee.web.games.skat.disputes import answers_for

Data = dict[str, Any]

PASSED = "passed"
RAMSCH = "ramsch"
UNSAID = "unsaid"
HIGHEST_KEY = 48
"""A higher bid is typed."""
NULLS = ("null", "revolution")
GRANTED = {"yes": True, "no": False}
TRUMP_SUIT = "T"
"""Stands for whichever suit is trumps, so that tapped trumps outlast a change of game."""


def tapped_trumps(keys: list[str], game: str) -> list[Card]:
    suit = TRUMP_SUITS.get(game, "")
    tapped = {suit + key[1:] if key.startswith(TRUMP_SUIT) else key for key in keys}
    return [card for card in trumps(game) if card in tapped]


def bid_keys(rules: Rules) -> tuple[int, ...]:
    return tuple(bid for bid in bids(rules) if bid <= HIGHEST_KEY)


def from_bid(bid: int | None, rules: Rules) -> Data:
    if bid is None or bid in bid_keys(rules):
        return {"bid": bid, "higher_bid": None}
    return {"bid": None, "higher_bid": bid}


def from_outcome(outcome: str) -> Data:
    return {
        "outcome": "lost" if outcome.startswith("lost") else "won",
        "schneider": outcome.endswith("schneider"),
        "schwarz": outcome.endswith("schwarz"),
    }


def from_ramsch_score(ramsch: Ramsch, context: DealContext) -> Data:
    """Who took the most and with what, however the Ramsch was entered."""
    score = score_ramsch(ramsch, context.rules)
    by_seat = zip(active(context.seats), score.scores, strict=True)
    return {
        "took_most": sorted(str(seat) for seat, points in by_seat if points),
        "lost_with": None if score.durchmarsch else score.points,
        "jungfrau": score.jungfrau,
        "durchmarsch": score.durchmarsch,
    }


def from_play(play: tricks.PlayState, rules: Rules) -> Data:
    """All that the cards of a finished game show."""
    played, incident = tricks.as_played(play), tricks.incident(play, rules)
    return from_outcome(played.outcome or outcome_of(played, rules)) | {
        "matadors": play.matadors,
        "held": [],
        "skat": [],
        "points": played.points,
        "tricks": played.tricks,
        "spitze": played.spitze or "",
        "answers": answers_for(incident) if incident else "",
    }


def from_draft(draft: Draft, rules: Rules) -> Data:
    data = _from_deal(draft) | _from_game(draft) | from_bid(draft.bid, rules)
    return data | {
        **(from_outcome(draft.outcome) if draft.outcome else {"outcome": UNSAID}),
        **({"declarer": RAMSCH} if draft.stage == RAMSCH else {"step": draft.stage or ""}),
        "held": _trump_keys(draft.trumps),
        "not_schwarz": draft.not_schwarz,
    }


def from_entry(entry: Entry, context: DealContext) -> Data:
    played, rules = entry.played, context.rules
    if entry.incident and entry.incident.redeal:
        return {"step": "dispute", "answers": answers_for(entry.incident)}
    data = _from_deal(entry) | {"step": ""}
    if not needs_judgement(entry, context.seats, rules):
        data["granted"] = ""
    if isinstance(played, Ramsch):
        return data | {"declarer": RAMSCH} | _from_ramsch(played, context)
    data |= _from_game(played) | from_bid(played.bid or auction.run(entry.calls, rules).bid, rules)
    if entry.plays and not entry.incident:
        data["step"] = "tricks"
    if played.outcome or played.points is not None:
        outcome = outcome_of(played, rules)
        data |= from_outcome(outcome)
        asked = entry.incident and entry.incident.leaves_no_trick(outcome)
        data["sure_trick"] = (data["sure_trick"] or "no") if asked else ""
        data["not_schwarz"] = played.tricks is None and may_be_schwarz(played.points)
    if played.is_null:
        return data | {"skat": []}
    if played.held is not None:
        held = _trump_keys(tapped_trumps(list(played.held), played.game))
        data |= {"matadors": matadors_of(played), "held": held}
    return {"held": []} | data | {"hand": played.is_hand}


def with_what_was_saved(entry: Entry, saved: Entry, context: DealContext) -> Entry:
    """Put back what the keys can't show, such as the twelve cards of a deal that came as JSON.

    A saved value returns only if it lights the same keys and gives the same scores.
    """

    def shown(entry: Entry) -> object:
        try:
            return context.judge(entry).scores, from_entry(entry, context)
        except Refusal:
            return None

    if (lit := shown(entry)) is None:
        return entry
    # A Ramsch has points and tricks too, but they are not a declarer's.
    before = vars(saved.played) if type(saved.played) is type(entry.played) else {}
    for names in _SAVED_TOGETHER:
        if values := {name: before[name] for name in names if name in before}:
            restored = replace(entry, played=replace(entry.played, **values))
        else:
            restored = replace(entry, **{n: v for n, v in vars(saved).items() if n in names})
        if restored != entry and shown(restored) == lit:
            entry = restored
    return entry


_SAVED_TOGETHER = (
    ("matadors", "cards", "trumps", "skat"),
    ("outcome", "points", "tricks"),
    ("hand", "ouvert", "announced"),
    ("bid",),
    *((field.name,) for field in fields(Entry) if field.name != "played"),
)


def _from_deal(deal: Entry | Draft) -> Data:
    return {
        "declarer": None if deal.declarer is None else str(deal.declarer),
        "calls": " ".join(map(str, deal.calls)),
        "plays": " ".join(deal.plays),
        "answers": answers_for(deal.incident) if deal.incident else "",
        "granted": next((key for key in GRANTED if GRANTED[key] is deal.granted), ""),
        "sure_trick": "yes" if deal.incident and deal.incident.sure_trick else "",
        "bock": deal.bock,
        "starts_bock": deal.starts_bock,
        "instead_of_ramsch": deal.instead_of_ramsch,
    }


def _from_game(played: Played | Draft) -> Data:
    if played.game == PASSED:
        return {"declarer": PASSED}
    null = played.game in NULLS
    return {
        "played": "null" if null else played.game,
        "matadors": played.matadors,
        "skat": [jack for jack in JACKS if jack in (played.skat or ())],
        "hand": played.hand,
        "null_ouvert": null and played.ouvert,
        "revolution": played.game == "revolution",
        "announced": "ouvert" if played.ouvert and not null else played.announced or "",
        "points": played.points,
        "tricks": played.tricks,
        "kontra": "re" if played.re else "kontra" if played.kontra else "",
        "spitze": played.spitze or "",
    }


def _from_ramsch(ramsch: Ramsch, context: DealContext) -> Data:
    data: Data = from_ramsch_score(ramsch, context) | {"pushes": ramsch.pushes}
    by_its_key = [durchmarsch(position, ramsch.pushes) for position in range(3)]
    if isinstance(ramsch.points, int) or (context.rules.durchmarsch and ramsch in by_its_key):
        return data
    rows = {"all_points": ramsch.points, "all_tricks": ramsch.tricks}
    return data | rows | {"last_trick": ramsch.last_trick}


def _trump_keys(cards: Iterable[Card]) -> list[str]:
    return [card if card in JACKS else TRUMP_SUIT + card[1:] for card in cards]
