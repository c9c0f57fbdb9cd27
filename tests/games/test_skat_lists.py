import random
from decimal import Decimal

import pytest

from referee.games.money import payments, to_cents
from tests.helpers import HEARTS, Page

LOST = HEARTS | {"outcome": "lost"}
PASSED = {"game": "passed"}
SIXTY = {"declarer": "Ben", "game": "hearts", "matadors": 2, "points": 60}
RAMSCH = {"game": "ramsch", "losers": ["Cem"], "points": 70}
PLAYERS = ["Ana", "Ben", "Cem", "Dua", "Eli"]


def totals(table):
    return list(table["totals"].values())


def bens(table):
    return [deal["scores"].get("Ben") for deal in table["deals"]]


@pytest.mark.parametrize(("count", "bonus"), [(3, 40), (4, 30), (5, 24)])
def test_seeger_fabian_pays_everyone_for_a_loss_and_doubles_no_bonus(api, count, bonus):
    table = api.table(players=PLAYERS[:count], rules={"scoring": "seeger", "kontra": True})
    table = api.deal(table, LOST | {"kontra": True})
    assert totals(table) == [bonus, -170, *[bonus] * (count - 2)]
    assert sum(table["settlement"].values()) == 0


def test_seeger_fabian_ties_rank_by_games_won_then_lost(api):
    table = api.table(rules={"scoring": "seeger"})
    table = api.deal(table, HEARTS, HEARTS | {"declarer": "Ana"}, LOST | {"declarer": "Ana"})
    table = api.deal(table, {"scores": {name: -n for name, n in table["totals"].items()}})
    assert table["places"] == {"Ben": 1, "Ana": 2, "Cem": 3}
    assert (table["won"]["Ana"], table["lost"]["Ana"]) == (1, 1)


def test_bierlachs_only_falls_and_spares_whoever_sits_out(api):
    table = api.table(players=PLAYERS[:4], rules={"scoring": "bierlachs", "bierlachs_limit": 90})
    table = api.deal(table, HEARTS)
    assert (totals(table), table["finished"]) == ([0, 0, -30, -30], False)
    table = api.deal(table, LOST | {"declarer": "Cem"})
    assert (totals(table), table["finished"]) == ([0, 0, -90, -30], True)


def test_a_series_does_not_count_a_misdeal(api):
    misdeal = PASSED | {"incident": {"what": "misdeal"}}
    table = api.deal(api.table(rules={"series": 3}), HEARTS, misdeal, PASSED)
    assert not table["finished"]
    assert api.deal(table, HEARTS)["finished"]


def test_bock_rounds_queue_and_a_correction_puts_them_right(api):
    table = api.table(rules={"bock": True, "bock_triggers": ["sixty"]})
    table = api.deal(table, SIXTY, SIXTY, *[HEARTS] * 6)
    assert bens(table) == [-60, -120, 60, 60, 60, 60, 60, 30]
    table = api.ok("PUT", f"tables/{table['key']}/deals/1", {"deal": HEARTS})
    assert bens(table) == [30, -60, 60, 60, 60, 30, 30, 30]


@pytest.mark.parametrize(
    ("trigger", "meets", "misses"),
    [
        ("sixty", SIXTY, SIXTY | {"points": 59}),
        ("kontra_lost", LOST | {"kontra": True}, HEARTS | {"kontra": True}),
        ("re", HEARTS | {"kontra": True, "re": True}, LOST | {"kontra": True}),
        ("grand_hand", HEARTS | {"game": "grand", "hand": True}, HEARTS | {"game": "grand"}),
        ("hundred", HEARTS | {"matadors": 9}, HEARTS | {"matadors": 8, "kontra": True}),
        ("lost", LOST, HEARTS),
        ("passed", PASSED, LOST),
        (None, HEARTS | {"starts_bock": True}, SIXTY),
    ],
)
def test_bock_triggers(shared_api, trigger, meets, misses):
    rules = {"kontra": True, "bock": True, "bock_triggers": [trigger] if trigger else []}
    table = shared_api.table(rules=rules)
    assert shared_api.deal(table, misses)["ahead"] == []
    assert shared_api.deal(table, meets)["ahead"] == [{"kind": "bock", "deals": 3}]


def test_a_ramsch_round_follows_and_a_grand_hand_uses_none_of_it(api, client):
    rules = dict.fromkeys(("bock", "ramsch", "ramsch_rounds", "schieberamsch"), True)
    table = api.deal(api.table(rules=rules), HEARTS | {"starts_bock": True}, *[PASSED] * 3)
    page = Page.open(client, table["url"])
    assert "Who took the most?" in page.text
    page.press("screen:").submit(declarer="1", game="grand", matadors="1", hand="y")
    after = api.get(table)
    assert (after["dealer"], after["ahead"]) == (table["dealer"], [{"kind": "ramsch", "deals": 3}])
    assert bens(after)[-1] == 72


@pytest.mark.parametrize(
    ("rules", "deal", "expected"),
    [
        ({}, RAMSCH, [0, 0, -70, 0]),
        ({"scoring": "seeger"}, RAMSCH | {"jungfrau": True}, [0, 0, -140, 0]),
        ({"ramsch_cap": 250}, RAMSCH | {"pushes": 1, "bock": 1}, [0, 0, -250, 0]),
        ({}, {"game": "ramsch", "points": [0, 60, 60], "tricks": [0, 5, 5]}, [0, 0, -120, -120]),
        ({}, RAMSCH | {"losers": ["Dua", "Ben"], "points": 45}, [0, -45, 0, -45]),
    ],
)
def test_ramsch_at_a_table(shared_api, rules, deal, expected):
    table = shared_api.table(players=PLAYERS[:4], rules={"ramsch": True, "bock": True, **rules})
    assert totals(shared_api.deal(table, deal)) == expected


