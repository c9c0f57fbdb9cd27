"""The pads for a QiuQiu hand and for a showdown."""

from typing import Any

from wtforms import StringField

from referee.games.game import Judged
from referee.games.qiuqiu.game import Entry, Player
from referee.games.qiuqiu.hands import Hand, best_hand
from referee.games.qiuqiu.tiles import Tile, check_tiles
from referee.games.refusal import Refusal
from referee.tables.table import Place, Table
from referee.web.forms import Number, Ticks, per_player
from referee.web.pads import Pad

GRID = tuple(
    f"{high}-{low}"
    for row in ((6, -1), (5, 0), (4, 1), (3, 2))
    for high, lows in ((row[0], range(row[0] + 1)), (row[1], range(row[1], -1, -1)))
    for low in lows
)
"""The 28 tiles folded into four rows of seven."""


class HandPad(Pad):
    template = "qiuqiu/hand.html"
    grid = GRID

    tile = Ticks()

    def result(self, place: Place) -> Hand:
        return best_hand(tuple(self.tile.data))


class ShowdownPad(Pad):
    """Chips, and a tap on the winner; or chips, then `tiles`, then the `ruling`."""

    grid = GRID
    usual_guests = 2

    step = StringField(default="")
    winners = Ticks()
    each = Number()
    put_in = per_player(Number())
    folded = Ticks()
    shown = per_player(StringField(default=""))
    laid = Ticks()
    showing = Number()

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"qiuqiu/{self.step.data if self.in_progress else 'chips'}.html"

    @property
    def in_progress(self) -> bool:
        return self.step.data in ("tiles", "ruling")

    @classmethod
    def blank(cls, table: Table) -> dict[str, Any]:
        """Offer the last hand's stake again."""
        for deal in reversed(table.standing):
            if isinstance(deal.result, Judged):
                return {"each": _stake(deal.result.entry)}
        return {}

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        each = _stake(entry)
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Player(seat, 0, folded=True)) for seat in range(6)]
        return {
            "step": "" if entry.winners or not any(p.shown for p in players) else "ruling",
            "winners": entry.winners,
            "each": each,
            "put_in": [None if player.put_in == each else player.put_in for player in players],
            "folded": [player.seat for player in players if player.folded],
            "shown": [" ".join(player.shown) for player in players],
            "laid": [player.seat for player in players if player.pairs],
        }

    @property
    def live(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if str(seat) not in self.folded.data]

    def tiles(self, seat: int) -> tuple[Tile, ...]:
        return tuple(tile for tile in self.shown[seat].data.split() if tile in GRID)

    @property
    def holders(self) -> dict[Tile, int]:
        return {tile: seat for seat in self.live for tile in self.tiles(seat)}

    @property
    def current(self) -> int | None:
        """Whose tiles are being tapped: the player chosen, or the first who lacks some."""
        if self.showing.data in self.live:
            return int(self.showing.data)
        return next((seat for seat in self.live if len(self.tiles(seat)) < 4), None)

    def press(self, key: str, value: str) -> None:
        match key:
            case "chips":
                self.step.data = ""
            case "tiles":
                self._check_chips()
                self.winners.data, self.showing.data = [], None
                self.step.data = "tiles" if len(self.live) > 1 else "ruling"
            case "ruling":
                self.place.judge(self._showdown(()))
                self.step.data = "ruling"
            case "player":
                self.showing.data = self.seat(value)
            case "tile":
                self._tap(value)
            case _:
                super().press(key, value)

    def _tap(self, tile: Tile) -> None:
        """Give a free tile to the current player, or take a tile back."""
        check_tiles([tile], "tiles")
        seat = self.holders.get(tile, self.current)
        if seat is None:
            raise Refusal("all_shown")
        tiles = [other for other in self.tiles(seat) if other != tile]
        if tile not in self.holders:
            tiles.append(tile)
        if len(tiles) > 4:
            raise Refusal("shows_not_four", "tiles", player=seat, count=len(tiles))
        self.shown[seat].data = " ".join(tiles)
        self.showing.data = seat if len(tiles) < 4 else None
        if self.current is None:
            self.step.data = "ruling"

    def entry(self) -> Entry:
        winners = tuple(map(self.seat, dict.fromkeys(self.winners.data)))
        if not winners and not self.in_progress and len(self.live) > 1:
            raise Refusal("no_winner", "winners")
        return self._showdown(winners)

    def _showdown(self, winners: tuple[int, ...]) -> Entry:
        return Entry(tuple(self._player(seat) for seat in range(len(self.names))), winners)

    def _check_chips(self) -> None:
        """Judge the chips alone, as if everyone still in had won."""
        seats = range(len(self.names))
        players = (Player(seat, self._chips(seat), seat not in self.live) for seat in seats)
        self.place.judge(Entry(tuple(players), tuple(self.live)))

    def _chips(self, seat: int) -> int:
        chips: int | None = self.put_in[seat].data
        chips = self.each.data if chips is None else chips
        if chips is None:
            raise Refusal("no_amount" if any(self.put_in.data) else "no_stake", player=seat)
        return chips

    def _player(self, seat: int) -> Player:
        tiles = self.tiles(seat)
        if seat not in self.live or not tiles or not self.in_progress:
            return Player(seat, self._chips(seat), folded=seat not in self.live)
        if str(seat) in self.laid.data and len(tiles) == 4:
            return Player(seat, self._chips(seat), pairs=(tiles[:2], tiles[2:]))
        return Player(seat, self._chips(seat), tiles=tiles)


def _stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)
