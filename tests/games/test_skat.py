import csv
import json

import pytest

from referee.games.base import Seats
from referee.games.skat.deals import active
from referee.games.skat.rules import DealRules, bids


def test_there_are_63_bids():
    found = bids(DealRules())
    assert (len(found), found[:7], found[-1]) == (63, (18, 20, 22, 23, 24, 27, 30), 264)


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


def test_a_servers_games_replay_to_its_results(shared_api, corpus):
    games = json.loads((corpus / "skat_played_games.json").read_text())
    assert len(games) == 106
    for game in games:
        auction = shared_api.ok("POST", "skat/auction", {"calls": game["calls"]})
        play = shared_api.ok("POST", "skat/replay", game["replay"])
        found = auction | play | {"score": play["ruling"]["score"]}
        assert game["expect"].items() <= found.items()
        assert play["revoke"] is None


def test_the_reason_names_the_jack_in_the_skat(shared_api):
    game = {"game": "hearts", "hand": True, "bid": 50, "points": 80}
    answer = shared_api.ok("POST", "skat/score", game | {"trumps": ["HA", "CJ"], "skat": ["cj"]})
    assert answer["explanation"].startswith(
        "Hearts with 1, not without 4, because the skat counts and held the jack of clubs"
    )
    assert (answer["overbid"], answer["score"]) == (True, -100)


WHOLE = "CJ H7 HQ SJ H8 DJ H9 HJ CT CA CQ C7 CK D9 HA SA S9 S7 ST SK S8 D7 DK DA SQ HT D8 HK C9 DQ"
REVOKED = WHOLE.replace("H7 HQ", "H7 D9").replace("CK D9", "CK HQ")


@pytest.mark.parametrize(("cards", "matadors"), [(0, None), (4, None), (7, None), (8, 2)])
def test_matadors_are_known_once_the_run_is_broken(shared_api, cards, matadors):
    body = {"declarer": "forehand", "game": "hearts", "plays": WHOLE.split()[:cards]}
    assert shared_api.ok("POST", "skat/replay", body)["matadors"] == matadors


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        pytest.param({"bid": 40}, None, id="Schneider was needed and within reach"),
        pytest.param({"bid": 40, "granted": True}, 40, id="granted"),
        pytest.param({"bid": 40, "granted": False}, -80, id="not granted"),
        pytest.param({"bid": 60}, -120, id="not even Schwarz reaches the bid"),
    ],
)
def test_a_defenders_revoke_against_a_high_bid(shared_api, fields, score):
    body = {"declarer": "forehand", "game": "hearts", "plays": REVOKED.split(), **fields}
    ruling = shared_api.ok("POST", "skat/replay", body)["ruling"]
    assert (ruling and ruling["score"]) == score


def incident(what, by=None, stood="open", **more):
    return {"incident": {"what": what, "by": by, "stood": stood, **more}}


SPADES_ALL = {"game": "spades", "matadors": -1, "points": 120, "tricks": 10}
ANNOUNCED = {"hand": True, "announced": "schneider"}
NULL = {"game": "null", "matadors": None}


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        (incident("wrong_count", "defenders"), 30),
        (incident("wrong_count", "defenders") | {"bid": 33}, -80),
        (incident("wrong_count", "declarer"), -60),
        (incident("discard") | {"bid": 33}, -80),
        (incident("lead", "defenders") | ANNOUNCED, 60),
        (incident("lead", "defenders") | {"ouvert": True}, 90),
        (incident("lead", "declarer", "won"), 30),
        (incident("lead", "declarer", "schneider"), 40),
        (incident("lead", "declarer", "won") | ANNOUNCED, -120),
        (incident("lead", "declarer", "won") | {"bid": 40}, -80),
        (incident("revoke", "defenders", "lost"), -60),
        (incident("revoke", "defenders", "lost_schneider"), -80),
        (incident("revoke", "defenders", "failed") | ANNOUNCED, -120),
        (incident("gave_up", "declarer"), -60),
        (incident("gave_up", "defenders") | NULL, 23),
        (incident("gave_up", "defenders", "failed") | NULL, -46),
        (incident("claim") | NULL, 23),
        (incident("bad_claim") | NULL, -46),
        (incident("bad_claim") | {"points": 28}, -80),
        (incident("thrown", "defenders") | {"outcome": "schwarz"}, 50),
        (incident("thrown", "defenders") | SPADES_ALL, 44),
        (incident("thrown", "defenders", sure_trick=True) | SPADES_ALL, 33),
        (incident("thrown", "declarer", sure_trick=True) | {"outcome": "lost_schwarz"}, -80),
        (incident("thrown", "declarer", sure_trick=True) | {"outcome": "lost"}, -60),
        (incident("shown") | {"game": "grand", "matadors": 1}, 48),
        (incident("shown", asked="schneider"), 40),
        (incident("shown", asked="schwarz"), 50),
        (incident("shown", stood="lost", asked="schwarz"), -60),
        (incident("shown", stood="schneider"), 40),
        (incident("shown") | ANNOUNCED, 60),
        (incident("shown") | {"bid": 33}, -80),
        (incident("shown", asked="schneider") | {"bid": 33}, 40),
        (incident("shown") | NULL, 23),
        (incident("other", "declarer") | {"matadors": 1}, -40),
        (incident("other", "declarer", "won"), 30),
        (incident("other", "defenders"), 30),
    ],
    ids=str,
)
def test_irregularities(shared_api, fields, score):
    deal = {"declarer": "Ben", "game": "hearts", "matadors": 2, **fields}
    assert shared_api.deal(shared_api.table(), deal)["totals"]["Ben"] == score


@pytest.mark.parametrize("what", [incident("misdeal"), incident("wrong_count", "both")], ids=str)
def test_the_same_dealer_deals_again(shared_api, what):
    table = shared_api.deal(shared_api.table(), {"game": "passed", **what})
    assert table["dealer"] == "Ana"
    assert "deals again" in table["deals"][0]["explanation"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        (incident("lead", "declarer", asked="schwarz"), "asked"),
        (incident("shown", asked="schneider") | NULL, "asked"),
        (incident("shown", sure_trick=True), "sure_trick"),
        (incident("shown", "defenders"), "by"),
    ],
    ids=str,
)
def test_a_fact_that_has_no_bearing_on_an_incident_is_refused(shared_api, fields, field):
    deal = {"declarer": "Ben", "game": "hearts", "matadors": 2, **fields}
    assert shared_api.refused_deal(shared_api.table(), deal)["field"] == f"deal.incident.{field}"
