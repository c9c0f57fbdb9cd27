"""The Bock and Ramsch rounds that are due, when they come faster than they are played."""

from referee.games.base import Deal, Judged, Seats
from referee.games.skat.deals import Entry, judge
from referee.games.skat.lists import tally
from referee.games.skat.played import Played
from referee.games.skat.rules import Rules


def lost_games(count, **options):
    rules = Rules(bock=True, bock_triggers=("lost",), **options)
    entry = Entry(declarer=1, played=Played(game="hearts", matadors=2, outcome="lost"))
    result = Judged(entry, judge(entry, Seats(3, 0), rules))
    return tally([Deal(number + 1, (1, 2, 3), 0, rules, result) for number in range(count)])


def test_bock_rounds_join_into_one_run():
    booked = lost_games(5)
    assert [each.scores[1] for each in booked] == [-60, -120, -120, -120, -120]
    assert booked[-1].ahead == (("bock", 5 * 3 - 4),)


def test_bock_and_ramsch_rounds_are_played_in_the_order_that_they_came():
    booked = lost_games(9, ramsch=True, ramsch_rounds=True)
    assert [each.bock for each in booked] == [0, 1, 1, 1, 0, 0, 0, 1, 1]
    assert booked[-1].ahead == (("bock", 1), ("ramsch", 3), *[("bock", 3), ("ramsch", 3)] * 7)


def test_a_long_list_keeps_what_is_due_only_once():
    booked = lost_games(1000, ramsch=True, ramsch_rounds=True)
    assert sum(deals for each in booked for _, deals in each.ahead) == 1000 * 6 - 999
