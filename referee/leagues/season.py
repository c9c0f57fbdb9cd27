"""A league as it stands: its tables, its members, and the ranking of the season or an evening."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from referee.games.money import payments
from referee.leagues import cash
from referee.leagues.club import Account, Club, Evening, LeagueRules, PastResults
from referee.leagues.members import Members
from referee.leagues.ranking import Order, Rank, SeriesScore, ranking
from referee.leagues.store import LeagueLink, LeagueStore, LeagueTable
from referee.tables.cache import cached_property
from referee.tables.errors import Missing
from referee.tables.table import Line, TableSummary
from referee.tables.text import folded


class Occasion(NamedTuple):
    """One part of a season: an evening, a table outside any evening, or results from paper."""

    scores: list[SeriesScore]
    at: datetime | None = None
    title: str = ""

    @property
    def totals(self) -> dict[str, int]:
        totals: dict[str, int] = defaultdict(int)
        for score in self.scores:
            totals[score.member] += score.total
        return dict(totals)


@dataclass(frozen=True)
class Season:
    """Nothing is read until it is asked for."""

    store: LeagueStore
    league: LeagueLink

    @cached_property
    def club(self) -> Club:
        return self.store.club(self.league)

    @cached_property
    def all_tables(self) -> list[tuple[LeagueTable, TableSummary]]:
        """Oldest first, those that were taken out too."""
        return list(self.store.tables(self.league))

    @cached_property
    def tables(self) -> dict[int, tuple[LeagueTable, TableSummary]]:
        return {each.id: (each, table) for each, table in self.all_tables if not each.taken_out}

    @cached_property
    def members(self) -> Members:
        pasted = (results.figures for results in self.club.results)
        return Members([*self.together.values(), *pasted], self.club.merged)

    @cached_property
    def together(self) -> dict[tuple[int, ...], list[str]]:
        """The names of those who played at one time, under their tables' ids.

        Those are the tables of a series, or one that is in none.
        """
        series = [each.tables for evening in self.club.evenings for each in evening.series]
        return {
            ids: [name for _, _each, table in self.at(ids) for name in table.totals]
            for ids in sorted([*series, *((table_id,) for table_id in self._alone)])
        }

    @cached_property
    def _alone(self) -> list[int]:
        """The ids of the tables that belong to no evening, oldest first."""
        seated = {table_id for evening in self.club.evenings for table_id in evening.tables}
        return [table_id for table_id in self.tables if table_id not in seated]

    @cached_property
    def sheets(self) -> dict[int, dict[str, str]]:
        """The member behind each name, by table."""
        sheets = {}
        for ids, names in self.together.items():
            members = self.members.among(names)
            for _, each, table in self.at(ids):
                sheets[each.id] = {name: members[name] for name in table.totals}
        return sheets

    @property
    def names(self) -> list[str]:
        """Every member, in alphabetical order."""
        seated = {member for sheet in self.sheets.values() for member in sheet.values()}
        pasted = (name for results in self.club.results for name in results.figures)
        fined = (fee.name for evening in self.club.evenings for fee in evening.fees)
        return sorted(seated.union(map(self.members.of, chain(pasted, fined))), key=folded)

    def evening(self, number: int) -> Evening:
        if not 1 <= number <= len(self.club.evenings):
            raise Missing("no_such_evening", "evening", number=number)
        return self.club.evenings[number - 1]

    def at(self, table_ids: Sequence[int]) -> list[tuple[int, LeagueTable, TableSummary]]:
        """The tables of a series that are still there, each with its number."""
        numbered = enumerate(table_ids, start=1)
        return [(number, *self.tables[each]) for number, each in numbered if each in self.tables]

    def seats(self, table_ids: Sequence[int]) -> dict[str, tuple[int, int, int]]:
        """Where each member sits in a series: the table's id and number, and the seat from 1."""
        return {
            self.sheets[each.id][name]: (each.id, number, seat)
            for number, each, table in self.at(table_ids)
            for seat, name in enumerate(table.seated, start=1)
        }

    def ranking(self, by: Order = "total") -> list[Rank]:
        scores = [*self._played(self.tables), *self._pasted(*self.club.results)]
        return ranking(self.league.game, scores, by, self.club.rules)

    def evening_ranking(self, evening: Evening, by: Order = "total") -> list[Rank]:
        series = enumerate(evening.series)
        scores = [score for index, each in series for score in self._played(each.tables, index)]
        return ranking(self.league.game, scores, by, LeagueRules())

    def accounts(self, evening: Evening) -> dict[str, Account]:
        """What each player owes and wins. The prizes go by the totals."""
        ranks, rules = self.evening_ranking(evening, "total"), self.club.rules_of(evening)
        return cash.accounts(ranks, rules, evening.fees, self.members)

    def balance(self, evening: Evening) -> Account:
        return sum(self.accounts(evening).values(), Account())

    def unsettled(self, evening: Evening) -> dict[str, tuple[Account, Account]]:
        """The accounts that have changed since the evening was settled, as they were and are."""
        if evening.settled is None:
            return {}
        return cash.changes(evening.settled, self.accounts(evening), self.members)

    def repeated(self, figures: Mapping[str, Sequence[int]], title: str) -> list[PastResults]:
        """The earlier results that these may be a copy of, by their title or their figures."""
        new = self._figures_by_member(figures)
        return [
            earlier
            for earlier in self.club.results
            if (title and folded(title) == folded(earlier.title))
            or _overlap(new, self._figures_by_member(earlier.figures))
        ]

    @cached_property
    def occasions(self) -> list[Occasion]:
        """Those at which anyone has played: results from paper, and then the rest, oldest first."""
        pasted = [
            Occasion(list(self._pasted(each)), title=each.title) for each in self.club.results
        ]
        parts = [(evening.tables, evening.started) for evening in self.club.evenings]
        parts += (([table_id], self.tables[table_id][1].opened) for table_id in self._alone)
        played = [Occasion(list(self._played(table_ids)), at) for table_ids, at in parts]
        played.sort(key=lambda occasion: str(occasion.at))
        return [occasion for occasion in (*pasted, *played) if occasion.scores]

    def place(self, occasion: Occasion, member: str, by: Order) -> int | None:
        ranks = ranking(self.league.game, occasion.scores, by, LeagueRules())
        return next((rank.place for rank in ranks if rank.name == member), None)

    def lines_of(self, member: str) -> Iterator[tuple[Line, int]]:
        """Each line that counts of the deals that they took part in, with their seat."""
        for table_id, sheet in self.sheets.items():
            if member in sheet.values():
                each = self.tables[table_id][0]
                table = self.store.table_store.table(table_id, self.league.game, each.version)
                for line in table.lines:
                    players = table.taking_part(line.deal) if line.booked else []
                    own = (player for player in players if sheet[table.names[player]] == member)
                    yield from ((line, line.deal.players.index(player)) for player in own)

    def payments(self) -> list[tuple[str, str, int | Decimal]]:
        """Who pays whom how much, if none of the tables has been settled."""
        balances: dict[str, Any] = defaultdict(int)
        for table_id, (_each, table) in self.tables.items():
            for name, owed in table.balances.items():
                balances[self.sheets[table_id][name]] += owed
        return list(payments(balances))

    def differences(self, names: Sequence[str]) -> list[str]:
        """Those of these rules that the league's deals were not all played by."""
        played = {rules for _, table in self.tables.values() for rules in table.played_by}
        return [name for name in names if len({vars(rules)[name] for rules in played}) > 1]

    def _figures_by_member(self, figures: Mapping[str, Sequence[int]]) -> dict[str, Counter[int]]:
        """Zeros are left out: sheets that have nothing to do with each other share them."""
        found: dict[str, Counter[int]] = defaultdict(Counter)
        for name, own in figures.items():
            found[folded(self.members.of(name))].update(filter(None, own))
        return {member: own for member, own in found.items() if own}

    def _played(
        self, table_ids: Collection[int], series: int | None = None
    ) -> Iterator[SeriesScore]:
        """A table counts for those who sat at one of its deals."""
        for table_id in filter(self.tables.__contains__, table_ids):
            table, sheet = self.tables[table_id][1], self.sheets[table_id]
            for name, standing in table.standings.items():
                total, record = table.totals[name], table.records.get(name)
                games = table.games[name]
                yield SeriesScore(sheet[name], total, standing.tie_breaks, record, series, games)

    def _pasted(self, *pasted: PastResults) -> Iterator[SeriesScore]:
        for results in pasted:
            for name, figures in results.figures.items():
                member = self.members.of(name)
                yield from (SeriesScore(member, figure) for figure in figures)


def _overlap(new: Mapping[str, Counter[int]], old: Mapping[str, Counter[int]]) -> bool:
    """Whether one sheet has the other's figures for half its players. Some may be corrected."""
    again = sum(old[name] <= new[name] or new[name] <= old[name] for name in new.keys() & old)
    return again > 0 and 2 * again >= min(len(new), len(old))
