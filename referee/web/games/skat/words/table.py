"""A deal on the list, and the players around it."""

from collections.abc import Iterator, Mapping

from referee.games.game import Judged
from referee.games.skat.deals import Entry, Ruling, active
from referee.games.skat.lists import SEEGER_GAME, SEEGER_OTHERS, Booking, Special
from referee.games.skat.ramsch import Ramsch
from referee.games.skat.scoring import Score
from referee.tables.table import Line, Table
from referee.web.games.skat.options import TRIGGERS
from referee.web.games.skat.words.disputes import cause
from referee.web.games.skat.words.scores import summarise, summarise_ramsch
from referee.web.games.skat.words.terms import positions
from referee.web.texts import gettext as _
from referee.web.words import Summary, figure


def roles(table: Table) -> dict[int, str]:
    seats = table.place().seats
    playing = dict(zip(active(seats), positions(), strict=True))
    dealer = _("deals, rearhand") if seats.dealer in playing else _("deals, sits out")
    return dict.fromkeys(range(seats.count), _("sits out")) | playing | {seats.dealer: dealer}


def standing(totals: Mapping[str, int]) -> str:
    name = max(totals, key=totals.__getitem__)
    return _("%(name)s leads, %(total)s", name=name, total=figure(totals[name]))


def due(kind: Special, deals: int) -> str:
    return _("Bock, %(n)s left", n=deals) if kind == "bock" else _("Ramsch, %(n)s left", n=deals)


def describe(judged: Judged[Entry, Ruling], line: Line) -> Summary:
    entry, ruling, played = judged.entry, judged.ruling, judged.entry.played
    booked = line.booked if isinstance(line.booked, Booking) else Booking((), ruling.scores)
    playing = active(line.place.seats)
    names = [line.names[seat] for seat in playing]
    offence = cause(ruling.incident, ruling.verdict, ruling.revoke, names)
    if ruling.verdict == "redeal":
        what = _("No game")
        return Summary(what, offence, _(", ").join([what, offence]))
    if isinstance(played, Ramsch):
        assert ruling.ramsch
        final = [booked.points[seat] for seat in playing]
        summary = summarise_ramsch(played, ruling.ramsch, final, names, booked.bock)
    else:
        declarer = "" if entry.declarer is None else line.names[entry.declarer]
        game = ruling.game or Score()
        summary = summarise(played, game, line.place.rules, declarer, booked.bock, offence)
    if aside := " ".join(_consequences(ruling, booked, line)):
        return summary._replace(aside=aside, explanation=f"{summary.explanation}. {aside}")
    return summary


def _consequences(ruling: Ruling, booked: Booking, line: Line) -> Iterator[str]:
    scoring = line.place.rules.scoring
    if scoring == "seeger" and ruling.game and ruling.game.won:
        yield _("%(n)s more for the win.", n=SEEGER_GAME)
    elif scoring == "seeger" and ruling.game:
        others = SEEGER_OTHERS[len(line.names)]
        yield _("%(n)s off, and %(others)s to each of the others.", n=SEEGER_GAME, others=others)
    elif scoring == "bierlachs" and max(booked.points) > 0:
        yield _("Each of the other two loses that much.")
    if ruling.redeal:
        yield _("The same dealer deals again.")
    if booked.trigger == "by_hand":
        yield _("A Bock round is added.")
    elif booked.trigger:
        yield _("A Bock round follows %(trigger)s.", trigger=TRIGGERS[booked.trigger])
