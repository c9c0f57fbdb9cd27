"""The pages, without JavaScript."""

import pytest

from tests.helpers import HEARTS, Page

BEN_HEARTS = {"declarer": "1", "game": "hearts", "matadors": "2"}


@pytest.fixture
def table(api):
    return api.table()


@pytest.fixture
def page(client, table):
    return Page.open(client, table["url"])


def test_a_table_starts_from_names_and_shows_on_the_home_page(client):
    names = {"names-0": "Ana", "names-1": "Ben", "names-3": "Cem"}
    page = Page.open(client, "/skat/new").submit(names, title="Friday")
    assert "Save deal 1" in page.text
    assert "FridayAna, Ben, Cem" in Page.open(client, "/").text


def test_a_refused_table_keeps_its_names(client):
    page = Page.open(client, "/skat/new").submit({"names-0": "Ana", "names-1": "Ben"})
    assert (page.status, page.fields["names-1"]) == (422, "Ben")
    assert "3 to 5 players, not 2" in page.text


def test_check_shows_the_ruling_and_saves_nothing(api, table, page):
    assert "Hearts with 2, game 3 × 10: Ben +30" in page.press("check", **BEN_HEARTS).text
    assert api.get(table)["deals"] == []


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({}, 30),
        ({"outcome": "lost", "schneider": "y"}, -80),
        ({"hand": "y", "announced": "schneider", "outcome": "lost"}, -120),
        ({"announced": "ouvert", "schwarz": "y"}, 90),
        ({"points": "120", "schwarz": "y"}, 50),
        ({"points": "60", "outcome": "lost"}, -60),
        ({"higher_bid": "45"}, -100),
        ({"held": ["CJ", "SJ", "HJ", "DJ", "TA", "TK"], "matadors": "5"}, 60),
        ({"held": ["TT"], "matadors": "-5"}, 60),
        ({"game": "grand", "held": ["HJ", "TA"], "matadors": "-2"}, 72),
        ({"game": "null", "hand": "y", "null_ouvert": "y"}, 59),
        ({"declarer": "passed", "game": [], "matadors": []}, 0),
    ],
    ids=str,
)
def test_the_skat_pad_scores_and_opens_again_unchanged(api, client, table, page, fields, score):
    page.submit(BEN_HEARTS | fields)
    saved = api.get(table)
    assert saved["totals"]["Ben"] == score
    Page.open(client, f"{table['url']}/deals/1").submit()
    assert (api.get(table)["version"], api.get(table)["deals"]) == (2, saved["deals"])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"game": "grand", "matadors": "5"}, "Only the jacks are trumps in Grand"),
        ({"announced": "schneider", "schneider": "y"}, "only be announced in a Hand game"),
        ({"points": "121"}, "from 0 to 120"),
        ({"points": "1"}, "No card is worth 1"),
        ({"points": "119"}, "No card is worth 1"),
        ({"points": "110", "tricks": "10"}, "all 120 card points"),
        ({"points": "23", "tricks": "0"}, "only the skat counts"),
        ({"points": "6o"}, "“6o” is not a whole number"),
        ({"higher_bid": "19"}, "No game is worth 19"),
        ({"game": "null", "hand": "y", "announced": "schwarz"}, "A Null has no Schneider"),
        ({"game": "null", "bid": "24"}, "write it as a lost suit game"),
    ],
    ids=str,
)
def test_an_impossible_skat_entry_gets_its_reason_and_stays(api, table, page, fields, reason):
    page = page.submit(BEN_HEARTS | fields)
    assert page.status == 422
    assert reason in page.text
    assert (BEN_HEARTS | fields).items() <= page.fields.to_dict().items()
    assert api.get(table)["deals"] == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"put_in-1": "−5"}, "Ben’s chips can’t be negative"),
        ({"folded": ["0", "1", "2"]}, "Not everybody can fold"),
        ({"folded": ["1"]}, "Ben folded or sat out"),
        ({"put_in-1": "4"}, "No winner paid into the side pot of 12"),
        ({"each": ""}, "how many chips each put in"),
    ],
    ids=str,
)
def test_an_impossible_qiuqiu_entry_gets_its_reason_and_stays(api, client, fields, reason):
    fields = {"winners": ["1"], "each": "10"} | fields
    page = Page.open(client, api.table("qiuqiu")["url"]).submit(fields)
    assert page.status == 422
    assert reason in page.text
    for name, value in fields.items():
        assert page.fields.getlist(name) == (value if isinstance(value, list) else [value])


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("/qiuqiu/check?tile=6-4&tile=6-4&tile=1-0&tile=2-0", "6-4 is there twice"),
        ("/qiuqiu/check?tile=7-1&tile=6-4&tile=1-0&tile=2-0", "“7-1” is no tile"),
        ("/qiuqiu/check?tile=6-4&tile=1-0&tile=2-0&tile=3-0&tile=4-0", "four tiles, not 5"),
        ("/qiuqiu/check?tile=6-4&tile=1-0", "Tap your four tiles."),
        ("/qiuqiu/showdown?guests-0=Ani&guests-1=ani&each=5&press=tiles", "ani is there twice"),
        ("/skitgubbe/check?step=start&trump=S&leader=0&press=shed", "how many cards A holds"),
    ],
)
def test_check_pages_give_reasons(client, url, reason):
    assert reason in Page.open(client, url).text


