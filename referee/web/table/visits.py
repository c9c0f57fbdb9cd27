"""What all of a table's pages have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.games.refusal import Refusal
from referee.tables.errors import NotSaved
from referee.tables.events import Event
from referee.tables.store import Access
from referee.tables.table import Table
from referee.web.corner import Corner
from referee.web.current import store
from referee.web.forms import Change
from referee.web.games import CORNERS
from referee.web.refusals import word
from referee.web.shapes import View
from referee.web.table.history import History
from referee.web.table.sheet import Sheet


@dataclass
class Visit:
    """A table, as the key in the address finds it."""

    access: Access
    table: Table

    @property
    def corner(self) -> Corner:
        return CORNERS[self.table.game.name]

    @property
    def context(self) -> dict[str, Any]:
        change = Change()
        change.renew(self.table.version)
        return {
            "access": self.access,
            "table": self.table,
            "change": change,
            "history": History(self.table, self.corner),
            "sheet": Sheet(self.table, self.corner, request.args.get("before", type=int)),
        }

    def render(self, template: str | list[Any], **context: Any) -> str:
        return render_template(template, corner=self.corner, **self.context, **context)

    def url(self, endpoint: str = "tables.show") -> str:
        return url_for(endpoint, key=self.access.key)

    def save(self, form: Change, decide: Callable[[Table], Event]) -> None:
        """The form has been checked."""
        store.change(self.access, decide, form.id.data, form.version.data)

    def look_again(self) -> None:
        self.access = store.find(self.access.key)
        self.table = store.load(self.access)

    def tap(
        self, decide: Callable[[Table], Event], then: str = "tables.show"
    ) -> ResponseReturnValue:
        """A change that is only a button, so that there is no entry to keep if it is refused."""
        form = Change(request.form)
        form.check()
        try:
            self.save(form, decide)
        except NotSaved:
            raise
        except Refusal as refusal:
            flash(word(refusal))
        return redirect(self.url(then), 303)


def is_unchanged(mark: str) -> bool:
    """An open page polls its own address with the mark that it was drawn at."""
    return request.method == "GET" and request.headers.get("If-None-Match") == f'"{mark}"'


def watched(view: View) -> View:
    """Give the view a `Visit` for its key."""

    @wraps(view)
    def visit(key: str, **arguments: Any) -> ResponseReturnValue:
        access = store.find(key)
        if is_unchanged(access.mark):
            return "", 304
        return view(Visit(access, store.load(access)), **arguments)

    return visit


def kept(view: View) -> View:
    """The same, for a page that only the keeper's key opens."""

    @watched
    @wraps(view)
    def visit(found: Visit, **arguments: Any) -> ResponseReturnValue:
        found.access.check_keeper()
        return view(found, **arguments)

    return visit
