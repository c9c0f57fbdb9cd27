"""The few figures that Skat players ask about afterwards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from babel.numbers import format_percent

from referee.games.game import Judged
from referee.tables.table import Line, Table
from referee.web.games.skat.words.table import describe
from referee.web.games.skat.words.terms import game_name
from referee.web.texts import get_locale
from referee.web.texts import gettext as _
from referee.web.words import figure, listed


def highlights(table: Table) -> Iterator[str]:
    declared: dict[int, list[tuple[Judged[Any, Any], Line]]] = defaultdict(list)
    for line in table.lines:
        if line.booked and isinstance(judged := line.deal.result, Judged) and judged.ruling.game:
            declared[line.deal.players[judged.entry.declarer]].append((judged, line))
    won = [pair for games in declared.values() for pair in games if pair[0].ruling.game.won]
    if won:
        judged, line = max(won, key=lambda pair: (pair[0].ruling.game.value, -pair[1].deal.number))
        best = describe(judged, line)
        yield _(
            "Best game: %(game)s by %(name)s, worth %(value)s.",
            game=best.what,
            name=best.who,
            value=figure(judged.ruling.game.value),
        )
    for player, name in table.names.items():
        if games := [judged for judged, _line in declared[player]]:
            wins = sum(judged.ruling.game.won for judged in games)
            counts = Counter(judged.entry.played.game for judged in games)
            favourites = (game for game, times in counts.items() if times == max(counts.values()))
            yield _(
                "%(name)s won %(won)s of %(games)s as declarer (%(rate)s), mostly at %(game)s.",
                name=name,
                won=wins,
                games=len(games),
                rate=format_percent(wins / len(games), locale=get_locale()),
                game=listed(game_name(game, table.rules) for game in favourites),
            )
