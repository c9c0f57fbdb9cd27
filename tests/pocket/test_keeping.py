"""The phone holds the only copy: through a kill, a full disk and a Python that won't start."""

import os
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.pocket.hosting import BEN_HEARTS, SKAT, STAND_IN

pytestmark = pytest.mark.pocket

KILLS = int(os.environ.get("REFEREE_KILLS", "4"))
ASLEEP = """
    const [ask, awake] = [fetch, new Promise((resolve) => (window.wake = resolve))];
    fetch = (...request) => awake.then(() => ask(...request));
"""
"""Python doesn't start until `wake()`."""
REPORT_TAKEN = """
    new MutationObserver(() => {
        const state = JSON.parse(document.querySelector("#outbox")?.dataset.state ?? "[]");
        for (const { id, problem } of state.flat()) if (!problem) console.log(`taken ${id}`);
    }).observe(document, { subtree: true, childList: true });
"""
SAVE = """() => {
    for (const [name, value] of [["declarer", 1], ["game", "hearts"], ["matadors", 2]]) {
        document.querySelector(`[name=${name}][value="${value}"]`).click();
    }
    document.querySelector(".dock button.main").click();
}"""
PUT_DATABASE = """async ([home, bytes]) => {
    const { transact } = await import(`${home}disk.js`);
    await transact(home, "readwrite", (kept) => kept.put(new Uint8Array(bytes), "database"));
}"""


def leave_a_table_open(open_browser, home):
    with open_browser(home) as phone:
        phone.start_table(*SKAT)
        phone.sees("Save deal 1")
        return phone.page.url


def rows(backup, folder, query):
    (path := folder / "backup.db").write_bytes(backup)
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