def test_a_double_tap_saves_once(api, table, page):
    assert [page.submit(BEN_HEARTS).status for _ in range(2)] == [200, 200]
    assert len(api.get(table)["deals"]) == 1


def test_a_form_without_its_token_saves_nothing_and_keeps_its_entry(api, table, page):
    page = page.submit(BEN_HEARTS, csrf_token="")
    assert (page.status, api.get(table)["deals"]) == (400, [])
    assert page.submit(form="change", to=f"{table['url']}/undo", csrf_token="").status == 400
    assert "Ben +30" in page.submit().text


def test_undo_takes_back_one_change_after_another_and_redo_returns_them(api, client, table):
    api.deal(table, HEARTS, HEARTS)
    page = Page.open(client, f"{table['url']}/deals/1").submit(form="change")
    seen = []
    for button in ("undo", "undo", "undo", "redo", "redo", "redo"):
        page = page.submit(form="change", to=f"{table['url']}/{button}")
        now = api.get(table)
        seen.append((now["totals"]["Ben"], now["dealer"]))
    assert seen == [(60, "Cem"), (30, "Ben"), (0, "Ana"), (30, "Ben"), (60, "Cem"), (30, "Cem")]


def test_a_score_is_written_in_without_typing_a_minus(api, client, table):
    page = Page.open(client, f"{table['url']}/write")
    page = page.submit({"scores-0": "6", "scores-1": "6"}, minus=["1"], note="a bet")
    assert api.get(table)["totals"] == {"Ana": 6, "Ben": -6, "Cem": 0}
    assert "Ana +6 and Ben −6 (a bet)" in page.text
    Page.open(client, f"{table['url']}/deals/1?pad=game").submit(BEN_HEARTS)
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": 30, "Cem": 0}


def test_the_sheet_shows_the_latest_100_and_links_to_the_rest(api, client, table):
    api.deal(table, *({"scores": {}, "note": f"note {n}."} for n in range(1, 104)))
    latest = Page.open(client, table["url"])
    assert ("note 4." in latest.text, "note 3." in latest.text) == (True, False)
    assert "?before=4" in latest.html
    earlier = Page.open(client, f"{table['url']}?before=4")
    assert ("note 4." in earlier.text, "note 1." in earlier.text) == (False, True)


def test_a_followed_game_waits_at_the_table_until_it_is_saved(app, api, client):
    table = api.table("skitgubbe")
    start = {"trump": "S", "leader": "0", "cards-0": "1", "cards-1": "1", "cards-2": "5"}
    Page.open(client, table["url"]).press("screen:start").press("shed", "card:H5", **start)
    page = Page.open(app.test_client(), table["url"])
    assert "Ben’s turn" in page.text
    assert "4♥ doesn’t beat 5♥" in page.press("card:H4").text
    page = page.press("card:S2").submit()
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": 0, "Cem": 1}
    assert "Who is the Skitgubbe?" in page.text


def test_declared_pairs_count_as_they_were_tapped(client):
    page = Page.open(client, "/qiuqiu/showdown").press("tiles", each="30")
    page = page.press(*(f"tile:{t}" for t in ("6-6", "3-3", "6-2", "5-2")), laid=["0"])
    page = page.press(*(f"tile:{t}" for t in ("6-3", "0-0", "4-1", "6-0")))
    assert "Pot to B 60 9-1 beats 8-5." in page.text


@pytest.mark.parametrize("game", ["skat", "qiuqiu", "skitgubbe"])
def test_users_text_stays_text(api, client, game):
    name = "<i id=x>%(a)s{{7}}"
    table = api.table(game, [name, "Ben", "Cem"], title=name)
    api.deal(table, {"scores": {name: 1}, "note": name})
    for end in ("", "/menu", "/write", "/deals/1", "/deals/1?pad=game", "?before=2"):
        page = Page.open(client, table["url"] + end)
        assert (page.status, name in page.text, "<i id=x>" in page.html) == (200, True, False)
    assert "<i id=x>" not in Page.open(client, "/").html
    assert Page.open(client, f"/{game}/rules").status == 200


def test_the_menu_has_one_csv_link(api, client):
    assert client.get(f"{api.table()['url']}/menu").text.count("export.csv") == 1
