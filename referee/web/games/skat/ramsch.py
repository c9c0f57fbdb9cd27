"""A Ramsch in the Skat form: in short, as its loser and their points, or in full."""

from contextlib import suppress
from typing import TYPE_CHECKING

from referee.games.refusal import Refusal
from referee.games.skat.ramsch import Ramsch, durchmarsch
from referee.web.games.skat import data

if TYPE_CHECKING:
    from referee.web.games.skat.forms import SkatForm

IN_SHORT = ("losers", "lost_with", "jungfrau", "durchmarsch")
IN_FULL = ("all_points", "all_tricks", "last_trick")


def read(form: "SkatForm") -> Ramsch:
    pushes, losers = form.pushes.data or 0, tuple(n for n in range(3) if str(n) in form.losers.data)
    if form.in_full:
        points = tuple(points or 0 for points in form.all_points.data)
        tricks = tuple(tricks or 0 for tricks in form.all_tricks.data)
        ramsch = Ramsch("ramsch", points, tricks, form.last_trick.data, pushes=pushes)
        for name, value in data.from_ramsch_score(ramsch, form.rules).items():
            lit = sorted(form.losers.data) if name == "losers" else form[name].data
            if form.is_set(name) and lit != value:
                raise Refusal("ramsch_twice", name)
        return ramsch
    if not losers or (form.durchmarsch.data and len(losers) > 1):
        raise Refusal("no_ramsch_loser", "losers")
    if form.durchmarsch.data:
        if form.lost_with.text or form.jungfrau.data:
            raise Refusal("durchmarsch_and_loss", "durchmarsch")
        return durchmarsch(losers[0], pushes)
    if (lost := form.lost_with.data) is None:
        raise Refusal("no_ramsch_points", "points")
    return Ramsch("ramsch", lost, losers=losers, jungfrau=form.jungfrau.data, pushes=pushes)


def follow(form: "SkatForm", name: str) -> None:
    """The field of that name has just been set."""
    if name in IN_FULL and form.in_full:
        light(form)
    elif name in IN_SHORT:
        form.clear(*IN_FULL)
        if name in ("lost_with", "jungfrau") and form.is_set(name):
            form.clear("durchmarsch")
        if form.durchmarsch.data:
            form.clear("lost_with", "jungfrau")
            form.fill(losers=form.losers.data[-1:])


def light(form: "SkatForm") -> None:
    """Light the keys that everyone's points and tricks stand for, once those are complete."""
    form.clear(*IN_SHORT)
    with suppress(Refusal):
        form.fill(**data.from_ramsch_score(read(form), form.rules))
