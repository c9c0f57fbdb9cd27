"""What is lit on a Skat pad is what is saved, and a followed deal is not lost."""

import re

import pytest

from tests.helpers import HEARTS, Page

BEN = ("declarer:1", "game:hearts", "matadors:1")
RAMSCH = ("declarer:ramsch", "pushes:0")
PACK = [suit + rank for suit in "CSHD" for rank in "JATKQ987"]
PUB = dict.fromkeys(("kontra", "spitze", "bock", "ramsch", "schieberamsch", "revolution"), True)
REVOKE = ("SA", "H7", "S8", "ST", "S9")  # Ben leads, and Cem shows a spade too late.
# Ben, in forehand, takes every trick of a Grand with 4. The skat is the two red sevens.
ALL_TRICKS = (
    "CJ C7 S7 SJ C8 S8 HJ C9 S9 DJ CQ SQ HA CK SK HT CT ST HK CA SA HQ DA DT H9 DK DQ H8 D9 D8"
).split()


@pytest.fixture
def table(api):
    return api.table(rules=PUB)


@pytest.fixture
def pad(client, table):
    return Page.open(client, table["url"])


@pytest.fixture
def save(api, table):
    """Tap Save, and give the totals of Ana, Ben and Cem."""

    def save(page):
        assert page.submit().status == 200
        return list(api.get(table)["totals"].values())

    return save


def tap(page, *taps):
    for each in taps:
        page = page.tap(each)
    return page


def cards(*plays):
    return (f"card:{card}" for card in plays)


def buttons(page):
    return re.findall(r'name="press" value="([^"]*)"', page.html)


def back(page):
    return page.press(re.search(r'value="([^"]*)"[^>]* data-back', page.html)[1])


def reopen(client, table):
    return Page.open(client, f"{table['url']}/deals/1")


@pytest.mark.parametrize(
    ("taps", "lit", "score"),
    [
        (["held:CJ", "held:SJ"], {"matadors": "2"}, 30),
        (["game:clubs", "hand:y", "held:T9"], {"matadors": "-8"}, 120),
        (["held:T9", "matadors:2"], {"held": None}, 30),
        (["held:CJ", "held:HJ", "matadors:1"], {"held": "CJ"}, 20),
        (["held:TT", "game:grand"], {"matadors": "-4", "held": None}, 120),
        (["hand:y", "bid:36", "skat:SJ", "held:CJ"], {"matadors": "2"}, 40),
        (["held:CJ", "held:SJ", "skat:SJ", "-held:SJ"], {"skat": None}, 20),
        (["points:60"], {"outcome": "lost", "schneider": None}, -40),
        (["points:9", "points:90"], {"outcome": "won", "schneider": "y"}, 30),
        (["points:75", "outcome:lost"], {"points": ""}, -40),
        (["points:95", "-schneider:y"], {"points": ""}, 20),
        (["points:120", "tricks:1", "tricks:10"], {"schwarz": "y"}, 40),
        (["points:120", "tricks:10", "-schwarz:y"], {"points": "120", "tricks": ""}, 30),
        (["schwarz:y", "schneider:y"], {"schwarz": None}, 30),
        (["schneider:y", "schwarz:y"], {"schneider": None}, 40),
        (["points:120", "schwarz:y", "schneider:y"], {"points": "120", "schwarz": None}, 30),
        (["bid:20", "higher_bid:45"], {"bid": None}, -100),
        (["higher_bid:45", "bid:20"], {"higher_bid": ""}, 20),
        (["announced:schneider", "outcome:won"], {"hand": "y", "schneider": "y"}, 50),
        (["schwarz:y", "announced:schneider"], {"outcome": "won"}, 60),
        (["announced:schwarz", "announced:"], {"outcome": "won", "hand": None}, 20),
        (["announced:schneider", "points:75"], {"outcome": "won"}, -100),
        (["held:CJ", "held:TA", "game:grand", "game:hearts"], {"matadors": "1"}, 20),
        (["held:TA", "held:TT", "game:grand", "game:hearts"], {"held": "TA"}, 50),
        (["game:spades", "matadors:3", "game:null", "game:spades"], {"matadors": "3"}, 44),
        (["declarer:passed", "declarer:1"], {"game": "hearts"}, 20),
        (["declarer:ramsch", "took_most:0", "declarer:1"], {"game": "hearts"}, 20),
        (["announced:ouvert", "-hand:y", "outcome:won"], {"announced": ""}, 20),
        (["announced:schwarz", "points:75", "game:null"], {"announced": "", "points": ""}, 35),
        (["game:null", "announced:ouvert"], {"null_ouvert": "y", "hand": None}, 46),
        (["kontra:re", "declarer:passed"], {"game": None, "kontra": ""}, 0),
        (["instead_of_ramsch:y"], {"game": "grand", "hand": "y"}, 72),
        (["instead_of_ramsch:y", "game:clubs"], {"instead_of_ramsch": None}, 36),
    ],
    ids=str,
)
def test_the_last_tap_sets_its_fact_and_the_keys_show_it(pad, save, taps, lit, score):
    page = tap(pad, *BEN, *taps)
    assert {name: page.fields.get(name) for name in lit} == lit
    assert save(page) == [0, score, 0]


