from pathlib import Path
from time import sleep, time

import pytest
from playwright.sync_api import expect

from tests.browser.tour import LONG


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
    phone.tap("Ben", "Hearts", "with 1", "24")
    phone.sees("24 was bid: raised to 30", within=".dock")
    phone.tap("Save deal 1", "Passed in", "Save deal 2")
    phone.tap("Clara", "Null", "24", "Lost Diamonds", "with 1", "Save deal 3")
    phone.has_totals(0, -60, -54)
    phone.page.get_by_role("link", name="Hearts with 1").click()
    phone.tap("Schneider", "Save deal 1")
    phone.page.get_by_role("link", name="Diamonds with 1").click()
    phone.tap("Strike", "Menu", "Write in a score")
    phone.type("Score for Anna", 5)
    phone.tap("Minus for Anna", "Save deal 4")
    phone.has_totals(-5, 30, 0)
    phone.tap("Menu")
    phone.tap("Print, export or delete")
    with phone.page.expect_download() as download:
        phone.tap("Download a copy with every detail")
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


def test_a_round_of_four_with_an_auction_an_overbid_a_bock_and_a_ramsch(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara", "David", choose=["Pub"])
    phone.tap("More", "Auction")
    phone.sees("Does Clara bid to Ben?")
    phone.tap("18", "Hold", "27", "Undo", "24", "Pass", "Pass", "Hearts", "with 1")
    phone.sees("24 was bid: raised to 30", "Clara", within=".dock")
    phone.tap("Save deal 1", "David", "Grand", "with 1", "Hand", "Save deal 2")
    phone.sees("Bock, 4 left")
    phone.tap_in_view("Ben", "Hearts", "with 2", "Save deal 3")
    phone.tap("Ramsch", "Anna took the most")
    phone.type("Card points", 55)
    phone.tap("Save deal 4")
    phone.has_totals(-110, 60, -60, 72)
    phone.tap("Results and chart")
    phone.sees("1 David")


def test_card_by_card_into_the_list(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("Ben", "Null", "More", "Card by card")
    phone.tap_in_view("9 of clubs", "7 of clubs")
    phone.sees("Anna’s turn", "calls for clubs")
    phone.tap("8 of clubs", "Save deal 1")
    phone.has_totals(0, -46, 0)
    phone.tap("Clara", "Clubs", "More", "Card by card")
    phone.tap("ace of spades", "7 of hearts", "8 of spades", "10 of spades", "9 of spades")
    phone.sees("In trick 1 Anna didn’t follow suit, though holding the 9 of spades.")
    phone.tap("Rule on it", "Write it in", "with 1", "Save deal 2")
    phone.has_totals(0, -46, 24)


@pytest.mark.parametrize("gap", [80, 250])
def test_a_double_tap_is_one_call_and_never_a_save(phone, gap):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("More", "Auction", "18")
    tap_twice(phone, "Hold", gap)
    phone.sees("Does Clara bid to Ben?")
    phone.tap("20")
    tap_twice(phone, "Undo", gap)
    phone.sees("Does Clara bid to Ben?")
    tap_twice(phone, "Pass", gap)
    phone.sees("Does Anna bid to Ben?")
    phone.tap("Pass", "Hearts", "with 2", "More", "What happened?", "Someone led out of turn")
    phone.tap("The declarer", "Still open")
    tap_twice(phone, "Write it in", gap)
    phone.sees("−60", "Save deal 1", within=".dock")
    phone.has_totals(0, 0, 0)


def tap_twice(phone, name, gap):
    phone.control(name).scroll_into_view_if_needed()
    spot, page = phone.aim(phone.control(name).bounding_box()), phone.page
    # The taps carry their own times, so that a busy machine can't stretch the gap.
    devtools, start = page.context.new_cdp_session(page), time()
    for at in (start, start + gap / 1000):
        sleep(max(0, at - time()))
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1, "timestamp": at}
            devtools.send("Input.dispatchMouseEvent", {"type": kind, **tap})
    phone.settle()


def test_a_dropped_auction_comes_back_and_enter_jumps(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("More", "Auction")
    phone.type("A higher bid", 59)
    phone.page.keyboard.press("Enter")
    phone.sees("Does Ben hold 59?")
    phone.tap("Drop the auction", "Undo")
    phone.sees("Does Ben hold 59?")


def test_the_phones_back_leaves_a_dispute_question_by_question(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("Ben", "Hearts", "with 2", "More", "What happened?", "Someone led out of turn")
    phone.page.go_back()
    phone.sees("What happened?", within=".prompt")
    phone.settle()
    phone.page.go_back()
    phone.sees("Hearts with 2", "+30", within=".dock")


def test_a_tournament_series_follows_the_names_as_they_are_typed(phone):
    phone.page.goto("/skat/new")
    phone.tap("Tournament")
    for number, name in enumerate(("Anna", "Ben", "Clara"), start=1):
        phone.type(f"Player {number}", name)
    phone.sees("A series of 36 deals.")


def test_without_a_network_a_wrong_key_can_still_be_mended(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.page.context.set_offline(True)
    phone.tap("Ben", "Hearts", "with 1", "Schneider", "Passed in", "Ben", "Null", "Hearts")
    phone.tap("More", "24")
    expect(phone.control("Card by card")).to_be_disabled()
    phone.tap("Save deal 1")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 30, 0)


def test_ramsch_after_ramsch_is_entered_without_a_network(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara", "David", choose=["Pub"])
    phone.page.context.set_offline(True)
    for loser, points, save in (("Ben", 50, "Save deal 1"), ("David", 60, "Save")):
        phone.tap("Ramsch", f"{loser} took the most")
        phone.type("Card points", points)
        phone.tap(save)
    phone.tap("Ramsch", "Anna took the most", "Durchmarsch took all ten tricks", "Save")
    phone.page.context.set_offline(False)
    phone.has_totals(120, -50, 0, -60)


def test_no_key_of_the_pad_moves_as_the_game_changes(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara", "David", choose=["Pub"])

    def places(*names):
        paper = phone.page.locator(".pad").bounding_box()
        boxes = [phone.control(name).bounding_box() for name in names]
        return [box | {"y": round(box["y"] - paper["y"])} for box in boxes]

    before = places("Anna", "More", "Hand", "Lost")
    phone.tap("Ben", "Null")
    assert places("Anna", "More", "Hand", "Lost") == before
    phone.tap("Ramsch")
    assert places("Anna", "More") == before[:2]


def test_what_happened(phone):
    phone.start_table("Skat", "Anna", "Ben", "Clara")
    phone.tap("More", "What happened?")
    phone.page.get_by_role("button", name="A misdeal").click()
    phone.sees("The same dealer deals again.")
    phone.tap("Save deal 1", "More", "40", "What happened?", "Someone led out of turn")
    phone.tap("A defender", "Still open", "Write it in", "Ben", "Hearts", "with 2")
    phone.sees("the table must choose")
    phone.tap("Grant it: won", "Save deal 2")
    phone.has_totals(0, 40, 0)


def test_counting_german_cards_and_asking_how_high_to_bid(phone):
    phone.page.goto("/skat/check")
    phone.tap("Clubs", "with 1", "More")
    phone.page.get_by_role("button", name="House rules").click()
    phone.tap("German", "Use these rules", "More", "Count the cards", "Defenders’ pile")
    phone.tap("ace of leaves", "10 of bells", "Ober of acorns")
    phone.sees("Declarer 96, defenders 24", "Acorns with 1, game 2, Schneider 3 × 12")
    phone.tap("Use these points", "How high can I bid?", "Unter of bells")
    phone.sees("without 3", "48 (24)", "can spoil")


def test_more_opens_into_view_with_kontra_and_the_bid(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem", choose=["Pub"])
    phone.tap_in_view("Ben", "Hearts", "with 2")
    phone.tap("More")
    dock = phone.page.locator(".dock").bounding_box()
    kontra = phone.page.get_by_role("radio", name="Kontra", exact=True)  # More names it too.
    for key in (kontra.bounding_box(), phone.control("36").bounding_box()):
        assert 0 <= key["y"] <= dock["y"] - key["height"]
    phone.click(kontra)
    phone.tap("Save deal 1")
    phone.has_totals(0, 60, 0)


def test_bids_are_entered_and_taken_back_without_a_network(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.page.context.set_offline(True)
    phone.tap("Ben", "24", "Hearts", "with 1", "Save deal 1")
    phone.tap("Cem", "20", "Bid unknown", "Clubs", "with 1", "Save")
    phone.tap("Ana", "Grand", "with 1", "More", "48", "Save")
    expect(phone.page.locator("#outbox small")).to_have_text(
        ["Ana · Grand · with 1 · bid 48", "Cem · Clubs · with 1", "Ben · bid 24 · Hearts · with 1"]
    )
    phone.page.context.set_offline(False)
    phone.has_totals(48, -60, 24)


@pytest.mark.parametrize("locale", ["en", "de", "id", "sv", "fa"])
def test_the_whole_pad_of_five_long_names_is_in_view_and_no_key_moves(new_phone, server, locale):
    phone = new_phone(locale=locale)
    rules = {"ramsch": True, "schieberamsch": True, "kontra": True}
    table = {"game": "skat", "players": LONG[:5], "rules": rules}
    made = phone.page.request.post(f"{server.url}/api/v1/tables", data=table).json()
    phone.page.goto(made["url"])
    more = phone.page.locator(".pad > details > summary")
    place = more.bounding_box()
    for name, value in (("declarer", "ramsch"), ("declarer", 1), ("bid", 27), ("game", "hearts")):
        phone.page.locator(f'[name={name}][value="{value}"]').click()
        phone.settle()
        assert more.bounding_box() == place
    assert place["y"] + place["height"] <= phone.page.locator(".dock").bounding_box()["y"]
    assert phone.page.evaluate("scrollY") == 0
