"""Skat as a table knows it."""

from referee.games.game import Game, Judged, to_the_left
from referee.games.skat.deals import Entry, Ruling, judge
from referee.games.skat.lists import SkatDeal, tally
from referee.games.skat.rules import Rules, check_rules


def next_dealer(deal: SkatDeal) -> int:
    again = isinstance(deal.result, Judged) and deal.result.ruling.redeal
    return deal.dealer if again else to_the_left(deal)


GAME = Game("skat", range(3, 6), Rules, Entry, Ruling, judge, tally, check_rules, next_dealer)
