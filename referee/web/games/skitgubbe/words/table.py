"""The tally in words."""

from collections.abc import Mapping
from itertools import takewhile

from referee.games.game import Judged
from referee.games.skitgubbe.game import Entry, Ruling
from referee.games.skitgubbe.rules import Rules
from referee.tables.table import Line, Table
from referee.web.corner import Names
from referee.web.texts import gettext as _
from referee.web.texts import lazy_gettext, ngettext
from referee.web.words import Summary, named

LOSERS = {
    "skitgubbe": "Skitgubbe",
    "myllymatti": "Myllymatti",
    "mas": "Mas",
    "mattis": "Mattis",
    "atlanta": "Mattis",
    "koira": "Koira",
}
FORFEITS = {"mattis": lazy_gettext("wears the hat"), "koira": lazy_gettext("has to bark")}


def standing(totals: Mapping[str, int]) -> str:
    name = max(totals, key=totals.__getitem__)
    return ngettext("%(name)s lost once", "%(name)s lost %(num)s times", totals[name], name=name)


def roles(table: Table) -> dict[int, str]:
    """Under the last game's losers: their forfeit or title, and any streak."""
    title = str(FORFEITS.get(table.rules.preset, LOSERS[table.rules.preset]))
    found = {}
    for seat, player in enumerate(table.players):
        scores = (line.scores.get(player.id, 0) for line in reversed(table.lines) if line.booked)
        if streak := len(list(takewhile(lambda lost: lost > 0, scores))):
            in_a_row = _("%(title)s, %(n)s in a row", title=title, n=streak)
            found[seat] = in_a_row if streak > 1 else title
    return found


def describe(judged: Judged[Entry, Ruling], line: Line) -> Summary:
    ruling, names = judged.ruling, line.names
    if not ruling.losers:
        what, why = _("A draw"), _("The table agreed to call it off.")
    else:
        what = verdict(ruling.losers, names, line.place.rules)
        why = ending(ruling.cards_left, ruling.out, names)
    return Summary(what, why, f"{what}. {why}")


def verdict(losers: tuple[int, ...], names: Names, rules: Rules) -> str:
    facts = {"who": named(losers, names), "loser": LOSERS[rules.preset]}
    return ngettext("%(who)s is the %(loser)s", "%(who)s are %(loser)s", len(losers), **facts)


def ending(cards: int | None, out: tuple[int, ...], names: Names) -> str:
    if cards is None:
        if out:
            return _("Out, in this order: %(out)s.", out=named(out, names))
        return _("The table saw who was left holding cards.")
    if not cards:
        return _("Came to phase two without a card.")
    return ngettext(
        "Left holding %(num)s card after %(out)s went out.",
        "Left holding %(num)s cards after %(out)s went out.",
        cards,
        out=named(out, names),
    )
