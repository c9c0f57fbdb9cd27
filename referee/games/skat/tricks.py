"""A game trick by trick. Nobody's hand is given: it follows from the cards played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from referee.games.cards import Card, check_cards
from referee.games.refusal import Refusal, within
from referee.games.skat.incidents import Incident, Side, Stood, Verdict, level_needed, rule_on
from referee.games.skat.played import PACK, PLAIN_RANKS, Played, card_points, count_matadors, trumps
from referee.games.skat.rules import DealRules
from referee.games.skat.scoring import Score, score

NULL_RANKS = "AKQJT987"
FROM_THE_CARDS = ("matadors", "cards", "trumps", "skat", "outcome", "points", "tricks")


@dataclass(frozen=True)
class Trick:
    """Players are positions, from forehand at 0. `winner` is None until the third card."""

    leader: int = 0
    cards: tuple[Card, ...] = ()
    winner: int | None = None

    def __iter__(self) -> Iterator[tuple[int, Card]]:
        return (((self.leader + place) % 3, card) for place, card in enumerate(self.cards))


@dataclass(frozen=True)
class Revoke:
    """`player` didn't follow suit in `trick`, from 1, yet later played `card`."""

    player: int
    trick: int
    card: Card


@dataclass(frozen=True)
class PlayState:
    """`tricks` are the finished ones."""

    played: Played
    declarer: int
    tricks: tuple[Trick, ...] = ()
    current: Trick = Trick()

    @property
    def trumps(self) -> tuple[Card, ...]:
        return () if self.played.is_null else trumps(self.played.game)

    def suit(self, card: Card) -> str:
        return "trumps" if card in self.trumps else card[0]

    @property
    def players(self) -> dict[Card, int]:
        """Who played each card so far."""
        return {card: player for trick in (*self.tricks, self.current) for player, card in trick}

    @property
    def over(self) -> bool:
        return len(self.tricks) == 10 or (self.played.is_null and bool(self.taken()))

    @property
    def to_play(self) -> int | None:
        return None if self.over else (self.current.leader + len(self.current.cards)) % 3

    @property
    def skat(self) -> tuple[Card, ...]:
        """Known once all thirty cards are played."""
        seen = self.players
        return tuple(card for card in PACK if card not in seen) if len(seen) == 30 else ()

    def taken(self, declarer: bool = True, within: int = 10) -> list[Trick]:
        """One side's tricks among the first few."""
        return [t for t in self.tricks[:within] if (t.winner == self.declarer) == declarer]

    def points(self, declarer: bool = True, within: int = 10) -> int:
        cards = [card for trick in self.taken(declarer, within) for card in trick.cards]
        return card_points([*cards, *self.skat] if declarer else cards)

    @property
    def own(self) -> tuple[Card, ...]:
        """The declarer's cards, as far as they are known."""
        return (*(card for card, by in self.players.items() if by == self.declarer), *self.skat)

    @property
    def matadors(self) -> int | None:
        """Known once the run of top trumps and the card that ends it have been seen."""
        if not self.trumps:
            return None
        count = count_matadors(self.played.game, self.own)
        seen = {*self.players, *self.skat}
        return count if seen.issuperset(self.trumps[: abs(count) + 1]) else None

    def allows(self, matadors: int) -> bool:
        """Whether the declarer can have these matadors, by the trumps that have been seen."""
        run, seen = self.trumps[: abs(matadors)], {*self.players, *self.skat}
        deciding = seen.intersection(self.trumps[: abs(matadors) + 1])
        held = deciding.intersection(run) if matadors > 0 else deciding.difference(run)
        return held == deciding.intersection(self.own)

    @property
    def revoke(self) -> Revoke | None:
        """The earliest failure to follow suit that a later card proves."""
        tricks = (*self.tricks, self.current)
        for number, trick in enumerate(tricks, start=1):
            for player, card in trick:
                led = self.suit(trick.cards[0])
                later = (c for after in tricks[number:] for by, c in after if by == player)
                proof = (c for c in later if self.suit(c) == led)
                if self.suit(card) != led and (found := next(proof, None)):
                    return Revoke(player, number, found)
        return None


