"""The form for a showdown: after the chips, each player's tiles and how they were laid."""

from dataclasses import dataclass, replace
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.qiuqiu.game import Draft, DraftPlayer, ShownTile
from referee.games.qiuqiu.hands import (
    Hand,
    Tile,
    as_laid,
    check_tiles,
    pairings,
    spell_tiles,
    worth_laying,
)
from referee.games.qiuqiu.pots import places
from referee.games.qiuqiu.showdown import Entry, Participant, Ruling
from referee.games.refusal import Refusal
from referee.tables.table import DealContext, Table
from referee.web.games.qiuqiu.chips import ChipsForm
from referee.web.support.forms import ListField, NumberField, per_player

GRID = tuple(
    f"{high}-{low}"
    for row in ((6, -1), (5, 0), (4, 1), (3, 2))
    for high, lows in ((row[0], range(row[0] + 1)), (row[1], range(row[1], -1, -1)))
    for low in lows
)
"""The 28 tiles folded into four rows of seven."""
BEST = "best"


@dataclass(frozen=True)
class Choice:
    """The ways in which a player may have laid their tiles, and which of them was `chosen`."""

    seat: int
    hands: list[Hand]
    chosen: Hand | None


class ShowdownForm(ChipsForm):
    """`step` is empty for the chips, then `tiles`, then `ruling`. Tiles count only there."""

    grid = GRID

    step = StringField(default="")
    comparing = BooleanField()
    """Whether any tile has been shown, even if it was taken back."""
    shown = per_player(StringField(default=""))
    tapped = ListField()
    """Everyone's tiles in the order shown."""
    showing = NumberField()
    laid = ListField()
    """The seats whose tiles are paired in the order shown."""
    pairs = per_player(StringField(default=""))
    """The tiles as a player said that they lie. If they hold others now, they are asked again.

    It is `BEST` in a correction of a hand that was saved without its pairs.
    """
    with_tiles = BooleanField()
    """A script may have sent tiles as well as winners. Its correction has a key for that."""

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "ruling" and self.open_choice:
            return "qiuqiu/pairs.html"
        return f"qiuqiu/{self.step.data if self.by_tiles else 'chips'}.html"

    @property
    def back(self) -> str:
        if self.step.data == "ruling" and len(self.live) > 1:
            return "tiles"
        return "chips" if self.by_tiles else ""

    @property
    def by_tiles(self) -> bool:
        return self.step.data in ("tiles", "ruling")

    @classmethod
    def data_from_entry(cls, entry: Entry, context: DealContext) -> dict[str, Any]:
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Participant(seat, 0)) for seat in range(len(context.names))]
        tiles = [tile for player in players for tile in player.shown]
        return super().data_from_entry(entry, context) | {
            "step": "ruling" if tiles and not entry.winners else "",
            "comparing": bool(tiles),
            "shown": [" ".join(player.shown) for player in players],
            "tapped": tiles,
            "laid": [player.seat for player in players if player.pairs],
            "pairs": [BEST if player.tiles else "" for player in players],
            "with_tiles": bool(tiles and entry.winners),
        }

    @classmethod
    def data_from_draft(cls, draft: Draft, table: Table) -> dict[str, Any]:
        players, tiles = dict(enumerate(draft.players)), draft.tiles or ()
        return {
            "each": draft.each,
            "put_in": [None if player.folded else player.put_in for player in draft.players],
            "fold_for": [
                player.put_in if player.folded and player.put_in != table.rules.ante else None
                for player in draft.players
            ],
            "folded": [seat for seat, player in players.items() if player.folded],
            "out": [seat for seat, player in players.items() if player.out],
            "comparing": draft.tiles is not None,
            "shown": [" ".join(t.tile for t in tiles if t.player == seat) for seat in players],
            "tapped": [shown.tile for shown in tiles],
            "showing": draft.showing,
            "laid": [seat for seat, player in players.items() if player.own_pairs],
            "pairs": [" ".join(player.laid) for player in draft.players],
        }

    @property
    def draft(self) -> Draft | None:
        return self._draft() if self.comparing.data else None

    def _draft(self) -> Draft:
        players = tuple(
            DraftPlayer(
                out=str(seat) in self.out.data,
                folded=str(seat) in self.folded.data,
                put_in=self.fold_amount(seat)
                if str(seat) in self.folded.data
                else self.put_in[seat].data,
                own_pairs=str(seat) in self.laid.data,
                laid=tuple(self.pairs[seat].data.split()),
            )
            for seat in self.seats
        )
        if not self.comparing.data:
            return Draft(players, self.each.data)
        order = {tile: index for index, tile in enumerate(self.tapped.data)}
        shown = (ShownTile(seat, tile) for seat in self.seats for tile in self.tiles(seat))
        tiles = tuple(sorted(shown, key=lambda each: order.get(each.tile, 0)))
        return Draft(players, self.each.data, tiles=tiles, showing=self.showing.data)

    def on_tap(self, name: str, value: str) -> None:
        super().on_tap(name, value)
        for seat in self.seats:
            if (name, value) == ("laid", str(seat)):
                self.pairs[seat].data = ""

    def tiles(self, seat: int) -> tuple[Tile, ...]:
        return tuple(
            dict.fromkeys(t for t in spell_tiles(self.shown[seat].data.split()) if t in GRID)
        )

    def declared(self, seat: int) -> tuple[Tile, ...] | None:
        """The four tiles pair by pair, if the player has said how they lie."""
        tiles, said = self.tiles(seat), tuple(self.pairs[seat].data.split())
        if len(tiles) == 4 and sorted(said) == sorted(tiles):
            return said
        return tiles if len(tiles) == 4 and not said and str(seat) in self.laid.data else None

    @property
    def holders(self) -> dict[Tile, int]:
        return {tile: seat for seat in self.live for tile in self.tiles(seat)}

    @property
    def current(self) -> int | None:
        """Whose tiles are being tapped: the player chosen, or the first who lacks some."""
        if self.showing.data in self.live:
            return int(self.showing.data)
        return next((seat for seat in self.live if len(self.tiles(seat)) < 4), None)

    @property
    def choices(self) -> list[Choice]:
        """Of those who lay their own pairs, and in high-low of all for whom it matters."""
        live = self.live
        complete = [seat for seat in live if len(self.tiles(seat)) == 4 and len(live) > 1]
        return [choice for choice in map(self._choice, complete) if len(choice.hands) > 1]

    def places(self, ruling: Ruling) -> dict[int, int]:
        return places(dict(ruling.hands), self.rules)

    @property
    def open_choice(self) -> Choice | None:
        return next((choice for choice in self.choices if not choice.chosen), None)

    def _choice(self, seat: int) -> Choice:
        offered = pairings if str(seat) in self.laid.data else worth_laying
        hands = offered(self.tiles(seat), self.rules)
        chosen = hands[0] if self.pairs[seat].data == BEST else None
        if tiles := self.declared(seat):
            chosen = as_laid((tiles[:2], tiles[2:]), self.rules)
        distinct = {hand.strength: hand for hand in (*hands, chosen) if hand}
        return Choice(seat, list(distinct.values()), chosen)

    def press(self, button: str) -> None:
        """Lists end up in seat order, as those of a draft are."""
        for field in (self.folded, self.out, self.laid):
            field.data = [str(seat) for seat in self.ticked(field)]
        super().press(button)

    def on_button(self, key: str, value: str) -> None:
        match key:
            case "chips":
                self.step.data = ""
                if not self.comparing.data:
                    self._forget_tiles()
            case "tiles":
                self.context.judge(Entry(self.stakes(), tuple(self.live)))  # The chips alone.
                self.step.data = "tiles" if len(self.live) > 1 else "ruling"
            case "ruling":
                players = tuple(map(self._with_tiles, self.stakes()))
                self.context.judge(Entry(players))
                self.showing.data = None
                self._show_tiles("ruling")
            case "next" if not self.table:
                self._next_hand()
            case "player":
                self.showing.data = self.seat(value)
            case "tile":
                self._tap_tile(value)
            case "lay":
                for seat in self.live:
                    if sorted(value.split()) == sorted(self.tiles(seat)):
                        self.pairs[seat].data = " ".join(value.split())
            case _:
                super().on_button(key, value)

    def _next_hand(self) -> None:
        """The same players and stake. Where chips count, they are asked about first."""
        self.step.data, self.folded.data = "" if self.has_chips else "tiles", []
        for field in (*self.put_in, *self.fold_for):
            field.process(None)
        self._forget_tiles()

    def _tap_tile(self, tile: Tile) -> None:
        """Give a free tile to the current player, or take a tile back."""
        check_tiles([tile], "tiles")
        holder = self.holders.get(tile)
        seat = self.current if holder is None else holder
        if seat is None:
            raise Refusal("all_shown")
        if holder is None and len(self.tiles(seat)) >= 4:
            raise Refusal("shows_not_four", "tiles", player=seat, count=5)
        for other in range(len(self.shown)):  # It may lie with someone who has since folded.
            if tile in self.tiles(other):
                self._take_back(other, tile)
        if holder is None:
            self.shown[seat].data = " ".join((*self.tiles(seat), tile))
            self.tapped.data.append(tile)
        self.comparing.data = True
        self.showing.data = seat if len(self.tiles(seat)) < 4 else None
        self._show_tiles("ruling" if self.current is None else "tiles")

    def _take_back(self, seat: int, tile: Tile) -> None:
        """If that breaks up a player's own pairs, `pairs` keeps the old ones, so they are asked."""
        tiles, said = self.tiles(seat), self.pairs[seat]
        if said.data == BEST or len(tiles) == 1:
            said.data = ""
        elif str(seat) in self.laid.data and (len(tiles) == 4 or tile != tiles[-1]):
            said.data = said.data or " ".join(tiles)
        self.shown[seat].data = " ".join(other for other in tiles if other != tile)
        self.tapped.data = [other for other in self.tapped.data if other != tile]

    def _show_tiles(self, step: str) -> None:
        """From now on the tiles say who won."""
        self.step.data, self.winners.data, self.side.data = step, [], []
        self.halves.data = []

    def _forget_tiles(self) -> None:
        self.comparing.data, self.showing.data = False, None
        self.tapped.data, self.laid.data = [], []
        for field in (*self.shown, *self.pairs):
            field.data = ""

    def entry(self) -> Entry:
        entry = Entry(self.stakes()) if self.by_tiles else super().entry()
        if not self.by_tiles and not self.with_tiles.data:
            return entry
        if choice := self.open_choice:
            raise Refusal("pairs_undecided", "pairs", player=choice.seat)
        return replace(entry, players=tuple(map(self._with_tiles, entry.players)))

    def _with_tiles(self, player: Participant) -> Participant:
        if laid := self.declared(player.seat):
            return replace(player, pairs=(laid[:2], laid[2:]))
        return replace(player, tiles=self.tiles(player.seat) or None)
