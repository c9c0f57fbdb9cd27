import re
from itertools import pairwise

import pytest

from tests.evenings import EVENINGS
from tests.helpers import HEARTS, Page


@pytest.mark.parametrize(
    ("game", "sentences"),
    [
        (
            "skat",
            [
                "1. =Cem 150 2. Benno 94 3. دارا −96 4. Åsa −110",
                "Best game: Hearts with 2 by =Cem, worth 30.",
                "Åsa won 0 of 1 as declarer.",
                "Benno won 1 of 1 as declarer.",
            ],
        ),
        (
            "qiuqiu",
            [
                "Biggest pot: 240 in hand 1, to Ani and Budi.",
                "Best hand shown: 9-8, by Ani in hand 1.",
                "Most hands won: Budi, 2 of 2.",
            ],
        ),
        (
            "skitgubbe",
            [
                "1. Elin 0 2. Nils 1 2. Olof 1",
                "Most often the Mattis: Nils and Olof, once.",
                "Longest run without losing: Elin, 3 games.",
            ],
        ),
    ],
)
def test_the_summary_tells_the_evening(api, client, game, sentences):
    page = client.get(EVENINGS[game](api)["watch_url"] + "/results").text
    summary = " ".join(re.search(r"(?s)<textarea.*?>(.*)</textarea>", page)[1].split())
    for sentence in sentences:
        assert sentence in summary


@pytest.mark.parametrize(
    ("rules", "payments"),
    [
        ({}, []),
        ({"stake": "0.01"}, ["Ben pays Ana 0.60.", "Ben pays Cem 0.60."]),
        ({"kitty_fee": "0.50"}, ["Ben pays the kitty 0.50."]),
    ],
)
def test_skat_has_payments_only_where_there_is_money(api, client, rules, payments):
    table = api.deal(api.table(rules=rules), HEARTS | {"outcome": "lost"})
    page = Page.open(client, f"{table['url']}/results")
    summary = re.search(r"(?s)<textarea.*?>(.*)</textarea>", page.html)[1]
    assert [line for line in summary.splitlines() if " pays " in line] == payments
    assert ("Settlement" in page.text) == bool(payments)


@pytest.mark.parametrize(
    ("games", "ending"),
    [
        (["hearts"] * 3, "3 of 3 as declarer."),
        (["hearts"] * 3 + ["clubs"] * 3, "6 of 6 as declarer (100%)."),
        (["hearts"] * 3 + ["clubs"] * 2, "5 of 5 as declarer (100%), mostly at Hearts."),
    ],
)
def test_a_favourite_game_takes_most_of_many(api, client, games, ending):
    table = api.deal(api.table(), *(HEARTS | {"game": game} for game in games))
    assert f"Ben won {ending}" in Page.open(client, f"{table['url']}/results").text


def test_the_scores_are_downloaded_at_the_watchers_address(api, client):
    table = api.table()
    assert f"/{table['watch_key']}/scores.csv" in client.get(f"{table['url']}/results").text


def test_a_table_has_the_languages_only_in_its_menu(api, client):
    url = api.table()["url"]
    pages = ["", "/results", "/history", "/menu"]
    assert [page for page in pages if "Svenska" in client.get(url + page).text] == ["/menu"]


def test_the_chart_is_to_scale_and_no_two_names_overlap(api, client):
    table = api.deal(
        api.table("skitgubbe", "ABCDEFGH"), *({"scores": {"A": n}} for n in (100, -150))
    )
    page = client.get(f"{table['url']}/results").text
    heights = [float(y) for y in re.findall(r",([\d.]+)", re.search(r'points="(.*?)"', page)[1])]
    assert heights[0] - heights[1] == pytest.approx(2 * (heights[2] - heights[0]))
    labels = sorted(float(y) for y in re.findall(r'class="name" x="\S+" y="(\S+)"', page))
    assert len(labels) == 8
    assert all(below - above >= 12 for above, below in pairwise(labels))


def test_the_printed_list_has_the_seeger_fabian_sums(api, client):
    page = client.get(EVENINGS["skat"](api)["watch_url"] + "/print").text
    text = " ".join(re.sub("<.*?>", " ", page).split())
    # Åsa, دارا, Benno, =Cem
    assert "+ (won − lost) × 50 −50 −50 50 50 + the others’ lost games 30 0 70 70" in text
    assert "Total by Seeger-Fabian −110 −96 94 150" in text


@pytest.mark.parametrize("game", EVENINGS)
@pytest.mark.parametrize("page", ["results", "print"])
def test_an_empty_table_has_its_pages_too(api, client, game, page):
    assert "Ben" in Page.open(client, f"{api.table(game)['watch_url']}/{page}").text
