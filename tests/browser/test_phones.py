"""Two keepers and a watcher at one table, over plain http."""

import pytest
from playwright.sync_api import expect

BEN_HEARTS = ("Ben", "Hearts", "with 2")


@pytest.fixture
def table(new_phone):
    """Three phones at a new table of that game."""

    def table(game, *names):
        first, second, watcher = new_phone(), new_phone(), new_phone()
        first.start_table(game, *names)
        second.page.goto(first.page.url)
        watcher.page.goto(first.page.url + "/share")
        link = watcher.page.get_by_role("textbox", name="Link to watch").input_value()
        watcher.page.context.clear_cookies()
        watcher.page.goto(link)
        assert not watcher.page.evaluate("isSecureContext")
        return first, second, watcher

    return table


def test_a_deal_shows_everywhere_and_the_second_keepers_is_held(table):
    first, second, watcher = table("Skat", "Ana", "Ben", "Cem", "Dua")
    second.tap("Ben", "Hearts", "with 3")
    first.tap(*BEN_HEARTS, "Save deal 1")
    for phone in (first, second, watcher):
        phone.has_totals(0, 30, 0, 0)
    expect(second.control("with 3")).to_be_checked()
    second.tap("Save deal 1")
    for phone in (first, second, watcher):
        phone.sees("1 result is held", "Ben +40", "Another phone saved deal 1 meanwhile")
    first.tap("Instead of deal 1")
    for phone in (first, second, watcher):
        phone.has_totals(0, 40, 0, 0)
    first.sees("Save deal 2")


def test_the_end_of_a_series_shows_on_a_phone_in_the_middle_of_an_entry(phone, server):
    def post(path, **body):
        return phone.page.request.post(f"{server.url}/api/v1/{path}", data=body).json()

    table = post("tables", game="skat", players=["Ana", "Ben", "Cem"], rules={"series": 1})
    phone.page.goto(table["url"])
    phone.tap(*BEN_HEARTS)
    post(f"tables/{table['key']}/deals", deal={"game": "passed"})
    phone.sees("The series of 1 is complete")
    expect(phone.control("with 2")).to_be_checked()


def test_a_double_tap_writes_once(table):
    first, _, watcher = table("Skat", "Ana", "Ben", "Cem")
    first.tap(*BEN_HEARTS)
    first.control("Save deal 1").dblclick()
    first.settle()
    first.page.reload()
    watcher.has_totals(0, 30, 0)
    first.sees("Save deal 2")


def test_players_tap_their_own_bets_and_a_typed_amount_stays(table):
    ani, budi, watcher = table("QiuQiu", "Ani", "Budi")
    ani.tap("Follow the betting")
    budi.type("Another amount", 40)
    ani.tap("Bet 5")
    budi.sees("a call costs 5")
    budi.tap("Raise to 40")
    watcher.sees("Budi raises to 40")
    ani.tap("Call 35")
    budi.sees("round 2")


def test_results_wait_without_a_network_and_are_sent_once(table):
    first, _, watcher = table("Skat", "Ana", "Ben", "Cem", "Dua")
    first.page.route("**/t/*", lambda r: r.abort() if r.request.method == "POST" else r.fallback())
    first.tap(*BEN_HEARTS, "Save deal 1")
    first.sees("Waiting to be sent", "Ben · Hearts · with 2")
    first.tap("Ana", "Clubs", "with 1", "Save")
    first.page.reload()
    first.sees("Ben · Hearts · with 2", "Ana · Clubs · with 1")
    watcher.has_totals(0, 0, 0, 0)
    first.page.unroute("**/t/*")
    for phone in (first, watcher):
        phone.has_totals(24, 30, 0, 0)
    expect(first.page.get_by_text("Waiting to be sent")).to_have_count(0)
    first.sees("Save deal 3")


def test_a_ramsch_that_waits_is_followed_by_the_usual_pad(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem", choose=["Pub"])
    phone.tap("Ramsch", "Ana took the most")
    phone.page.context.set_offline(True)
    phone.type("Card points", 70)
    phone.tap("Save deal 1", *BEN_HEARTS, "Save")
    phone.page.context.set_offline(False)
    phone.has_totals(-70, 30, 0)


def test_a_result_whose_answer_was_lost_is_not_written_twice(table):
    first, _, watcher = table("Skat", "Ana", "Ben", "Cem")
    first.tap(*BEN_HEARTS)
    first.page.evaluate(
        """() => {
            const send = fetch;
            fetch = async (url, options) => {
                if (options.method !== "POST") return send(url, options);
                fetch = send;
                await send(url, options);
                throw new Error("The answer is lost");
            };
        }"""
    )
    first.tap("Save deal 1")
    first.sees("Save deal 2")
    watcher.has_totals(0, 30, 0)


def test_a_held_result_outlasts_playing_on_a_correction_and_another_loss_of_network(table):
    first, second, watcher = table("Skat", "Ana", "Ben", "Cem")
    first.page.context.set_offline(True)
    first.tap("Cem", "Spades", "with 1", "Save deal 1")
    first.sees("Waiting to be sent")
    second.tap(*BEN_HEARTS, "Save deal 1")
    for is_offline in (False, True, False):
        first.page.context.set_offline(is_offline)
        first.sees("1 result is held")
    first.tap("Ana", "Clubs", "with 1", "Save deal 2")
    first.page.get_by_role("link", name="Hearts").last.click()
    first.tap("with 3", "Save deal 1")
    watcher.has_totals(24, 40, 0)
    first.tap("Ana", "Null", "Count it")
    watcher.has_totals(24, 40, 22)
    expect(first.control("Null")).to_be_checked()
    first.tap("Save deal 3")
    watcher.has_totals(47, 40, 22)


def test_a_late_arrival_is_seated_and_the_history_takes_it_back(table):
    first, second, _ = table("Skitgubbe", "Elin", "Nils")
    first.tap("Menu", "Players and dealer")
    first.type("New player", "Olof")
    first.tap("Add", "Move Olof up", "Olof deals", "Sit like this from the next deal")
    second.tap("Olof", "Save game 1")
    second.has_totals(0, 1, 0)
    first.tap("Menu", "History", "Undo: Olof joined, Olof deals")
    second.has_totals(0, 0)


def test_two_waiting_results_are_each_held_and_the_stake_is_kept(table):
    first, second, watcher = table("QiuQiu", "Ani", "Budi")
    first.page.context.set_offline(True)
    first.type("Each put in", 7)
    first.tap("Ani", "Save hand 1", "Ani", "Save")
    second.type("Each put in", 5)
    second.tap("Budi", "Save hand 1")
    first.page.context.set_offline(False)
    first.sees("2 results are held")
    first.tap("Count it", "Count it")
    watcher.has_totals(9, -9)


def test_a_hand_that_waited_is_held_if_someone_had_no_chips_for_it(phone, server):
    body = {"game": "qiuqiu", "players": ["Ani", "Budi", "Citra"], "rules": {"stack": 100}}
    phone.page.goto(phone.page.request.post(f"{server.url}/api/v1/tables", data=body).json()["url"])
    phone.settle()
    phone.page.context.set_offline(True)
    phone.type("Each put in", 100)
    phone.tap("Ani", "Citra folded", "Save hand 1")
    phone.type("Each put in", 20)
    phone.tap("Citra", "Save")
    phone.page.context.set_offline(False)
    phone.sees("Budi put in more chips than they have")
    phone.tap("Change it", "More", "Budi sits out", "Count it")
    phone.has_totals(81, -100, 19)