@pytest.mark.parametrize(
    ("taps", "question"),
    [
        (["points:120"], "did both sides take a trick?"),
        (["points:22"], "did both sides take a trick?"),
        (["schwarz:y", "points:20"], "did both sides take a trick?"),
        (["announced:ouvert"], "Did Ben take every trick?"),
        (["schneider:y", "announced:schwarz"], "Did Ben take every trick?"),
        (["announced:schwarz", "outcome:won", "-schwarz:y"], "Did Ben take every trick?"),
        (["hand:y", "announced:schneider"], "Did Ben make the announced Schneider?"),
        (["points:75", "announced:schneider", "points:"], "Did Ben make the announced"),
        (["declarer:ramsch", "took_most:1", "lost_with:50"], "How often was the skat pushed?"),
        (["declarer:ramsch", "took_most:1", "lost_with:33"], "like that with 33"),
        (["hand:y", "bid:36", "skat:SJ"], "Tap the declarer’s trumps too"),
        (["held:TA", "hand:y", "-held:TA"], "how many matadors"),
        (["matadors:5", "game:grand"], "how many matadors"),
        (["game:grand", "matadors:5"], "which game"),
        (["points:7", "hand:y", "points:"], "how the game ended"),
        (["declarer:passed", "game:clubs"], "who declared"),
    ],
    ids=str,
)
def test_an_entry_that_leaves_the_score_open_is_asked_about(pad, taps, question):
    page = tap(pad, *BEN, *taps).press("screen:count", "screen:").submit()
    assert (page.status, question in page.text) == (422, True)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"held": ["HJ"]}, "count as “without 2”"),
        ({"points": "60"}, "doesn’t go with 60 card points"),
        ({"bid": "24", "higher_bid": "45"}, "Both 24 and 45"),
        ({"announced": "ouvert"}, "Did Ben take every trick?"),
        ({"declarer": "passed"}, "passed in has no declarer"),
        ({"instead_of_ramsch": "y"}, "Only a Grand Hand"),
        ({"step": "ramsch", "losers": "0", "lost_with": "70", "durchmarsch": "y"}, "is no loss"),
    ],
    ids=str,
)
def test_without_the_script_a_contradiction_is_named(pad, fields, reason):
    page = pad.submit({"declarer": "1", "game": "hearts", "matadors": "1"} | fields)
    assert (page.status, reason in page.text) == (422, True)


@pytest.mark.parametrize(("answer", "score"), [("yes", 264), ("no", -528)])
def test_an_announcement_puts_won_out_until_it_is_answered(pad, save, answer, score):
    page = tap(pad, "declarer:1", "game:grand", "matadors:4", "announced:ouvert")
    assert page.fields["outcome"] == "unsaid"
    assert save(page.press("made:no", "made:yes", f"made:{answer}")) == [0, score, 0]


def test_an_address_with_a_missed_announcement_keeps_its_ruling(client):
    address = "/skat/check?game=grand&matadors=4&announced=ouvert&outcome=won&v=2"
    assert "−528" in Page.open(client, address).text


def test_thrown_cards_put_won_out(pad, save):
    page = tap(pad, *BEN).press("screen:dispute", "answer:thrown", "answer:declarer", "screen:")
    assert "did Ben win or lose?" in page.submit().text
    assert save(page.tap("outcome:lost")) == [0, -40, 0]


def test_three_passes_lead_to_the_ramsch(api, table, pad, save):
    page = pad.press("screen:auction", *["call:pass"] * 3)
    assert page.fields["declarer"] == "ramsch"
    assert save(tap(page, "took_most:0", "lost_with:34", "pushes:0")) == [-34, 0, 0]
    assert api.get(table)["deals"][0]["deal"]["calls"] == ["pass"] * 3


def test_a_waiting_ramsch_may_have_its_losers_by_position(pad, save):
    taps = ["+losers:1", "+losers:0", "-losers:1", "+lost_with:70"]
    pad.fields.update({"step": "ramsch", "pushes": "0"})
    pad.fields.setlist("tap", taps)
    assert save(pad) == [0, -70, 0]


