"""The server takes every result: it is counted, it is there already, or it is held."""

import pytest

from tests.helpers import HEARTS, Page

BEN_HEARTS = {"declarer": "1", "game": "hearts", "matadors": "2"}
CEM_GRAND = {"declarer": "2", "game": "grand", "matadors": "1"}
ANA = HEARTS | {"declarer": "Ana"}
FOUR = ("Ana", "Ben", "Cem", "Dua")


def held(api, table):
    return [each["explanation"] for each in api.get(table)["held"]]


def totals(api, table):
    return {name: total for name, total in api.get(table)["totals"].items() if total}


def settle(client, table, action):
    """Tap that key of the oldest held result."""
    page = Page.open(client, table["url"])
    version = page.html.split('aria-labelledby="held-')[1].split('"')[0]
    if action == "change":
        return Page.open(client, f"{table['url']}/held/{version}")
    return page.submit(form="change", to=f"{table['url']}/held/{version}/{action}")


def press(client, table, path):
    return Page.open(client, table["url"]).submit(form="change", to=table["url"] + path)


@pytest.fixture
def met(api, client):
    """Ben's game has met Ana's, which another phone saved first."""
    table = api.table()
    page = Page.open(client, table["url"])
    api.deal(table, ANA)
    assert page.submit(BEN_HEARTS).status == 200
    return table


def test_a_result_that_missed_a_deal_is_held_in_no_total_and_moves_no_dealer(api, client, met):
    assert held(api, met) == [
        "Hearts with 2, game 3 × 10: Ben +30. Another phone saved deal 1 meanwhile."
    ]
    assert (totals(api, met), api.get(met)["dealer"]) == ({"Ana": 30}, "Ben")
    text = Page.open(client, met["url"]).text
    assert "Count it Drop it Change it Instead of deal 1" in text
    for path in (met["url"], met["url"] + "/results", met["watch_url"]):
        assert "1 result is held" in Page.open(client, path).text
    assert "Count it" not in Page.open(client, met["watch_url"]).text


def test_playing_on_leaves_it_held_and_counting_it_catches_the_dealer_up(api, client, met):
    Page.open(client, met["url"]).submit(CEM_GRAND)
    assert (len(held(api, met)), api.get(met)["dealer"]) == (1, "Cem")
    settle(client, met, "count")
    assert totals(api, met) == {"Ana": 30, "Ben": 30, "Cem": 48}
    assert (held(api, met), api.get(met)["dealer"]) == ([], "Ana")


@pytest.mark.parametrize(
    ("action", "after"),
    [("count", {"Ana": 30, "Ben": 30}), ("drop", {"Ana": 30}), ("instead-of/1", {"Ben": 30})],
)
def test_each_answer_can_be_undone_and_redone(api, client, met, action, after):
    settle(client, met, action)
    assert (totals(api, met), held(api, met)) == (after, [])
    press(client, met, "/undo")
    assert (totals(api, met), len(held(api, met))) == ({"Ana": 30}, 1)
    press(client, met, "/redo")
    assert (totals(api, met), held(api, met)) == (after, [])
    assert "a result was held Hearts with 2" in Page.open(client, met["url"] + "/history").text


def test_two_phones_that_both_count_it_count_it_once(api, client, met):
    pages = [Page.open(client, met["url"]) for _ in range(2)]
    for page in (*pages, *pages):
        page.submit(form="change", to=met["url"] + "/held/2/count")
    assert totals(api, met) == {"Ana": 30, "Ben": 30}


def test_the_history_cannot_count_it_a_second_time_or_make_it_vanish(api, client, met):
    press(client, met, "/history/2")
    assert len(held(api, met)) == 1
    settle(client, met, "count")
    press(client, met, "/undo")
    settle(client, met, "count")
    assert "counted or dropped already" in press(client, met, "/history/4").text
    assert totals(api, met) == {"Ana": 30, "Ben": 30}


def test_undo_by_json_passes_over_a_held_result(api, met):
    after = api.ok("POST", f"tables/{met['key']}/undo")
    assert (after["deals"], len(after["held"])) == ([], 1)
    assert "now gone" in after["held"][0]["explanation"]


