from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.leagues.cash import prizes
from referee.leagues.seating import split
from referee.web.games import GAMES


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(3, [3]), (4, [4]), (5, [5]), (6, [3, 3]), (9, [3, 3, 3]), (14, [4, 4, 3, 3]), (16, [4] * 4)],
)
def test_skat_sits_in_fours_with_the_threes_last(players, sizes):
    assert [len(table) for table in split(GAMES["skat"], range(players))] == sizes


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_everyone_from_3_to_200_gets_one_seat_at_a_table_that_can_play(game):
    for players in range(3, 201):
        tables = split(game, range(players))
        sizes = [len(table) for table in tables]
        assert [player for table in tables for player in table] == list(range(players))
        assert set(sizes) <= set(game.players)
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1
        if game.name == "skat" and players != 5:
            assert (sizes.count(3), max(sizes) <= 4) == (-players % 4, True)


@pytest.mark.parametrize(
    ("places", "won"),
    [
        pytest.param([1, 2, 3, 4], "50 30 20 0", id="by place"),
        pytest.param([1, 1, 3, 4], "40 40 20 0", id="a shared first place"),
        pytest.param([1, 2, 3, 3], "50 30 10 10", id="a shared last prize"),
        pytest.param([1, 2], "62.5 37.5", id="fewer players than prizes"),
    ],
)
def test_prizes_go_by_place(places, won):
    assert prizes(places, Decimal(100), (50, 30, 20)) == list(map(Decimal, won.split()))


@given(st.lists(st.integers(0, 5), min_size=1, max_size=20), st.integers(0, 10**6))
def test_the_prizes_are_the_entry_fees_to_the_cent(totals, cents):
    places = sorted(1 + sum(other > total for other in totals) for total in totals)
    won = prizes(places, Decimal(cents) / 100, (40, 27, 20, 13))
    assert sum(won) * 100 == cents
    assert all(prize >= 0 and prize * 100 % 1 == 0 for prize in won)