def test_all_the_card_points_by_json_need_the_tricks(api, table):
    game = {"game": "grand", "matadors": 4, "ouvert": True, "points": 120}
    assert api.refusal("POST", "skat/score", game)["field"] == "tricks"
    assert api.refused_deal(table, game | {"declarer": "Ben"})["field"] == "deal.tricks"


def test_all_the_card_points_stored_without_tricks_keep_their_score(api, client, table, pad, save):
    assert save(tap(pad, *BEN, "points:120").press("schwarz:no")) == [0, 30, 0]
    exported = client.get(f"/api/v1/tables/{table['key']}/export.csv").data
    imported = client.post("/api/v1/tables/import", data=exported, content_type="text/csv")
    assert imported.json["totals"]["Ben"] == 30


def test_playing_on_after_a_revoke_takes_the_wrong_card_back(pad):
    page = tap(pad, "declarer:0", "game:clubs").press("follow", *cards(*REVOKE))
    page = page.press("revoked", "play_on")
    assert (page.fields["plays"], "revoked" in buttons(page)) == ("SA", False)


@pytest.mark.parametrize(("count", "status"), [(-2, 422), (2, 422), (1, 200)])
def test_a_ruling_on_a_revoke_takes_no_matadors_that_its_cards_disprove(pad, count, status):
    page = tap(pad, "declarer:1", "game:clubs").press("follow", *cards("CJ", "SJ", "C7", *REVOKE))
    assert page.press("revoked", "screen:").tap(f"matadors:{count}").submit().status == status


def test_whether_it_was_schwarz_can_be_answered_either_way(client, table, pad, save):
    page = tap(pad, "declarer:1", "game:grand", "matadors:4", "announced:ouvert", "points:120")
    assert save(page.press("schwarz:no", "schwarz:yes")) == [0, 264, 0]
    assert save(reopen(client, table).press("schwarz:no")) == [0, -528, 0]
    assert 'value="schwarz:no" aria-pressed="true"' in reopen(client, table).html


@pytest.mark.parametrize(
    ("taps", "pile", "score"),
    [
        (["announced:schwarz"], {"defenders": "y"}, 70),
        ([], {"pile": PACK}, 40),
        ([], {"pile": ["C7", "CA"]}, -80),
        ([], {"pile": ["C7", "C8", "C9"], "defenders": "y"}, 30),
    ],
)
def test_a_counted_pile_gives_the_tricks_too(pad, save, taps, pile, score):
    page = tap(pad, *BEN, *taps).press("screen:count").press("counted", **pile)
    assert save(page) == [0, score, 0]


@pytest.mark.parametrize("whose", [{}, {"defenders": "y"}])
def test_a_pile_of_four_is_refused_and_can_be_left(pad, save, whose):
    page = tap(pad, *BEN).press("screen:count").press("counted", pile=PACK[:4], **whose)
    assert (page.status, "so not 4" in page.text) == (422, True)
    assert save(back(page)) == [0, 20, 0]


def test_a_durchmarsch_opens_as_one_and_can_be_corrected_to_a_loss(client, table, pad, save):
    assert save(tap(pad, *RAMSCH, "took_most:1", "durchmarsch:y")) == [0, 120, 0]
    page = reopen(client, table)
    assert (page.fields["durchmarsch"], page.fields["all_points-0"]) == ("y", "")
    assert save(tap(page, "took_most:2", "lost_with:70")) == [0, 0, -70]


def test_everyones_points_light_the_loser_until_a_key_says_otherwise(pad, save):
    rows = {"all_points": (20, 33, 57), "all_tricks": (2, 3, 5)}
    typed = (f"{name}-{n}:{value}" for name in rows for n, value in enumerate(rows[name]))
    page = tap(pad, *RAMSCH, "took_most:1", "lost_with:80", *typed)
    assert (page.fields.getlist("took_most"), page.fields["lost_with"]) == (["0"], "57")
    assert save(tap(page, "lost_with:60")) == [-60, 0, 0]


def test_a_judgement_can_be_changed_in_a_correction_too(client, table, pad, save):
    page = tap(pad, *BEN, "bid:30").press("screen:dispute", "answer:lead", "answer:defenders")
    page = page.press("answer:open", "screen:", "grant:no")
    assert "grant:yes" in buttons(page)
    assert save(page) == [0, -60, 0]
    page = reopen(client, table)
    assert "grant:yes" in buttons(page)
    assert save(page.press("grant:yes")) == [0, 30, 0]


