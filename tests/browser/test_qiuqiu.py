import pytest
from playwright.sync_api import expect


def test_a_hand_is_checked_in_four_taps(phone):
    phone.page.goto("/qiuqiu/check")
    phone.tap_in_view("6-6", "6-2", "5-2", "3-3")
    phone.sees("9-4", "last digit")
    phone.tap("Clear", "6-0", "5-1", "4-2", "3-3")
    phone.sees("Enam Dewa")


def test_a_showdown_with_a_side_pot_then_a_winner_in_two_taps(phone):
    phone.start_table("QiuQiu", "Ayu", "Budi", "Citra", "Dewi")
    phone.type("Each put in", 100)
    phone.tap("More", "Dewi folded")
    phone.type("Ayu put in", 40)
    phone.type("Dewi put in", 10)
    phone.tap("Compare the tiles")
    phone.tap("3-1", "6-6", "5-0", "5-2", "6-3", "0-0", "6-1", "6-4", "6-0", "1-1", "5-1", "4-2")
    phone.sees("Main pot to Ayu", "Side pot to Budi", "9-7 beats 8-2")
    phone.tap("Save hand 1")
    phone.has_totals(90, 20, -100, -10)
    phone.tap_in_view("Budi", "Save hand 2")
    phone.has_totals(-10, 320, -200, -110)


def test_a_hand_of_six_with_three_folds_takes_six_taps_on_the_first_screen(phone):
    phone.page.goto("/qiuqiu/new")
    for number, name in enumerate(["Ani", "Budi", "Citra", "Dewi", "Eko", "Fajar"], start=1):
        phone.type(f"Player {number}", name)
    phone.type("Ante", 1000)
    phone.tap("Start the table")
    phone.type("Each put in", 5000)
    phone.tap("Ani", "Save hand 1")
    phone.has_totals("25\u202f000", *[-5000] * 5)
    phone.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    phone.tap_in_view("Budi", "Ani folded", "Fajar folded", "Dewi folded", "Dewi folded for 3000")
    phone.sees("Folded: Ani and Fajar for 1000 each; Dewi for 3000.", within=".dock")
    phone.tap_in_view("Save hand 2")
    phone.has_totals("24\u202f000", "10\u202f000", "-10\u202f000", -8000, "-10\u202f000", -6000)
    assert phone.page.evaluate("taps") == 6


@pytest.mark.parametrize("offline", [False, True])
def test_a_buy_in_leaves_the_half_entered_hand_on_the_pad(phone, offline):
    phone.page.goto("/qiuqiu/new")
    for number, name in enumerate(["Ani", "Budi", "Citra"], start=1):
        phone.type(f"Player {number}", name)
    phone.tap("House rules")
    phone.type("Starting chips", 200)
    phone.tap("Start the table")
    phone.type("Each put in", 20)
    phone.tap("Budi", "Citra folded", "Citra folded for 3", "Buy in", "Ani")
    phone.page.context.set_offline(offline)
    phone.tap("Save the buy-in")
    expect(phone.control("Citra folded for 3")).to_be_checked()
    phone.tap("Save" if offline else "Save hand 1")
    phone.page.context.set_offline(False)
    phone.has_totals(-20, 23, -3)
    phone.sees("has 380")


def test_a_showdown_without_a_table(phone):
    phone.page.goto("/qiuqiu/check")
    phone.tap("Who wins?", "3 players", "C folded")
    phone.type("Each put in", 5)
    phone.type("C put in", 5)
    phone.tap("Next: the tiles", "6-3", "0-0", "6-1", "6-4", "5-4", "5-5", "3-0", "4-0")
    phone.sees("They take 7 each, and an odd chip goes to A")


def test_five_players_from_ante_to_sheet_with_a_fold_two_all_ins_and_a_split_pot(phone):
    phone.page.goto("/qiuqiu/new")
    for number, name in enumerate(["Ani", "Budi", "Citra", "Dewi", "Eko"], start=1):
        phone.type(f"Player {number}", name)
    phone.tap("House rules")
    for label, chips in (("Starting chips", 200), ("Ante", 15), ("Smallest bet", 5)):
        phone.type(label, chips)
    phone.tap("Start the table", "Menu", "Write in a score", "Minus for Citra", "Minus for Dewi")
    for name, chips in (("Citra", 160), ("Dewi", 130), ("Budi", 290)):
        phone.type(f"Score for {name}", chips)
    phone.tap("Save hand 1", "Follow the betting")
    phone.tap_in_view("Fold", "Bet 25, all in", "Raise to 55, all in", "Call 55")
    phone.type("Another amount", 85)
    phone.tap("Raise", "Fold", "Undo", "Call 30", "Check", "Check", "Not sure? Compare the tiles")
    phone.tap("6-3", "0-0", "6-1", "6-4", "3-1", "6-6", "5-0", "5-2")
    phone.tap("6-0", "1-1", "5-1", "4-2", "5-4", "5-5", "3-0", "4-0")
    phone.sees("all in for 40", "Main pot to Citra", "Side pot to Eko and Ani", "45 each")
    phone.tap("Save hand 2")
    phone.has_totals(-25, 275, -25, -200, -25)
    phone.sees("sitting out: Dewi")
    phone.tap("Buy in", "Dewi", "Save the buy-in", "Results and chart")
    phone.sees("Dewi pays Budi 200.")


