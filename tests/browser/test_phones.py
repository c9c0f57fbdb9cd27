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


def test_a_deal_shows_everywhere_and_the_second_keeper_is_asked(table):
    first, second, watcher = table("Skat", "Ana", "Ben", "Cem", "Dua")
    second.tap("Ben", "Hearts", "with 3")
    first.tap(*BEN_HEARTS, "Save deal 1")
    for phone in (first, second, watcher):
        phone.has_totals(0, 30, 0, 0)
    expect(second.control("with 3")).to_be_checked()
    second.tap("Save deal 1")
    second.sees("Saved meanwhile", "Hearts with 2, game 3 × 10: Ben +30")
    expect(second.control("Ben")).to_be_checked()
    second.tap("Use mine")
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
    budi.sees("Call 5")
    budi.tap("Raise")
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


def test_a_result_that_waited_and_is_refused_returns_to_the_pad(table):
    first, second, watcher = table("Skat", "Ana", "Ben", "Cem")
    first.page.context.set_offline(True)
    first.tap("Cem", "Spades", "with 1", "Save deal 1")
    first.sees("Waiting to be sent")
    second.tap(*BEN_HEARTS, "Save deal 1")
    first.page.context.set_offline(False)
    first.sees("Saved meanwhile")
    first.page.reload()
    first.sees("Saved meanwhile")
    expect(first.control("Spades")).to_be_checked()
    first.tap("Mine is another: save deal 2")
    watcher.has_totals(0, 30, 22)


def test_a_late_arrival_is_seated_and_the_history_takes_it_back(table):
    first, second, _ = table("Skitgubbe", "Elin", "Nils")
    first.tap("Menu", "Players and dealer")
    first.type("New player", "Olof")
    first.tap("Add", "Move Olof up", "Olof deals", "Sit like this from the next deal")
    second.tap("Olof", "Save game 1")
    second.has_totals(0, 1, 0)
    first.tap("Menu", "History", "Undo: Olof joined, Olof deals")
    second.has_totals(0, 0)


def test_undo_during_the_question_loses_no_waiting_result(table):
    first, second, watcher = table("Skat", "Ana", "Ben", "Cem")
    first.page.context.set_offline(True)
    first.tap("Cem", "Spades", "with 1", "Save deal 1", "Ana", "Clubs", "with 1", "Save", "Menu")
    first.sees("Waiting to be sent 2/2", "No connection")
    second.tap(*BEN_HEARTS, "Save deal 1")
    first.page.context.set_offline(False)
    first.sees("Yours: Spades with 1")
    first.tap("Undo")
    first.sees("Undone: deal 1", "Yours: Spades with 1")
    first.tap("Save deal 1")
    first.sees("Yours: Clubs with 1")
    first.tap("Save deal 2")
    watcher.has_totals(24, 0, 22)


def test_two_waiting_results_are_each_asked_about_and_the_stake_is_kept(table):
    first, second, watcher = table("QiuQiu", "Ani", "Budi")
    first.page.context.set_offline(True)
    first.type("Each put in", 7)
    first.tap("Ani", "Save hand 1", "Ani", "Save")
    second.type("Each put in", 5)
    second.tap("Budi", "Save hand 1")
    first.page.context.set_offline(False)
    first.tap("Mine is another: save hand 2", "Mine is another: save hand 3")
    watcher.has_totals(9, -9)


@pytest.mark.parametrize(("theirs", "answer"), [("Elin", "Keep theirs"), ("Nils", "Use mine")])
def test_one_deal_of_theirs_stands_for_one_waiting_result_only(table, theirs, answer):
    first, second, watcher = table("Skitgubbe", "Elin", "Nils", "Bo")
    first.page.context.set_offline(True)
    first.tap("Elin", "Save game 1", "Elin", "Save", "Bo", "Save")
    second.tap(theirs, "Save game 1")
    first.page.context.set_offline(False)
    first.tap(answer)
    watcher.has_totals(2, 0, 1)


def test_a_hand_that_waited_is_asked_about_if_someone_had_no_chips_for_it(phone, server):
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
    phone.tap("More", "Budi sits out")
    expect(phone.page.locator(".winners").get_by_text("Sits out").nth(1)).to_be_visible()
    phone.tap("Save hand 2")
    phone.has_totals(81, -100, 19)