def test_ruling_on_a_revoke_keeps_what_the_keys_and_the_cards_have_said(client, table, pad, save):
    page = tap(pad, "declarer:0", "game:clubs", "matadors:2").press("follow", *cards(*REVOKE))
    page = page.press("revoked")
    assert not [button for button in buttons(page) if button.startswith("answer:")]
    for returned in (page.press("no_dispute"), back(page)):
        assert "revoked" in buttons(returned)
    page = Page.open(client, table["url"]).press("revoked", "answer:lost_schneider", "screen:")
    assert save(page) == [36, 0, 0]
    assert "a failure to follow suit by Cem in trick 1" in reopen(client, table).text


def test_a_standing_that_depends_on_the_unseen_skat_is_asked_for(pad):
    two_tricks = ("CA", "CT", "CK", "DA", "DT", "DK")  # 50 card points to Ben.
    page = tap(pad, "declarer:1", "game:grand").press("follow", *cards(*two_tricks, *REVOKE))
    answers = [button for button in buttons(page.press("revoked")) if "answer:" in button]
    assert answers == ["answer:open", "answer:won"]


def test_cards_that_dont_prove_an_incident_are_refused_with_it(api, table):
    incident = {"what": "revoke", "by": "defenders", "stood": "lost"}
    deal = {"declarer": "Ana", "game": "clubs", "matadors": 2, "plays": REVOKE}
    assert api.refused_deal(table, deal | {"incident": incident})["code"] == "incident_and_game"


def test_a_null_is_offered_only_its_own_standings(pad, save):
    lead = ("screen:dispute", "answer:lead", "answer:defenders")
    page = tap(pad, *BEN).press(*lead, "answer:won", "screen:").tap("game:null")
    assert page.submit().status == 422
    page = page.press("screen:dispute")
    assert [b for b in buttons(page) if "answer:" in b] == ["answer:open", "answer:failed"]
    assert save(page.press("answer:open", "screen:")) == [0, 23, 0]


@pytest.mark.parametrize("where", ["table", "correction", "check"])
@pytest.mark.parametrize(
    "way",
    [
        ["screen:count"],
        ["screen:auction"],
        ["follow"],
        ["screen:dispute", "answer:gave_up", "answer:declarer", "answer:open"],
        ["screen:dispute", "answer:misdeal"],
    ],
    ids=str,
)
def test_back_leads_screen_by_screen_to_the_entry_as_it_was(api, client, table, where, way):
    api.deal(table, {"game": "passed"})
    urls = {"table": table["url"], "correction": f"{table['url']}/deals/1", "check": "/skat/check"}
    page = tap(Page.open(client, urls[where]), *BEN).press(*way)
    for _ in way:
        page = back(page)
    assert "Hearts with 1, game 2 × 10" in page.text
    assert "data-back" not in page.html


@pytest.mark.parametrize(("key", "saved"), [("declarer:1", True), ("bid:20", False)])
def test_an_auction_is_saved_only_if_the_keys_agree_with_it(api, table, pad, save, key, saved):
    page = pad.press("screen:auction", "call:18", "call:hold", "call:pass", "call:pass")
    page = tap(page, "declarer:2", *BEN, key)
    assert ("Not saved" in page.text) != saved
    assert save(page) == [0, 20, 0]
    assert ("calls" in api.get(table)["deals"][0]["deal"]) == saved


def test_another_phone_goes_on_with_all_that_was_entered(app, table, pad, save):
    keys = ("held:CJ", "held:TA", "hand:y", "kontra:kontra", "points:120", "bock:1")
    page = tap(pad, "declarer:1", "game:hearts", *keys).press("schwarz:no", "follow", "card:SA")
    page = page.press("screen:", "screen:dispute", "no_dispute")
    other = Page.open(app.test_client(), table["url"])
    assert other.fields["plays"] == "SA"
    assert "data-unsaved" not in page.html
    assert save(other) == [0, 160, 0]


def test_cards_that_a_null_has_no_room_for_can_be_brought_back(client, table, pad):
    page = tap(pad, *BEN).press("follow", *cards("SA", "S7", "S8", "ST"), "screen:")
    assert tap(page, "game:null").press("follow").fields["plays"] == "SA S7 S8"
    menu = Page.open(client, f"{table['url']}/menu")
    page = menu.submit(form="change", to=f"{table['url']}/bring-back/0")
    assert (page.fields["plays"], page.fields["game"]) == ("SA S7 S8 ST", "hearts")


