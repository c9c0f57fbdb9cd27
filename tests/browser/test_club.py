import csv
import re

import pytest

from tests.helpers import HEARTS


def test_a_club_night_of_two_tables_from_the_league_page_to_its_csv(new_phone):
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
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[1:3] == [["1", "Dua", "48", "1", "48.00"], ["2", "Ben", "54", "2", "27.00"]]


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
