"""The rules page teaches the table's own variant, and its pictured tricks follow those rules."""

import json
import re
from itertools import product
from typing import get_args

import pytest

from referee.games.skitgubbe import rules as options
from referee.web.games import GAME_UIS
from referee.web.games.skitgubbe.words import examples
from tests.helpers import Page


@pytest.fixture
def read(client):
    def read(**rules):
        return Page.open(client, "/skitgubbe/rules", query_string={"rules": json.dumps(rules)})

    return read


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ({}, "Nils took 9♦ and K♠. Nils leads."),
        ({}, "Astrid and Nils play again. Nils took 8♥, 8♣, 3♦, and Q♠. Nils leads."),
        ({}, "3♠ beats 10♥, as spades are trumps. Elin completed the trick. Elin leads."),
        ({}, "K♦ doesn’t beat 7♥"),
        ({}, "Elin picked up 5♥. Now Astrid must beat 4♥"),
        ({"preset": "mas"}, "K♦ beats 9♦. Nils took 9♦ and K♦. Nils leads."),
        ({"preset": "mas"}, "Nils picked up K♦. Elin leads."),
        ({"preset": "mattis"}, "Nils took 9♦, K♠, and 4♥. Nils leads."),
        ({"preset": "mattis"}, "Astrid and Nils play again. Astrid took 5 cards."),
        ({"preset": "mattis"}, "9♦ beats 2–4♦. 2–4♠ beats 9♦"),
        ({"preset": "mattis"}, "Elin picked up 2–4♥. Now Astrid must beat 5♥"),
        ({"preset": "atlanta"}, "Elin picked up 2–5♥. Astrid leads."),
        ({"preset": "mattis", "pickup": "lowest_card"}, "Elin picked up 2♥. Now Astrid must"),
        ({"preset": "mattis", "ties": "take_back"}, "Nils gets 8♣ and 3♦. Astrid leads."),
        ({"anti_trump": "colour"}, "7♣ can’t be trumped"),
        ({"anti_trump": "electric"}, "7♣ can’t be trumped"),
    ],
)
def test_a_pictured_trick_ends_as_the_variant_says(read, rules, outcome):
    captions = re.findall("<figcaption>(.*?)</figcaption>", read(**rules).html)
    assert any(outcome in caption for caption in captions), captions


def test_under_any_options_only_the_tricks_that_show_a_mistake_are_refused(app):
    phase_one = [{"contest": "duel"}, {"contest": "beat"}]
    phase_one += [{"contest": "all", "ties": ties} for ties in get_args(options.Ties)]
    kinds = map(get_args, (options.Sequences, options.Pickup, options.AntiTrump))
    with app.test_request_context():
        app.preprocess_request()
        for first, sequences, pickup, anti, ends in product(phase_one, *kinds, (False, True)):
            rules = options.DealRules(
                **first, sequences=sequences, pickup=pickup, anti_trump=anti, trump_ends_trick=ends
            )
            for name, example in examples(rules).items():
                assert example.turns[-1].refused == (name in ("wrong_suit", "untrumpable")), rules


@pytest.mark.parametrize(
    ("preset", "more"),
    [
        ("skitgubbe", {"Tie (stunsa)"}),
        ("mas", set()),
        ("atlanta", {"Tie (stunsa)", "Sequence", "Slough", "Dreck"}),
    ],
)
def test_the_terms_of_the_variant_are_explained_and_no_others(read, preset, more):
    always = {"Rank", "Stock", "Trick", "Pile", "Trumps", "Play", "Beat", "Pick up", "Out"}
    terms = set(re.findall("<dfn>(.*?):</dfn>", read(preset=preset).html))
    assert terms == always | {"Complete trick"} | more


@pytest.mark.parametrize("anti_trump", get_args(options.AntiTrump))
def test_trumps_are_always_said_to_beat(read, anti_trump):
    assert "A trump beats any other suit" in read(anti_trump=anti_trump).text


def test_myllymatti_is_said_to_be_the_same_game(read):
    assert "Myllymatti is the same game as Skitgubbe" in read(preset="myllymatti").text


@pytest.mark.parametrize("page", ["rules", "check"])
def test_a_vandtia_table_is_told_that_only_the_tally_applies(client, page):
    text = Page.open(client, f'/skitgubbe/{page}?rules={{"tally_only":true}}').text
    assert "this is Vändtia: Referee only keeps the tally" in text
    assert not re.search("stock|Does this beat", text)


@pytest.mark.parametrize(
    ("game", "preset"), [(name, p) for name, ui in GAME_UIS.items() for p in ui.rules_form.presets]
)
def test_a_look_at_the_rules_keeps_all_that_was_entered_for_a_new_table(client, game, preset):
    typed = {"names-0": "Ana", "names-2": "Cem & <b>", "title": "Friday"}
    form = Page.open(client, f"/{game}/new").press(f"preset:{preset}", **typed)
    rules = form.press("rules")
    assert 'class="paper prose"' in rules.html
    before, after = (page.fields.to_dict(flat=False) for page in (form, rules.press("back")))
    del before["csrf_token"], after["csrf_token"]  # A token holds the second in which it was made.
    assert after == before


def test_a_new_table_shows_the_rules_that_are_chosen(client):
    page = Page.open(client, "/skitgubbe/new").press("preset:atlanta", "rules")
    assert "Elin picked up 2–5♥" in page.text
