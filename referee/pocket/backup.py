"""Merging a backup into the tables and leagues that a phone already has."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import time_ns

from sqlite_utils import Database

from referee.backups import open_backup
from referee.games.refusal import Refusal
from referee.leagues.store import CLUB
from referee.tables.db import DatabaseFile
from referee.tables.store import TableLink, TableStore

OWNERS = ("leagues", "tables")
"""Every other row belongs to the first of these that it has a foreign key to."""


def number_from_now(file: DatabaseFile) -> None:
    """New ids start at the time in milliseconds, so that a restore never has to renumber a row."""
    with file.writing() as db:
        latest = dict(file.rows("SELECT name, seq FROM sqlite_sequence"))
        db.execute("DELETE FROM sqlite_sequence")
        for name in OWNERS:
            start = max(latest.get(name, 0), time_ns() // 10**6)
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, start])


def restore(store: TableStore, backup: bytes) -> int:
    """All of it or nothing. Give the number of tables that are new or have grown."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "backup.db")).write_bytes(backup)
        theirs = open_backup(path)
        with store.file.writing() as db, Database(path) as source:
            newer, forked = _compare(store, theirs)
            _copy(source, db, {"tables": newer, "leagues": _newer_leagues(store, theirs)})
            number_from_now(store.file)
            for link in forked:
                store.create(theirs.load(link))
    store.file.generation += 1  # A table that was deleted may be back, and shorter.
    return len(newer) + len(forked)


def _links(store: TableStore) -> dict[int, TableLink]:
    return {id_: store.find(key) for id_, key in store.file.rows("SELECT id, key FROM tables")}


def _compare(ours: TableStore, theirs: TableStore) -> tuple[set[int], list[TableLink]]:
    """The ids of the tables to take over, and the tables that went on differently in both."""
    newer, forked, known = set(), [], _links(ours)
    logs = {id_: ours.load(link).log for id_, link in known.items()}
    in_leagues = {id_ for (id_,) in theirs.file.rows("SELECT table_id FROM league_tables")}
    for id_, link in _links(theirs).items():
        log, mine = theirs.load(link).log, known.get(id_)
        is_here = any(other[: len(log)] == log for other in logs.values())
        if not mine:
            if not (is_here and log[1:]) or id_ in in_leagues:  # Or it is their copy of ours.
                newer.add(id_)
        elif logs[id_][0] != log[0]:
            raise Refusal("backup_clashes")
        elif log[: len(logs[id_])] == logs[id_] and mine.revision <= link.revision:
            if (mine.version, mine.revision) != (link.version, link.revision):
                newer.add(id_)
        elif not is_here:
            forked.append(link)
    return newer, forked


def _leagues(store: TableStore) -> dict[int, tuple[str, int, set[object]]]:
    """Each one's key, its revision, and the results that its `Club` holds."""
    found = {}
    for id_, key, revision, data in store.file.rows("SELECT id, key, revision, club FROM leagues"):
        club = CLUB.validate_json(data)
        seated = (table for evening in club.evenings for table in evening.tables)
        found[id_] = key, revision, {*seated, *(str(each.figures) for each in club.results)}
    return found


def _newer_leagues(ours: TableStore, theirs: TableStore) -> set[int]:
    """None that would lose a series or a result which only this phone has."""
    newer, known = set(), _leagues(ours)
    for id_, (key, revision, results) in _leagues(theirs).items():
        my_key, my_revision, mine = known.get(id_, (key, -1, set()))
        if my_key != key:
            raise Refusal("backup_clashes")
        if my_revision < revision and mine <= results:
            newer.add(id_)
    return newer


def _copy(source: Database, db: Database, newer: dict[str, set[int]]) -> None:
    """A league that stays as it is still gains the tables that it lacks."""
    db.execute("PRAGMA defer_foreign_keys = ON")
    for table in source.tables:
        columns = {key.other_table: key.column for key in table.foreign_keys} | {table.name: "id"}
        owner = next((name for name in OWNERS if name in columns), None)
        if owner:
            rows = list(table.rows)
            taken = [row for row in rows if row[str(columns[owner])] in newer[owner]]
            db.table(table.name).upsert_all(taken, pk=table.pks)
            if owner == "leagues":
                db.table(table.name).insert_all(rows, ignore=True)
