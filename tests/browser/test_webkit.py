"""What a keeper with an iPhone relies on."""

from signal import SIGCONT, SIGSTOP

import pytest

from tests.helpers import HEARTS
from tests.serving import serving
from tests.tables.test_durability import NEW_TABLE, call

BEN_HEARTS = ("Ben", "Hearts", "with 2")


@pytest.fixture
def server(tmp_path):
    """One for each test, which may stop it."""
    with serving("--data", tmp_path / "data") as server:
        yield server


@pytest.fixture
def table(iphone, server):
    """The JSON path of a new Skat table, which is open on the phone."""
    table = call(server, "tables", NEW_TABLE)[1]
    iphone.open(server.url + table["url"])
    return f"tables/{table['key']}"


def scores(server, table):
    return [deal["scores"] for deal in call(server, table)[1]["deals"]]


def test_the_usual_entry_is_ruled_and_saved_and_another_keepers_shows(iphone, server, table):
    iphone.tap(*BEN_HEARTS)
    iphone.sees("Hearts with 2, game 3 × 10", "+30", within="#ruling")
    iphone.tap("Save deal 1")
    iphone.has_totals(0, 30, 0)
    iphone.tap("Ana", "Clubs")
    call(server, f"{table}/deals", {"deal": HEARTS | {"declarer": "Cem"}})
    iphone.has_totals(0, 30, 30)
    assert iphone.run("return document.querySelector('[name=game]:checked').value") == "clubs"


def test_results_wait_while_the_server_is_down_and_arrive_once(iphone, server, table):
    server.kill()
    server.wait()
    iphone.sees("No connection")
    iphone.tap(*BEN_HEARTS, "Save deal 1", "Ana", "Clubs", "with 1", "Save")
    iphone.sees("Waiting to be sent", "Ben · Hearts · with 2", "Ana · Clubs · with 1")
    with serving("--data", server.data, "--port", server.url.rpartition(":")[2]):
        iphone.has_totals(24, 30, 0)
        iphone.sees("Save deal 3")
        assert "Waiting to be sent" not in iphone.text()
        assert len(scores(server, table)) == 2


def test_no_stale_ruling_stays_after_a_request_hangs(iphone, server, table):
    iphone.tap(*BEN_HEARTS)
    iphone.sees("+30", within="#ruling")
    server.send_signal(SIGSTOP)
    iphone.tap("with 3")  # This waits until the script gives the request up.
    iphone.sees("No connection")
    assert "+30" not in iphone.text()
    server.send_signal(SIGCONT)
    iphone.sees("Hearts with 3, game 4 × 10", "+40")


def test_a_save_that_hangs_frees_the_pad_and_is_written_once(iphone, server, table):
    iphone.tap(*BEN_HEARTS)
    server.send_signal(SIGSTOP)
    iphone.tap("Save deal 1", "Ana", "Clubs", "with 1", "Save", settle=False)
    iphone.sees("Ben +30", "Ana · Clubs · with 1", "No connection")
    server.send_signal(SIGCONT)
    iphone.has_totals(24, 30, 0)
    iphone.sees("Save deal 3")
    assert len(scores(server, table)) == 2


def test_a_tap_keeps_the_screen_awake(iphone, table):
    iphone.run("""
        const request = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = async (type) => (window.lock = await request(type));
    """)
    iphone.tap("Ben")
    iphone.until(lambda: iphone.run("return window.lock?.released === false"), "A wake lock")
