from referee.games.base import Standing
from referee.web.games import GAMES


def places(merits):
    pairs = [merit if isinstance(merit, tuple) else (merit, 0) for merit in merits]
    return GAMES["skat"].places(Standing(total, (won,)) for total, won in pairs)


def test_equals_share_a_place_and_the_next_is_skipped():
    assert places([10, 30, -5, 30]) == [3, 1, 4, 1]
    assert places([(50, 2), (50, 3), (60, 0)]) == [3, 2, 1]
