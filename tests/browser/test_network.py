"""Results on a bad network: none is lost, doubled, or booked to another player."""

import json
import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.helpers import HEARTS

BEN_HEARTS = ("Ben", "Hearts", "with 2")
CEM_GRAND = ("Cem", "Grand", "with 1")


class Host:
    """Another keeper, who uses the JSON routes and is never offline."""

    def __init__(self, phone, server, game="skat", players=("Ana", "Ben", "Cem"), **rules):
        self.send, self.url = phone.page.request.fetch, f"{server.url}/api/v1/tables"
        self.table = self.call("POST", "", game=game, players=players, rules=rules)
        self.url += "/" + self.table["key"]
        phone.page.goto(self.table["url"])

    def call(self, method, path, **body):
        response = self.send(self.url + path, method=method, data=body or None)
        assert response.ok, response.text()
        return response.json()

    @property
    def totals(self):
        return {name: total for name, total in self.call("GET", "")["totals"].items() if total}


class Network:
    """What becomes of a phone's requests: they go through, hang, drop, or lose their answers."""

    def __init__(self, phone, server):
        self.state, self.hanging, self.server = "good", [], server
        phone.page.route("**/t/**", self._handle)

    def _handle(self, route):
        if self.state == "hangs":
            self.hanging.append(route)
        elif self.state == "good":
            route.fallback()
        else:
            if self.state == "loses answers":
                self._reach_server(route)
            route.abort()

    def _reach_server(self, route):
        url = route.request.url.replace("table.test", "127.0.0.1")
        route.fetch(url=url, headers=route.request.all_headers())

    def becomes(self, state, late=False):
        """Requests that hung fail now. If `late`, they reach the server first."""
        self.state, hanging, self.hanging = state, self.hanging, []
        for route in hanging:
            if late:
                self._reach_server(route)
            route.abort()


def tap(phone, *names):
    """Without waiting for any answer."""
    for name in names:
        phone.click(phone.control(name))


def all_sent(phone):
    expect(phone.page.locator("#outbox li, #pad.ahead")).to_have_count(0, timeout=10_000)


def test_a_result_sent_at_once_keeps_a_player_who_has_just_left(phone, server):
    host = Host(phone, server, "qiuqiu")
    phone.type("Each put in", 5)
    phone.tap("Cem")
    host.call("PUT", "/players", players=["Ana", "Ben"])
    phone.tap("Save hand 1")
    phone.sees("The players, the dealer or the rules were changed meanwhile")
    phone.tap("Count it")
    assert host.totals == {"Ana": -5, "Ben": -5, "Cem": 10}


def test_save_frees_the_pad_while_requests_hang(phone, server):
    host, network = Host(phone, server), Network(phone, server)
    network.becomes("hangs")
    tap(phone, *BEN_HEARTS, "Save deal 1", *CEM_GRAND, "Save")
    phone.sees("Waiting to be sent", "Ben · Hearts · with 2", "Cem · Grand · with 1")
    network.becomes("good", late=True)
    phone.has_totals(0, 30, 48)
    assert len(host.call("GET", "")["deals"]) == 2


@pytest.mark.parametrize(
    "players",
    [["Ana", "Ben", "Dora", "Cem"], ["Cem", "Ana", "Ben"], ["Ana", "Dora", "Cem"]],
    ids=["one joins", "they move", "one leaves"],
)
def test_waiting_results_mean_the_names_that_were_tapped(phone, server, players):
    host, network = Host(phone, server), Network(phone, server)
    network.becomes("drops")
    tap(phone, *BEN_HEARTS, "Save deal 1", *CEM_GRAND, "Save")
    host.call("PUT", "/players", players=players)
    network.becomes("good")
    all_sent(phone)
    assert host.totals == {"Ben": 30, "Cem": 48}
    assert host.call("GET", "")["players"] == players


def test_each_waiting_result_is_compared_with_what_it_missed(phone, server):
    host, network = Host(phone, server), Network(phone, server)
    network.becomes("drops")
    tap(phone, *CEM_GRAND, "Save deal 1", *BEN_HEARTS, "Save")
    host.call("POST", "/deals", deal=HEARTS)
    network.becomes("good")
    phone.sees("2 results are held", "The scores are the same as in deal 1")
    phone.tap("Count it")
    phone.tap("Drop it")
    assert host.totals == {"Ben": 30, "Cem": 48}


def test_whoever_sits_out_does_so_in_the_next_waiting_hand_too(phone, server):
    host, network = Host(phone, server, "qiuqiu"), Network(phone, server)
    phone.type("Each put in", 10)
    network.becomes("drops")
    tap(phone, "More", "Cem sits out", "Ana", "Save hand 1", "Ana", "Save")
    network.becomes("good")
    phone.has_totals(20, -20, 0)
    assert len(host.call("GET", "")["deals"]) == 2


