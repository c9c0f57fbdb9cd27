"""The first part of the form for a hand: who put in what, who folded, and who won."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from referee.games.base import Judged
from referee.games.qiuqiu.betting import Betting
from referee.games.qiuqiu.rules import Rules
from referee.games.qiuqiu.showdown import (
    Entry,
    Halves,
    Participant,
    SharedPot,
    SidePot,
    shared_pots,
    side_pots,
)
from referee.games.refusal import Refusal
from referee.tables.table import DealContext, Table
from referee.web.games.forms import DealForm
from referee.web.support.formatting import ISOLATES, figure
from referee.web.support.forms import ListField, NumberField, per_player

CONTRADICTS = {
    "winners": ("folded", "out"),
    "folded": ("winners", "out"),
    "out": ("winners", "folded", "put_in"),
    "put_in": ("out", "fold_for"),
    "fold_for": ("put_in",),
    "each": (),
}
"""What a tap on one of a player's keys clears of the others. Each also reopens the side pots."""
AMOUNTS = ("put_in", "fold_for")
HALVES = ("high", "low")


class ChipsField(NumberField):
    """An amount, with its thousands set off."""

    @property
    def text(self) -> str:
        return super().text if self.data is None else figure(self.data).strip(ISOLATES)


class ChipsForm(DealForm):
    """`side` holds the answers about side pots: `0:2` gives the first of them to seat 2.

    In high-low, `halves` holds those about shared pots: `0:low:2` is the main pot's low half.
    """

    usual_guests = 2

    winners = ListField()
    side = ListField()
    halves = ListField()
    each = ChipsField()
    put_in = per_player(ChipsField())
    folded = ListField()
    fold_for = per_player(NumberField())
    """The key that says what a player folded for. It is empty for the ante."""
    folding = NumberField()
    """The seat that folded last, whose amounts are on the screen."""
    out = ListField()

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        each, seats = usual_stake(entry), range(len(context.names))
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Participant(seat, each)) for seat in seats]
        return {
            "winners": entry.winners,
            "side": _answers(side_pots(entry, len(seats))),
            "halves": _halves_answers(entry, context),
            "each": each,
            "put_in": [None if p.folded or p.put_in == each else p.put_in for p in players],
            "fold_for": [
                p.put_in if p.folded and p.put_in != context.rules.ante else None for p in players
            ],
            "folded": [player.seat for player in players if player.folded],
            "out": [seat for seat in seats if seat not in seated],
        }

    def on_tap(self, name: str, value: str) -> None:
        key, _, index = name.partition("-")
        if key == "side":
            self.side.data = [each for each in _answers(self.side_pots) if each in self.side.data]
        elif key in CONTRADICTS:
            self.side.data = []
            for seat in self.seats:
                if str(seat) == (index or value) and self._is_set(key, seat):
                    for other in CONTRADICTS[key]:
                        self._clear(other, seat)
                    if key in ("folded", "fold_for"):
                        self.folding.data = seat
        if key == "side" or key in CONTRADICTS:
            self._reopen_halves()

    def _reopen_halves(self) -> None:
        """Only what was said of the main pot holds, and only while several winners share it."""
        winners = self.winners.data if len(self.winners.data) > 1 else []
        keys = {f"0:{half}:{seat}" for half in HALVES for seat in winners}
        self.halves.data = [answer for answer in self.halves.data if answer in keys]

    def may_take_back(self, name: str, value: str) -> bool:
        """The ante's key is empty, as its input is beside a typed amount, but it replaces that."""
        return bool(value) or not name.startswith("fold_for")

    def press(self, button: str) -> None:
        """At a table a fold's amount ends up on a key, as that of a draft is."""
        super().press(button)
        if self.table and button != "check":
            self.folding.data = None
            for seat in self.seats:
                chips = self.fold_amount(seat) if str(seat) in self.folded.data else None
                self.fold_for[seat].data = None if chips == self.rules.ante else chips
                if chips is not None:
                    self._clear("put_in", seat)

    def clears(self, key: str, seat: int = 0) -> str:
        """The inputs that `on_tap` clears, so that they go dark without a network too."""
        inputs = (f"{k}-{seat}" if k in AMOUNTS else f"{k}:{seat}" for k in CONTRADICTS[key])
        return " ".join((*inputs, "side"))

    def _is_set(self, key: str, seat: int) -> bool:
        if key == "put_in":
            return bool(self.put_in[seat].text)
        return key in ("each", "fold_for") or str(seat) in self[key].data

    def _clear(self, key: str, seat: int) -> None:
        if key in AMOUNTS:
            getattr(self, key)[seat].process(None)
        else:
            self[key].data = [other for other in self[key].data if other != str(seat)]

    @property
    def seats(self) -> range:
        return range(len(self.names))

    def ticked(self, field: ListField) -> list[int]:
        return [seat for seat in self.seats if str(seat) in field.data]

    @property
    def dealt_in(self) -> list[int]:
        return [seat for seat in self.seats if str(seat) not in self.out.data]

    @property
    def live(self) -> list[int]:
        return [seat for seat in self.dealt_in if str(seat) not in self.folded.data]

    @property
    def other_amounts(self) -> list[int]:
        return [seat for seat in self.seats if self._is_set("put_in", seat)]

    @property
    def has_chips(self) -> bool:
        """Without a table, hands can be compared with no amount given at all."""
        amounts = (self.each.data, *self.put_in.data[: len(self.seats)], *self.fold_for.data)
        return bool(self.table) or any(chips is not None for chips in amounts)

    @property
    def last_fold(self) -> int | None:
        folded = self.ticked(self.folded)
        return self.folding.data if self.folding.data in folded else max(folded, default=None)

    def fold_amount(self, seat: int) -> int | None:
        """What a fold costs that player. Only a table has agreed on an ante."""
        ante = self.rules.ante if self.table else None
        amounts = (self.put_in[seat].data, self.fold_for[seat].data, ante)
        return next((chips for chips in amounts if chips is not None), None)

    def fold_keys(self, seat: int) -> list[int]:
        """The amounts besides the ante: as many as fit in a row, with the one that is lit."""
        earlier = list(recent_folds(self.table)) if self.table else []
        amounts = usual_folds(self.rules, self.each.data, earlier)
        room = 5 if max(amounts, default=0) < 100_000 else 4
        if (lit := self.fold_for[seat].data) not in (None, *amounts[:room]):
            amounts.insert(0, lit)
        return sorted(amounts[:room])

    @property
    def side_pots(self) -> list[SidePot]:
        """Those to ask about. This never refuses."""
        try:
            return side_pots(self._agreed(), len(self.seats))
        except Refusal:
            return []

    @property
    def shared_pots(self) -> list[SharedPot]:
        """Those to ask about in high-low. This never refuses."""
        try:
            return shared_pots(self._agreed(), len(self.seats), self.rules)
        except Refusal:
            return []

    def named_winners(self) -> tuple[int, ...]:
        return tuple(sorted(set(map(self.seat, self.winners.data))))

    def stakes(self) -> tuple[Participant, ...]:
        """Those who were dealt in, without their tiles."""
        for seat in self.ticked(self.out):
            if self._is_set("folded", seat) or self._is_set("put_in", seat):
                raise Refusal("out_and_in", "out", player=seat)
        live = self.live
        return tuple(Participant(s, self._stake(s), s not in live) for s in self.dealt_in)

    def entry(self) -> Entry:
        if not self.winners.data and len(self.live) > 1:
            raise Refusal("no_winner", "winners")
        entry = self._agreed()
        if set(self.side.data) != set(_answers(side_pots(entry, len(self.seats)))):
            raise Refusal("side_pot_changed", "side")
        return replace(entry, halves=tuple(map(self._halves, self.shared_pots)))

    def _halves(self, pot: SharedPot) -> Halves:
        def takers(half: str) -> tuple[int, ...]:
            return tuple(s for s in pot.candidates if f"{pot.index}:{half}:{s}" in self.halves.data)

        return Halves(takers("high"), takers("low"), pot.index)

    def _agreed(self) -> Entry:
        answers = (
            tuple(seat for seat in self.seats if f"{pot}:{seat}" in self.side.data)
            for pot in self.seats
        )
        places = tuple(filter(None, answers))
        if any(len(place) > 1 for place in places):
            return Entry(self.stakes(), self.named_winners(), runners_up=places)
        return Entry(self.stakes(), self.named_winners(), tuple(seat for (seat,) in places))

    def _stake(self, seat: int) -> int:
        if not self.has_chips:
            return 0
        chips: int | None = self.put_in[seat].data
        if str(seat) in self.folded.data:
            if chips is not None and self.fold_for[seat].data not in (None, chips):
                raise Refusal("two_amounts", "put_in", player=seat)
            chips = self.fold_amount(seat)
        elif chips is None:
            chips = self.each.data
        if chips is None:
            some = self.each.data is not None or any(self.put_in.data)
            raise Refusal("no_amount" if some else "no_stake", player=seat)
        return chips


