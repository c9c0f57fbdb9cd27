"""What a release left on servers, on phones, in links and in scripts still means the same."""

import json
import shutil
from urllib.parse import parse_qsl

import pytest
from werkzeug.datastructures import MultiDict

from referee.games.qiuqiu.hands import best_hand
from referee.games.qiuqiu.rules import DealRules
from referee.web.app import create_app
from tests.evenings import TOTALS
from tests.helpers import ROOT, Api, Page
from tests.leagues.test_groups import all_evenings
from tests.tables.test_held import settle

FORMATS = ROOT / "tests" / "formats"


def kept(file):
    """Each folder that has this file, with what the file holds."""
    paths = sorted(FORMATS.glob(f"*/{file}"))
    assert paths, file
    return [(path.parent, json.loads(path.read_text("utf-8"))) for path in paths]


def each_file(file):
    return [pytest.param(release, then, id=release.name) for release, then in kept(file)]


def each_case(file):
    return [
        pytest.param(release, then, id=f"{release.name}: {then['name']}")
        for release, cases in kept(file)
        for then in cases
    ]


def upgraded(release, folder):
    shutil.copy(release / "referee.db", folder)
    return Api(create_app(folder).test_client())


def as_far_as(now, then):
    """`now` without the keys that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def check_sheet(api, then):
    table = api.get(then)
    assert [deal["deal"] for deal in table["deals"]] == then["deals"]
    assert table["totals"] == then["totals"]


def send(client, key, entry):
    """Post a waiting result as `outbox.js` does."""
    pad = Page.open(client, f"/t/{key}")
    body = MultiDict(parse_qsl(entry["body"], keep_blank_values=True))
    url = pad.forms["pad"][0]["data-table"] + entry["path"]
    if "v" not in body and "table" not in entry:
        body, url = MultiDict({"id": entry["id"], "unread": "y"}), f"/t/{key}"
    body.update({"words": entry["label"], "waited": "y"})
    body["csrf_token"] = pad.fields["csrf_token"]
    body.setlist("after", entry.get("after", []))
    return Page(client, client.post(url, data=body, follow_redirects=True))


@pytest.mark.parametrize(("release", "then"), each_file("league.json"))
def test_a_league_keeps_its_tables_and_ranking_and_a_replaced_link_stays_dead(
    tmp_path, release, then
):
    api, league = upgraded(release, tmp_path), then["answer"]
    assert as_far_as(api.ok("GET", f"leagues/{league['key']}"), league) == league
    for key in (league["key"], league["watch_key"]):
        assert (
            league["title"] in Page.open(api.client, league["url"].replace(league["key"], key)).text
        )
    api.refusal("GET", f"tables/{then['replaced_watch_key']}", status=404)


@pytest.mark.parametrize(("release", "then"), each_case("hands.json"))
def test_a_hand_in_progress_goes_on_to_the_same_result(tmp_path, release, then):
    api = upgraded(release, tmp_path)
    page = Page.open(api.client, f"/t/{then['key']}")
    assert then["shows"] in page.text
    for button in then["press"]:
        page = page.press(button)
        assert page.status == 200, button
    assert page.submit(then["save_with"]).status == 200
    check_sheet(api, then)


@pytest.mark.parametrize(("release", "then"), each_case("waiting.json"))
def test_waiting_results_arrive_once_and_those_of_the_first_release_are_held(
    tmp_path, release, then
):
    api = upgraded(release, tmp_path)
    pad, _ = Page.open(api.client, f"/t/{then['key']}").forms["pad"]
    assert f"outbox {pad['data-outbox']}" == then["storage_key"]
    entries, before = json.loads(then["storage_value"]), api.get(then)
    for entry in entries:
        for _ in range(2):  # The first answer may never reach the phone.
            assert send(api.client, then["key"], entry).status == 200
    after = api.get(then)
    if release.name == "2":
        words = [each["explanation"].rpartition(". Referee")[0] for each in after["held"]]
        assert (words, after["deals"]) == ([each["label"] for each in entries], before["deals"])
    else:
        check_sheet(api, then)


NO_RULING = {
    "tapped trumps outrank the matadors key": "but another key is lit",
    "card points outrank Won": "doesn’t go with 60 card points",
    "card points outrank Lost": "doesn’t go with 61 card points",
    "a higher bid outranks the bid key": "Both 20 and 59 are bid",
    "everyone's points outrank the Ramsch loser": "Give either the losers and their points",
    "a game from the deal": "Follow a game",
    "a game from phase two": "Follow a game",
}
"""What these of the first release's addresses show in place of their ruling."""


