"""The `record` cell: all that is needed to rebuild a deal."""

import base64
import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, TypeAlias

from pydantic import AwareDatetime, TypeAdapter
from pydantic_core import from_json

from referee.games.base import Deal, Judged, Written
from referee.games.refusal import Refusal
from referee.tables.changes import MAX_NAMES, allowed_number, write_in
from referee.tables.csv.parse import MAX_FILE
from referee.tables.events import (
    AnyDeal,
    AnyGame,
    LoggedEvent,
    Opened,
    Player,
    Result,
    decode,
    encode,
    now,
)
from referee.tables.sizes import check_sizes
from referee.tables.table import DealContext, Line, Table
from referee.tables.text import MAX_TITLE, cleaned_names, roster, tidy

VERSION = 1
CELL_LIMIT = 32_767
MAX_RECORD = 2**19
"""Unpacked. The longest game takes less than half of this."""

Rejudge: TypeAlias = Callable[[Any, DealContext], Judged[Any, Any]]
"""Rules on an entry that may be anything at all, and raises unless it is sound."""


@dataclass(frozen=True)
class RecordJSON:
    v: int
    game: str
    at: AwareDatetime
    names: tuple[str, ...]
    deal: dict[str, Any]
    title: str = ""
    struck: bool = False
    next: dict[str, Any] | None = None
    crc: int | None = None


@dataclass(frozen=True)
class OpeningJSON:
    v: int
    game: str
    opened: dict[str, Any]


RECORD_JSON, OPENING_JSON = TypeAdapter(RecordJSON), TypeAdapter(OpeningJSON)


@dataclass(frozen=True)
class Record:
    """`before` is the table as the deal found it, and `after` as it was left, if that differs.

    An `outdated` deal has other scores than today's rules would give it.
    """

    game: AnyGame
    at: datetime
    deal: AnyDeal
    struck: bool
    before: Opened[Any]
    after: Opened[Any] | None
    outdated: bool


def write_record(table: Table, line: Line) -> str:
    """One too long for a cell is compressed."""
    deal = encode(table.game, line.deal)[1]
    fields = {
        "v": VERSION,
        "game": table.game.name,
        "title": table.title,
        "at": line.at.isoformat(),
        "names": line.names,
        "struck": line.struck,
        "deal": deal,
        "crc": _checksum(deal),
        "next": line.deal is table.deals[-1] and _changed_since(table, line.deal),
    }
    text = _compact({name: value for name, value in fields.items() if value})
    if len(text) <= CELL_LIMIT:
        return text
    packed = base64.b64encode(zlib.compress(text.encode(), 9)).decode()
    return _compact({"v": VERSION, "zlib": packed})


def write_opening(table: Table) -> str:
    """A table without deals has no row to hold its title and rules, so this heads a column."""
    opened = encode(table.game, Opened(table.players, table.dealer, table.rules, table.title))[1]
    return _compact({"v": VERSION, "game": table.game.name, "opened": opened})


def _changed_since(table: Table, last: AnyDeal) -> object:
    if table.next_deal_setup == (last.players, table.game.next_dealer(last), last.rules):
        return None
    return encode(table.game, Opened(table.players, table.dealer, table.rules))[1]


