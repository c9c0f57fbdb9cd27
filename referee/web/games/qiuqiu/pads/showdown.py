"""A showdown: the chips, and then a tap on the winner or everyone's tiles."""

from typing import Any

from wtforms import StringField

from referee.games.game import Judged
from referee.games.qiuqiu.hands import Hand, worth_laying
from referee.games.qiuqiu.showdown import Entry, Player
from referee.games.qiuqiu.tiles import Tile, check_tiles
from referee.games.refusal import Refusal
from referee.tables.table import Place, Table
from referee.web.forms import Number, Ticks, per_player
from referee.web.games.qiuqiu.pads.hand import GRID
from referee.web.pads import Pad


def last_hand(table: Table) -> tuple[Entry, set[int]] | None:
    """The latest hand that was played, and the ids of the players who sat it out."""
    for deal in reversed(table.counted):
        if isinstance(deal.result, Judged) and (entry := deal.result.entry).players:
            return entry, set(deal.players) - {deal.players[p.seat] for p in entry.players}
    return None


class ShowdownPad(Pad):
    """`step` is empty for the chips, then `tiles`, then `ruling`."""

    grid = GRID
    usual_guests = 2

    step = StringField(default="")
    winners = Ticks()
    next_best = Ticks()
    each = Number()
    put_in = per_player(Number())
    folded = Ticks()
    out = Ticks()
    shown = per_player(StringField(default=""))
    laid = Ticks()
    showing = Number()

    @property
    def template(self) -> str:  # type: ignore[override]
        if self.step.data == "ruling" and self.choice:
            return "qiuqiu/pairs.html"
        return f"qiuqiu/{self.step.data if self.by_tiles else 'chips'}.html"

    @property
    def by_tiles(self) -> bool:
        return self.step.data in ("tiles", "ruling")

    @property
    def in_progress(self) -> bool:
        return self.by_tiles

    @classmethod
    def blank(cls, table: Table) -> dict[str, Any]:
        """The last hand's stake again, and whoever sat it out still does."""
        if not (last := last_hand(table)):
            return {}
        out = [seat for seat, player in enumerate(table.players) if player.id in last[1]]
        return {"each": _stake(last[0]), "out": out}

    @classmethod
    def filled(cls, entry: Entry, place: Place) -> dict[str, Any]:
        each, seats = _stake(entry), range(len(place.names))
        seated = {player.seat: player for player in entry.players}
        players = [seated.get(seat, Player(seat, each)) for seat in seats]
        return {
            "step": "" if entry.winners or not any(p.shown for p in players) else "ruling",
            "winners": entry.winners,
            "next_best": entry.next_best,
            "each": each,
            "put_in": [None if player.put_in == each else player.put_in for player in players],
            "folded": [player.seat for player in players if player.folded],
            "out": [seat for seat in seats if seat not in seated],
            "shown": [" ".join(player.shown) for player in players],
            "laid": [player.seat for player in players if player.pairs],
        }

    @property
    def dealt_in(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if str(seat) not in self.out.data]

    @property
    def live(self) -> list[int]:
        return [seat for seat in self.dealt_in if str(seat) not in self.folded.data]

    def tiles(self, seat: int) -> tuple[Tile, ...]:
        return tuple(dict.fromkeys(t for t in self.shown[seat].data.split() if t in GRID))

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
    def choice(self) -> tuple[int, list[Hand]] | None:
        """In high-low, the next player who has yet to choose a pairing, and those worth laying."""
        for seat in self.live:
            undeclared = len(self.tiles(seat)) == 4 and str(seat) not in self.laid.data
            if undeclared and len(hands := worth_laying(self.tiles(seat), self.rules)) > 1:
                return seat, hands
        return None

    def press(self, key: str, value: str) -> None:
        match key:
            case "chips":
                self.step.data = ""
            case "tiles":
                self._check_chips()
                self.winners.data, self.next_best.data, self.showing.data = [], [], None
                self.step.data = "tiles" if len(self.live) > 1 else "ruling"
            case "ruling":
                self.place.judge(Entry(self.players()))
                self.step.data = "ruling"
            case "player":
                self.showing.data = self.seat(value)
            case "tile":
                self._tap(value)
            case "lay" if self.choice:
                seat = self.choice[0]
                self.shown[seat].data = value
                self.laid.data.append(str(seat))
            case "next":
                self.next_best.data.append(value)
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
        if not winners and not self.by_tiles and len(self.live) > 1:
            raise Refusal("no_winner", "winners")
        next_best = (seat for seat in map(self.seat, self.next_best.data) if seat in self.live)
        return Entry(self.players(), winners, tuple(dict.fromkeys(next_best)))

    def players(self) -> tuple[Player, ...]:
        return tuple(self._player(seat) for seat in self.dealt_in)

    def stake(self, seat: int) -> int:
        chips: int | None = self.put_in[seat].data
        chips = self.each.data if chips is None else chips
        if chips is None:
            raise Refusal("no_amount" if any(self.put_in.data) else "no_stake", player=seat)
        return chips

    def _check_chips(self) -> None:
        """Judge the chips alone, as if everyone still in had won."""
        players = (Player(s, self.stake(s), s not in self.live) for s in self.dealt_in)
        self.place.judge(Entry(tuple(players), tuple(self.live)))

    def _player(self, seat: int) -> Player:
        tiles = self.tiles(seat)
        if seat not in self.live or not tiles or not self.by_tiles:
            return Player(seat, self.stake(seat), folded=seat not in self.live)
        if str(seat) in self.laid.data and len(tiles) == 4:
            return Player(seat, self.stake(seat), pairs=(tiles[:2], tiles[2:]))
        return Player(seat, self.stake(seat), tiles=tiles)


def _stake(entry: Entry) -> int:
    """What it took to stay in to the end."""
    return max(player.put_in for player in entry.players if not player.folded)
