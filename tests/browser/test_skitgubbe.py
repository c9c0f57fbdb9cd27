from tests.helpers import cases


def test_the_loser_is_two_taps(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap_in_view("Nils", "Save game 1")
    phone.has_totals(0, 1, 0)


def test_phase_two_at_a_table(phone):
    phone.start_table("Skitgubbe", "Astrid", "Nils", "Elin")
    phone.tap("Follow from the start of phase two", "clubs", "Astrid leads")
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
    phone.tap("2 players")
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
