import re

import pytest
from playwright.sync_api import expect

from tests.helpers import cases


def test_the_loser_is_two_taps(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap_in_view("Nils", "Save game 1")
    phone.has_totals(0, 1, 0)


def test_sitting_out_needs_no_network(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.page.context.set_offline(True)
    phone.tap("Elin", "Elin sits out", "Save game 1")
    phone.sees("Say who was left holding cards.")
    phone.tap("Nils", "Save game 1")
    expect(phone.control("Elin sits out")).to_be_checked()
    phone.tap("Elin", "Save")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 1, 1)
    phone.sees("Sat out: Elin.", "of 1")
    expect(phone.control("Elin sits out")).not_to_be_checked()


@pytest.mark.parametrize(
    ("zone", "days"),
    [
        pytest.param("America/New_York", [], id="one evening in New York"),
        pytest.param("Europe/Stockholm", ["Jul 2, 2026", "Jul 1, 2026"], id="two days in Sweden"),
    ],
)
def test_the_sheet_is_ruled_off_by_the_readers_day(new_phone, server, zone, days):
    phone = new_phone(timezone_id=zone)
    request, tables = phone.page.request, f"{server.url}/api/v1/tables"
    key = request.post(tables, data={"game": "skitgubbe", "players": ["A", "B"]}).json()["key"]
    times = ["2026-07-01T21:00:00", "2026-07-01T23:00:00", "2026-07-02T01:00:00"]
    for _ in times:
        request.post(f"{tables}/{key}/deals", data={"deal": {"losers": ["A"]}})
    export = request.get(f"{tables}/{key}/export.csv").text()
    export = re.sub(r"[\d-]{10}T[\d:]{8}", lambda _: times.pop(0), export)
    phone.page.goto(f"/t/{request.post(f'{tables}/import', data=export.encode()).json()['key']}")
    expect(phone.page.locator(".day:visible")).to_have_text(days)


def test_phase_two_at_a_table(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap("order of going out", "Follow from the start of phase two", "clubs", "Astrid leads")
    for name, cards in (("Astrid", 1), ("Nils", 1), ("Elin", 3)):
        phone.type(f"Cards held by {name}", cards)
    phone.tap("Start phase two")
    phone.tap_in_view("7 of hearts", "ace of spades, not playable")
    phone.sees("A♠ doesn’t beat 7♥", "Nils’s turn")
    phone.tap_in_view("Pick up the 7 of hearts", "Undo", "2 of clubs")
    phone.sees("Elin is the Skitgubbe")
    phone.tap("Save game 1")
    phone.has_totals(0, 0, 1)


def test_a_whole_game_without_a_table(phone):
    [game] = [c for c in cases("skitgubbe") if c["name"] == "A whole game of skitgubbe for 2"]
    phone.page.goto("/skitgubbe/check")
    phone.tap("Follow a game", "2 players")
    phone.type("Name of player 1", "B")  # The first player deals.
    phone.type("Name of player 2", "A")
    phone.tap("From the deal")
    for move in game["request"]["moves"]:
        if move["action"] == "turn":
            phone.tap("From the stock")
        if move["action"] != "show":
            button = f"card:{move['cards'][0]}" if "cards" in move else "pickup"
            phone.page.click(f"[value='{button}']")
            phone.settle()
    phone.sees("A is the Skitgubbe", "9 cards")


def test_mattis_from_phase_two_to_its_loser(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin", choose=["Mattis"])
    phone.tap("order of going out", "Follow from the start of phase two", "spades", "Astrid leads")
    for name, cards in (("Astrid", 4), ("Nils", 1), ("Elin", 0)):
        phone.type(f"Cards held by {name}", cards)
    phone.tap("Start phase two")
    phone.tap_in_view("Sequence", "5 of hearts", "7 of hearts", "2 of spades")
    phone.sees("Blåmattis has no cards yet")
    phone.tap("Moves and more", "2. Nils plays 2♠", "9 of hearts")
    phone.tap("Pick up the 5 of hearts, 6 of hearts, and 7 of hearts", "ace of hearts")
    phone.sees("Elin is the Mattis")
    phone.tap("Save game 1")
    phone.sees("wears the hat")


def test_each_question(phone):
    phone.page.goto("/skitgubbe/check")
    phone.tap("Atlanta Mattis", "Does this beat that?")
    phone.tap_in_view("Trumps: spades", "ace of hearts", "2 of spades")
    phone.sees("Yes: 2♠ beats A♥", "A trump beats any other suit.")
    phone.tap("Back", "Is this a sequence?", "ace of clubs", "2 of clubs")
    phone.sees("No", "The ace is only high.")
    phone.tap("Back", "What must be picked up?", "Sequence", "3 of hearts", "4 of hearts")
    phone.tap("5 of hearts", "9 of hearts")
    phone.sees("Pick up 3–5♥")
    phone.tap("Back", "Is the trick complete, and who leads?", "4 players", "4 plays")
    phone.sees("Yes: discard it", "Whoever completed it leads.")
    phone.tap("Back")
    phone.page.get_by_role("button", name="House rules").click()
    phone.tap("Taken back", "Use these rules", "Who takes this tied trick?", "7 players")
    phone.tap("2 of hearts", "8 of hearts", "jack of clubs", "5 of hearts", "jack of spades")
    phone.tap("jack of diamonds", "4 of hearts")
    phone.sees("F gets J♦, 2♥, and 8♥", "E gets J♠ and 4♥", "C leads", "our own ruling")


@pytest.mark.parametrize("gap", [0.08, 0.25])
def test_a_double_tap_is_one_move(phone, gap):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap("order of going out", "Follow from the start of phase two", "clubs", "Astrid leads")
    for name, cards in (("Astrid", 20), ("Nils", 20), ("Elin", 12)):
        phone.type(f"Cards held by {name}", cards)
    phone.page.keyboard.press("Enter")
    moves = phone.page.locator("[name=moves]")
    for name, then in (
        ("7 of hearts", "0pH7"),
        ("9 of hearts", "0pH7.1pH9"),
        ("Pick up the 9 of hearts", "0pH7.1pH9.2u"),
        ("Undo", "0pH7.1pH9"),
        ("Moves and more", "0pH7.1pH9"),
        ("Back to the game", "0pH7.1pH9"),
    ):
        phone.double_tap(name, gap)
        expect(moves).to_have_value(then)
        expect(phone.page.get_by_role("alert")).to_have_count(0)
    phone.sees("Elin’s turn")


def test_back_keeps_the_entry(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap("Nils", "Settle a question", "Who takes this tied trick?", "ace of hearts", "Back")
    expect(phone.control("Nils")).to_be_checked()
    phone.tap("Settle a question", "What must be picked up?", "ace of hearts")
    phone.page.go_back()
    expect(phone.control("Nils")).to_be_checked()
    phone.settle()
    phone.page.locator("details").last.evaluate("more => more.open = true")
    phone.tap("Follow from the start of phase two", "hearts")
    phone.page.go_back()
    expect(phone.control("Nils")).to_be_checked()
    phone.tap("Save game 1")
    phone.has_totals(0, 1, 0)


def test_without_a_network_a_loser_replaces_a_draw(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap("order of going out", "Astrid went out", "We agreed a draw")
    phone.page.context.set_offline(True)
    expect(phone.control("Astrid")).to_be_disabled()
    phone.tap("Nils")
    expect(phone.control("We agreed a draw")).not_to_be_checked()
    phone.tap("Save game 1")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 1, 0)


def test_the_phones_back_leads_from_the_rules_to_the_names_that_were_typed(phone):
    phone.page.goto("/skitgubbe/new")
    phone.type("Player 1", "Astrid")
    phone.tap("Mas", "How to play by these rules")
    phone.sees("Nils picked up K♦")
    phone.page.go_back()
    expect(phone.page.get_by_label("Player 1")).to_have_value("Astrid")
    expect(phone.control("Mas")).to_have_attribute("aria-pressed", "true")


PLACES = """() => [...document.querySelectorAll(".paper :is(.key, button), .dock > .btn")]
  .filter(key => key.checkVisibility()).map(key => {
    const box = key.getBoundingClientRect();
    const frame = key.closest(".paper, .dock").getBoundingClientRect();
    const y = key.closest(".dock") ? frame.bottom - box.bottom : box.top - frame.top;
    return [box.x, y, box.width, box.height].map(Math.round);
  })"""


@pytest.mark.parametrize("language", ["de", "fa"])
@pytest.mark.parametrize(
    ("preset", "game", "buttons"),
    [
        ("atlanta", "start=deal", "card:H5 card:H9 card:S2"),
        ("mas", "start=deal", "card:H5 card:ST pickup"),
        ("mattis", "start=S.0.20.20.12", "mode:run card:D8 card:DT card:DJ pickup pickup"),
    ],
)
def test_no_key_moves_while_a_phase_is_followed(phone, language, preset, game, buttons):
    phone.page.set_extra_http_headers({"Accept-Language": language})
    phone.page.goto(f'/skitgubbe/check?step=follow&{game}&rules={{"preset":"{preset}"}}')
    expect(phone.page.locator("html")).to_have_attribute("lang", language)
    before = phone.page.evaluate(PLACES)
    for button in buttons.split():
        phone.click(phone.page.locator(f"[value='{button}']"))
        phone.settle()
        assert phone.page.evaluate(PLACES) == before, button


def test_no_key_moves_as_players_go_out(phone):
    phone.start_table("Skitgubbe", "Maximiliane-Charlotte", "Nils", "Elin", "Olof", "Åsa")
    phone.tap("order of going out")
    before = phone.page.evaluate(PLACES)
    phone.tap("Nils", "Maximiliane-Charlotte went out", "Elin went out")
    assert phone.page.evaluate(PLACES) == before
