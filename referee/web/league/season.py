"""A league as it stands, for its page and its routes alike."""

from dataclasses import dataclass

from referee.tables.leagues import League, Member, Order, Rank, ranking
from referee.tables.table import Digest
from referee.web.current import leagues
from referee.web.games import CORNERS
from referee.web.texts import gettext
from referee.web.words import listed


@dataclass(frozen=True)
class Season:
    league: League
    tables: list[tuple[Member, Digest]]
    by: Order

    @classmethod
    def of(cls, league: League, by: Order) -> "Season":
        return cls(league, list(leagues.tables(league)), by)

    @property
    def ranking(self) -> list[Rank]:
        return ranking(self.league.game, (table for _, table in self.tables), self.by)

    @property
    def differences(self) -> list[str]:
        """The rules that bear on the totals, and that its deals were not all played by."""
        played = {rules for _, table in self.tables for rules in table.played_by}
        ways = [CORNERS[self.league.game.name].scoring(rules) for rules in played]
        first = ways[0] if ways else {}
        return [name for name in first if any(way[name] != first[name] for way in ways)]

    @property
    def warning(self) -> str:
        if not (differences := self.differences):
            return ""
        corner = CORNERS[self.league.game.name]
        form = corner.options(corner.game, meta={"csrf": False})
        return gettext(
            "These tables are scored in different ways, so totals may not compare: %(rules)s.",
            rules=listed(map(form.label_of, differences)),
        )
