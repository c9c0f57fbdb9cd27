from pathlib import Path


def test_the_usual_hand_is_four_taps_without_scrolling(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara", "David")
    phone.sees("deals, sits out")
    phone.tap_in_view("Ben", "Hearts", "with 2")
    phone.sees("Hearts with 2, game 3 × 10", "+30", within=".dock")
    phone.tap_in_view("Save deal 1")
    phone.has_totals(0, 30, 0, 0)
    phone.tap_in_view("Anna", "Null", "Save deal 2")
    phone.has_totals(23, 30, 0, 0)
    phone.tap_in_view("Undo")
    phone.has_totals(0, 30, 0, 0)


def test_an_evening_with_a_correction_a_strike_and_an_export(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("Ben", "Hearts", "with 1", "More", "24")
    phone.sees("24 was bid: raised to 30", within=".dock")
    phone.tap("Save deal 1", "Passed in", "Save deal 2")
    phone.tap("Clara", "Null", "More", "24", "Lost Diamonds", "with 1", "Save deal 3")
    phone.has_totals(0, -60, -54)
    phone.page.get_by_role("link", name="Hearts with 1").click()
    phone.tap("Schneider", "Save deal 1")
    phone.page.get_by_role("link", name="Diamonds with 1").click()
    phone.tap("Strike", "Menu", "Write in a score")
    phone.type("Score for Anna", 5)
    phone.tap("Minus for Anna", "Save deal 4")
    phone.has_totals(-5, 30, 0)
    phone.tap("Menu")
    with phone.page.expect_download() as download:
        phone.tap("Download the sheet as CSV")
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) == 5


def test_the_calculator_counts_tapped_trumps_at_an_address_to_send(phone, new_phone):
    phone.page.goto("/skat/check")
    phone.tap("Spades", "More", "Tap the trumps", "jack of hearts", "ace of trumps")
    phone.type("card points", 90)
    phone.sees("Spades without 2, game 3, Schneider 4 × 11", "+44")
    friend = new_phone()
    friend.page.goto(phone.page.url)
    friend.sees("+44")


def test_it_works_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("Ben", "Hearts", "with 2", "Check")
    phone.sees("game 3 × 10")
    phone.tap("Save deal 1")
    phone.has_totals(0, 30, 0)