def test_the_sheet_goes_on_while_an_entry_is_half_made(phone, server):
    host = Host(phone, server)
    phone.tap("Cem")
    for total in (30, 60):
        host.call("POST", "/deals", deal=HEARTS)
        phone.has_totals(0, total, 0)
    expect(phone.page.locator("#sheet tbody th.number")).to_have_text(["2", "1"])
    expect(phone.control("Cem")).to_be_checked()


def test_the_rest_is_sent_when_one_is_dropped_or_written_in(phone, server):
    host, network = Host(phone, server), Network(phone, server)
    phone.tap("Menu", "Write in a score")
    phone.type("Score for Ana", 5)
    network.becomes("drops")
    tap(phone, "Save deal 1", *BEN_HEARTS, "Save", *CEM_GRAND, "Save")
    phone.page.locator("#outbox li", has_text="Ben").get_by_role("button").click()
    network.becomes("good")
    all_sent(phone)
    assert host.totals == {"Ana": 5, "Cem": 48}


def test_every_page_says_so_while_there_is_no_network(new_phone, server):
    keeper, watcher, guest = new_phone(), new_phone(), new_phone()
    watcher.page.goto(Host(keeper, server).table["watch_url"])
    guest.page.goto("/skat/check")
    for phone in (keeper, watcher, guest):
        notice = phone.page.get_by_text("No connection").locator("visible=true")
        phone.page.context.set_offline(True)
        expect(notice).to_have_count(1)
        phone.page.context.set_offline(False)
        expect(notice).to_have_count(0)


def test_home_marks_a_table_with_unsent_results(phone, server):
    Host(phone, server)
    Network(phone, server).becomes("drops")
    tap(phone, *BEN_HEARTS, "Save deal 1")
    phone.page.goto("/")
    phone.sees("A result for this table is waiting", "Ben")


def test_a_scripts_own_error_is_reported_and_is_not_taken_for_the_network(phone, server):
    Host(phone, server)
    phone.page.evaluate("() => { DOMParser = class { parseFromString() { throw Error('ours') } } }")
    with phone.page.expect_event("pageerror"):
        phone.tap("Ben")
    expect(phone.page.get_by_text("No connection").locator("visible=true")).to_have_count(0)
    phone.page.goto("/")
    assert {error.message for error in phone.errors} == {"ours"}
    phone.errors.clear()


def test_results_that_the_first_release_left_on_a_phone_are_held_with_their_words(phone, server):
    host = Host(phone, server, players=("Ana", "Ben", "Cem", "Dua"))
    fields = ("declarer=1&game=hearts&matadors=1&held=CJ&held=SJ", "declarer=0&game=null")
    entries = [
        {"id": f"n{n}", "version": n, "path": "", "label": f"Game {n}", "waited": True}
        | {"body": f"{body}&outcome=won&bid=18&id=n{n}&version={n}&revision=0"}
        for n, body in enumerate(fields)
    ]
    box = "outbox " + phone.page.locator("#pad").get_attribute("data-outbox")
    phone.page.evaluate(
        "([box, text]) => localStorage.setItem(box, text)", [box, json.dumps(entries)]
    )
    host.call("PUT", "/players", players=["Ana", "Eve", "Ben", "Cem", "Dua"])
    phone.page.reload()
    phone.sees("2 results are held", "Game 0", "Game 1")
    assert host.totals == {}
    phone.tap("Count it", *BEN_HEARTS, "Count it")
    phone.has_totals(0, 0, 30, 0, 0)
    phone.sees("1 result is held")


def test_a_page_that_answers_200_without_the_result_has_not_got_it(phone, server):
    host = Host(phone, server)
    phone.page.route("**/t/**", lambda route: route.fulfill(body="<main>Log in</main>"))
    tap(phone, *BEN_HEARTS, "Save deal 1")
    assert phone.page.evaluate("localStorage.length") == 1
    phone.page.unroute("**/t/**")
    phone.page.goto(host.table["url"])
    phone.has_totals(0, 30, 0)


def test_a_dead_link_lists_every_waiting_result_and_the_new_link_sends_them(new_phone, server):
    phone, other = new_phone(), new_phone()
    host, network = Host(phone, server), Network(phone, server)
    network.becomes("drops")
    tap(phone, *BEN_HEARTS, "Save deal 1", *CEM_GRAND, "Save", "Ana", "Null", "Save")
    other.page.goto(host.table["url"] + "/share")
    other.tap("Keeper’s link")
    other.page.locator("[name=keeper]").evaluate("button => button.click()")
    other.sees("The link is replaced")
    network.becomes("good")
    for _ in ("on the pad", "on the page that a reload gives"):
        phone.sees("have been replaced", "Ben · Hearts", "Cem · Grand", "Ana · Null")
        for line in phone.page.locator("#outbox li").all():
            expect(line).to_be_in_viewport(ratio=1)
        expect(phone.page.get_by_text("No connection").locator("visible=true")).to_have_count(0)
        phone.page.reload()
    phone.page.goto(other.page.url.removesuffix("/share"))
    phone.has_totals(23, 30, 48)


