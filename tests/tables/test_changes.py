"""Players come and go, rules change, and any of it can be taken back."""

import random
import re

import pytest

from tests.evenings import EVENINGS, TOTALS
from tests.helpers import HEARTS, Page


def take_back(client, table, version):
    history = Page.open(client, f"{table['url']}/history")
    return history.submit(form="change", to=f"{table['url']}/history/{version}")


@pytest.mark.parametrize("game", EVENINGS)
def test_an_eventful_evening_adds_up(api, game):
    assert EVENINGS[game](api)["totals"] == TOTALS[game]


def test_whoever_leaves_keeps_their_score_and_finds_it_again(api):
    table = api.deal(api.table(players=["Ana", "Ben", "Cem", "Dua"]), HEARTS)
    table = api.put(table, "players", players=["Ana", "Cem", "Dua"])
    assert (table["dealer"], table["totals"]["Ben"]) == ("Cem", 30)
    assert api.refused_deal(table, HEARTS)["code"] == "no_such_player"
    api.put(table, "players", players=["Ben", "Ana", "Cem", "Dua"], dealer="Ana")
    assert api.deal(table, HEARTS)["totals"] == {"Ben": 60, "Ana": 0, "Cem": 0, "Dua": 0}


def test_a_rename_reaches_back_and_takes_no_name_from_the_sheet(api):
    table = api.deal(api.table(players=["Ana", "Ben", "Cem", "Dua"]), HEARTS)
    table = api.put(table, "players", players=["Ana", "Bo", "Cem"], renamed={"Ben": "Bo"})
    assert table["deals"][0]["deal"]["declarer"] == "Bo"
    body = {"players": ["Ana", "dua", "Cem"], "renamed": {"Bo": "dua"}}
    assert api.refusal("PUT", f"tables/{table['key']}/players", body)["code"] == "name_twice"


def test_new_rules_hold_from_the_next_deal_and_a_correction_keeps_the_old(api):
    table = api.deal(api.table(), HEARTS)
    api.put(table, "rules", rules={"scoring": "seeger"})
    api.deal(table, HEARTS)
    table = api.put(table, "deals/1", deal=HEARTS | {"matadors": 1})
    assert [deal["scores"]["Ben"] for deal in table["deals"]] == [20, 80]


def test_a_new_first_stack_is_only_for_newcomers(api):
    table = api.deal(api.table("qiuqiu", "AB", rules={"stack": 100}), {"scores": {}, "note": "-"})
    api.put(table, "rules", rules={"stack": 300})
    assert api.put(table, "players", players=list("ABC"))["stacks"] == {
        "A": 100,
        "B": 100,
        "C": 300,
    }


def test_a_round_starts_afresh_when_somebody_joins(api, client):
    table = api.deal(api.table(), *[{"game": "passed"}] * 4)
    api.put(table, "players", players=["Ana", "Ben", "Cem", "Dua"])
    api.deal(table, {"game": "passed"})
    assert "deal 6 · round 3" in Page.open(client, table["url"]).text
    assert "3 more deals complete" in Page.open(client, f"{table['url']}/results").text


def test_the_players_page_seats_moves_renames_and_sets_the_dealer(api, client):
    table = api.table()
    page = Page.open(client, f"{table['url']}/players").press("add", newcomer="Dua")
    page = page.press("up:new0", "leave:1")
    page = page.submit(names=["Bo", "Dua", "Cem"], dealer="new0")
    assert (api.get(table)["players"], api.get(table)["dealer"]) == (["Bo", "Dua", "Cem"], "Dua")
    assert "Ben is now Bo, Dua joined, Ana left, Dua deals" in page.text


def test_too_few_players_are_refused_and_the_names_kept(api, client):
    page = Page.open(client, f"{api.table()['url']}/players").press("leave:1").submit()
    assert (page.status, page.fields.getlist("names")) == (422, ["Ben", "Cem"])


def test_the_rules_page_changes_the_rules(api, client):
    table = api.table()
    Page.open(client, f"{table['url']}/rules").submit(kontra="y")
    assert api.get(table)["rules"]["kontra"]


