"""The options that make a game of the Skitgubbe family, a row each."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from wtforms import BooleanField, StringField

from referee.games.skitgubbe.rules import NEED_EVERYONE, PRESETS, DealRules, Rules
from referee.web.games.options import HouseRule, RuleGroup, RulesForm, switch
from referee.web.support.i18n import LazyString, gettext
from referee.web.support.i18n import lazy_gettext as _

TITLES = {
    "skitgubbe": "Skitgubbe",
    "myllymatti": "Myllymatti",
    "mas": "Mas",
    "mattis": "Mattis",
    "atlanta": "Atlanta Mattis",
    "koira": "Koira",
}


GROUPS = (
    RuleGroup(
        HouseRule(
            "tally_only",
            _("Does a ten clear the pile?"),
            choices={False: _("No"), True: _("Yes, as in Vändtia")},
            up_front=True,
            field=partial(BooleanField, false_values=("False", "")),
        ),
        HouseRule("loser_deals", _("The loser deals next")),
        HouseRule(
            "contest",
            _("Phase one"),
            sentence={
                "duel": _(
                    "In phase one the leader and the next player play a card each; the higher wins."
                ),
                "all": _("In phase one everyone plays a card; the highest wins."),
                "beat": _(
                    "In phase one the next player beats the lead, by suit or trump, or picks it up."
                ),
            },
            choices={
                "duel": _("Two at a time"),
                "all": _("Everyone plays"),
                "beat": _("Beat or pick up"),
            },
        ),
    ),
    RuleGroup(
        HouseRule(
            "ties",
            _("Ties"),
            sentence={
                "top": _("Those tied for highest play again, and only the new cards count."),
                "any": _(
                    "All who played equal ranks play again, highest or not, until none are equal."
                ),
                "take_back": _(
                    "Those tied for highest take their cards back, and are dealt the rest: "
                    "lowest first, anticlockwise from the last of them."
                ),
            },
            choices={
                "top": _("The highest play on"),
                "any": _("All equals play on"),
                "take_back": _("Taken back"),
            },
        ),
        switch(
            "play_out",
            _("Play out the hands"),
            _("Phase one goes on past empty hands, while two players have cards."),
        ),
        switch(
            "must_match",
            _("Must match"),
            _("If you hold a card of the same rank as the highest so far, you must play it."),
        ),
        switch(
            "slough",
            _("Adding cards (sloughs)"),
            _("Once you have played to a trick, you may add cards of ranks that lost."),
        ),
        switch(
            "dreck",
            _("Dreck"),
            _(
                "Those with fewer than six cards after phase one share everyone’s 2s to 5s "
                "and the 6 of trumps."
            ),
        ),
        css="everyone",
    ),
    RuleGroup(
        HouseRule(
            "sequences",
            _("Sequences"),
            sentence={
                "none": _("Cards are played one at a time."),
                "any": _("Two or more cards in a row of one suit may go as one play."),
                "three": _("Three or more cards in a row of one suit may go as one play."),
                "from_two": _(
                    "Cards in a row of one suit may go as one play, if they start at the 2."
                ),
            },
            choices={
                "none": _("None"),
                "any": _("Any"),
                "three": _("Three or more"),
                "from_two": _("From the 2"),
            },
        ),
        HouseRule(
            "pickup",
            _("Picking up takes"),
            sentence={
                "last": _("Whoever picks up takes the latest play."),
                "lowest": _("Whoever picks up takes the earliest play."),
                "lowest_run": _(
                    "Whoever picks up takes the earliest play, and the cards that follow it in "
                    "suit without a gap."
                ),
                "lowest_card": _(
                    "Whoever picks up takes only the lowest card of the earliest play."
                ),
            },
            choices={
                "last": _("The latest play"),
                "lowest": _("The earliest play"),
                "lowest_run": _("The earliest sequence"),
                "lowest_card": _("The lowest card"),
            },
        ),
        HouseRule(
            "empty_handed",
            _("No cards for phase two"),
            sentence={
                "safe": _("Whoever starts phase two without cards is out."),
                "blue": _(
                    "Whoever starts phase two without cards is called Blåmattis, stays in the "
                    "game, and must first pick up."
                ),
                "loses": _("Whoever starts phase two without cards loses at once."),
            },
            choices={"safe": _("Is safe"), "blue": _("Must pick up"), "loses": _("Loses")},
        ),
        HouseRule(
            "anti_trump",
            _("A suit that can’t be trumped"),
            sentence={
                "none": _("A trump beats any other suit."),
                "colour": _("A trump beats any other suit, except the other suit of its colour."),
                "electric": _(
                    "A trump beats any other suit except clubs, "
                    "or except spades when clubs are trumps."
                ),
            },
            choices={
                "none": _("None"),
                "colour": _("Other suit of that colour"),
                "electric": _("Electric clubs"),
            },
        ),
        switch(
            "trump_ends_trick",
            _("A trump ends the trick"),
            _("A trump on another suit completes the trick at once."),
        ),
    ),
)
OWN_RULINGS: dict[tuple[str, object], LazyString] = {
    ("contest", "all"): _("a tie is played off in the order in which the tied players played."),
    ("contest", "beat"): _(
        "nobody plays from the stock, laying aside and swapping end with it, "
        "and phase two’s options don’t apply."
    ),
    ("ties", "take_back"): _(
        "the cards go to the piles, equal ranks in the order played, "
        "and the first tied player leads."
    ),
    ("play_out", True): _(
        "the last player keeps their hand. If a tie can’t be played off, its players share the "
        "trick face down, odd cards to the first, and its leader leads again."
    ),
    ("slough", True): _(
        "the rank that leads the latest round can’t be added, and a won trick stays open "
        "until the next lead."
    ),
    ("dreck", True): _("odd cards go clockwise from the dealer’s left."),
    ("empty_handed", "blue"): _(
        "the lead passes over a Blåmattis, and if only such players are left, they all lose."
    ),
}


class SkitgubbeRulesForm(RulesForm):
    """The fields show every option as it applies. Only those that differ become overrides."""

    groups, usual, titles = GROUPS, Rules(), TITLES
    kept_by_presets = ("loser_deals", "tally_only")
    affect_totals = ("tally_only",)  # A loss is a loss in every game of the family.
    presets = {name: (TITLES[name], Rules(preset=name)) for name in PRESETS}  # noqa: RUF012

    preset = StringField()

    @classmethod
    def sentence(cls, rules: DealRules, name: str) -> str:
        return cls.rows[name].describe(rules)

    @staticmethod
    def own_ruling(rules: DealRules, name: str) -> str:
        """What we have had to decide about that option."""
        if not (ruling := OWN_RULINGS.get((name, vars(rules)[name]))):
            return ""
        return gettext("Published rules are silent, so by our own ruling %(ruling)s", ruling=ruling)

    @classmethod
    def sentences(cls, rules: Rules) -> Iterator[str]:
        """The preset's name, and each option that differs from the preset or from Skitgubbe."""
        if rules.tally_only:
            yield gettext(
                "A ten clears the pile, so this is Vändtia: Referee only keeps the tally."
            )
        else:
            if rules.preset == "myllymatti":
                yield gettext("Myllymatti is the same game as Skitgubbe, under its Finnish name.")
            else:
                yield f"{TITLES[rules.preset]}."
            usual = (vars(DealRules()), vars(PRESETS[rules.preset]))
            for name, value in vars(rules.deal_rules).items():
                if any(value != other[name] for other in usual) and value is not False:
                    yield cls.sentence(rules.deal_rules, name)
        yield (
            gettext("The loser deals next.")
            if rules.loser_deals
            else gettext("The deal moves left.")
        )

    def fill(self, rules: Any, keep: tuple[str, ...] = ()) -> None:
        super().fill(Rules(**asdict(rules) | asdict(rules.deal_rules)), keep)

    def chosen(self) -> dict[str, Any]:
        chosen = super().chosen()
        if chosen.get("contest") != "all":  # The form hides those that need it.
            chosen |= {name: getattr(DealRules, name) for name in NEED_EVERYONE}
        usual = asdict(PRESETS.get(chosen.get("preset", ""), DealRules()))
        return {name: value for name, value in chosen.items() if value != usual.get(name)}
