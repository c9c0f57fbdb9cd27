"""What the shared pages and routes need from each game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.games.base import Judged, Written
from referee.games.refusal import Refusal, players_as, within
from referee.tables.changes import write_in
from referee.tables.csv.write import Cell
from referee.tables.events import AnyGame, Result
from referee.tables.table import DealContext, Line, Table, TableSummary
from referee.tables.text import seats_of
from referee.web.games.forms import DealForm
from referee.web.games.options import RulesForm
from referee.web.support.errors import error_message, status_of
from referee.web.support.formatting import Description, listed, signed
from referee.web.support.i18n import LazyString, gettext, lazy_gettext
from referee.web.support.schemas import TableResponse, validate

CHECK_A_HAND = lazy_gettext("Check a hand")


@dataclass(frozen=True)
class WrittenDeal:
    scores: dict[str, int]
    note: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameUI:
    """A game's screens, routes and words. Each game makes one.

    A game also has `emblem.html`, `rules.html` and `results.html` in its folder of templates, and
    may have a `print.html`.
    """

    game: AnyGame
    title: str
    blurb: LazyString
    numbered: LazyString
    """What the game calls a deal, with its number: "hand 3"."""
    between_hands: LazyString | str = ""
    """What it calls a line between two hands, if it has any."""
    check_title: LazyString = CHECK_A_HAND
    """What a link to the game's check page says."""
    other_checks: Mapping[str, LazyString] = field(default_factory=dict)
    """The other check pages that the home page offers, and what their links say."""
    in_rounds: bool = False
    """Whether the sheet is ruled off each time that everyone has dealt."""

    deal_form: type[DealForm]
    check_forms: Mapping[str, type[DealForm]]
    """The forms that work without a table, by the last part of their address."""
    rules_form: type[RulesForm]

    api: Blueprint
    deal_schema: Any
    deal_from_json: Callable[[dict[str, Any], DealContext], object]
    """The game's entry, from a deal whose players are named."""
    deal_to_json: Callable[[Any, DealContext], dict[str, Any]]
    check_sent: Callable[[Any], None] = lambda entry: None
    """Refuses an entry that leaves a question open, though a stored deal may have it."""
    table_schema: type[TableResponse]
    table_response: Callable[..., TableResponse]
    """Takes a table and the fields that every table has, and adds the game's own."""

    words: ModuleType
    """The game's templates call its functions."""
    refusals: dict[str, LazyString]
    describe: Callable[[Judged[Any, Any], Line], Description]
    standing: Callable[[TableSummary], str]
    """How a table stands, in a few words."""
    roles: Callable[[Table], Mapping[int, str]]
    """What stands under a player's total, by seat."""
    dealer: Callable[[Table], int] = lambda table: table.dealer
    """The seat that is marked as the next to deal."""

    results: Callable[[Table], object]
    """What the game's `results.html` shows."""
    highlights: Callable[[Table], Iterable[str]]
    record: Callable[[Sequence[tuple[Line, int]]], Iterable[str]]
    """What one player has done, from the lines that they sat at, each with their seat."""
    payments: Callable[[Table], Iterable[str]] = lambda table: ()
    """Who pays whom, for the text to paste in a chat."""
    finished: Callable[[Table], str] = lambda table: ""
    """The table's `completion` in words, or nothing."""
    columns: Sequence[str]
    cells: Callable[[Judged[Any, Any], Line], Mapping[str, Cell]]
    """A deal's cells under the game's own `columns` of the CSV."""
    score_columns: Mapping[str, LazyString] = field(default_factory=dict)
    """Those of the `columns` that the scores file has too, with their headings."""

    def deal_name(self, number: int) -> str:
        return self.numbered % {"number": number}

    def line_name(self, table: Table, number: int) -> str:
        """A line between two hands, such as a buy-in, is not called a hand."""
        if all(map(table.is_hand, table.deals[number - 1 : number])):
            return self.deal_name(table.hand_number(number))
        return str(self.between_hands)

    def describe_line(self, line: Line) -> Description:
        result = line.deal.result
        if isinstance(result, Written):
            return _describe_written(result, line.names)
        return self.describe(result, line)

    def result_to_json(self, result: Result, context: DealContext) -> dict[str, Any]:
        """With its players named. Unlike seats, names mean the same wherever people sit."""
        if isinstance(result, Written):
            scores = dict(zip(context.names, result.scores, strict=True))
            return {"scores": scores, "note": result.note}
        return self.deal_to_json(result.entry, context)

    def entry_or_scores_from_json(self, deal: dict[str, Any], context: DealContext) -> object:
        """Written-in scores, or the game's entry."""
        if "scores" not in deal:
            return self.deal_from_json(deal, context)
        written = validate(WrittenDeal, deal)
        seats = seats_of(written.scores, context.names, "scores")
        scores = dict(zip(seats, written.scores.values(), strict=True))
        return write_in([scores.get(seat, 0) for seat in range(len(context.names))], written.note)

    def judge_json(self, deal: dict[str, Any], context: DealContext) -> Result:
        with within("deal"), players_as(context.names):
            entry = self.entry_or_scores_from_json(deal, context)
            if isinstance(entry, Written):
                return entry
            self.check_sent(entry)
            return context.judge(entry)

    def render_deal(
        self, form: DealForm, layout: str, refused: Refusal | None = None, **context: Any
    ) -> tuple[str, int]:
        """Show a form with its ruling, or with the reason why there is none yet.

        `refused` is what stopped the user's last tap. Any other problem is only a hint.
        """
        result, description, problem = None, None, refused
        try:
            with players_as(form.names):
                form.check()
                result = form.result(form.context)
                if isinstance(result, Judged | Written):
                    description = self.describe_line(form.line(result))
        except Refusal as hint:
            problem = refused or hint
        page = render_template(
            form.template,
            layout=f"layouts/{layout}.html",
            game_ui=self,
            form=form,
            result=result,
            description=description,
            problem=problem,
            message=problem and error_message(problem),
            refused=bool(refused),
            **context,
        )
        return page, status_of(refused) if refused else 200

    def choose_rules(
        self, form: RulesForm, template: str, accept: Callable[[], str] | None, **context: Any
    ) -> ResponseReturnValue:
        """Show house rules to choose. If the form was sent, `accept` it and go where that says.

        The button `rules` shows the rules page, which holds the form's fields meanwhile.
        """
        button, rules, problem = request.values.get("press"), None, None
        try:
            if accept:
                form.on_button(button or "")
            rules = form.rules()
            if accept and not button:
                return redirect(accept(), 303)
        except Refusal as refusal:
            problem = refusal
        if button == "rules" and not problem:
            template = f"{self.game.name}/rules.html"
        message = problem and error_message(problem, form)
        page = render_template(
            template, game_ui=self, form=form, rules=rules, message=message, **context
        )
        return page, status_of(problem) if problem and not button else 200


def _describe_written(written: Written, names: Sequence[str]) -> Description:
    scores = zip(names, written.scores, strict=True)
    figures = listed(f"{name} {signed(score)}" for name, score in scores if score)
    note = written.note
    why = f"{figures} ({note})" if figures and note else figures or note
    why = why or gettext("no score")
    return Description(gettext("Written in"), why, gettext("Written in: %(scores)s", scores=why))
