"""The pocket edition as it is built from the installed package. These need Node and npm."""

import io
import json
import re
import shutil
import tarfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee.pocket.build import HERE, write_worker
from referee.web.support.i18n import LANGUAGES
from tests.helpers import ROOT
from tests.pocket.hosting import BEN_HEARTS, SKAT, hosting
from tests.tables.test_released import NO_RULING

pytestmark = pytest.mark.pocket

RELEASED = ROOT / "tests" / "formats" / "2"


def test_each_game_outlasts_a_killed_browser_and_moves_to_a_server(home, open_browser, api):
    with open_browser(home) as phone:
        phone.start_table("QiuQiu", "Ani", "Budi")
        phone.type("Each put in", 10)
        phone.tap("Budi", "Save hand 1")
        phone.has_totals(-10, 10)
        phone.start_table("Skitgubbe", "Maja", "Nils", "Olle")
        phone.tap("Nils", "Save game 1")
        phone.has_totals(0, 1, 0)
        phone.start_table(*SKAT)
        phone.tap(*BEN_HEARTS, "Save deal 1")
        phone.has_totals(0, 30, 0)
        phone.kill()
    with open_browser(home) as phone:
        for name, totals in {"Ani": (-10, 10), "Maja": (0, 1, 0), "Ana": (0, 30, 0)}.items():
            phone.go_home()
            phone.click(phone.page.get_by_role("link", name=name))
            phone.has_totals(*totals)
        phone.tap("Menu", "Print, export or delete")
        assert "Share" not in phone.page.inner_text("main")
        exported = phone.download("import this file on a Referee server")
    assert api.send_file(exported).json["totals"] == {"Ana": 0, "Ben": 30, "Cem": 0}


def test_the_licence_of_each_bundled_package_is_shipped(built):
    licences = (built / "licences.txt").read_text("utf-8")
    pinned = re.findall(r"(\S+)==(\S+)", (HERE / "requirements.txt").read_text("utf-8"))
    for name, version in pinned:
        assert f"{name.replace('-', '_')}-{version}.dist-info" in licences
    assert "Mozilla Public License" in licences


WATCH = """
    navigator.storage.persist = async () => !(sessionStorage.asked = "yes");
    new BroadcastChannel(new URL("./", location).href).onmessage = () => setTimeout(() => {
        const bar = document.querySelector(".screen:not([hidden]) progress");
        if (bar?.value) sessionStorage.shown = bar.closest(".screen").innerText;
    });
"""


def test_a_first_visit_shows_progress_and_leaves_an_app(built, open_browser, tmp_path):
    site = shutil.copytree(built, tmp_path / "host" / built.name)
    (site / "app.tar.xz").unlink()
    with hosting(site) as home, open_browser(home) as phone:
        phone.page.add_init_script(WATCH)
        phone.page.goto(home)
        phone.sees("The download failed")
        shutil.copy(built / "app.tar.xz", site)
        phone.page.get_by_role("link", name="Try again").click()
        phone.sees("Add Referee to the home screen")
        assert phone.page.evaluate("sessionStorage.asked") == "yes"
        assert "moving onto this phone" in phone.page.evaluate("sessionStorage.shown")
        browser = phone.page.context.new_cdp_session(phone.page)
        assert browser.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = browser.send("Page.getAppManifest")["manifest"]
        assert [manifest[key] for key in ("name", "startUrl", "scope")] == ["Referee", home, home]


def test_the_last_page_takes_results_before_python_has_started(home, open_browser):
    """Also a second time, when the first result still waits with the id of that page's form."""
    with open_browser(home) as phone:
        phone.start_table(*SKAT)
        phone.sees("Save deal 1")
    with open_browser(home) as phone:
        phone.page.add_init_script("if (!sessionStorage.awake) fetch = () => new Promise(() => {})")
        for waiting, taps in enumerate((BEN_HEARTS, ("Ana", "Clubs", "with 1")), start=1):
            phone.page.goto(home)
            for name in (*taps, "Save deal 1"):
                phone.click(phone.control(name))
            expect(phone.page.locator("#outbox li")).to_have_count(waiting)
        phone.sees("Waiting to be saved")
        assert not phone.page.locator("#outbox button:visible").count()  # It would arrive anyway.
        [worker] = phone.page.context.service_workers
        assert "[native code]" in worker.evaluate("String(fetch)")  # Python's start replaces it.
        phone.page.evaluate("sessionStorage.awake = true")
        phone.page.reload()
        phone.has_totals(24, 30, 0)


def test_two_tabs_keep_one_table_with_no_network(home, open_browser):
    with open_browser(home) as first:
        first.start_table(*SKAT)
        second = first.new_tab()
        second.page.goto(first.page.url)
        first.page.evaluate("dispatchEvent(new Event('offline'))")
        assert first.page.locator("#unruled").is_hidden()
        first.tap(*BEN_HEARTS, "Save deal 1")
        second.sees("Save deal 2")
        second.tap("Ana", "Clubs", "with 1", "Save deal 2")
        first.has_totals(24, 30, 0)
        first.page.get_by_role("link", name="Hearts with 2 +30 game").click()
        first.tap("with 3", "Save deal 1")
        second.has_totals(24, 40, 0)


