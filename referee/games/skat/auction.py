"""The auction. Players are positions: 0 is forehand, 1 middlehand and 2 rearhand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from referee.games.refusal import Refusal, within
from referee.games.skat.rules import DealRules, check_bid

Call: TypeAlias = int | Literal["hold", "pass", "ramsch"]
FOREHAND, MIDDLEHAND, REARHAND = range(3)


@dataclass(frozen=True)
class Auction:
    """`caller` names bids and `holder` answers. Forehand, left alone, has no holder."""

    caller: int = MIDDLEHAND
    holder: int | None = FOREHAND
    to_speak: int | None = MIDDLEHAND
    bid: int | None = None
    declarer: int | None = None

    @property
    def done(self) -> bool:
        return self.to_speak is None


def run(calls: Sequence[Call], rules: DealRules) -> Auction:
    auction = Auction()
    for index, call in enumerate(calls):
        with within("calls", index):
            auction = step(auction, call, rules)
    return auction


def step(auction: Auction, call: Call, rules: DealRules) -> Auction:
    if auction.done:
        raise Refusal("auction_over")
    if call == "pass":
        return _after_pass(auction)
    if auction.to_speak == auction.holder:
        if call != "hold":
            raise Refusal("hold_or_pass", player=auction.to_speak, bid=auction.bid)
        return replace(auction, to_speak=auction.caller)
    if call == "ramsch" and auction.holder is None:
        return replace(auction, to_speak=None)
    if not isinstance(call, int):
        raise Refusal("bid_or_pass", player=auction.to_speak)
    check_bid(call, rules, "")
    if auction.bid and call <= auction.bid:
        raise Refusal("bid_too_low", bid=call, standing=auction.bid)
    declarer = auction.caller if auction.holder is None else None
    return replace(auction, bid=call, to_speak=auction.holder, declarer=declarer)


def _after_pass(auction: Auction) -> Auction:
    survivor = auction.holder if auction.to_speak == auction.caller else auction.caller
    if auction.caller == MIDDLEHAND:
        return replace(auction, caller=REARHAND, holder=survivor, to_speak=REARHAND)
    if auction.caller == REARHAND and auction.bid is None:
        return replace(auction, caller=FOREHAND, holder=None, to_speak=FOREHAND)
    return replace(auction, to_speak=None, declarer=survivor)
