import csv
import re

import pytest

from tests.helpers import HEARTS

MEMBERS = "Ana Ben Cem Dua Eve Finn Gül Hans Ida Jan Kim Lea Max Nora".split()


def rows(phone, heading):
    section = phone.page.locator("section", has=phone.page.get_by_role("heading", name=heading))
    return [row.split() for row in section.locator("tbody tr").all_inner_texts()]


def test_an_evening_of_fourteen_takes_one_qr_code_and_few_taps(new_phone):
    organiser, member, other, wall = (new_phone() for _ in range(4))
    taps = []

    def tap(*names):
        taps.extend(names)
        organiser.tap(*names)

    def fill(label, text):
        taps.append(label)
        organiser.type(label, text)

    def play(wins):
        """Each of these scans the room's code, and enters a game that they have won."""
        for name, (game, matadors) in wins.items():
            other.page.goto(room)
            other.page.get_by_role("link", name=f"{name} Table").click()
            other.tap(name, game, matadors)
            other.page.get_by_role("button", name="Save deal").click()
            other.sees(f"{name} +", within="#last")

    organiser.page.goto("/")
    tap("Start a league")
    fill("Title", "Winter")
    tap("Start the league", "Fees, prizes and rules")
    fill("Entry fee", 5)
    tap("Use these rules", "Start an evening")
    fill("New players and guests", "\n".join(MEMBERS))
    tap("Seat by lot")
    room = organiser.page.get_by_role("textbox", name="Link for the room").input_value()
    tables = [t.split()[2:] for t in organiser.page.locator("fieldset").all_inner_texts()]
    assert [len(table) for table in tables] == [4, 4, 3, 3]
    assert sorted(name for table in tables for name in table) == MEMBERS

    first, second, third, fourth = (table[1] for table in tables)  # Seat 1 deals.
    member.page.goto(room)
    member.page.get_by_role("link", name=f"{fourth} Table 4").click()
    member.sees(f"{fourth}: table 4, seat 2.")
    wins = [("Grand", "with 1"), ("Grand", "with 2"), ("Grand", "with 3"), ("Grand", "with 4")]
    play(dict(zip((first, second, third, fourth), wins, strict=True)))

    tap("To the ranking", "Next series")
    organiser.sees("These tables have not finished their lists: 1, 2, 3, and 4.")
    tap("Seat by ranking")
    member.tap("Series 2: go to my table")
    member.sees(f"{fourth}: table 1, seat 1.", first, second, third)
    tap("To the ranking")
    wall.page.goto(room)
    wall.tap("To the ranking")
    play({first: ("Grand", "with 4")})

    wall.sees("268")  # 48 and 120, and 50 for each game.
    tap("Close the evening The room’s link then stops writing.")
    assert rows(organiser, "Fees and prizes")[:4] == [
        ["1", first, "5.00", "35.00"],
        ["2", fourth, "5.00", "21.00"],
        ["3", third, "5.00", "14.00"],
        ["4", second, "5.00"],
    ]
    assert len(taps) == 14
    member.page.goto(room)
    member.sees("The evening is closed.")


def test_single_tables_from_the_league_page_to_its_csv(new_phone):
    keeper, other, wall = new_phone(), new_phone(), new_phone()
    keeper.page.goto("/")
    keeper.tap("Start a league")
    keeper.type("Title", "Winter")
    keeper.tap("Start the league")
    league = keeper.page.url
    wall.page.goto(league)

    other.start_table("Skat", "Ana", "Ben", "Cem")
    other.tap("Ben", "Hearts", "with 2", "Save deal 1")
    keeper.tap("Add a table")
    keeper.type("The table’s link", other.page.url)
    keeper.tap("Add", "Start a table", "Cem", "Ben")
    keeper.type("Player 3", "Dua")
    keeper.tap("Start the table", "Ben", "Clubs", "with 1", "Save deal 1")
    keeper.tap("Dua", "Grand", "with 1", "Save deal 2")

    wall.sees("48.0")
    wall.tap("Average")
    with wall.page.expect_download() as download:
        wall.tap("Download the ranking as CSV")
    lines = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert lines[1:3] == [
        ["1", "Dua", "48", "1", "48.00", "", "48"],
        ["2", "Ben", "54", "2", "27.00", "30", "24"],
    ]


@pytest.mark.parametrize("count", [3, 4, 5])
def test_a_list_of_48_deals_prints_on_one_page(phone, server, count):
    names = ["Maximiliane von Hohenstein", "Ben", "Cem", "Dua", "Eve"][:count]
    rules = {"kontra": True, "bock": True, "bock_triggers": ["sixty", "re"], "ramsch": True}
    rules |= {"scoring": "seeger", "stake": "0.01", "kitty_fee": "0.50"}
    disputed = {"outcome": None, "bid": 36, "kontra": True, "incident": {"what": "shown"}}
    tables, send = f"{server.url}/api/v1/tables", phone.page.request.post
    table = send(tables, data={"game": "skat", "players": names, "rules": rules}).json()
    for number in range(1, 49):
        deal = HEARTS | {"declarer": names[number % count], "starts_bock": number == 1}
        deal |= {} if number % 16 else disputed
        assert send(f"{tables}/{table['key']}/deals", data={"deal": deal}).ok
    phone.page.goto(table["url"] + "/print")
    assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(prefer_css_page_size=True))) == 1
