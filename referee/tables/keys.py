"""A table or a league is two secret keys: the keeper's writes, and the watcher's reads."""

import secrets
from dataclasses import dataclass
from typing import ClassVar

from referee.tables.database import File
from referee.tables.errors import ReadOnly
from referee.tables.events import AnyGame


def new_keys() -> dict[str, str]:
    """Of 128 random bits each."""
    return {"key": secrets.token_urlsafe(16), "watch_key": secrets.token_urlsafe(16)}


@dataclass(frozen=True)
class Keys:
    """The keeper's key is in here only if it is the one that was given."""

    kept_in: ClassVar[str]

    id: int
    game: AnyGame
    key: str
    watch_key: str

    @property
    def keeper(self) -> bool:
        return self.key != self.watch_key

    def check_keeper(self) -> None:
        if not self.keeper:
            raise ReadOnly("watch_key")

    def replace(self, file: File, keepers: bool) -> str:
        """Replace one of the two keys. Give the keeper's as it is afterwards."""
        self.check_keeper()
        column = "key" if keepers else "watch_key"
        key = new_keys()[column]
        with file.writing() as db:
            query = f"UPDATE {self.kept_in} SET {column} = ? WHERE key = ?"
            db.execute(query, [key, self.key])
        return key if keepers else self.key

    def delete(self, file: File) -> None:
        self.check_keeper()
        with file.writing() as db:
            db.table(self.kept_in).delete_where("id = ?", [self.id])
