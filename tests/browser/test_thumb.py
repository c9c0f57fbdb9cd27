"""What the scripts do for a hurried thumb, in any game."""

from playwright.sync_api import expect

BEN_HEARTS = ("Ben", "Hearts", "with 2")


def test_an_entry_outlasts_a_reload_and_a_look_at_the_rules(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap(*BEN_HEARTS)
    phone.page.reload()
    expect(phone.control("with 2")).to_be_checked()
    phone.tap("Menu", "Rules", "Back", "Back")
    expect(phone.control("with 2")).to_be_checked()
    phone.tap("Menu", "Check a hand", "Back")
    expect(phone.control("with 2")).to_be_checked()
    phone.tap("Save deal 1")
    phone.page.reload()
    phone.has_totals(0, 30, 0)
    expect(phone.control("with 2")).not_to_be_checked()


def test_an_entry_outlasts_the_correction_of_an_earlier_deal(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap(*BEN_HEARTS, "Save deal 1", "Cem", "Grand", "with 4")
    phone.click(phone.page.locator("#sheet a[href$='/deals/1']").first)
    phone.sees("Strike")
    phone.tap("with 3")
    phone.click(phone.page.locator("#pad .btn.main"))
    phone.has_totals(0, 40, 0)
    expect(phone.control("with 4")).to_be_checked()
    phone.tap("Save deal 2")
    phone.has_totals(0, 40, 120)


def test_a_double_tap_leaves_a_key_lit(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap(*BEN_HEARTS)
    phone.control("Hand").dblclick(delay=60)
    phone.sees("+40", within=".dock")


def test_a_double_tap_on_undo_takes_back_one_deal(phone):
    phone.start_table("Skitgubbe", "Elin", "Nils")
    phone.tap("Elin", "Save game 1", "Nils", "Save game 2")
    phone.control("Undo").dblclick(delay=100)
    phone.settle()
    phone.has_totals(1, 0)


def test_taps_that_the_server_has_not_answered_are_saved_in_their_order(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.page.route(
        "**/t/*", lambda r: None if "press=" in (r.request.post_data or "") else r.fallback()
    )
    for name in ("Cem", "Ben", "Hearts", "with 3", "with 2", "Save deal 1"):
        phone.click(phone.control(name))
    phone.has_totals(0, 30, 0)


def test_typing_goes_on_while_the_keys_are_redrawn(phone):
    phone.start_table("QiuQiu", "Ani", "Budi")
    phone.tap("Ani")
    phone.page.get_by_label("Each put in").press_sequentially("12.500", delay=120)
    phone.tap("Save hand 1")
    phone.has_totals("12\u202f500", "-12\u202f500")


def test_without_a_network_the_keys_that_need_the_rules_are_off_and_say_why(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("More")
    phone.page.context.set_offline(True)
    expect(phone.control("Auction")).to_be_disabled()
    phone.sees("the pale keys need the server")
    phone.tap(*BEN_HEARTS)
    phone.page.context.set_offline(False)
    expect(phone.control("Auction")).to_be_enabled()
    phone.sees("+30", within=".dock")


def test_a_slow_double_tap_does_not_pass_for_the_next_player(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("More", "Auction")
    spot = phone.aim(phone.control("Pass").bounding_box())
    phone.page.mouse.click(*spot)
    phone.page.wait_for_timeout(420)
    phone.page.mouse.click(*spot)
    phone.settle()
    expect(phone.page.get_by_role("list", name="Calls so far").locator("li")).to_have_count(1)