def test_it_says_which_of_the_missed_deals_has_the_same_scores(api, client):
    table = api.table()
    page = Page.open(client, table["url"])
    api.deal(table, ANA, HEARTS)
    text = page.submit(BEN_HEARTS).text
    assert "saved deal 1 and deal 2 meanwhile. The scores are the same as in deal 2." in text


def test_a_result_that_is_sent_again_is_there_already(api, client):
    table = api.table()
    first, second = (Page.open(client, table["url"]) for _ in range(2))
    for page in (first, second, first, second):
        page.submit(BEN_HEARTS, words="Ben")
        page.submit(BEN_HEARTS)
    assert (totals(api, table), len(held(api, table))) == ({"Ben": 30}, 1)
    settle(client, table, "drop")
    second.submit(BEN_HEARTS, words="Ben")
    assert held(api, table) == []


def test_another_result_from_a_page_that_was_used_before_is_held(api, client):
    table = api.table()
    page = Page.open(client, table["url"])
    for fields in (BEN_HEARTS, CEM_GRAND, CEM_GRAND):
        page.submit(fields)
    assert totals(api, table) == {"Ben": 30}
    assert [words[:12] for words in held(api, table)] == ["Grand with 1"]


def test_the_answer_names_the_result_only_if_the_server_has_it(api, client):
    table = api.table()
    page = Page.open(client, table["url"])
    asking = {"headers": {"Referee-Result": page.fields["id"]}}
    assert "data-has" not in Page.open(client, table["url"], **asking).html
    page.submit(BEN_HEARTS)
    assert f'data-has="{page.fields["id"]}"' in Page.open(client, table["url"], **asking).html


def test_a_slip_is_refused_on_the_pad_but_held_once_it_has_left_the_pad(api, client):
    table = api.table()
    page, slip = Page.open(client, table["url"]), {"declarer": "1", "game": "hearts"}
    assert (page.submit(slip).status, held(api, table)) == (422, [])
    page.submit(slip, words="Ben ·\u202e Hearts\0")
    [explanation] = held(api, table)
    assert explanation.startswith("Ben · Hearts. ")
    assert "matadors" in explanation
    assert "has no ruling yet" in settle(client, table, "count").text
    pad = settle(client, table, "change")
    assert pad.submit().status == 422
    pad.tap("matadors:2").submit()
    assert (totals(api, table), held(api, table)) == ({"Ben": 30}, [])
    assert api.get(table)["dealer"] == "Ben"


def test_a_result_that_cannot_be_read_is_held_with_its_words(api, client):
    table = api.table()
    Page.open(client, table["url"]).submit(unread="y", words="<b>Ben</b> · Hearts", **CEM_GRAND)
    assert "<b>Ben</b> · Hearts Referee couldn’t read it" in Page.open(client, table["url"]).text
    settle(client, table, "change").submit(BEN_HEARTS)
    assert (totals(api, table), held(api, table)) == ({"Ben": 30}, [])


def test_a_phones_next_result_follows_its_held_one_and_the_dealer_moves_once_for_each(api, client):
    table = api.table(players=FOUR)
    page = Page.open(client, table["url"])
    page.submit({"declarer": "1", "game": "hearts"}, id="a", words="Ben", waited="y")
    page.submit(BEN_HEARTS, declarer="0", id="b", after="a", words="Ana", waited="y")
    assert totals(api, table) == {"Ana": 30}
    settle(client, table, "change").submit(matadors="2")
    assert (totals(api, table), api.get(table)["dealer"]) == ({"Ana": 30, "Ben": 30}, "Cem")


def test_it_is_changed_under_the_seats_that_it_was_played_with(api, client):
    table = api.table(players=FOUR)
    page = Page.open(client, table["url"])
    api.deal(table, HEARTS | {"declarer": "Cem"})
    api.put(table, "players", players=["Dua", "Eve", "Cem", "Ana"])
    page.submit(BEN_HEARTS)
    settle(client, table, "change").submit(matadors="3")
    assert totals(api, table) == {"Cem": 30, "Ben": 40}
    assert api.get(table)["players"] == ["Dua", "Eve", "Cem", "Ana"]