@pytest.mark.parametrize(
    ("rules", "deal", "field"),
    [
        ({}, HEARTS | {"kontra": True}, "kontra"),
        ({}, HEARTS | {"bock": 1}, "bock"),
        ({}, HEARTS | {"spitze": "made"}, "spitze"),
        ({}, {"declarer": "Ben", "game": "revolution", "outcome": "won"}, "game"),
        ({}, HEARTS | {"bid": 92}, "bid"),
        ({}, RAMSCH, "game"),
        ({"ramsch": True}, RAMSCH | {"declarer": "Ben"}, "declarer"),
        ({"ramsch": True}, RAMSCH | {"points": 32}, "points"),
        ({"ramsch": True}, RAMSCH | {"losers": ["Ana", "Ben"], "points": 61}, "points"),
        ({}, HEARTS | {"calls": [18, "pass", "pass"]}, "declarer"),
        ({}, HEARTS | {"calls": [20, "hold", "pass", "pass"], "bid": 18}, "bid"),
        ({}, HEARTS | {"calls": [18]}, "calls"),
    ],
)
def test_refused_deals(shared_api, rules, deal, field):
    assert shared_api.refused_deal(shared_api.table(rules=rules), deal)["field"] == f"deal.{field}"


def test_the_calls_give_the_bid_and_are_exported(api):
    [row] = api.rows(
        api.deal(api.table(), HEARTS | {"calls": [18, "hold", 33, "hold", "pass", "pass"]})
    )
    assert (row["calls"], row["bid"], row["Ben score"]) == (
        "'18 hold 33 hold pass pass",
        "33",
        "-80",
    )


def test_the_stake_and_the_kitty(api):
    rules = {"stake": "0.0025", "kitty_fee": "0.50", "kitty_raised_fee": 1}
    table = api.deal(api.table(rules=rules), *[LOST] * 5)
    assert table["settlement"] == {"Ana": 300, "Ben": -600, "Cem": 300}
    assert table["money"] == {"Ana": "0.75", "Ben": "-1.50", "Cem": "0.75"}
    assert table["kitty"] == {"Ana": "0.00", "Ben": "3.50", "Cem": "0.00"}
    assert table["payments"][0] == {"from": "Ben", "to": "Ana", "amount": "0.75"}
    assert api.deal(api.table(rules={"kitty_gap": 0.1}), HEARTS)["kitty"]["Ana"] == "3.00"


@pytest.mark.parametrize(("gap", "owed"), [("0.0015", "0.05"), ("0.0025", "0.08")])
def test_half_a_cent_in_the_kitty_is_rounded_up(api, gap, owed):
    """Ana is 30 behind, which makes 0.045 and 0.075."""
    assert api.deal(api.table(rules={"kitty_gap": gap}), HEARTS)["kitty"]["Ana"] == owed


def test_rounded_money_sums_to_zero_and_the_payments_clear_it():
    rng = random.Random(3)
    for _ in range(500):
        points = [rng.randint(-2000, 2000) for _ in range(rng.randint(2, 7))]
        stake = Decimal(rng.randint(1, 999)).scaleb(-5)
        exact = {player: n * stake for player, n in enumerate([*points, -sum(points)])}
        money = to_cents(exact)
        assert all(abs(money[player] - exact[player]) < Decimal("0.01") for player in exact)
        owed = list(payments(money))
        for payer, payee, amount in owed:
            money[payer] += amount
            money[payee] -= amount
        assert not any(money.values())
        assert len(owed) < len(money)


WHOLE = "CJ H7 HQ SJ H8 DJ H9 HJ CT CA CQ C7 CK D9 HA SA S9 S7 ST SK S8 D7 DK DA SQ HT D8 HK C9 DQ"


@pytest.mark.parametrize(
    "deal",
    [
        HEARTS | {"calls": [50, "hold", "pass", "pass"], "kontra": True, "re": True, "bock": 2},
        HEARTS | {"spitze": "failed", "starts_bock": True},
        {"declarer": "Ben", "game": "hearts", "plays": WHOLE.split()},
        {"declarer": "Ben", "game": "revolution", "outcome": "lost", "bid": 92},
        HEARTS | {"matadors": None, "trumps": ["CJ", "HA"], "skat": ["CJ"]},
        HEARTS | {"matadors": None, "trumps": []},
        HEARTS
        | {"outcome": None, "bid": 40, "granted": True}
        | {"incident": {"what": "lead", "by": "defenders", "stood": "won"}},
        HEARTS | {"incident": {"what": "claim"}},
        PASSED | {"incident": {"what": "wrong_count", "by": "both"}},
        RAMSCH | {"jungfrau": True, "pushes": 2},
        {"game": "ramsch", "points": [0, 0, 106], "tricks": [0, 0, 10]},
    ],
    ids=lambda deal: " ".join(deal),
)
def test_any_deal_opens_for_correction_and_saves_unchanged(api, client, deal):
    rules = dict.fromkeys(("kontra", "bock", "ramsch", "revolution", "spitze"), True)
    table = api.deal(api.table(rules=rules), deal)
    Page.open(client, f"{table['url']}/deals/1").submit()
    after = api.get(table)
    assert (after["version"], after["totals"], after["ahead"]) == (
        2,
        table["totals"],
        table["ahead"],
    )


@pytest.mark.parametrize(
    ("typed", "stake"), [("0,005", "0.005"), ("1000", "1000"), ("1.000", None)]
)
def test_a_stake_that_reads_two_ways_is_refused(api, client, typed, stake):
    table = api.table()
    page = Page.open(client, f"{table['url']}/rules").submit(stake=typed)
    assert (api.get(table)["rules"]["stake"], "two ways" in page.text) == (stake, not stake)