def replay(played: Played, declarer: int, plays: Sequence[Card], rules: DealRules) -> PlayState:
    """`played` is the declaration alone."""
    if played.game == "passed":
        raise Refusal("passed_has_no_game", "game")
    for name in FROM_THE_CARDS:
        if getattr(played, name) is not None:
            raise Refusal("follows_from_plays", name)
    score(replace(played, outcome="won", matadors=None if played.is_null else 1), rules)
    play = PlayState(played, declarer)
    for index, card in enumerate(plays):
        with within("plays", index):
            play = step(play, card)
    return play


def step(play: PlayState, card: Card) -> PlayState:
    if play.over:
        raise Refusal("game_over")
    check_cards([*play.players, card], PACK, "")
    trick = replace(play.current, cards=(*play.current.cards, card))
    if len(trick.cards) < 3:
        return replace(play, current=trick)
    ranks = NULL_RANKS if play.played.is_null else PLAIN_RANKS
    order = [*play.trumps, *(trick.cards[0][0] + rank for rank in ranks), *PACK]
    winner, _ = min(trick, key=lambda played: order.index(played[1]))
    return replace(
        play, tricks=(*play.tricks, replace(trick, winner=winner)), current=Trick(winner)
    )


def incidents(play: PlayState, rules: DealRules) -> list[Incident]:
    """A proven revoke, with how the game stood on the tricks finished before it.

    While the skat is unseen, the game may have stood in more ways than one.
    """
    if not (revoke := play.revoke):
        return []
    by: Side = "declarer" if revoke.player == play.declarer else "defenders"
    unseen = set(PACK).difference(play.players, play.skat)
    skats = sorted({card_points(pair) for pair in combinations(unseen, 2)}) or [0]
    standings = dict.fromkeys(_standing(play, revoke.trick - 1, skat, rules) for skat in skats)
    return [Incident("revoke", by, stood) for stood in standings]


def incident(play: PlayState, rules: DealRules) -> Incident | None:
    """The proven revoke of a game that is over."""
    return next(iter(incidents(play, rules)), None)


def proves(play: PlayState, incident: Incident, rules: DealRules) -> bool:
    """Whether the game was broken off at that revoke."""
    return not play.over and incident in incidents(play, rules)


def before_revoke(play: PlayState) -> list[Card]:
    """The cards up to the one that failed to follow suit."""
    cards = list(play.players)
    if not (revoke := play.revoke):
        return cards
    leader = (*play.tricks, play.current)[revoke.trick - 1].leader
    return cards[: 3 * (revoke.trick - 1) + (revoke.player - leader) % 3]


def declaration(played: Played) -> Played:
    return replace(played, **dict.fromkeys(FROM_THE_CARDS))  # type: ignore[arg-type]


def as_played(play: PlayState) -> Played:
    """A game that is over, as its players would report it if nobody had revoked."""
    played = play.played
    if played.is_null:
        return replace(played, outcome="lost" if play.taken() else "won")
    last = play.tricks[-1]
    made = last.winner == play.declarer and (play.declarer, play.trumps[-1]) in list(last)
    played = replace(played, spitze=played.spitze and ("made" if made else "failed"))
    played = replace(played, points=play.points(), tricks=len(play.taken()))
    return replace(played, cards=play.own, skat=play.skat)


def finish(play: PlayState, granted: bool | None, rules: DealRules) -> tuple[Score, Verdict | None]:
    """Score a game that is over."""
    played = as_played(play)
    if (offence := incident(play, rules)) and play.revoke:
        played = replace(played, outcome=None, points=None, tricks=None)
        needed = not played.is_null and level_needed(played, rules)
        if needed and _out_of_reach(play, needed, play.revoke.trick - 1, rules):
            granted = False
        return rule_on(offence, played, granted, rules)
    return score(played, rules), None


def _standing(play: PlayState, tricks: int, unseen_skat: int, rules: DealRules) -> Stood:
    if play.played.is_null:
        return "open"  # Play ends with the declarer's first trick, so none came before.
    own, against = play.points(True, tricks) + unseen_skat, play.points(False, tricks)
    if against >= 60:
        return "lost_schneider" if against >= 90 else "lost"
    announced = "schwarz" if play.played.must_take_all else play.played.announced
    if announced and _out_of_reach(play, announced, tricks, rules):
        return "failed"
    return "schneider" if own >= rules.schneider_from else "won" if own >= 61 else "open"


def _out_of_reach(play: PlayState, level: str, tricks: int, rules: DealRules) -> bool:
    if level == "schwarz":
        return bool(play.taken(False, tricks))
    return 120 - play.points(False, tricks) < rules.schneider_from
