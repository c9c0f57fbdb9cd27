"""The changes that a league's keeper makes. Each is done whole or not at all."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from referee.games.refusal import Refusal
from referee.leagues.club import (
    Club,
    Evening,
    Fee,
    PastResults,
    Series,
    check_money,
    check_rules,
)
from referee.leagues.season import Season
from referee.leagues.seating import MOST_PRESENT, split, table_sizes
from referee.leagues.store import MAX_TABLES, LeagueLink, LeagueStore
from referee.tables import changes
from referee.tables.errors import Conflict, Missing, Unclear
from referee.tables.events import Agreed, Event, decode_rules, encode, now
from referee.tables.store import TableLink
from referee.tables.table import Table, TableSummary
from referee.tables.text import MAX_TITLE, roster, tidy

Seating: TypeAlias = Literal["lot", "rank"]

MOST_PAST_FIGURES = 50_000
MOST_BY_HAND = 1000


class Organiser:
    def __init__(self, store: LeagueStore, league: LeagueLink) -> None:
        league.check_keeper()
        self._store, self._league, self._game = store, league, league.game

    def set_rules(self, **changed: Any) -> None:
        with self._changing() as season:
            check_rules(rules := replace(season.club.rules, **changed))
            club = season.club
            if club.is_left_open:  # The new fee is for the next evening.
                club = club.with_last(kept_rules=club.rules_of(club.evenings[-1]))
            self._keep(replace(club, rules=rules))

    def table_rules(self, club: Club) -> Any:
        """For a table of the size that the game likes best."""
        rules = self._game.usual_at_a_club or self._game.rules()
        if club.table_rules is not None:
            rules = decode_rules(self._game, club.table_rules)
        return self._game.rules_at_table(rules, self._game.best_table)

    def set_table_rules(self, rules: object) -> None:
        with self._changing() as season:
            self._keep(self._with_table_rules(season.club, rules))

    def seat(
        self,
        players: Sequence[str],
        seating: Seating,
        title: Callable[[int, int, int], str],
        spend: Callable[[int], None],
        *,
        new_evening: bool = False,
        rules: object = None,
        request_id: str | None = None,
        series_seen: int | None = None,
    ) -> tuple[int, int, bool]:
        """Seat the next series. Give the evening's and its number, and False for a repeat.

        `title` names a table, given those two numbers and its own. `spend` is told how many
        tables are about to start, and may refuse them.
        """
        table_sizes(self._game, len(players))
        players = roster(players, range(MOST_PRESENT + 1))
        while True:
            club = (season := self._season()).club
            if request_id and (repeat := _find_request(club, request_id, players)):
                return *repeat, False
            if series_seen not in (None, club.series_count):
                raise Conflict("series_seated")
            if rules is not None:
                club = self._with_table_rules(club, rules)
            if new_evening or not club.tonight:
                club = replace(club := club.closed(), evenings=(*club.evenings, Evening(now())))
            evening, rules = club.evenings[-1], self.table_rules(club)
            numbers = len(club.evenings), len(evening.series) + 1
            tables = []
            order = self._order(season, evening, players, seating)
            for number, names in enumerate(split(self._game, order), start=1):
                sized = self._game.rules_at_table(rules, len(names))
                tables.append(changes.opening(self._game, names, sized, title(*numbers, number)))
            if len(season.tables) + len(tables) > MAX_TABLES:
                raise Refusal("league_full", "table", most=MAX_TABLES)
            with self._store.table_store.file.writing():
                if self._is_current(season):
                    spend(len(tables))
                    self._start_series(club, tables, players, request_id)
                    return *numbers, True

    def take_back_seating(self, series_seen: int | None) -> None:
        with self._changing() as season:
            evening = self._last_seating(season, series_seen)
            links = [self._store.seated_link(table) for table in evening.series[-1].tables]
            for link in filter(None, links):
                self._check_unplayed(link)
                link.delete(self._store.table_store.file)
            club = replace(season.club, unseated=evening.series[-1].players)
            club = club.with_last(series=evening.series[:-1])
            self._keep(club if evening.series[1:] else replace(club, evenings=club.evenings[:-1]))

    def swap(self, names: Sequence[str], series_seen: int | None) -> None:
        """Two members of the last series change places."""
        with self._changing() as season:
            seats = season.seats(self._last_seating(season, series_seen).series[-1].tables)
            names = [season.members.of(name) for name in names]
            if len(set(names)) != 2 or not set(names) <= seats.keys():
                raise Refusal("swap_needs_two", "players")
            moves: dict[int, dict[int, str]] = {}
            for name, other in (names, reversed(names)):
                table_id, _, seat = seats[name]
                moves.setdefault(table_id, {})[seat - 1] = other
            for table_id, newcomers in moves.items():
                if link := self._store.seated_link(table_id):
                    self._check_unplayed(link)
                    self._store.table_store.change(
                        link, _reseat(newcomers, season.tables[table_id][1])
                    )

    def close(self) -> None:
        with self._changing() as season:
            self._keep(season.club.closed())

    def reopen(self) -> None:
        with self._changing() as season:
            for last in season.club.evenings[-1:]:
                if last.closed_with:
                    self._keep(season.club.with_last(closed_with=None, kept_rules=last.closed_with))

    def use_present_rules(self) -> None:
        """The open evening gives up the fee and prizes that it has kept."""
        with self._changing() as season:
            if not season.club.tonight:
                raise Refusal("no_evening")
            self._keep(season.club.with_last(kept_rules=None))

    def settle(self, number: int, seen: str) -> None:
        """What has changed in that evening's money is paid, if it is as the organiser saw it."""
        with self._changing() as season:
            evening, evenings = season.evening(number), list(season.club.evenings)
            if not season.unsettled(evening):
                return
            if seen != season.league.etag:
                raise Conflict("league_changed")
            evenings[number - 1] = replace(evening, settled=season.accounts(evening))
            self._keep(replace(season.club, evenings=tuple(evenings)))

    def set_fees(self, change: Callable[[tuple[Fee, ...]], tuple[Fee, ...]]) -> None:
        """Of the evening that is open."""
        with self._changing() as season:
            if not season.club.tonight:
                raise Refusal("no_evening")
            fees = change(season.club.tonight.fees)
            for fee in fees:
                check_money(fee.amount, "amount")
            if len(fees) > MOST_BY_HAND:
                raise Refusal("too_many_entries", most=MOST_BY_HAND)
            self._keep(season.club.with_last(fees=tuple(f for f in fees if f.amount)))

    def merge(self, wrong: str, right: str) -> str:
        """Give the name that the member has now."""
        with self._changing() as season:
            [right] = roster([right], range(1, 2))
            now_called, member = season.members.of(wrong), season.members.of(right)
            if wrong in season.club.merged and now_called != wrong:
                if now_called == member:
                    return member
                raise Refusal("merged_already", "wrong", name=wrong, other_name=now_called)
            if (wrong := now_called) not in season.names:
                raise Refusal("no_such_player", "wrong", text=wrong)
            right = right if member == wrong else member  # Only the spelling changes.
            if right == wrong:
                raise Refusal("merge_needs_two", "right")
            for names in season.together.values():
                if {wrong, right} <= set(map(season.members.of, names)):
                    raise Refusal("sat_together", "right", name=wrong, other_name=right)
            merged = {
                old: right if new == wrong else new for old, new in season.club.merged.items()
            }
            if len(merged) >= MOST_BY_HAND:
                raise Refusal("too_many_entries", most=MOST_BY_HAND)
            merged = {old: new for old, new in merged.items() if old != new}
            self._keep(replace(season.club, merged=merged | {wrong: right}))
        return right

    def unmerge(self, wrong: str) -> None:
        with self._changing() as season:
            merged = {old: new for old, new in season.club.merged.items() if old != wrong}
            self._keep(replace(season.club, merged=merged))

    def add_results(
        self,
        figures: Mapping[str, Sequence[int]],
        title: str = "",
        instead_of: str | None = None,
        *,
        title_tells_apart: bool = False,
    ) -> bool:
        """The same figures under the same title are a repeat, which gives False.

        A sheet that may be a copy of earlier ones is asked about. The answer is `instead_of`:
        their ids with commas, or "none". If the `title_tells_apart`, an exact copy needs none.
        """
        title = tidy(title, "title", MAX_TITLE)
        names = roster(list(figures), range(1, MOST_PAST_FIGURES))
        kept = {name: tuple(own) for name, own in zip(names, figures.values(), strict=True) if own}
        gone = set() if instead_of in (None, "none") else set(str(instead_of).split(","))
        with self._changing() as season:
            earlier = season.club.results
            others = [each for each in earlier if (each.title, each.figures) != (title, kept)]
            staying = [each for each in others if str(each.id) not in gone]
            if others != list(earlier) and staying == others:
                return False
            if unknown := gone - {str(each.id) for each in earlier}:
                raise Refusal("no_such_results", "replace", text=min(unknown))
            if instead_of is None:
                copies = season.repeated(kept, title)
                _ask_about([c for c in copies if not (title_tells_apart and c.figures == kept)])
            results = (*staying, PastResults(self._league.revision + 1, title, kept))
            count = sum(len(own) for each in results for own in each.figures.values())
            if count > MOST_PAST_FIGURES:
                raise Refusal("too_many_entries", most=MOST_PAST_FIGURES)
            self._keep(replace(season.club, results=results))
        return True

    def remove_results(self, results_id: int) -> None:
        with self._changing() as season:
            kept = tuple(results for results in season.club.results if results.id != results_id)
            self._keep(replace(season.club, results=kept))

    @contextmanager
    def _changing(self) -> Iterator[Season]:
        """The league, under the write lock."""
        while True:
            season = self._season()
            with self._store.table_store.file.writing():
                if self._is_current(season):
                    yield season
                    return

    def _season(self) -> Season:
        """Its tables and members are read here, so that no other table's save waits for that."""
        self._league = self._store.find(self._league.key)
        self._before = Season(self._store, self._league)
        _ = self._before.sheets
        return self._before

    def _is_current(self, season: Season) -> bool:
        """Whether the organiser has changed nothing since. Play at its tables may have gone on."""
        return self._store.find(self._league.key).revision == season.league.revision

    def _start_series(
        self, club: Club, tables: Sequence[Table], players: tuple[str, ...], request_id: str | None
    ) -> None:
        earlier = club.evenings[-1].series
        if not earlier and not club.unseated:  # Or else the room has scanned tonight's code.
            self._store.open_room(self._league)
        ids = tuple(self._store.start_table(self._league, t, scorer=True).id for t in tables)
        series = Series(ids, players, request_id)
        self._keep(replace(club, unseated=()).with_last(series=(*earlier, series)))

    def _keep(self, club: Club) -> None:
        """A closed evening gets a record of its money, as that was before this change."""
        evenings = list(club.evenings)
        for index, (old, new) in enumerate(zip(self._before.club.evenings, evenings, strict=False)):
            if new.settled is None and (old.closed_with or new.closed_with):
                evenings[index] = replace(new, settled=self._before.accounts(old))
        self._store.keep(self._league, replace(club, evenings=tuple(evenings)))

    def _with_table_rules(self, club: Club, rules: object) -> Club:
        self._game.check_rules(rules)
        return replace(club, table_rules=encode(self._game, Agreed(rules))[1]["rules"])

    def _order(
        self, season: Season, evening: Evening, players: Sequence[str], seating: Seating
    ) -> list[str]:
        members = [season.members.of(name) for name in players]
        if len(set(members)) < len(members):  # Jo Ann has met JoAnn, or a merged name its member.
            if twice := next((n for n in players if n in season.club.merged), None):
                raise Refusal("name_twice", "players", name=season.members.of(twice))
            pairs = zip(players, members, strict=True)
            members = [name if members.count(member) > 1 else member for name, member in pairs]
        if seating == "lot":
            return secrets.SystemRandom().sample(members, len(members))
        ranks = season.evening_ranking(evening) if evening.series else season.ranking("average")
        rows = {rank.name: row for row, rank in enumerate(ranks)}
        return sorted(members, key=lambda name: rows.get(name, len(rows)))

    def _last_seating(self, season: Season, series_seen: int | None) -> Evening:
        if not season.club.tonight:
            raise Missing("no_evening")
        if series_seen != season.club.series_count:
            raise Conflict("series_seated")
        return season.club.tonight

    def _check_unplayed(self, link: TableLink) -> None:
        table = self._store.table_store.load(link)
        if table.deals or self._store.table_store.drafts(link).current:
            raise Conflict("series_begun", title=table.title)


def _ask_about(copies: Sequence[PastResults]) -> None:
    if copies:
        ids = [str(each.id) for each in copies]
        choices = dict.fromkeys([*ids, ",".join(ids), "none"])
        titles = ", ".join(each.label for each in copies)
        raise Unclear("results_repeated", "replace", tuple(choices), text=titles)


def _find_request(club: Club, request_id: str, players: Sequence[str]) -> tuple[int, int] | None:
    for evening_number, evening in enumerate(club.evenings, start=1):
        for number, series in enumerate(evening.series, start=1):
            if series.request_id == request_id:
                if series.players != players:
                    raise Conflict("id_reused", "id")
                return evening_number, number
    return None


def _reseat(newcomers: Mapping[int, str], seen: TableSummary) -> Callable[[Table], Event]:
    """The deal stays with its seat."""

    def decide(table: Table) -> Event:
        if table.context().names != seen.seated:
            raise Conflict("series_seated")
        seats = enumerate(table.players)
        names = [(None, newcomers[s]) if s in newcomers else (p.id, p.name) for s, p in seats]
        return replace(changes.seat(table, names, table.dealer), by_league=True)

    return decide