def _answers(pots: list[SidePot]) -> list[str]:
    return [f"{index}:{seat}" for index, pot in enumerate(pots) for seat in pot.winners]


def _halves_answers(entry: Entry, context: DealContext) -> list[str]:
    """Those who shared a pot equally have shared both of its halves."""
    shared = shared_pots(entry, len(context.names), context.rules)
    halves = {pot.index: Halves(pot.winners, pot.winners) for pot in shared}
    halves |= {said.pot: said for said in entry.halves}
    return [
        f"{pot}:{half}:{seat}"
        for pot, said in halves.items()
        for half in HALVES
        for seat in getattr(said, half)
    ]


def usual_stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)


def usual_bet(rules: Rules, stake: int | None) -> int:
    """As much as the ante, unless the table plays for so much more that this says nothing."""
    bet = max(rules.ante, rules.min_bet)
    return int(10 ** (len(str(stake // 5)) - 1)) if stake and stake > 50 * bet else bet


def usual_raises(betting: Betting, stake: int | None, has_stack: bool) -> list[int]:
    """A few multiples of the usual bet, the size of the pot, and the limits that matter."""
    allowed, bet = betting.raises, usual_bet(betting.rules, stake)
    sizes = (*(bet * times for times in (1, 2, 3, 5, 10)), betting.pot + betting.to_call)
    totals = {betting.standing + size for size in sizes if size >= bet}
    if betting.rules.min_bet > 1 or betting.standing + bet not in allowed:
        totals.update(allowed[:1])
    if has_stack or betting.rules.max_bet:
        totals.update(allowed[-1:])
    return sorted(total for total in totals if total in allowed)


def usual_folds(rules: Rules, stake: int | None, earlier: list[int]) -> list[int]:
    """Amounts between the ante and the stake, the likeliest first. Two may be `earlier` folds."""

    def between(amounts: list[int]) -> list[int]:
        return [n for n in dict.fromkeys(amounts) if n > rules.ante and (not stake or n < stake)]

    bet = usual_bet(rules, stake)
    start = rules.ante if bet in (rules.ante, rules.min_bet) else 0
    half = (stake or 0) // 2 // bet * bet
    steps = [start + bet * times for times in (1, 2, 4, 3, 5)]
    return between([*between(earlier)[:2], *steps[:2], half, *steps[2:]])


def recent_folds(table: Table) -> Iterator[int]:
    """What players folded for in the last few hands, the latest first."""
    for deal in reversed(table.counted[-20:]):
        if isinstance(deal.result, Judged):
            yield from (player.put_in for player in deal.result.entry.players if player.folded)
