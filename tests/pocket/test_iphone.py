"""What an iPhone does differently, with stand-ins for `standalone` and the share sheet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.webkit import webkit
from tests.pocket.hosting import BEN_HEARTS, SKAT, STAND_IN, hosting

pytestmark = pytest.mark.pocket

NOTE_FILES = """addEventListener("formdata", ({ formData }) => {
    sessionStorage.files = [...formData.values()].filter((value) => value instanceof Blob).length;
});"""
"""WebKit is reported to give a worker no body for a form that holds a file."""


def shared(phone, link):
    phone.click(phone.page.get_by_role("link", name=link))
    phone.until("shared.length")
    return phone.page.evaluate("shared.pop()")


def test_on_the_home_screen_every_file_leaves_by_the_share_sheet(home, open_browser):
    with open_browser(home) as phone:
        downloads = []
        phone.page.on("download", downloads.append)
        phone.page.add_init_script(f"navigator.standalone = true; {STAND_IN}")
        phone.start_table(*SKAT)
        phone.tap(*BEN_HEARTS, "Save deal 1", "Menu", "Print, export or delete")
        for link in ("Download the scores", "Download a copy"):
            name, text = shared(phone, link)
            assert re.fullmatch(r"skat-.*\.csv", name)
            assert "Ben" in text
        league = phone.post("leagues", {"game": "skat"})
        phone.page.goto(f"{home}l/{league['key']}/add")
        phone.page.get_by_role("button", name="Ana").click()
        assert shared(phone, "Download the ranking")[0].startswith("skat-league")

        phone.go_home()
        backup = phone.page.get_by_role("link", name="Download a backup")
        for refusal, says in (("AbortError", "none yet"), ("NotAllowedError", "tap again")):
            phone.page.evaluate("(name) => (window.refusal = name)", refusal)
            phone.click(backup)
            phone.until("!window.refusal")
            expect(backup).to_contain_text(says)
        phone.click(backup)
        expect(backup).to_have_text("Download a backupThe last one: today.")
        assert re.fullmatch(r"referee-\d{4}-\d\d-\d\d\.db", phone.page.evaluate("shared[0][0]"))
        assert downloads == []


def test_a_safari_tab_advises_the_home_screen_and_then_the_backup(home, open_browser):
    with open_browser(home) as tab:
        app, android = tab.new_tab(), tab.new_tab()
        tab.page.add_init_script("navigator.standalone = false")
        app.page.add_init_script("navigator.standalone = true")
        for phone in (tab, app, android):
            phone.go_home()
            text = phone.page.inner_text("main")
            assert ("Before you play" in text) == (phone is tab)
            assert ("If you have played in Safari" in text) == (phone is app)
            assert "Download a backup" not in text
        advice = tab.page.get_by_text("Before you play").bounding_box()
        assert advice["y"] < tab.control("Start a table").bounding_box()["y"]
        tab.start_table(*SKAT)
        tab.sees("Save deal 1")
        tab.go_home()
        tab.sees("Bring your tables over with a backup", "Download a backup")


def test_the_home_page_has_the_backup_with_its_age_above_the_tables(home, open_browser):
    with open_browser(home) as phone:
        phone.start_table(*SKAT)
        phone.sees("Save deal 1")
        phone.go_home()
        assert re.search(r"(?is)You have none yet.*Tables on this", phone.page.inner_text("main"))
        assert phone.download("Download a backup").startswith(b"SQLite format 3")
        phone.sees("The last one: today.")
        phone.page.add_init_script("const now = Date.now; Date.now = () => now() + 9 * 864e5")
        phone.page.reload()
        phone.sees("The last one: 9 days ago.")


def test_webkit_saves_a_deal_shares_files_and_takes_them_in_as_bytes(built, tmp_path):
    def send(data, name, button):
        (path := tmp_path / name).write_bytes(data)
        iphone.run(NOTE_FILES)
        iphone.driver.find_element("css selector", "[type=file]").send_keys(str(path))
        iphone.tap(button)

    with webkit(tmp_path) as iphone:
        iphone.patience = 120  # Python has to start.
        with hosting(built) as home:
            iphone.open(home)
            iphone.sees("Start a league")
        iphone.tap("Start a table")
        for number, name in enumerate(SKAT[1:], start=1):
            field = iphone.driver.find_element("css selector", f"[aria-label='Player {number}']")
            field.send_keys(name)
        iphone.tap("Start the table", *BEN_HEARTS, "Save deal 1")
        iphone.has_totals(0, 30, 0)
        table = iphone.driver.current_url
        iphone.tap("Home")
        iphone.sees("Ana, Ben, Cem")
        iphone.run(f"navigator.standalone = true; {STAND_IN}")
        iphone.tap("Download a backup You have none yet.")
        iphone.sees("The last one: today.")
        backup = bytes(iphone.run("return sharedBytes"))

        iphone.open(f"{table}/delete")
        iphone.tap("Delete for good")
        iphone.sees("The table is deleted")
        iphone.open(f"{home}storage")
        send(backup, "referee.db", "Restore The tables on this phone are kept.")
        iphone.sees("The backup is restored", "Ana, Ben, Cem")
        assert iphone.run("return sessionStorage.files") == "0"

        iphone.open(f"{home}import")
        send("Åsa;Ben;Cem\n24;0;0\n0;-60;0\n".encode("cp1252"), "Påsk.csv", "Read the sheet")
        iphone.tap("Skat", "Each deal’s scores", "Import")
        iphone.has_totals(24, -60, 0)
        iphone.sees("Åsa")
        assert iphone.errors == []