def test_house_rules_and_odds_on_the_check_page(phone):
    phone.page.goto("/qiuqiu/check")
    phone.tap("6-6", "6-2", "5-2")
    phone.sees("Wins 72.3%")
    phone.tap("Clear", "2-2", "3-0", "6-6", "6-5", "House rules")
    phone.page.get_by_label("High-low").check()
    phone.tap("Use these rules")
    phone.sees("7-3", "you could lay 6-4")
    phone.tap("Who wins?")
    phone.type("Each put in", 50)
    phone.tap("Next: the tiles", "3-3", "3-1", "2-0", "6-4")
    phone.sees("How did A lay them?")
    phone.tap("Laid as 6-4", "Laid as 8-4")
    phone.sees("That gives A 25 and B 75.")


@pytest.mark.parametrize("gap", [0.08, 0.42])
def test_a_double_tap_is_one_move(phone, gap):
    phone.start_table("QiuQiu", "Ani", "Budi", "Citra", "Dewi")
    phone.tap("Follow the betting")
    phone.type("Another amount", 7)
    phone.page.keyboard.press("Enter")
    phone.sees("Ani bets 7")
    for name, turn in (("Fold", "Citra"), ("Call 7", "Dewi"), ("Undo", "Citra")):
        phone.double_tap(name, gap)
        phone.sees(f"{turn}’s turn")
    phone.tap("Call 7", "Fold", "Check")
    phone.double_tap("Check", gap)
    phone.tap("Not sure? Compare the tiles")
    phone.double_tap("6-6", min(gap, 0.25))
    expect(phone.control("6-6")).to_have_attribute("aria-pressed", "true")


def test_without_a_network_the_keys_still_show_what_is_saved(phone):
    phone.start_table("QiuQiu", "Ani", "Budi", "Citra")
    phone.type("Each put in", 10)
    phone.tap("More", "Citra sits out", "More")
    phone.page.context.set_offline(True)
    expect(phone.control("Citra sits out")).to_be_visible()
    phone.tap("Ani", "Citra", "Ani folded")
    expect(phone.control("Ani")).not_to_be_checked()
    expect(phone.control("Citra sits out")).not_to_be_checked()
    expect(phone.control("Ani folded for 1")).to_be_checked()
    phone.tap("Ani folded for 3", "Save hand 1")
    phone.page.context.set_offline(False)
    phone.has_totals(-3, -10, 13)


def test_a_buy_in_is_entered_while_another_phone_bets(phone, new_phone):
    phone.page.goto("/qiuqiu/new")
    for number, name in enumerate(["Ani", "Budi"], start=1):
        phone.type(f"Player {number}", name)
    phone.tap("House rules")
    phone.type("Starting chips", 200)
    phone.tap("Start the table", "Buy in")
    phone.page.go_back()
    phone.sees("Follow the betting")
    other = new_phone()
    other.page.goto(phone.page.url)
    other.tap("Follow the betting")
    phone.sees("Ani’s turn")
    phone.tap("Buy in", "Budi")
    other.tap("Bet 5")
    for _ in range(2):  # By the second poll, the bet has reached this phone.
        phone.page.wait_for_event("response")
    phone.tap("Save the buy-in")
    phone.sees("Budi’s turn: a call costs 5.")


KEYS = """[...document.querySelectorAll(
    '.winners .key, [name=each], .paper [name=press], .dock .main'
)].map(key => JSON.stringify(key.getBoundingClientRect()))"""


@pytest.mark.parametrize("offline", [False, True])
def test_folds_move_no_key(phone, offline):
    phone.start_table("QiuQiu", "Ani", "Budi", "Citra", "Dewi", "Eko", "Fajar")
    phone.type("Each put in", 500_000)
    phone.page.context.set_offline(offline)
    phone.tap("Budi")
    before = phone.page.evaluate(KEYS)
    for name in ("Dewi folded", "Dewi folded for 200\u202f000", "Ani folded", "Dewi folded"):
        phone.tap(name)
        assert phone.page.evaluate(KEYS) == before, name
    phone.tap("Citra folded")
    expect(phone.control("Citra folded for 1")).to_be_checked()
