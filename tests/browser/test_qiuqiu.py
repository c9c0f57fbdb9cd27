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
    phone.tap("Not sure? Compare the tiles")
    phone.tap("3-1", "6-6", "5-0", "5-2", "6-3", "0-0", "6-1", "6-4", "6-0", "1-1", "5-1", "4-2")
    phone.sees("Main pot to Ayu", "Side pot to Budi", "9-7 beats 8-2")
    phone.tap("Save hand 1")
    phone.has_totals(90, 20, -100, -10)
    phone.tap_in_view("Budi", "Save hand 2")
    phone.has_totals(-10, 320, -200, -110)


def test_a_showdown_without_a_table(phone):
    phone.page.goto("/qiuqiu/check")
    phone.tap("Showdown", "3 players", "C folded")
    phone.type("Each put in", 5)
    phone.tap("Next: the tiles", "6-3", "0-0", "6-1", "6-4", "5-4", "5-5", "3-0", "4-0")
    phone.sees("They take 7 each, and an odd chip goes to A")
