"""The story of an evening: its results, a summary to paste, and the sheet to print."""

from babel.dates import format_date
from flask import Blueprint
from flask.typing import ResponseReturnValue

from referee.web.table.chart import Chart
from referee.web.table.visits import Visit, watched
from referee.web.texts import get_locale, ngettext
from referee.web.words import figure

pages = Blueprint("story", __name__, url_prefix="/t/<key>")


@pages.get("/results")
@watched
def results(visit: Visit) -> ResponseReturnValue:
    table, corner = visit.table, visit.corner
    highlights = list(corner.highlights(table))
    return visit.render(
        f"{table.game.name}/results.html",
        results=corner.results(table),
        chart=Chart(table) if table.deals else None,
        highlights=highlights,
        summary="\n".join([*_standings(visit), "", *highlights]).strip(),
    )


@pages.get("/print")
@watched
def printed(visit: Visit) -> ResponseReturnValue:
    templates = [f"{visit.table.game.name}/print.html", "print.html"]
    return visit.render(templates, results=visit.corner.results(visit.table))


def _standings(visit: Visit) -> list[str]:
    table, deals = visit.table, len(visit.table.counted)
    played = ngettext("%(num)s deal", "%(num)s deals", deals)
    day = format_date(table.log[0].at, locale=get_locale())
    title = " · ".join(filter(None, [table.title, visit.corner.title, day, played]))
    places = visit.corner.places(table)
    ranked = sorted(places, key=places.__getitem__)
    return [title, *(f"{places[name]}. {name} {figure(table.totals[name])}" for name in ranked)]
