"""What the buttons of the Skat form do, and which of them leads back."""

from typing import TYPE_CHECKING

from referee.games.refusal import Refusal, players_as
from referee.games.skat import auction, tricks
from referee.games.skat.played import count_matadors, count_pile
from referee.web.games.skat import data, taps
from referee.web.games.skat.disputes import answers_for
from referee.web.games.skat.moves import read_calls

if TYPE_CHECKING:
    from referee.web.games.skat.forms import SkatForm


def press(form: "SkatForm", key: str, value: str) -> None:
    moves = form.moves
    match key:
        case "screen":
            if form.screen == "tricks" and moves.play and moves.play.over:
                form.fill(**data.from_play(moves.play, form.rules))
            form.fill(step=value, jump=None)
        case "passed":
            form.fill(declarer=data.PASSED)
            taps.clear_unused(form)
        case "lost":  # A Null below the bid is written as a lost game of another kind.
            form.clear("announced")
            _tap(form, played=value, outcome="lost")
        case "schwarz":
            taps.light_outcome(form)
            _tap(form, schwarz=value == "yes")
        case "grant":
            form.fill(granted=value)
        case "sure_trick":
            form.fill(sure_trick=value)
        case "no_jack":
            form.clear("held", "skat")
            _tap(form, played="grand", matadors=count_matadors("grand", ()))
        case "counted":
            if form.pile.data or form.defenders.data:
                points, taken = count_pile(form.pile.data, form.defenders.data)
                _tap(form, points=points, tricks=taken)
            form.clear("step")
        # The auction
        case "call":
            _call(form, value or form.jump.text)
        case "uncall":
            if moves.calls_agree:
                form.clear("declarer", "bid", "higher_bid")
            form.fill(calls=" ".join(map(str, moves.calls[:-1])))
        case "no_auction":
            form.clear("calls", "jump", "step")
        # Card by card
        case "follow":
            _follow(form)
        case "card":
            tricks.step(moves.play or moves.start(), value)
            form.fill(plays=" ".join([*moves.plays, value]))
        case "unplay":
            form.fill(plays=" ".join(moves.plays[:-1]))
        case "revoked" if moves.play and moves.play.revoke:
            _rule_on_revoke(form, moves.play)
        # A dispute
        case "answer" if value in moves.dispute.choices:
            form.fill(answers=" ".join([*moves.dispute.answered.values(), value]), sure_trick="")
            incident = form.moves.dispute.incident
            if incident and not incident.redeal:
                taps.follow(form, "answers")
        case "unanswer":
            form.fill(answers=" ".join(list(moves.dispute.answered.values())[:-1]), granted="")
        case "no_dispute":
            form.fill(step="tricks" if moves.standings else "", answers="", granted="")


def back(form: "SkatForm") -> str:
    """The screen on which a deal or a correction opens has no other behind it."""
    screen, moves = form.screen, form.moves
    opens_on = data.from_entry(form.saved, form.context) if form.saved else {}
    if screen == "dispute":
        if opens_on.get("step") == screen and opens_on["answers"] == form.answers.data:
            return ""
        return "unanswer" if moves.can_unanswer else "no_dispute"
    if screen in ("game", opens_on.get("step")) or (screen == "ramsch" and form.ramsch_due):
        return ""
    return "screen:auction" if screen == "ramsch" and "ramsch" in moves.calls else "screen:"


def _tap(form: "SkatForm", **values: object) -> None:
    """Set fields as taps on their keys would."""
    form.fill(**values)
    for name in values:
        taps.follow(form, name)
    taps.clear_unused(form)


def _call(form: "SkatForm", text: str) -> None:
    if not text.strip():
        raise Refusal("no_jump", "jump")
    calls = (*form.moves.calls, *read_calls(text))
    with players_as(form.playing):
        state = auction.run(calls, form.rules)
    form.fill(calls=" ".join(map(str, calls)), jump=None)
    if state.done:
        form.fill(step="ramsch" if calls[-1] == "ramsch" else "", declarer=form.moves.declarer_key)
        form.fill(**data.from_bid(state.bid, form.rules))
        taps.clear_unused(form)


def _follow(form: "SkatForm") -> None:
    """The game may have been changed to a Null, which ends before the cards do."""
    play = form.moves.start()
    for card in form.moves.plays:
        play = play if play.over else tricks.step(play, card)
    form.fill(step="tricks", plays=" ".join(play.players), answers="")
    form.fill(declarer=str(form.declarer_seat()))


def _rule_on_revoke(form: "SkatForm", play: tricks.PlayState) -> None:
    """The cards answer the questions, unless the standing depends on the unseen skat."""
    first, *others = tricks.incidents(play, form.rules)
    form.fill(step="dispute", answers=f"revoke {first.by}" if others else answers_for(first))
    if play.matadors:
        _tap(form, matadors=play.matadors)