def test_every_result_that_the_page_took_outlasts_a_kill(home, open_browser, tmp_path):
    """The first kill follows Save at once. The others fall in Python's start or in a save."""
    table, random, taken = leave_a_table_open(open_browser, home), Random(1), set()

    def note(message):
        taken.update(re.findall(r"^taken (\S+)", message.text))

    moments = ["taken", *random.choices(["start", "tapped", "taken", "running"], k=KILLS - 1)]
    for moment in moments:
        with open_browser(home) as phone:
            phone.page.add_init_script(REPORT_TAKEN)
            phone.page.on("console", note)
            phone.page.goto(table)
            if moment == "running":
                phone.page.evaluate("fetch('../healthz').then(() => {})")
                expect(phone.page.locator("#outbox li, .ahead")).to_have_count(0)
            phone.page.evaluate(SAVE)
            if moment == "taken":
                phone.page.wait_for_selector(".ahead, #sheet tbody th.number", state="attached")
            else:
                longest = {"start": 5000, "tapped": 1000, "running": 300}[moment]
                phone.page.wait_for_timeout(random.uniform(0, longest))
            phone.kill()
    with open_browser(home) as phone:
        phone.go_home()
        phone.until("!(await outboxCopy.all()).length")
        phone.page.goto(table)
        expect(phone.page.locator("#outbox li")).to_have_count(0)
        phone.go_home()
        backup = phone.download("Download a backup")
    logged = rows(backup, tmp_path, "SELECT kind, request_id FROM events WHERE version > 0")
    print(f"{KILLS} kills, {len(taken)} results taken, {len(logged)} on the sheet")
    assert rows(backup, tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert {kind for kind, _ in logged} == {"dealt"}
    assert taken
    assert taken <= {id_ for _, id_ in logged}
    assert len(logged) == len(set(logged)) <= KILLS


def test_a_result_that_waits_in_local_storage_alone_arrives(home, open_browser):
    """As the first release of the pocket edition left it."""
    table = leave_a_table_open(open_browser, home)
    with open_browser(home) as phone:
        phone.page.add_init_script(f"if (!sessionStorage.awake) {{ {ASLEEP} }}")
        phone.page.goto(table)
        phone.page.evaluate("() => { outboxCopy.add = () => {}; sessionStorage.awake = true; }")
        phone.page.evaluate(SAVE)
        phone.sees("Waiting to be saved")
        phone.page.reload()
        phone.has_totals(0, 30, 0)


def test_a_second_tap_on_start_makes_no_second_table(home, open_browser):
    with open_browser(home) as phone:
        phone.page.goto(f"{home}skat/new")
    with open_browser(home) as phone:
        phone.page.goto(f"{home}skat/new")
        phone.page.evaluate("""() => {
            ["Ana", "Ben", "Cem"].forEach((name, seat) => {
                document.querySelector(`[name=names-${seat}]`).value = name;
            });
            const tap = () => document.querySelector(".dock button.main").click();
            for (const delay of [0, 400, 800]) setTimeout(tap, delay);
        }""")
        phone.sees("Save deal 1")
        phone.go_home()
        expect(phone.page.locator(".recent li")).to_have_count(1)


def test_a_move_that_waits_for_python_says_so(home, open_browser):
    table = leave_a_table_open(open_browser, home)
    with open_browser(home) as phone:
        phone.page.add_init_script(ASLEEP)
        phone.page.goto(table)
        phone.click(phone.control("More"))
        phone.click(phone.control("Auction"))
        expect(starting := phone.page.get_by_text("Starting…").last).to_be_visible(timeout=2000)
        phone.page.evaluate("wake()")
        phone.sees("Pass")
        expect(starting).to_be_hidden()


def test_on_a_full_disk_the_backup_works_and_deleting_makes_room(home, open_browser, tmp_path):
    with open_browser(home) as phone:
        phone.start_table("Skat", "Dora", "Emil", "Fritz")
        phone.sees("Save deal 1")
        old = phone.page.url
        phone.start_table(*SKAT)
        phone.sees("Save deal 1")
        table = phone.page.url
    with open_browser(home) as phone:
        browser = phone.page.context.new_cdp_session(phone.page)
        site = {"origin": home.rsplit("/", 2)[0]}
        used = browser.send("Storage.getUsageAndQuota", site)["usage"]
        browser.send("Storage.overrideQuotaForOrigin", site | {"quotaSize": used - 500_000})
        phone.page.goto(table)
        phone.tap(*BEN_HEARTS, "Save deal 1")
        phone.sees("Not saved yet", "this phone’s storage is full")
        phone.go_home()
        backup = phone.download("Download a backup")
        assert rows(backup, tmp_path, "SELECT count(*) FROM tables") == [(2,)]
        phone.page.goto(f"{old}/delete")
        phone.tap("Delete for good")
        phone.sees("The table is deleted")
        phone.page.goto(table)
        phone.has_totals(0, 30, 0)
        phone.go_home()
        assert b"Fritz" not in phone.download("Download a backup")


def test_a_build_older_than_the_data_gives_the_backup_and_loses_no_result(
    home, open_browser, tmp_path
):
    table = leave_a_table_open(open_browser, home)
    with open_browser(home) as phone:
        phone.page.goto(table)
        with phone.page.expect_download() as download:
            phone.page.evaluate("location.assign('../backup')")
        stored = download.value.path().read_bytes()
        rows(stored, tmp_path, "UPDATE _sqlite_migrations SET name = 'm999' WHERE rowid = 1")
        newer = (tmp_path / "backup.db").read_bytes()
        phone.page.evaluate(PUT_DATABASE, [home, list(newer)])
    with open_browser(home) as phone:
        phone.page.add_init_script(f"if (!sessionStorage.awake) {{ {ASLEEP} }}")
        phone.page.goto(table)
        phone.page.evaluate(SAVE)
        phone.sees("Waiting to be saved")
        phone.page.evaluate("() => { sessionStorage.awake = true; wake(); }")
        phone.sees("Not saved yet", "Referee can’t run just now")
        phone.go_home()
        phone.sees("What was saved is still on this phone", "from a newer Referee")
        assert not re.search(r"Traceback|\.py", phone.page.inner_text("body"))
        assert phone.download("Download a backup") == newer
        phone.page.evaluate(PUT_DATABASE, [home, list(stored)])
        phone.tap("Try again")
        phone.page.get_by_role("link", name="Ana").click()
        phone.has_totals(0, 30, 0)


def test_the_backup_leaves_an_iphone_that_has_lost_all_of_the_apps_files(home, open_browser):
    table = leave_a_table_open(open_browser, home)
    with open_browser(home) as phone:
        phone.page.add_init_script(ASLEEP)
        phone.page.goto(table)
        phone.page.evaluate("caches.keys().then((all) => all.map((name) => caches.delete(name)))")
        phone.until("!(await caches.keys()).length")
    with open_browser(home) as phone:
        phone.page.add_init_script(f"navigator.standalone = true; {STAND_IN}")
        phone.page.goto(f"{home}storage")
        phone.page.get_by_role("link", name="Download a backup").click()
        phone.until("shared.length")
        [(_, text)] = phone.page.evaluate("shared")
        assert text.startswith("SQLite format 3")
        assert "Cem" in text
