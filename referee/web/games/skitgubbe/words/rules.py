"""Each value of each option in a sentence: for the rules page, the options and the answers."""

from collections.abc import Iterator

from referee.games.skitgubbe.rules import PRESETS, Options, Rules
from referee.web.texts import LazyString, gettext
from referee.web.texts import lazy_gettext as _

TITLES = {
    "skitgubbe": "Skitgubbe",
    "myllymatti": "Myllymatti",
    "mas": "Mas",
    "mattis": "Mattis",
    "atlanta": "Atlanta Mattis",
    "koira": "Koira",
}
QUESTIONS = {
    "beats": _("Does this beat that?"),
    "sequence": _("Is this a sequence?"),
    "pickup": _("What must be picked up?"),
    "complete": _("Is the trick complete, and who leads?"),
    "tie": _("Who takes this tied trick?"),
}
RULES: dict[str, dict[object, LazyString]] = {
    "contest": {
        "duel": _("In phase one the leader and the next player play a card each; the higher wins."),
        "all": _("In phase one everyone plays a card; the highest wins."),
        "beat": _("In phase one the next player beats the lead, by suit or trump, or picks it up."),
    },
    "sequences": {
        "none": _("Cards are played one at a time."),
        "any": _("Two or more cards in a row of one suit may go as one play."),
        "three": _("Three or more cards in a row of one suit may go as one play."),
        "from_two": _("Cards in a row of one suit may go as one play, if they start at the 2."),
    },
    "pickup": {
        "last": _("Whoever picks up takes the latest play."),
        "lowest": _("Whoever picks up takes the earliest play."),
        "lowest_run": _("Whoever picks up takes the earliest play, and all that runs on from it."),
        "lowest_card": _("Whoever picks up takes only the lowest card of the earliest play."),
    },
    "empty_handed": {
        "safe": _("Whoever starts phase two without cards is out."),
        "blue": _("Whoever starts phase two without cards is Blåmattis, and must first pick up."),
        "loses": _("Whoever starts phase two without cards loses at once."),
    },
    "anti_trump": {
        "none": _("A trump beats any other suit."),
        "colour": _("Trumps can’t beat the other suit of their colour."),
        "electric": _("Trumps can’t beat clubs, or spades when clubs are trumps."),
    },
    "trump_ends_trick": {True: _("A trump on another suit completes the trick at once.")},
    "ties": {
        "top": _("Those tied for highest play again, and only the new cards count."),
        "any": _("All who played equal ranks play again, highest or not, until none are equal."),
        "take_back": _(
            "Those tied for highest take their cards back, and are dealt the rest: "
            "lowest first, anticlockwise from the last of them."
        ),
    },
    "play_out": {True: _("Phase one goes on past empty hands, while two players have cards.")},
    "must_match": {True: _("Whoever holds the rank of the round’s highest card must play it.")},
    "slough": {True: _("Once you have played to a trick, you may add cards of ranks that lost.")},
    "dreck": {
        True: _(
            "Those with fewer than six cards after phase one share everyone’s 2s to 5s "
            "and the 6 of trumps."
        )
    },
}
OURS: dict[tuple[str, object], LazyString] = {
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


def rule(options: Options, name: str) -> str:
    return str(RULES[name].get(vars(options)[name], ""))


def ours(options: Options, name: str) -> str:
    """What we have had to decide about that option."""
    ruling = OURS.get((name, vars(options)[name]))
    if not ruling:
        return ""
    return gettext("Published rules are silent, so by our own ruling %(ruling)s", ruling=ruling)


def house_rules(rules: Rules) -> Iterator[str]:
    """The preset, and where the table differs from it or it from plain Skitgubbe."""
    if rules.tally_only:
        yield gettext("A ten clears the pile, so this is Vändtia: Referee only keeps the tally.")
    else:
        yield f"{TITLES[rules.preset]}."
        usual = (vars(Options()), vars(PRESETS[rules.preset]))
        for name, value in vars(rules.options).items():
            if any(value != other[name] for other in usual) and value is not False:
                yield rule(rules.options, name)
    yield gettext("The loser deals next.") if rules.loser_deals else gettext("The deal moves left.")