def test_a_failed_write_says_so_and_the_result_is_saved_when_there_is_room(home, open_browser):
    with open_browser(home) as phone:
        phone.start_table(*SKAT)
        phone.sees("Save deal 1")
        table = phone.page.url
    with open_browser(home) as phone:
        browser, origin = phone.page.context.new_cdp_session(phone.page), home.rsplit("/", 2)[0]
        browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        phone.page.goto(table)
        phone.tap(*BEN_HEARTS, "Save deal 1")
        phone.sees("Not saved yet", "this phone’s storage is full")
        phone.has_totals(0, 0, 0)
        browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        phone.has_totals(0, 30, 0)


READ = """async (url) =>
    new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html").body.textContent
"""
CRAWL = """async ([home, ofEveryTable]) => {
    const [seen, next, faults] = [new Set(), [home], []];
    for (const url of next) {
        const response = await fetch(url);
        if (!response.ok) faults.push(`${response.status} ${url}`);
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        for (const link of page.querySelectorAll("a[href]:not([hreflang])")) {
            const found = new URL(link.getAttribute("href"), response.url);
            const path = found.pathname.replace(/\\d+$/, "");
            const kind = ofEveryTable ? path : path.replace(/\\/[\\w-]{22}/, "/KEY");
            if (!seen.has(kind) && seen.add(kind)) next.push(found.href);
        }
    }
    return [[...seen], faults];
}"""


def test_a_released_database_is_restored_and_all_pages_and_checks_work(home, open_browser):
    """The build leaves modules out, and no page may miss one."""
    with open_browser(home) as phone:
        phone.restore((RELEASED / "referee.db").read_bytes())
        seated = {"players": ["Ana", "Ben", "Cem"], "seating": "lot"}
        league = phone.post("leagues", {"game": "skat"})
        phone.post(f"leagues/{league['key']}/series", seated)
        for code in reversed(LANGUAGES):
            phone.page.goto(f"{home}?lang={code}")
            assert phone.page.locator("html").get_attribute("lang") == code
            paths, faults = phone.page.evaluate(CRAWL, [home, code == "en"])
            assert faults == []
        pages = {"print", "results", "rules", "check", "export.csv", "seating", "backup"}
        assert pages <= {path.rpartition("/")[2] for path in paths}
        assert all(path.startswith(urlsplit(home).path) and "share" not in path for path in paths)
        for check in json.loads((RELEASED / "checks.json").read_text("utf-8")):
            text = " ".join(phone.page.evaluate(READ, home + check["address"][1:]).split())
            phrases = [NO_RULING[check["name"]]] if check["name"] in NO_RULING else check["ruling"]
            assert all(phrase in text for phrase in phrases), check["name"]
        phone.page.goto(f"{home}storage")
        phone.restore(phone.download("Download a backup"))
        phone.sees("brought up to date: 0")


def test_a_sheet_comes_in_and_goes_out_as_the_phones_spreadsheet_has_it(home, open_browser):
    """French is none of the app's languages, and has semicolons."""
    with open_browser(home, locale="fr-FR") as phone:
        phone.page.goto(f"{home}import")
        phone.choose_file("Åsa;Ben;Cem\n24;0;0\n0;-60;0\n".encode("cp1252"))
        phone.tap("Read the sheet", "Skat", "Each deal’s scores", "Import")
        phone.has_totals(24, -60, 0)
        phone.tap("Menu", "Print, export or delete")
        assert ';"Åsa";' in phone.download("Download a copy").decode("utf-8-sig")


def test_a_workbook_is_read_on_the_phone(home, open_browser):
    with open_browser(home) as phone:
        phone.page.goto(f"{home}import")
        phone.choose_file((ROOT / "tests/cases/workbooks/workbook.xlsx").read_bytes())
        phone.tap("Read the sheet", "Skat", "Import")
        phone.has_totals(59, -54, 96)


NEXT_RELEASE = """
@migrations()
def m999_rename(db):
    db.execute("UPDATE events SET data = replace(data, 'Cem', 'Cemal')")
"""


def test_an_update_comes_whole_and_only_at_the_home_page(built, home, open_browser, tmp_path):
    later = shutil.copytree(built, tmp_path / "host" / built.name)
    source = ((ROOT / "referee/tables/migrations.py").read_text("utf-8") + NEXT_RELEASE).encode()
    with (
        tarfile.open(built / "app.tar.xz") as old,
        tarfile.open(later / "app.tar.xz", "w:xz", preset=0, format=tarfile.USTAR_FORMAT) as new,
    ):
        for member in old:
            new.addfile(member, old.extractfile(member))
        (member := tarfile.TarInfo("referee/tables/migrations.py")).size = len(source)
        new.addfile(member, io.BytesIO(source))
    write_worker(later)
    whole = (later / "app.tar.xz").read_bytes()

    with open_browser(home) as phone:
        phone.start_table(*SKAT)
        phone.tap(*BEN_HEARTS, "Save deal 1")
        phone.has_totals(0, 30, 0)
        phone.go_home()
        (later / "app.tar.xz").write_bytes(whole[:-1000])
        with hosting(later, urlsplit(home).port):
            assert phone.update() == "redundant"
            phone.page.get_by_role("link", name="Ana").click()
            phone.sees("Save deal 2")
            (later / "app.tar.xz").write_bytes(whole)
            assert phone.update() == "redundant"
            phone.page.reload()
            assert "Cemal" not in phone.page.inner_text("main")
            phone.go_home()
            assert phone.update() == "activated"
        phone.page.get_by_role("link", name="Ana").click()
        phone.sees("Cemal")
        phone.has_totals(0, 30, 0)
        assert set(phone.page.evaluate("caches.keys()")) == {f"{home} files", f"{home}reserve"}
