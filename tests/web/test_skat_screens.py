"""What Skat's screens tell the players: disputes, results, the printed list and the helps."""

import html
import re

import pytest

from tests.helpers import HEARTS, Page
from tests.web.test_skat_entry import ALL_TRICKS, BEN, buttons, cards, reopen, tap

FOUR = ["Ana", "Ben", "Cem", "Dua"]
LOST = HEARTS | {"outcome": "lost"}


def rows(page):
    """The texts of each row's cells that hold something."""
    found = (re.findall(r"(?s)<t[hd]\b.*?>(.*?)</t[hd]>", row) for row in page.html.split("<tr"))
    texts = ([" ".join(re.sub("<.*?>", "", cell).split()) for cell in row] for row in found)
    return [[cell for cell in row if cell] for row in texts]


def test_shown_cards_win_if_both_defenders_agree(api, client):
    table = api.table()
    page = tap(Page.open(client, table["url"]), "declarer:1", "game:grand", "matadors:1")
    page = page.press("screen:dispute", "answer:shown")
    assert "If one objects, play on" in page.text
    assert "answer:claim" not in buttons(page)
    page = page.press("answer:agreed", "answer:open")
    assert "(ISkO), 4.4.4" in page.text
    page.press("screen:").submit()
    assert api.get(table)["totals"]["Ben"] == 48


def test_the_old_rule_is_offered_in_correcting_a_deal_that_has_it(api, client):
    table = api.deal(api.table(), HEARTS | {"incident": {"what": "claim"}})
    page = reopen(client, table).press("screen:dispute", "unanswer")
    assert {"answer:claim", "answer:bad_claim", "answer:agreed"} <= set(buttons(page))


@pytest.mark.parametrize(("answer", "score"), [("yes", 30), ("no", 40)])
def test_thrown_cards_ask_for_a_sure_trick_where_it_matters(api, client, answer, score):
    table = api.table()
    page = tap(Page.open(client, table["url"]), *BEN)
    page = page.press("screen:dispute", "answer:thrown", "answer:defenders", "screen:")
    assert "sure_trick:yes" not in buttons(page)
    page = page.tap("outcome:won", "schwarz:y")
    assert page.submit().status == 422
    page.press(f"sure_trick:{answer}").submit()
    assert api.get(table)["totals"]["Ben"] == score
    assert reopen(client, table).fields["sure_trick"] == answer


@pytest.mark.parametrize(
    ("by", "outcome"), [("defenders", "lost_schwarz"), ("declarer", "schwarz")]
)
def test_the_side_that_threw_its_cards_in_has_not_taken_every_trick(api, by, outcome):
    table, thrown = api.table(), HEARTS | {"incident": {"what": "thrown", "by": by}}
    assert api.refused_deal(table, thrown | {"outcome": outcome})["code"] == "thrower_takes_all"
    [deal] = api.deal(table, thrown | {"outcome": "lost"})["deals"]
    assert "(ISkO 4.4.6), lost, so doubled" in deal["explanation"]


def test_a_newcomer_neither_leads_nor_changes_the_kitty(api, client):
    table = api.table(rules={"scoring": "bierlachs", "kitty_gap": "0.01"})
    api.deal(table, {"scores": {"Ana": -90, "Ben": -60, "Cem": -90}})
    after = api.put(table, "players", players=FOUR)
    assert after["places"] == {"Ben": 1, "Ana": 2, "Cem": 2, "Dua": 4}
    assert after["kitty"] == {"Ana": "0.30", "Ben": "0.00", "Cem": "0.30", "Dua": "0.00"}
    assert "1. Ben" in Page.open(client, f"{table['url']}/results").text
    client.get(table["url"])
    assert "Ben leads" in Page.open(client, "/").text


def test_all_who_reach_the_limit_lose_the_bierlachs(api, client):
    table = api.deal(api.table(rules={"scoring": "bierlachs", "bierlachs_limit": 30}), HEARTS)
    assert "Ana and Cem have lost the Bierlachs" in Page.open(client, table["url"]).text


def test_a_correction_names_the_later_deals_that_it_changes(api, client):
    table = api.table(rules={"bock": True, "bock_triggers": ["lost"]})
    page = reopen(client, api.deal(table, LOST, *[HEARTS] * 4))
    assert "Striking it also changes these deals: 2, 3, and 4." in page.text
    assert "Saving also" not in page.text
    assert "Saving also changes these deals: 2, 3, and 4." in page.tap("outcome:won").text


def test_a_struck_deal_is_said_to_count_toward_the_series(api, client):
    table = api.deal(api.table(rules={"series": 36}), HEARTS, HEARTS)
    reopen(client, table).submit(form="change")
    text = Page.open(client, f"{table['url']}/results").text
    assert "2 of 36 deals played. A struck deal still counts toward the series." in text


def test_the_skat_and_the_piles_are_said_to_be_their_owners(api, client):
    page = tap(Page.open(client, api.table()["url"]), "declarer:1", "game:grand")
    assert "Tap the defenders’ tricks" in page.press("screen:count").tap("defenders:y").text
    page = page.press("follow", *cards(*ALL_TRICKS))
    assert "The skat It counts for Ben, the declarer." in page.text