def test_a_held_result_and_a_hand_in_progress_leave_each_other_alone(api, client):
    table = api.table()
    offline = Page.open(client, table["url"])
    following = Page.open(client, table["url"]).press("screen:auction", "call:18")
    offline.submit(BEN_HEARTS, words="Ben", waited="y")
    assert "following a hand" in held(api, table)[0]
    settle(client, table, "change").press("screen:auction", "call:pass")
    settle(client, table, "count")
    assert (totals(api, table), api.get(table)["dealer"]) == ({"Ben": 30}, "Ana")
    assert following.press("call:hold").status == 200
    assert Page.open(client, table["url"]).fields["calls"] == "18 hold"


def test_a_correction_that_moves_the_dealer_waits_for_the_hand_in_progress(api, client):
    table = api.table("skitgubbe", rules={"loser_deals": True})
    Page.open(client, table["url"]).submit(loser="1")
    following = Page.open(client, table["url"]).press("deal", "card:H5")
    Page.open(client, f"{table['url']}/deals/1").submit(loser="2")
    assert "A hand is in progress" in held(api, table)[0]
    assert (totals(api, table), api.get(table)["dealer"]) == ({"Ben": 1}, "Ben")
    following.press("card:H9", "screen:moves", "draw").submit()
    settle(client, table, "count")
    assert (totals(api, table), held(api, table)) == ({"Cem": 1}, [])


def test_a_correction_is_held_only_if_its_own_deal_has_changed(api, client):
    table = api.deal(api.table(), HEARTS, HEARTS)
    first, second = (Page.open(client, f"{table['url']}/deals/{n}") for n in (1, 2))
    api.put(table, "deals/2", deal=HEARTS | {"matadors": 4})
    for page in (first, second):
        page.submit(matadors="1")
    assert totals(api, table) == {"Ben": 20 + 50}
    assert "It corrects deal 2." in held(api, table)[0]
    settle(client, table, "count")
    assert totals(api, table) == {"Ben": 20 + 20}


def test_a_correction_of_a_deal_that_is_gone_never_overwrites_its_successor(api, client):
    table = api.deal(api.table(), HEARTS)
    page = Page.open(client, f"{table['url']}/deals/1")
    api.ok("POST", f"tables/{table['key']}/undo")
    assert page.tap("matadors:1").status == 200
    api.deal(table, ANA)
    page.submit(matadors="1")
    settle(client, table, "count")
    assert totals(api, table) == {"Ana": 30, "Ben": 20}


def test_points_by_position_never_pass_to_other_players(api, client):
    table = api.table(rules={"ramsch": True})
    page = Page.open(client, table["url"]).press("screen:ramsch")
    api.deal(table, {"game": "passed"})
    fields = {f"all_points-{n}": points for n, points in enumerate(("70", "30", "20"))}
    page.submit(fields | {f"all_tricks-{n}": tricks for n, tricks in enumerate("532")})
    settle(client, table, "count")
    assert totals(api, table) == {"Ben": -70}


def test_a_held_result_starts_no_bock_round(api, client):
    table = api.table(rules={"bock": True, "bock_triggers": ["lost"]})
    page = Page.open(client, table["url"])
    api.deal(table, ANA)
    page.submit(BEN_HEARTS, outcome="lost")
    assert api.deal(table, ANA)["totals"] == {"Ana": 60, "Ben": 0, "Cem": 0}


def test_a_counted_result_is_exported_and_imported_as_any_deal(api, client, met):
    settle(client, met, "count")
    copy = api.send_file(api.export(met)).json
    assert (copy["totals"], copy["dealer"]) == ({"Ana": 30, "Ben": 30, "Cem": 0}, "Cem")


def test_a_script_that_sends_its_version_still_gets_a_409(api, met):
    body = {"deal": HEARTS, "version": 0}
    assert api.refusal("POST", f"tables/{met['key']}/deals", body, 409)["code"] == "stale_version"


def test_a_leagues_evening_says_that_a_result_is_held(api, client):
    league = api.ok("POST", "leagues", {"game": "skat", "title": "Club"})
    series = {"players": ["Ana", "Ben", "Cem"], "seating": "lot"}
    seated = api.ok("POST", f"leagues/{league['key']}/series", series)
    [table] = seated["tables"]
    pages = [Page.open(client, table["url"]) for _ in range(2)]
    for page in pages:
        page.submit(BEN_HEARTS)
    assert "Table 1: 1 result is held" in Page.open(client, league["url"]).text
