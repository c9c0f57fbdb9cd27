import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.web.support.names import shortened
from tests.helpers import HEARTS, Page

ALIKE = ["Annegret-Wilhelmine", "Annegret-Walburga", "Maximilian Bauer", "Maximilian Huber"]


@pytest.mark.parametrize(
    "expected",
    [
        {name: name for name in ("Mamma", "Alexander", "Alexandra", "Hans Otto")},
        {"Hans an der Ecke": "Hans", "Ben": "Ben"},
        {"Hans an der Ecke": "Hans a.", "Hans": "Hans"},
        {"Maximilian Bauer": "Maxim. B.", "Maximilian Huber": "Maxim. H."},
        {"Annegret-Wilhelmine": "Anne.-Wi.", "Annegret-Walburga": "Anne.-Wa."},
        {"Konstantinos": "Kons…ino", "Konstantina": "Kons…ina"},
    ],
    ids=lambda names: ", ".join(names),
)
def test_a_name_is_whole_or_keeps_what_sets_it_apart(expected):
    assert shortened(tuple(expected), 5.04) == expected


@given(st.lists(st.text("Mai -.ی王", min_size=1, max_size=40), unique=True, max_size=8))
def test_no_two_names_are_shortened_alike(names):
    assert len(set(shortened(tuple(names), 5).values())) == len(names)


def test_the_standings_keys_sheet_and_chart_tell_names_apart(api, client):
    table = api.table("skitgubbe", ALIKE)
    api.deal(table, {"losers": ALIKE[:1]})
    html = client.get(table["url"]).text
    for part in (
        'id="standings".*?</ol>',
        '<div class="paper pad">.*?</fieldset>',
        "<thead.*?</thead>",
    ):
        found = re.findall('"short"[^>]*>(.*?)<.*?"whole">(.*?)<', re.search(part, html, re.S)[0])
        assert [whole for short, whole in found] == ALIKE
        assert [short.split(".")[-2] for short, whole in found] == ["-Wi", "-Wa", " B", " H"]
    chart = client.get(f"{table['url']}/results").text
    assert re.findall(r'<text class="name".*?(\w+)\.<', chart) == ["Wi", "Wa", "B", "H"]


def test_the_sheet_makes_room_for_a_large_total_that_has_since_shrunk(api, client):
    table = api.table()
    api.deal(table, HEARTS, {"scores": {"Ana": -120_833}}, {"scores": {"Ana": 120_833}})
    assert '<table class="stacked">' in Page.open(client, table["url"]).html


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("skat", "Ana and Cem lead, 2 each"),
        ("qiuqiu", "Ana and Cem are up 2 each"),
        ("skitgubbe", "Last: Ana and Cem, with 2 points"),
    ],
)
def test_a_tie_names_all_its_leaders(api, client, game, expected):
    table = api.table(game)
    api.deal(table, {"scores": {"Ana": 2, "Cem": 2}})
    client.get(table["url"])
    assert expected in Page.open(client, "/").text


def test_a_new_table_offers_the_names_of_this_phone_s_tables_only(api, client):
    api.table(players=["Olof", "Pia", "Rut"])
    for names in (["ana", "Ben", "Cem"], ["Dewi", "Ana"]):
        client.get(api.table("qiuqiu", names)["url"])
    page = Page.open(client, "/skat/new")
    assert re.findall('value="seat:(.*?)"', page.html) == ["Dewi", "Ana", "Ben", "Cem"]
    table = page.press("seat:Cem", "seat:Dewi", "seat:Ana").submit()
    assert re.search("Cem 0 .* Dewi 0 .* Ana 0 ", table.text)
