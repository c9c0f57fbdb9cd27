import csv

import pytest

from referee.games.game import Seats
from referee.games.skat.game import active
from referee.games.skat.values import BIDS


def test_there_are_63_bids():
    assert (len(BIDS), BIDS[:7], BIDS[-1]) == (63, (18, 20, 22, 23, 24, 27, 30), 264)


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        pytest.param(Seats(3, 0), (1, 2, 0), id="at three the dealer is rearhand"),
        pytest.param(Seats(4, 2), (3, 0, 1), id="at four the dealer sits out"),
        pytest.param(Seats(5, 0), (1, 2, 4), id="at five so does the third on the left"),
        pytest.param(Seats(5, 3), (4, 0, 2), id="round the corner"),
    ],
)
def test_who_plays(seats, expected):
    assert active(seats) == expected


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"points": 55, "tricks": 1}, "points_against_tricks"),  # Four aces and a ten are 54.
        ({"points": 86, "tricks": 9}, "points_against_tricks"),  # One trick is 33 at most.
        ({"points": 9, "tricks": 0}, "points_without_trick"),
        ({"points": 75, "outcome": "lost"}, "outcome_against_points"),
        ({"outcome": "won", "tricks": 5}, "tricks_without_points"),
        ({"game": "null", "outcome": "won"}, "null_matadors"),
        ({"game": "null", "matadors": None, "points": 0}, "null_points"),
        ({"game": "passed"}, "passed_has_no_game"),
        ({"game": "passed", "matadors": None, "points": 0}, "passed_has_no_game"),
    ],
)
def test_impossible_entries(shared_api, fields, code):
    body = {"game": "hearts", "matadors": 1, **fields}
    assert shared_api.refusal("POST", "skat/score", body)["code"] == code


@pytest.mark.parametrize(
    ("fields", "phrases"),
    [
        ({"matadors": 2, "outcome": "won"}, ["Hearts with 2, game 3 × 10", "+30"]),
        ({"points": 75, "bid": 24}, ["2 × 10 = 20, but 24 was bid: raised to 30, lost", "−60"]),
        ({"points": 60}, ["60 card points of the 61 needed", "−40"]),
        ({"points": 87, "hand": True, "announced": "schneider"}, ["announced and needs 90"]),
        ({"points": 106, "ouvert": True}, ["ouvert must take every trick"]),
    ],
)
def test_the_explanation_says_why(shared_api, fields, phrases):
    answer = shared_api.ok("POST", "skat/score", {"game": "hearts", "matadors": 1, **fields})
    for phrase in phrases:
        assert phrase in answer["explanation"]


def test_a_clubs_hands_score_as_the_club_wrote_them(shared_api, corpus):
    with (corpus / "skat_club_hands.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 3750
    for row in rows:
        hand = {
            name: True if cell == "true" else int(cell) if cell.lstrip("-").isdigit() else cell
            for name, cell in row.items()
            if cell
        }
        written = hand.pop("score")
        assert shared_api.ok("POST", "skat/score", hand)["score"] == written, row