def test_each_printed_line_can_be_checked(api, client):
    table = api.table(rules={"kontra": True, "bock": True, "stake": "0.01"})
    overbid = HEARTS | {"matadors": 1, "bid": 24, "kontra": True, "bock": 1}
    null = {"declarer": "Ana", "game": "null", "hand": True, "incident": {"what": "shown"}}
    page = Page.open(client, f"{api.deal(table, overbid, null)['watch_url']}/print")
    assert rows(page)[2:] == [
        ["1", "10", "1", "24", "×", "×2", "×2", "240", "−240", "1"],
        ["2", "35", "×", "*", "35", "35", "1"],
        ["Total", "35", "1", "0", "−240", "0", "1", "0", "0", "0"],
    ]
    assert "* 2: the cards shown, and both defenders agreed (ISkO 4.4.4)." in page.text
    assert "Ben pays Ana 3.10." in page.text


def test_a_printed_bierlachs_has_the_losers_totals(api, client):
    table = api.deal(api.table(rules={"scoring": "bierlachs"}), HEARTS)
    page = Page.open(client, f"{table['watch_url']}/print")
    assert rows(page)[2] == ["1", "10", "2", "30", "−30", "1", "−30"]


@pytest.mark.parametrize("page", ["results", "print"])
@pytest.mark.parametrize("stake", [None, "0.01"])
def test_a_tournament_pays_only_for_a_stake(api, client, page, stake):
    table = api.deal(api.table(rules={"scoring": "seeger", "stake": stake}), HEARTS)
    assert ("Ana pays Ben" in Page.open(client, f"{table['watch_url']}/{page}").text) == bool(stake)


def test_the_sentences_above_the_results_are_apart(api, client):
    table = api.deal(api.table(rules={"bock": True}), HEARTS | {"starts_bock": True})
    assert "round. Bock, 3 left." in Page.open(client, f"{table['url']}/results").text


def test_how_high_to_bid_starts_blank_and_knows_the_suit(client):
    page = Page.open(client, "/skat/bidding")
    assert rows(page)[2] == ["Diamonds", "–", "–", "–"]
    page = tap(page, "no_jack:y")
    assert {row[1] for row in rows(page)[2:7]} == {"without 4"}
    page = tap(
        page, "held:CJ", "held:SJ", "held:HJ", "held:DJ", "suit:hearts", "held:TA", "held:TT"
    )
    assert rows(page)[3:5] == [["Hearts", "with 6", "70", "80"], ["Spades", "with 4", "55", "66"]]


def test_how_high_to_bid_takes_the_trumps_that_were_tapped(client):
    page = tap(Page.open(client, "/skat/check"), "game:hearts", "held:TT")
    link = html.unescape(re.search(r'href="(/skat/bidding[^"]*)"', page.html)[1])
    assert rows(Page.open(client, link))[3][:2] == ["Hearts", "without 5"]


def test_a_grand_without_jacks_can_be_tapped(client):
    page = Page.open(client, "/skat/check").tap("held:CJ").press("no_jack")
    assert "Grand without 4, game 5 × 24: +120" in page.text
    assert 'value="no_jack" aria-pressed="true"' in page.html
    assert 'value="no_jack" aria-pressed="false"' in page.tap("game:hearts").html


def test_the_rules_draw_the_matadors(client):
    page = Page.open(client, "/skat/rules")
    figures = re.findall(r"(?s)<figure.*?</figure>", page.html)
    assert [figure.count("counts-in") for figure in figures] == [2, 3, 5]
    assert "Hearts without 3, game 4 × 10" in figures[1]


def test_a_game_is_corrected_into_a_ramsch_and_back(api, client):
    table = api.deal(api.table(rules={"ramsch": True}), HEARTS)
    reopen(client, table).tap("declarer:ramsch", "took_most:2", "lost_with:70").submit()
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": 0, "Cem": -70}
    reopen(client, table).tap("durchmarsch:y").submit()
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": 0, "Cem": 120}
    tap(reopen(client, table), *BEN).submit()
    assert api.get(table)["totals"] == {"Ana": 0, "Ben": 20, "Cem": 0}


def test_the_way_back_from_how_high_to_bid_keeps_the_entry(client):
    page = tap(Page.open(client, "/skat/check"), "game:hearts", "matadors:2", "hand:y")
    link = html.unescape(re.search(r'href="(/skat/bidding[^"]*)"', page.html)[1])
    page = Page.open(client, link).tap("held:CJ")
    link = html.unescape(re.search(r'href="([^"]*)" aria-label="Back"', page.html)[1])
    assert "Hearts with 2, game 3, Hand 4 × 10" in Page.open(client, link).text


def test_a_lost_game_on_a_seeger_fabian_sheet_names_its_loser(api, client):
    table = api.deal(api.table(players=FOUR, rules={"scoring": "seeger"}), LOST)
    assert "50 off for Ben, and 30 to each" in Page.open(client, table["url"]).text


def test_all_the_losers_of_a_tied_ramsch_are_named_in_full(api, client):
    names = ["Maximiliane", "Bartholomäus", "Cem"]
    tie = {"game": "ramsch", "points": 50, "losers": names[:2]}
    table = api.deal(api.table(players=names, rules={"ramsch": True}), tie)
    assert "Bartholomäus and Maximiliane, most card points" in Page.open(client, table["url"]).text


def test_the_pad_says_what_it_needs_without_a_network(api, client):
    page = Page.open(client, api.table(rules={"ramsch": True})["url"])
    needs = " ".join(re.findall(r'data-needs="([^"]*)"', page.html))
    for part in ("who declared", "which game", "matadors", "took the most", "how many card points"):
        assert part in needs
    assert 'data-says="bid %s"' in page.html