def test_a_finished_game_lights_its_keys_and_keeps_its_cards(api, client, table, save):
    api.deal(table, {"declarer": "Ben", "game": "grand", "plays": ALL_TRICKS})
    page = reopen(client, table).press("screen:")
    assert (page.fields["matadors"], page.fields["schwarz"]) == ("4", "y")
    assert save(tap(page, "kontra:kontra")) == [0, 336, 0]
    assert api.get(table)["deals"][0]["deal"]["plays"] == ALL_TRICKS


BY_BEN = {"declarer": "Ben", "game": "hearts"}
TWELVE = ["CJ", "HJ", "HA", "HT", "H9", "H8", "SA", "ST", "S7", "D7", "D8", "C7"]
SENT = [
    HEARTS,
    HEARTS | {"points": 75, "bid": 59, "granted": True},
    HEARTS | {"outcome": "schneider", "points": 120},
    HEARTS | {"ouvert": True, "announced": "schwarz", "outcome": "schwarz"},
    HEARTS | {"ouvert": True},
    HEARTS | {"hand": True, "announced": "schneider"},
    HEARTS | {"calls": [18, "hold", 24, "hold", "pass", "pass"]},
    BY_BEN | {"cards": TWELVE, "skat": ["HA", "C7"], "matadors": 1, "points": 20},
    BY_BEN | {"trumps": [], "outcome": "lost_schwarz"},
    BY_BEN | {"game": "null", "cards": TWELVE, "skat": ["CJ"], "outcome": "lost"},
    BY_BEN | {"game": "revolution", "ouvert": True, "outcome": "won"},
    BY_BEN | {"game": "grand", "plays": ALL_TRICKS, "spitze": "made"},
    BY_BEN | {"matadors": 1, "incident": {"what": "discard", "by": "declarer"}},
    HEARTS | {"incident": {"what": "bad_claim"}},
    BY_BEN | {"matadors": 1, "incident": {"what": "shown", "asked": "schwarz", "stood": "won"}},
    HEARTS | {"incident": {"what": "thrown", "by": "defenders", "sure_trick": True}},
    HEARTS | {"outcome": "schwarz", "incident": {"what": "thrown", "by": "defenders"}},
    {"game": "passed", "calls": ["pass", "pass", "pass"], "starts_bock": True},
    {"game": "passed", "calls": [18], "bock": 1, "incident": {"what": "misdeal"}},
    {"game": "ramsch", "points": [110, 0, 0], "tricks": [10, 0, 0], "last_trick": 0},
    {"game": "ramsch", "points": 33, "losers": ["Ana"]},
    {"game": "ramsch", "points": 60, "losers": ["Ana", "Cem"], "jungfrau": True, "pushes": 2},
]


@pytest.mark.parametrize("deal", SENT, ids=str)
def test_a_deal_sent_as_json_opens_and_saves_as_the_same_deal(api, client, table, save, deal):
    before = api.deal(table, deal)["deals"]
    save(reopen(client, table).press("check"))
    assert api.get(table)["deals"] == before


@pytest.mark.parametrize("deal", [d for d in SENT if "declarer" in d and "plays" not in d], ids=str)
def test_one_changed_key_changes_just_that(api, client, table, save, deal):
    before = api.deal(table, deal)["deals"][0]["deal"]
    save(reopen(client, table).tap("kontra:kontra"))
    assert api.get(table)["deals"][0]["deal"] == before | {"kontra": True}


THREE = {f"names-{seat}": name for seat, name in enumerate(("Ana", "Ben", "Cem"))}
TOURNAMENT = {"press": "preset:tournament"}


@pytest.mark.parametrize(
    ("steps", "series"),
    [
        ([TOURNAMENT, THREE], 36),
        ([THREE | TOURNAMENT, {}], 36),
        ([THREE | TOURNAMENT, {"names-3": "Dua"}], 48),
        ([TOURNAMENT, THREE | {"series": "24"}], 24),
        ([TOURNAMENT | {"series": "24"}, THREE], 24),
        ([THREE | TOURNAMENT, {"series": "48"}], 48),
        ([TOURNAMENT, {"press": "preset:pub"}, THREE], None),
    ],
)
def test_a_tournament_has_twelve_deals_a_player_unless_typed(api, client, steps, series):
    page = Page.open(client, "/skat/new")
    for step in steps:
        page = page.submit(step)
    table = api.get({"key": page.url.removeprefix("/t/").rstrip("?")})
    assert table["rules"].get("series") == series


def test_a_table_of_three_that_turns_to_tournament_rules_gets_36_deals(api, client, table):
    Page.open(client, f"{table['url']}/rules").press("preset:tournament").submit()
    assert api.get(table)["rules"]["series"] == 36


def test_a_typed_zero_is_an_entry_that_a_reload_must_keep(pad):
    assert "data-unsaved" in pad.tap("tricks:0").html