def test_an_early_change_is_undone_and_later_ones_stand(api, client):
    table = api.table()
    api.put(table, "players", players=["Ana", "Bo", "Cem"], renamed={"Ben": "Bo"})
    api.put(table, "players", players=["Ana", "Bo", "Cem", "Dua"])
    api.deal(table, HEARTS | {"declarer": "Dua"})
    assert "Undone: Ben is now Bo" in take_back(client, table, 1).text
    assert api.get(table)["players"] == ["Ana", "Ben", "Cem", "Dua"]
    take_back(client, table, 2)
    assert (api.get(table)["players"], api.get(table)["totals"]["Dua"]) == (
        ["Ana", "Ben", "Cem"],
        30,
    )


def test_an_early_deal_is_struck_and_one_whose_number_is_taken_comes_back_last(api, client):
    table = api.deal(api.table(), HEARTS, HEARTS | {"matadors": 3})
    api.ok("POST", f"tables/{table['key']}/undo")
    api.deal(table, HEARTS | {"matadors": 4})
    take_back(client, table, 1)
    take_back(client, table, 3)
    assert [deal["scores"].get("Ben") for deal in api.get(table)["deals"]] == [None, 50, 40]


@pytest.mark.parametrize("seed", range(12))
def test_any_history_can_be_shown_exported_and_imported(api, client, seed):
    rng, table = random.Random(seed), api.table("skitgubbe", "ABC", rules={"loser_deals": True})
    path = f"tables/{table['key']}"
    for _ in range(25):
        now = api.get(table)
        deal, number = {"deal": {"losers": [rng.choice(now["players"])]}}, rng.randint(1, 4)
        players = rng.sample("ABCDE", rng.randint(2, 4))
        renamed = {now["players"][0]: players[0]} if rng.random() < 0.3 else {}
        if rng.random() < 0.4:
            assert take_back(client, table, rng.randint(0, now["version"])).status == 200
            continue
        change = rng.choice(
            [
                *[("POST", f"{path}/deals", deal)] * 2,
                ("PUT", f"{path}/deals/{number}", deal),
                ("DELETE", f"{path}/deals/{number}"),
                ("PUT", f"{path}/players", {"players": players, "renamed": renamed}),
            ]
        )
        assert api.send(*change).status_code in (200, 201, 404, 422)
    before, again = api.get(table), api.send_file(api.export(table)).json
    assert api.export(again) == api.export(table)
    if before["deals"]:
        assert all(again[key] == before[key] for key in ("players", "dealer", "totals", "deals"))


def test_a_hand_goes_on_from_another_phone_and_a_stale_move_is_shown_not_made(app, api, client):
    table = api.table("qiuqiu")
    first = Page.open(client, table["url"]).press("betting")
    second = Page.open(app.test_client(), table["url"]).press("move:2")
    late = first.press("move:fold")
    assert (late.status, late.fields["moves"]) == (409, second.fields["moves"])
    assert "Another phone was first" in late.text
    assert "Ana bet" in Page.open(app.test_client(), table["watch_url"]).text


def test_seats_wait_for_the_hand_in_progress_but_names_do_not(api, client):
    table = api.table("qiuqiu")
    Page.open(client, table["url"]).press("betting", "move:2")
    api.put(table, "players", players=["Ana", "Bo", "Cem"], renamed={"Ben": "Bo"})
    path, body = f"tables/{table['key']}/players", {"players": ["Ana", "Bo"]}
    assert api.refusal("PUT", path, body, 409)["code"] == "hand_in_progress"
    Page.open(client, f"{table['url']}/menu").submit(form="change", to=f"{table['url']}/drop")
    assert api.ok("PUT", path, body)["players"] == ["Ana", "Bo"]


def test_an_open_page_polls_with_its_mark(api, client):
    table = api.table()
    etag = Page.open(client, table["url"]).html.split("data-etag=")[1].split()[0]
    poll = {"headers": {"If-None-Match": etag}}
    assert client.get(table["watch_url"], **poll).status_code == 304
    Page.open(client, table["url"]).press("screen:auction")
    assert client.get(table["watch_url"], **poll).status_code == 200


