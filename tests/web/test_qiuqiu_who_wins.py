"""Who wins? compares hands without a table, and needs no chips."""

import re
from html import unescape

from tests.helpers import Page

NINE_FOUR = ["6-6", "6-2", "5-2", "3-3"]
EIGHT_TWO = ["6-0", "1-1", "5-1", "4-2"]


def who_wins(client, url):
    [link] = re.findall(r'href="([^"]+)">Who wins\?<', Page.open(client, url).html)
    return Page.open(client, unescape(link))


def show(page, *tiles):
    return page.press(*(f"tile:{tile}" for tile in tiles))


def test_hands_are_compared_without_chips(client):
    page = show(who_wins(client, "/").press("tiles"), *EIGHT_TWO, *NINE_FOUR)
    assert "B won9-4 beats 8-2." in page.text
    assert "put in" not in page.text


def test_the_hand_that_was_just_checked_is_the_first_players(client):
    page = who_wins(client, "/qiuqiu/check?" + "&".join(f"tile={tile}" for tile in NINE_FOUR))
    page = page.press("count:3", "count:2", "tiles")
    assert "Tap B’s four tiles." in page.text
    assert "A won" in show(page, *EIGHT_TWO).text


def test_the_next_hand_has_the_same_players_and_no_tiles_or_folds(client):
    page = Page.open(client, "/qiuqiu/showdown?count=3&guests-0=Ani&guests-2=Citra&folded=2")
    page = show(page.press("tiles"), *EIGHT_TWO, *NINE_FOUR).press("next")
    assert "Tap Ani’s four tiles." in page.text
    assert "Tap Citra’s four tiles." in show(page, *NINE_FOUR, *EIGHT_TWO).text


def test_one_amount_makes_the_others_necessary(client):
    page = Page.open(client, "/qiuqiu/showdown?put_in-0=5").press("tiles")
    assert page.status == 422
