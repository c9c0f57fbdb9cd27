"""The schema, step by step. A released migration never changes."""

import json
from typing import Any

from sqlite_utils import Database, Migrations

from referee.tables import first_drafts
from referee.tables.text import cleaned_names, without_marks

migrations = Migrations("referee")


class NewerDatabase(Exception):
    """The file was last written by a later release."""


def migrate(db: Database) -> None:
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if any(applied.name not in known for applied in migrations.applied(db)):
        raise NewerDatabase("The database is from a newer Referee. Upgrade to open it.")
    migrations.apply(db)


@migrations()
def m001_tables(db: Database) -> None:
    db.execute("""
        CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE events (
            table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
            version INTEGER NOT NULL,
            at TEXT NOT NULL,
            request_id TEXT,
            kind TEXT NOT NULL,
            data TEXT NOT NULL,
            PRIMARY KEY (table_id, version),
            UNIQUE (table_id, request_id)
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE drafts (
            table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            data TEXT NOT NULL
        ) STRICT
    """)


@migrations()
def m002_leagues(db: Database) -> None:
    db.execute("""
        CREATE TABLE leagues (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            title TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE
        ) STRICT
    """)
    db.execute("""
        CREATE TABLE league_tables (
            table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
            league_id INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            watch_key TEXT NOT NULL,
            PRIMARY KEY (league_id, table_id)
        ) STRICT
    """)


@migrations()
def m003_typed_drafts(db: Database) -> None:
    """A draft in format 1 is a form's fields, which a later migration makes moves of."""
    db.execute("ALTER TABLE drafts ADD COLUMN format INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE drafts ADD COLUMN set_aside TEXT NOT NULL DEFAULT '[]'")


@migrations()
def m004_club_evenings(db: Database) -> None:
    """The tables that a league already has count as added by a link."""
    db.execute("ALTER TABLE leagues ADD COLUMN club TEXT NOT NULL DEFAULT '{}'")
    db.execute("ALTER TABLE leagues ADD COLUMN revision INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE leagues ADD COLUMN room_key TEXT")
    db.execute("CREATE UNIQUE INDEX leagues_by_room ON leagues (room_key)")
    db.execute("ALTER TABLE league_tables ADD COLUMN started INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE league_tables ADD COLUMN taken_out INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX league_tables_by_table ON league_tables (table_id)")
    db.execute("""
        CREATE TABLE scorer_keys (
            key TEXT PRIMARY KEY,
            table_id INTEGER NOT NULL UNIQUE REFERENCES tables (id) ON DELETE CASCADE,
            league_id INTEGER NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
            is_open INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0
        ) STRICT
    """)


@migrations()
def m005_links(db: Database) -> None:
    """A league counts as opened with its first table, or else today."""
    db.execute("ALTER TABLE league_tables ADD COLUMN leads_back INTEGER NOT NULL DEFAULT 1")
    db.execute("ALTER TABLE leagues ADD COLUMN opened TEXT")
    db.execute("""
        UPDATE leagues SET opened = (
            SELECT date(coalesce(min(at), 'now')) FROM league_tables JOIN events USING (table_id)
            WHERE league_id = leagues.id AND version = 0)
    """)
    db.execute("""
        CREATE TABLE phone_links (
            phone TEXT NOT NULL,
            kind TEXT NOT NULL,
            key TEXT NOT NULL,
            UNIQUE (phone, kind, key)
        ) STRICT
    """)


@migrations()
def m006_text_without_marks(db: Database) -> None:
    """Names, titles and notes lose their direction marks. People whom only those told apart, at a
    table or in a league, get a number.
    """
    members = "SELECT table_id FROM league_tables WHERE league_id = ?"
    for league, title, club in db.execute("SELECT id, title, club FROM leagues").fetchall():
        tables = [table for (table,) in db.execute(members, [league])]
        club = json.loads(club)
        pasted = [name for results in club.get("results", ()) for name in results["figures"]]
        cleaned = _clean_tables(db, tables, pasted)
        row = [without_marks(title), json.dumps(_cleaned(club, cleaned)), league]
        db.execute("UPDATE leagues SET title = ?, club = ? WHERE id = ?", row)
    for (table,) in db.execute("SELECT id FROM tables").fetchall():
        _clean_tables(db, [table], [])


def _clean_tables(db: Database, tables: list[int], other_names: list[str]) -> dict[str, str]:
    query = r"""SELECT rowid, data FROM events WHERE table_id IN (SELECT value FROM json_each(?))
                AND (kind IN ('opened', 'seated') OR instr(data, '\u'))"""
    events = {row: json.loads(data) for row, data in db.execute(query, [json.dumps(tables)])}
    players = (p for each in events.values() for p in each.get("named", each.get("players", ())))
    cleaned = cleaned_names([*(p["name"] for p in players if isinstance(p, dict)), *other_names])
    for row, event in events.items():
        if (changed := _cleaned(event, cleaned)) != event:
            db.execute("UPDATE events SET data = ? WHERE rowid = ?", [json.dumps(changed), row])
    return cleaned


def _cleaned(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {_cleaned(key, names): _cleaned(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, names) for each in value]
    return names.get(value, without_marks(value)) if isinstance(value, str) else value


@migrations()
def m007_drafts_as_moves(db: Database) -> None:
    """The drafts that are still a form's fields become moves, so drafts need no `format`.

    From here on a log may also hold held results, which an earlier release can't read.
    """
    query = "SELECT id, game, data FROM drafts JOIN tables ON id = table_id WHERE format = 1"
    for table, game, data in db.execute(query).fetchall():
        fields = json.loads(data)
        draft = first_drafts.BY_GAME[game](fields, _count_seats(db, table)) if fields else None
        db.execute("UPDATE drafts SET data = ? WHERE table_id = ?", [json.dumps(draft), table])
    db.execute("ALTER TABLE drafts DROP COLUMN format")


def _count_seats(db: Database, table: int) -> int:
    query = "SELECT version, kind, data FROM events WHERE table_id = ? ORDER BY version DESC"
    undone = set()
    is_seated: dict[int, bool] = {}
    for version, kind, data in db.execute(query, [table]):
        event = {} if version in undone else json.loads(data)
        if kind == "undone":
            undone.add(event.get("version"))
        first = [player["id"] for player in event["players"]] if kind == "opened" else []
        for player in event.get("joined", first):
            is_seated.setdefault(player, True)  # The latest change counts.
        for player in event.get("left", ()):
            is_seated.setdefault(player, False)
    return sum(is_seated.values())


@migrations()
def m008_groups(db: Database) -> None:
    """Nobody has the key that deletes a group, so it goes with its last table."""
    db.execute("ALTER TABLE leagues ADD COLUMN is_group INTEGER NOT NULL DEFAULT 0")
    db.execute("""
        CREATE TRIGGER empty_groups AFTER DELETE ON league_tables BEGIN
            DELETE FROM leagues WHERE id = old.league_id AND is_group
            AND NOT EXISTS (SELECT 1 FROM league_tables WHERE league_id = old.league_id);
        END
    """)


@migrations()
def m009_copies(db: Database) -> None:
    """A restore on a phone may keep two copies. The second has the key of the first here."""
    db.execute("ALTER TABLE tables ADD COLUMN copy_of TEXT")
    db.execute("ALTER TABLE leagues ADD COLUMN copy_of TEXT")
