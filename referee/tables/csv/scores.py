"""The scores file, which is for people to read, and back into a table.

    Skat #, Ana, Ben, Cem, What was played,    Bid
    1,      0,   30,  0,   Ben: Hearts with 2, 18
    Total,  0,   30,  0

Its players are the columns between the game and what was played, whatever they are called.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Any

from referee.games.base import Deal
from referee.tables import changes
from referee.tables.csv.parse import CsvRow, figure_or_none, is_figure
from referee.tables.csv.read_export import between
from referee.tables.events import AnyGame, Event, LoggedEvent, Opened, Player, now
from referee.tables.table import Table
from referee.tables.text import MAX_NOTE, folded, printable, roster

ANY_NUMBER = range(2, changes.MAX_NAMES + 1)


def corner(game: str) -> str:
    """The first cell. It is the same in every language."""
    return f"{game} #"


def read_scores(
    rows: Sequence[CsvRow], games: Mapping[str, AnyGame], played_titles: Collection[str]
) -> Table | None:
    """None for any other sheet, and for a scores file that was edited and no longer adds up."""
    corners = {corner(name): game for name, game in games.items()}
    rows = list(dropwhile(lambda row: row[0].lower() not in corners, rows))
    if len(rows) < 2:
        return None
    header, *deals, totals = rows
    game, titles = corners[header[0].lower()], set(map(folded, played_titles))
    played = max((i for i, cell in header.cells.items() if folded(cell) in titles), default=0)
    names = [header[column] for column in range(1, played)]
    if not all(is_figure(row[0]) for row in deals):
        return None
    if len(names) < game.players[0] or "\ufffd" in "".join(names):
        return None
    players = [Player(*each) for each in enumerate(roster(names, ANY_NUMBER), start=1)]
    scores = [_scores(row, players, header) for row in deals]
    if not _ends_with_totals(totals, scores, players):
        return None
    if any(len(seated) not in game.players for seated in scores):
        return None
    notes = [printable(row[played], MAX_NOTE) for row in deals]
    events = enumerate(_events(game, players, scores, notes))
    table = Table(game, [LoggedEvent(version, now(), event) for version, event in events])
    changes.check_players(table)
    return table


def _scores(row: CsvRow, players: Sequence[Player], header: CsvRow) -> dict[Player, int]:
    """A player's id is their column. Its cell is empty if they weren't at the table."""
    figures = {player: row.read_figure(player.id, header) for player in players}
    return {player: figure for player, figure in figures.items() if figure is not None}


def _ends_with_totals(
    last: CsvRow, scores: Sequence[Mapping[Player, int]], players: Sequence[Player]
) -> bool:
    return not is_figure(last[0]) and all(
        figure_or_none(last[player.id]) == sum(deal.get(player, 0) for deal in scores)
        for player in players
    )


def _events(
    game: AnyGame,
    players: Sequence[Player],
    scores: Sequence[Mapping[Player, int]],
    notes: Sequence[str],
) -> Iterator[Event]:
    rules = game.rules()
    seatings: list[Opened[Any]] = [Opened(tuple(deal), 0, rules) for deal in scores]
    seatings.append(Opened(_seated_at_the_end(game, players, scores), 0, rules))
    yield seatings[0]
    for index, (deal, note) in enumerate(zip(scores, notes, strict=True)):
        number, seated = changes.allowed_number(index + 1), tuple(player.id for player in deal)
        written = changes.write_in(list(deal.values()), note)
        yield Deal(number, seated, index % len(seated), rules, written)
        yield from between(seatings[index], seatings[index + 1])


def _seated_at_the_end(
    game: AnyGame, players: Sequence[Player], scores: Sequence[Mapping[Player, int]]
) -> tuple[Player, ...]:
    """Those who have yet to play, and as many from the last deal as there is room for."""
    waiting = [player for player in players if not any(player in deal for deal in scores)]
    last_deal = scores[-1] if scores else {}
    seated = [*waiting, *last_deal][: game.players[-1]]
    return tuple(player for player in players if player in seated)
