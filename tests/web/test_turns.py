"""No address can hold all the threads, and what is refused for that can be sent again."""

import io
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager

import pytest

from referee.web.support import security, turns
from tests.helpers import CIRCLE, HEARTS, Page

SHEET = b"Ana,Ben,Cem\n30,0,0\n0,-48,0\n"
TOTALS = {"Ana": 30, "Ben": -48, "Cem": 0}
SCORE = {"game": "hearts", "matadors": 2, "points": 75}


@contextmanager
def full_lane(app, address="127.0.0.1"):
    lane = app.extensions["turns"].lane(address)
    with ExitStack() as places:
        for _ in range(turns.PLACES):
            places.enter_context(lane.places)
        yield


def is_busy(response):
    is_refused = response.status_code == 503 and "Retry-After" in response.headers
    return is_refused and response.json["error"]["code"] == "busy"


def test_an_import_during_another_is_refused_until_that_has_ended(app, api, client):
    results = f"/api/v1/leagues/{api.ok('POST', 'leagues', {'game': 'skat'})['key']}/results"
    with app.extensions["turns"].importing:
        assert is_busy(api.send_file(SHEET, game="skat"))
        assert is_busy(client.post(results, data=SHEET))
    assert api.send_file(b"no sheet").status_code == 422
    assert api.send_file(SHEET, game="skat", figures="scores").json["totals"] == TOTALS
    assert client.post(results, data=SHEET).status_code == 201


@pytest.mark.parametrize("in_league", [False, True])
def test_a_page_keeps_the_file_of_an_import_that_has_to_wait(app, api, client, in_league):
    league = api.ok("POST", "leagues", {"game": "skat"})
    page = Page.open(client, f"{league['url']}/results" if in_league else "/import")
    with app.extensions["turns"].importing:
        busy = page.submit(file=(io.BytesIO(SHEET), "sheet.csv")).submit()
    assert (busy.status, "Your entry is still here." in busy.text) == (503, True)
    preview = busy.submit()
    assert preview.status == 200
    assert all(name in preview.text for name in TOTALS)


def test_an_import_leaves_the_lane_to_its_neighbours(app, client):
    with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
        turns.take_turn()
        lane = app.extensions["turns"].lane("127.0.0.1")
        assert lane.running.locked()
        turns.take_import_turn()
        assert not lane.running.locked()


def test_a_request_waits_for_the_one_that_runs(app):
    with ThreadPoolExecutor(1) as pool:
        with app.extensions["turns"].lane("127.0.0.1"):
            sent = pool.submit(app.test_client().post, "/api/v1/skat/score", json=SCORE)
            assert not wait([sent], 2 * turns.PATIENCE_SECONDS).done
        assert sent.result().json["score"] == 30


def test_a_full_lane_refuses_only_its_own_household(app, client):
    def score(address):
        return client.post("/api/v1/skat/score", json=SCORE, environ_base={"REMOTE_ADDR": address})

    with full_lane(app, "2001:db8::1"):
        assert is_busy(score("2001:db8::2"))
        assert score("2001:db8:1::1").status_code == 200
    assert score("2001:db8::2").status_code == 200


def test_a_small_table_and_any_poll_need_no_turn(app, api, client):
    small = api.table()
    large = api.send_file(b"A,B,C\n" + b"1,0,0\n" * 500, game="skat", figures="scores").json
    league = api.ok("POST", "leagues", {"game": "skat"})
    path = f"/api/v1/tables/{large['key']}"
    polls = {path: client.get(path).headers["ETag"]}
    for url in (large["url"], league["url"]):
        etag = client.get(url).text.split('data-etag="')[1].partition('"')[0]
        polls[url] = f'"{etag}"'
    with full_lane(app):
        assert api.deal(small, HEARTS)["totals"]["Ben"] == 30
        for url in (small["url"], "/healthz", f"{app.static_url_path}/live.js"):
            assert client.get(url).status_code == 200
        for url, etag in polls.items():
            assert client.get(url, headers={"If-None-Match": etag}).status_code == 304
        assert is_busy(client.get(path))
        assert is_busy(client.get(f"{path}/export.csv"))


def test_a_long_game_needs_a_turn_whether_it_is_stored_or_sent(app, api, client):
    start = {"trump": "S", "leader": "A", "hands": {"A": 2, "B": 1, "C": 3}}
    game = {"start": start, "moves": CIRCLE * 50, "drawn": True}
    empty, played = api.table("skitgubbe", "ABC"), api.deal(api.table("skitgubbe", "ABC"), game)
    fields = Page.open(client, f"{played['url']}/deals/1").fields
    with full_lane(app):
        assert client.get(f"{played['url']}/deals/1").status_code == 503
        assert client.post(empty["url"], data=fields).status_code == 503
        assert is_busy(api.send("POST", f"tables/{empty['key']}/deals", {"deal": game}))


def test_a_refused_page_reloads_itself_and_a_refused_form_keeps_its_entry(app, client):
    form = Page.open(client, "/leagues/new")
    with full_lane(app):
        refused = client.get("/")
        busy = form.submit(game="skat", title="Thursdays")
    assert (refused.status_code, refused.headers["Refresh"], busy.status) == (503, "2", 503)
    assert "Thursdays" in busy.submit().text


def seat(api, league, players, **more):
    body = {"players": [f"P{n}" for n in range(players)], "seating": "lot", **more}
    return api.send("POST", f"leagues/{league['key']}/series", body)


def test_a_series_spends_its_tables_and_a_repeat_or_a_refusal_spends_none(app, api):
    league = api.ok("POST", "leagues", {"game": "skat"})
    app.extensions["quota"].spend("127.0.0.1", security.MAX_NEW - 6)
    assert seat(api, league, 12, id="first").status_code == 201
    assert seat(api, league, 12, id="first").status_code == 200
    assert seat(api, league, 2).status_code == 422
    refused = seat(api, league, 12)
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 3000) == (429, True)
    assert len(seat(api, league, 8).json["tables"]) == 2
    assert api.refusal("POST", "leagues", {"game": "skat"}, 429)["code"] == "too_many_tables"
    assert len(api.ok("GET", f"leagues/{league['key']}")["tables"]) == 5


@pytest.mark.parametrize("game", ["skat", "qiuqiu", "skitgubbe"])
def test_one_address_can_seat_400_players_ten_times(api, game):
    league = api.ok("POST", "leagues", {"game": game})
    assert [seat(api, league, 400).status_code for _ in range(10)] == [201] * 10