def _checksum(deal: dict[str, Any]) -> int | None:
    """Of all that the ruling rests on."""
    if (entry := deal["result"].get("entry")) is None:
        return None
    return zlib.crc32(json.dumps([entry, deal["dealer"], deal["rules"]], sort_keys=True).encode())


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class RecordReader:
    """Reads the records of one file. A file is anybody's, so each deal is judged again."""

    def __init__(self, games: Mapping[str, AnyGame], rejudge: Rejudge) -> None:
        self._games, self._rejudge = games, rejudge

    def read(self, cells: Mapping[int, str]) -> list[Record]:
        """`cells` are by row. All of them are measured before any is judged."""
        records, texts = [], _unpacked(cells)
        cleaned = cleaned_names(_names(texts))
        for row, text in texts.items():
            with _reading(row):
                records.append(self._checked(RECORD_JSON.validate_json(text), cleaned))
        return records

    def read_opening(self, row: int, cell: str) -> Table:
        text = _unpacked({row: cell})[row]
        with _reading(row):
            check_sizes(text)
            stored = OPENING_JSON.validate_json(text)
            game = self._games[stored.game]
            opened = decode(game, "opened", json.dumps(stored.opened))
            if not (isinstance(opened, Opened) and _sound(game, opened)):
                raise ValueError
            opened = replace(opened, title=tidy(opened.title, "", MAX_TITLE))
        return Table(game, [LoggedEvent(0, now(), opened)])

    def _checked(self, stored: RecordJSON, cleaned: Mapping[str, str]) -> Record:
        game = self._games[stored.game]
        deal = decode(game, "dealt", json.dumps(stored.deal))
        after = decode(game, "opened", json.dumps(stored.next)) if stored.next else None
        assert isinstance(deal, Deal) and isinstance(after, Opened | None)  # noqa: PT018
        names = tuple(cleaned.get(name, name) for name in stored.names)
        players = tuple(Player(*pair) for pair in zip(deal.players, names, strict=True))
        if after:
            seated = (Player(p.id, cleaned.get(p.name, p.name)) for p in after.players)
            after = replace(after, players=tuple(seated))
        before = Opened(players, deal.dealer, deal.rules, tidy(stored.title, "", MAX_TITLE))
        if (
            stored.v != VERSION
            or not 1970 < stored.at.year < 9999
            or not all(_sound(game, t) for t in (before, after) if t)
        ):
            raise ValueError
        result = self._result(deal.result, DealContext(game, names, deal.dealer, deal.rules))
        if outdated := result.scores != deal.result.scores:
            if stored.crc not in (None, _checksum(stored.deal)):
                raise ValueError
            result = deal.result
        at = stored.at.astimezone(UTC)
        deal = replace(deal, result=result)
        return Record(game, at, deal, stored.struck, before, after, outdated)

    def _result(self, stored: Result, context: DealContext) -> Result:
        """What would be saved today."""
        if len(stored.scores) != len(context.names):
            raise ValueError
        if isinstance(stored, Written):
            return write_in(stored.scores, stored.note)
        write_in(stored.scores, "")  # No ruling has scores that couldn't be written in.
        return self._rejudge(stored.entry, context)


def _unpacked(cells: Mapping[int, str]) -> dict[int, bytes]:
    """Each row's record, unpacked."""
    allowed_number(len(cells))
    texts, room = {}, MAX_FILE
    for row, cell in cells.items():
        with _reading(row):
            outer = from_json(text := cell.encode())
            newer = outer["v"] > VERSION
            if not newer and "zlib" in outer:
                text = zlib.decompressobj().decompress(base64.b64decode(outer["zlib"]), MAX_RECORD)
                room -= len(text)
        if newer:
            raise Refusal("record_newer", row=str(row))
        if room < 0:
            raise Refusal("records_too_large", row=str(row), megabytes=MAX_FILE // 2**20)
        texts[row] = text
    return texts


def _names(texts: Mapping[int, bytes]) -> list[str]:
    """Everyone's in the file. This also measures each record."""
    names: dict[int, str] = {}
    for row, text in texts.items():
        with _reading(row):
            check_sizes(text)
            record = from_json(text)
            names.update(zip(record["deal"]["players"], record["names"], strict=True))
            names.update((p["id"], p["name"]) for p in record.get("next", {}).get("players", ()))
        if len(names) > MAX_NAMES:
            raise Refusal("too_many_names", "players", most=MAX_NAMES)
    return list(map(str, names.values()))


@contextmanager
def _reading(row: int) -> Iterator[None]:
    try:
        yield
    except (Refusal, LookupError, TypeError, ValueError, RecursionError, zlib.error):
        raise Refusal("record_damaged", row=str(row)) from None


def _sound(game: AnyGame, table: Opened[Any]) -> bool:
    game.check_rules(table.rules)
    names = tuple(player.name for player in table.players)
    ids = {player.id for player in table.players if 0 < player.id < 10**6}
    return roster(names, game.players) == names and 0 <= table.dealer < len(ids) == len(names)