def test_a_slip_is_refused_on_the_pad_with_a_network_or_without(phone, server):
    host = Host(phone, server)
    tap(phone, "Ben", "Hearts", "Save deal 1")
    expect(phone.page.locator("#ruling").get_by_role("alert")).to_contain_text("matadors")
    phone.page.context.set_offline(True)
    tap(phone, "Spades", "Save deal 1")
    expect(phone.page.locator("#unruled").get_by_role("alert")).to_contain_text("atadors")
    tap(phone, "with 1", "Save deal 1")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 22, 0)
    assert host.call("GET", "")["held"] == []


def test_an_announcement_is_entered_without_a_network_and_won_is_asked_for(phone, server):
    host = Host(phone, server)
    phone.page.context.set_offline(True)
    tap(phone, "Ben", "Grand", "with 4", "More", "Ouvert announced", "Save deal 1")
    phone.sees("Tap Won or Lost")
    tap(phone, "Won", "Save deal 1")
    phone.page.context.set_offline(False)
    all_sent(phone)
    assert host.totals == {"Ben": 264}


def test_a_followed_hand_offers_its_result_when_the_network_goes(phone, server):
    host = Host(phone, server)
    phone.tap("More", "Auction")
    phone.page.context.set_offline(True)
    tap(phone, "Enter the result", *BEN_HEARTS, "Save")
    phone.page.context.set_offline(False)
    phone.has_totals(0, 30, 0)
    phone.sees("Save deal 2")
    assert host.call("GET", "")["held"] == []


@pytest.mark.parametrize(
    "lack",
    ["delete SubmitEvent.prototype.submitter", "CSS.supports = () => false"],
    ids=["submitter", "has"],
)
def test_a_browser_too_old_for_the_scripts_gets_the_plain_forms(phone, server, lack):
    phone.page.add_init_script(lack)
    host = Host(phone, server)
    phone.tap(*BEN_HEARTS, "Check")
    phone.sees("+30")
    phone.tap("More", "Auction")
    phone.sees("Does Cem bid")
    assert host.totals == {}
    phone.tap("Drop the auction", "Save deal 1", "Results and chart", "Copy for the chat")
    phone.sees("Copied")
    assert host.totals == {"Ben": 30}


@pytest.mark.parametrize("seed", range(int(os.environ.get("REFEREE_FUZZ", 1))))
def test_two_keepers_and_a_watcher_agree_with_a_plain_list_of_results(new_phone, server, seed):
    """Every hand has a stake of its own, so each line of the sheet says which result it is."""
    rng, keepers, watcher = random.Random(seed), [new_phone(), new_phone()], new_phone()
    host = Host(keepers[0], server, "qiuqiu")
    keepers[1].page.goto(host.table["url"])
    watcher.page.goto(host.table["watch_url"])
    networks, model = [Network(phone, server) for phone in keepers], {}

    for stake in map(str, range(101, 113)):
        phone, network = rng.choice(list(zip(keepers, networks, strict=True)))
        states = ["good", "good", "hangs", "drops", "loses answers"]
        network.becomes(rng.choice(states), late=rng.random() < 0.5)
        if rng.random() < 0.25:
            players = ["Ana", "Ben", "Cem", *rng.sample(["Dora", "Emil"], rng.randint(0, 2))]
            host.call("PUT", "/players", players=rng.sample(players, len(players)))
        phone.page.wait_for_timeout(rng.choice([0, 200, 1100]))
        model[stake] = rng.choice(["Ana", "Ben", "Cem"])
        phone.page.get_by_label("Each put in").evaluate(TYPE, stake)
        tap(phone, model[stake])
        phone.click(phone.page.locator(".dock > [data-offline]"))
        expect(phone.page.locator("[name=winners]:checked")).to_have_count(0)

    for network in networks:
        network.becomes("good", late=True)
    for phone in keepers:
        all_sent(phone)
    keepers[0].page.reload()
    for _ in host.call("GET", "")["held"]:
        keepers[0].tap("Count it")
    table = host.call("GET", "")
    lines = [
        (str(d["deal"]["players"][0]["put_in"]), *d["deal"]["winners"]) for d in table["deals"]
    ]
    assert Counter(lines) == Counter(model.items())
    for phone in (*keepers, watcher):
        phone.has_totals(*(table["totals"][name] for name in table["players"]))


# In one step, so that another phone's stake can't arrive between clearing the field and typing.
TYPE = """(input, text) => {
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
}"""