@pytest.mark.parametrize(
    ("button", "dead", "alive"), [("keeper", "url", "watch_url"), ("watcher", "watch_url", "url")]
)
def test_a_replaced_link_opens_nothing(api, client, button, dead, alive):
    table = api.table(title="Friday")
    page = Page.open(client, f"{table['url']}/share").submit({button: ""}, form="change")
    assert (page.status, table[dead] in page.html, table[alive] in page.html) == (200, False, True)
    assert client.get(table[dead]).status_code == 404


def test_play_again_keeps_the_players_the_rules_and_the_turn_to_deal(api, client):
    table = EVENINGS["skat"](api)
    page = Page.open(client, f"{table['url']}/menu").submit(
        form="change", to=f"{table['url']}/again"
    )
    again = api.ok("GET", "tables/" + page.url.removeprefix("/t/").rstrip("?"))
    assert all(again[key] == table[key] for key in ("players", "rules", "dealer"))
    assert (again["deals"], api.get(table)) == ([], table)


def test_a_deleted_table_leaves_no_trace_in_the_file(api, client, tmp_path):
    table = api.deal(api.table(title="Secret evening"), HEARTS)
    assert "The table is deleted" in Page.open(client, f"{table['url']}/delete").submit().text
    api.refusal("GET", f"tables/{table['watch_key']}", status=404)
    assert b"Secret evening" not in (tmp_path / "data" / "referee.db").read_bytes()


def test_my_entry_replaces_the_deal_that_it_was_written_for(api, client):
    table = api.table(players=["Ana", "Ben", "Cem", "Dua"], rules={"ramsch": True})
    page = Page.open(client, table["url"]).press("screen:ramsch")
    api.deal(table, HEARTS, HEARTS | {"declarer": "Dua"})
    held = page.submit(losers=["0"], lost_with="70")  # Forehand was Ben.
    assert "Instead of deal 1" in held.text
    assert "Instead of deal 2" not in held.text  # Ben sat that one out.
    held.submit(form="change", to=f"{table['url']}/held/3/instead-of/1")
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": -70, "Cem": 0, "Dua": 30}


@pytest.mark.parametrize("players", ["CBA", "CB"])
def test_an_entry_stays_with_its_player_when_the_seats_change(api, client, players):
    table = api.table("skitgubbe", "ABC")
    page = Page.open(client, table["url"])
    api.put(table, "players", players=list(players))
    held = page.submit(loser="0")
    assert "A is the Skitgubbe" in held.text
    held.submit(form="change", to=f"{table['url']}/held/2/count")
    assert api.get(table)["totals"] == {"A": 1, "B": 0, "C": 0}


def test_the_history_brings_a_deal_back_only_once(api, client):
    table = api.deal(api.table(), HEARTS)
    api.ok("POST", f"tables/{table['key']}/undo")
    api.deal(table, {"game": "passed"})
    for _ in range(2):
        take_back(client, table, 2)
    assert api.get(table)["totals"]["Ben"] == 30


def test_the_first_deal_passes_to_the_left_of_a_dealer_who_leaves(api):
    table = api.table(players="ABCD", dealer="C")
    assert api.put(table, "players", players=list("ABD"))["dealer"] == "D"


def test_a_score_written_over_a_deal_starts_from_what_the_list_booked(api, client):
    table = api.deal(api.table(rules={"scoring": "seeger"}), HEARTS)
    assert Page.open(client, f"{table['url']}/deals/1?pad=write").fields["scores-1"] == "80"


def test_a_correction_keeps_every_buy_in_of_its_line(api, client):
    table = api.deal(
        api.table("qiuqiu", "AB", rules={"stack": 100}), {"buy_ins": {"A": 50, "B": 70}}
    )
    Page.open(client, f"{table['url']}/deals/1").submit(bought="60")
    assert api.get(table)["stacks"] == {"A": 160, "B": 170}


def test_what_is_printed_or_downloaded_has_no_keepers_key_in_its_address(api, client):
    table = api.table()
    for page in ("menu", "results", "delete"):
        assert not re.search(
            f"{table['key']}/(print|export)", client.get(f"{table['url']}/{page}").text
        )
