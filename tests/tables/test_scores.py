import csv
import io

import pytest

from referee.web.support.i18n import LANGUAGES
from tests.evenings import EVENINGS, TOTALS
from tests.helpers import HEARTS, Page


def download(api, table, language="en"):
    path = f"tables/{table['watch_key']}/scores.csv"
    return api.send("GET", path, headers={"Accept-Language": language}).data


def rows_of(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def imported(api, data):
    answer = api.send_file(data)
    assert answer.status_code == 201, answer.text
    return answer.json


def test_a_row_for_each_deal_that_counts_and_last_the_totals(api):
    written = {"scores": {"Ana": -5}, "note": "=late"}
    table = api.deal(api.table(), HEARTS | {"bid": 20}, HEARTS, HEARTS, written)
    api.ok("DELETE", f"tables/{table['key']}/deals/2")
    assert rows_of(download(api, table)) == [
        ["Skat #", "Ana", "Ben", "Cem", "What was played", "Bid"],
        ["1", "0", "30", "0", "Ben: Hearts with 2", "20"],
        ["3", "0", "30", "0", "Ben: Hearts with 2", ""],
        ["4", "-5", "0", "0", "'=late", ""],
        ["Total", "-5", "60", "0", "", ""],
    ]
    header, first, *_, last = rows_of(download(api, table, "de"), ";")
    assert (header[-1], first[-2], last[0]) == ("Reizwert", "Ben: Herz mit 2", "Summe")


def test_a_buy_in_is_no_hand(api):
    rows = rows_of(download(api, EVENINGS["qiuqiu"](api)))
    assert [row[0] for row in rows] == ["QiuQiu #", "1", "2", "Total"]


def test_a_bierlachs_has_the_losers_points(api):
    table = api.deal(api.table(rules={"scoring": "bierlachs"}), HEARTS)
    assert [row[1:4] for row in rows_of(download(api, table))[1:]] == [["-30", "0", "-30"]] * 2


@pytest.mark.parametrize("game", EVENINGS)
def test_each_column_adds_up_and_imports_in_every_language(api, game):
    table = EVENINGS[game](api)
    header, *deals, last = rows_of(download(api, table))
    for column, name in enumerate(header[1 : 1 + len(TOTALS[game])], start=1):
        added = sum(int(row[column] or 0) for row in deals)
        assert added == int(last[column]) == TOTALS[game][name.removeprefix("'")]
    for language in LANGUAGES:
        again = imported(api, download(api, table, language))
        assert (again["game"], again["totals"]) == (game, TOTALS[game])


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "names",
    [
        ["Bid", "Total", "What was played"],
        ["Record", "Ana score", "Skat #"],
        ["1", "2", "-"],
        ["Jan 2", "'t Hart", "1,2,3,4,5,6,7,8,9;1;2;3;4;5;6;7;8|9"],
    ],
)
def test_it_imports_whatever_the_players_are_called(api, names, language):
    table = api.table(players=names)
    assert imported(api, download(api, table, language))["players"] == names
    api.deal(table, {"scores": {names[0]: 7}, "note": "record"})
    again = imported(api, download(api, table, language))
    assert again["totals"] == dict(zip(names, (7, 0, 0), strict=True))


def test_more_players_than_seats_come_and_go_again(api, client):
    table = api.deal(api.table(players="ABC"), {"scores": {"A": 1}})
    api.put(table, "players", players=list("DEF"))
    api.deal(table, {"scores": {"D": 2}})
    api.put(table, "players", players=list("AEFG"))
    again = imported(api, download(api, table))
    assert again["totals"] == dict.fromkeys("ABCDEFG", 0) | {"A": 1, "D": 2}
    assert Page.open(client, f"{again['url']}/history").status == 200
    assert imported(api, api.export(again))["totals"] == again["totals"]


RESAVED = "Skat #;Jürgen;Bid;Cem;Was gespielt wurde;Reizwert\r\n1;0;30;0;Bid: Herz mit 2;18\r\n"


def test_it_imports_as_a_spreadsheet_saves_it(api):
    again = imported(api, f"{RESAVED}Summe;0;30;0;;\r\n;;;;;\r\n".encode("cp1252"))
    assert again["totals"] == {"Jürgen": 0, "Bid": 30, "Cem": 0}
    assert again["deals"][0]["deal"]["note"] == "Bid: Herz mit 2"


def test_a_file_that_no_longer_adds_up_is_asked_about(api):
    assert api.send_file(f"{RESAVED}Summe;5;30;0;;".encode()).status_code == 422