@pytest.mark.parametrize(("release", "then"), each_case("checks.json"))
def test_the_address_of_a_check_gives_the_same_ruling_or_none(shared_api, release, then):
    page = Page.open(shared_api.client, then["address"], follow_redirects=True)
    assert page.status == 200
    if release.name == "2" and then["name"] in NO_RULING:
        assert NO_RULING[then["name"]] in page.text
        ruling = page.html.partition('id="ruling"')[2].partition("</div>")[0]
        assert "<b>" not in ruling
    else:
        for phrase in then["ruling"]:
            assert phrase in page.text


@pytest.mark.parametrize(
    ("tiles", "stored"),
    [
        pytest.param("6-3 0-0 6-1 1-0", (0, 9, 8), id="pairs"),
        pytest.param("2-0 3-0 4-0 5-0", (1, 5, 0), id="seri"),
        pytest.param("6-3 0-0 6-2 1-0", (2, 9, 9), id="nine and nine"),
        pytest.param("6-0 5-1 4-2 3-3", (3, 0, 0), id="dewa"),
        pytest.param("1-1 2-2 3-3 4-4", (3, -1, 0), id="balak"),
        pytest.param("6-6 6-5 6-4 5-5", (3, -2, 43), id="besar"),
        pytest.param("0-0 1-0 1-1 2-0", (3, -3, -5), id="kecil"),
    ],
)
def test_a_hands_strength_is_numbered_as_stored_rulings_have_it(tiles, stored):
    """Old hands are compared with new ones, and an import compares whole rulings."""
    assert best_hand(tuple(tiles.split()), DealRules(seri=True)).strength == stored


@pytest.mark.parametrize(("release", "then"), each_file("club.json"))
def test_a_clubs_evenings_keep_their_fees_and_prizes_and_the_room_its_link(tmp_path, release, then):
    api = upgraded(release, tmp_path)
    for number, ranking in enumerate(then["evenings"], start=1):
        now = api.ok("GET", f"leagues/{then['key']}", query_string={"evening": number})["ranking"]
        assert as_far_as(now, ranking) == ranking
    table = api.client.get(then["room"], query_string={"name": then["member"]}).location
    assert table == f"/t/{then['scorer_key']}"
    api.ok("POST", f"tables/{then['scorer_key']}/deals", {"deal": {"game": "passed"}})


@pytest.mark.parametrize(("release", "then"), each_file("held.json"))
def test_held_results_are_still_held_and_can_be_counted(tmp_path, release, then):
    api = upgraded(release, tmp_path)
    table = api.get(then)
    assert table["totals"] == then["totals"]
    for held, words, answer in zip(table["held"], then["held"], then["answers"], strict=True):
        assert words in held["explanation"]
        settle(api.client, table, "change").submit(answer)
    assert api.get(then)["totals"] == then["counted"]


@pytest.mark.parametrize(("release", "then"), each_file("group.json"))
def test_a_groups_tables_still_lead_to_their_standing(tmp_path, release, then):
    client = upgraded(release, tmp_path).client
    [url] = {all_evenings(client, f"/t/{key}") for key in then["keys"]}
    assert " ".join(then["shows"]) in Page.open(client, url).text


@pytest.mark.parametrize("file", sorted(FORMATS.glob("*/scores/*.csv")), ids=lambda f: f.stem)
def test_a_scores_file_imports_with_its_totals(shared_api, file):
    assert shared_api.send_file(file.read_bytes()).json["totals"] == TOTALS[file.stem]
