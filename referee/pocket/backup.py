"""Adding a backup to the tables and leagues that a phone already has.

There is one rule. Of two copies, one that holds all of the other takes its place. If neither does,
both stay, and the title of the backup's says that it is a copy.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlite_utils import Database

from referee.backups import open_backup
from referee.tables.drafts import draft_from_json, goes_on
from referee.tables.store import TableStore, new_keys
from referee.tables.text import MAX_TITLE
from referee.web.games import GAMES

Row = dict[str, Any]
Mark = Callable[[str, int], str]
"""The title of a copy, from the original's title and the copy's number."""


def restore(store: TableStore, backup: bytes, mark: Mark) -> int:
    """All of it or nothing. Give the number of tables that are new or have grown."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "backup.db")).write_bytes(backup)
        open_backup(path).file.close()
        with store.file.writing() as db, closing(Database(path)) as source:
            merge = Merge(source, db, mark)
            ids = {row["id"]: merge.table(row) for row in source.table("tables").rows}
            for row in source.table("leagues").rows:
                merge.league(row, ids)
    store.file.generation += 1
    return merge.changed_tables


@dataclass
class Merge:
    source: Database
    db: Database
    mark: Mark
    changed_tables: int = 0

    def table(self, row: Row) -> int:
        """Give the id under which this phone now has all that the backup's table holds."""
        theirs, relatives = StoredTable(self.source, row), self._relatives("tables", row)
        ours = [StoredTable(self.db, relative) for relative in relatives]
        if same := next((each for each in ours if each.holds(theirs) or each.ended(theirs)), None):
            return same.id
        self.changed_tables += 1
        if older := next(filter(theirs.holds, ours), None):
            table_id, events = older.id, theirs.events[len(older.events) :]
        else:
            table_id, events = self._insert("tables", row, relatives), theirs.events
            if relatives:
                opened = json.loads(events[0]["data"])
                names = ", ".join(player["name"] for player in opened["players"])
                title = self.mark(opened.get("title", names), len(relatives))[:MAX_TITLE]
                events[0]["data"] = json.dumps(opened | {"title": title})
        self.db.table("events").insert_all(event | {"table_id": table_id} for event in events)
        drafts = [draft | {"table_id": table_id} for draft in theirs.drafts]
        self.db.table("drafts").insert_all(drafts, replace=True)
        return table_id

    def league(self, row: Row, ids: dict[int, int]) -> None:
        """`ids` has this phone's id for each of the backup's tables."""
        theirs, relatives = StoredLeague(self.source, row, ids), self._relatives("leagues", row)
        own_ids = {each["id"]: each["id"] for each in self.db.table("tables").rows}
        ours = [StoredLeague(self.db, relative, own_ids) for relative in relatives]
        if any(each.facts >= theirs.facts for each in ours):
            return
        older = (e for e in ours if theirs.facts >= e.facts and row["revision"] >= e.revision)
        if not (league_id := next((each.id for each in older), None)):
            title = self.mark(row["title"], len(relatives)) if relatives else row["title"]
            fresh = {"title": title[:MAX_TITLE], "room_key": new_keys()["key"]}
            league_id = self._insert("leagues", row | fresh, relatives)
        club = {"club": json.dumps(theirs.club), "revision": row["revision"]}
        self.db.table("leagues").update(league_id, club)
        for member in theirs.members:
            watch_key = self.db.table("tables").get(member["table_id"])["watch_key"]
            own = {"league_id": league_id, "watch_key": watch_key}
            self.db.table("league_tables").upsert(member | own, pk=("league_id", "table_id"))
        for scorer in self.source.table("scorer_keys").rows_where("league_id = ?", [row["id"]]):
            own = {"league_id": league_id, "table_id": ids[scorer["table_id"]]}
            row = scorer | own | {"key": new_keys()["key"]}
            self.db.table("scorer_keys").insert_all([row], ignore=True)

    def _relatives(self, kind: str, row: Row) -> list[Row]:
        """This phone's copies of it. On a server, either of its links may have been replaced."""
        where = "coalesce(copy_of, key) = ? OR key = ? OR watch_key = ?"
        origin = row["copy_of"] or row["key"]
        return list(self.db.table(kind).rows_where(where, [origin, row["key"], row["watch_key"]]))

    def _insert(self, kind: str, row: Row, relatives: list[Row]) -> int:
        if relatives:
            row = row | new_keys() | {"copy_of": row["copy_of"] or row["key"]}
        columns = {name: value for name, value in row.items() if name != "id"}
        return int(self.db.table(kind).insert(columns).last_rowid or 0)


class StoredTable:
    def __init__(self, db: Database, row: Row) -> None:
        self.id: int = row["id"]
        self.events = list(db.table("events").rows_where("table_id = ?", [self.id], "version"))
        self.changes = [(event["at"], event["kind"], event["data"]) for event in self.events[1:]]
        self.drafts = list(db.table("drafts").rows_where("table_id = ?", [self.id]))
        self.revision = max((draft["revision"] for draft in self.drafts), default=0)
        hands = (draft["data"] for draft in self.drafts if draft["data"] != "null")
        self.hand = next((draft_from_json(GAMES[row["game"]], hand) for hand in hands), None)

    def holds(self, other: "StoredTable") -> bool:
        same_hand = self.changes == other.changes and other.hand and goes_on(self.hand, other.hand)
        return self._goes_on_from(other) and bool(same_hand or not other.hand)

    def ended(self, other: "StoredTable") -> bool:
        """Whether this table has since finished the hand that the other has in progress."""
        is_later = self.changes != other.changes and self.revision > other.revision
        return is_later and self._goes_on_from(other)

    def _goes_on_from(self, other: "StoredTable") -> bool:
        return self.changes[: len(other.changes)] == other.changes


class StoredLeague:
    """With its tables under the `ids` that this phone has for them. A deleted one has 0."""

    def __init__(self, db: Database, row: Row, ids: dict[int, int]) -> None:
        self.id, self.revision, self.club = row["id"], row["revision"], json.loads(row["club"])
        for evening in self.club.get("evenings", ()):
            for series in evening["series"]:
                series["tables"] = [ids.get(table, 0) for table in series["tables"]]
        members = db.table("league_tables").rows_where("league_id = ?", [self.id])
        self.members = [member | {"table_id": ids[member["table_id"]]} for member in members]
        tables = {member["table_id"]: [True, member["taken_out"]] for member in self.members}
        self.facts = set(_facts({"club": self.club, "tables": tables}))


def _facts(value: Any, path: tuple[object, ...] = ()) -> Iterator[tuple[object, ...]]:
    """Each value that isn't empty, with the way to it."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _facts(inner, (*path, step))
    elif value:
        yield *path, value
