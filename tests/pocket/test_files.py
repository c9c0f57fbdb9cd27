"""The built files: what an update downloads, and how they get to a phone and stay there."""

import gzip
import os
import shutil
import subprocess
import sys
import tarfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.pocket.hosting import hosting
from tests.workbooks import far_cell

pytestmark = pytest.mark.pocket

BLOCK = "{% block main %}"


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory, built):
    """A later build from another folder, with one template and one Python file changed."""
    clone = tmp_path_factory.mktemp("clone")
    for name in ("referee", "templates", "static"):
        shutil.copytree(ROOT / name, clone / name, copy_function=shutil.copy)
    page, module = clone / "templates/home.html", clone / "referee/web/home.py"
    page.write_text(page.read_text("utf-8").replace(BLOCK, f"{BLOCK}A new line"), "utf-8")
    module.write_text(module.read_text("utf-8") + "NEW = 1\n", "utf-8")
    site = tmp_path_factory.mktemp("host") / built.name
    command = [sys.executable, "-c", "from referee.cli import main; main()", "pocket", site]
    subprocess.run(command, check=True, cwd=clone, env=os.environ | {"PYTHONPATH": ""})
    return site


def files(site):
    paths = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}


def members(site):
    with tarfile.open(site / "app.tar.xz") as tar:
        return {
            member.name: (member.tobuf(), member.isfile() and tar.extractfile(member).read())
            for member in tar
        }


def changed(before, after):
    return sorted(name for name in before | after if before.get(name) != after.get(name))


def save_a_deal(phone):
    phone.start_table("Skat", "Ana", "Ben", "Cem")
    phone.tap("Ben", "Hearts", "with 2", "Save deal 1")
    phone.has_totals(0, 30, 0)
    return phone.page.url


def test_two_builds_differ_only_in_what_was_changed(built, rebuilt):
    assert changed(files(built), files(rebuilt)) == ["app.tar.xz", "worker.js"]
    compiled_template, *sources = changed(members(built), members(rebuilt))
    assert compiled_template.startswith("__jinja2_")
    assert sources == ["referee/templates/home.html", "referee/web/home.pyc"]


def test_the_whole_download_is_under_10_mb(built):
    assert sum(len(gzip.compress(data, 1)) for data in files(built).values()) < 10_000_000


def test_an_update_downloads_under_1_mb_and_leaves_no_old_file(rebuilt, home, open_browser):
    count = "async () => (await (await caches.open(`${location.href} files`)).keys()).length"
    with open_browser(home) as phone:
        table, sent = save_a_deal(phone), []
        phone.go_home()
        before = phone.page.evaluate(count)
        with hosting(rebuilt, urlsplit(home).port, sent):
            assert phone.update() == "activated"
        assert rebuilt / "app.tar.xz" in sent
        assert sum(len(gzip.compress(path.read_bytes())) for path in sent) < 1_000_000
        phone.go_home()
        phone.sees("A new line")
        assert phone.page.evaluate(count) == before
        phone.page.goto(table)
        phone.has_totals(0, 30, 0)


def test_evicted_files_are_asked_for_and_fetched_again(built, home, open_browser):
    with open_browser(home) as phone:
        table = save_a_deal(phone)
    with open_browser(home) as phone:
        browser, origin = phone.page.context.new_cdp_session(phone.page), home.rsplit("/", 2)[0]
        evicted = {"origin": origin, "storageTypes": "cache_storage"}
        browser.send("Storage.clearDataForOrigin", evicted)
        phone.page.goto(table)
        phone.sees("must download its files again", within="body")
        with hosting(built, urlsplit(home).port):
            phone.page.reload()
            phone.has_totals(0, 30, 0)
        phone.page.goto(f"{home}licences.txt")
        phone.sees("Mozilla Public License", within="body")


def test_a_deep_link_installs_a_site_that_came_through_windows(built, open_browser, tmp_path):
    """Git's autocrlf changes the line ends of every file that has no zero byte."""
    site = shutil.copytree(built, tmp_path / "host" / built.name)
    for name, data in files(site).items():
        if b"\0" not in data:
            (site / name).write_bytes(data.replace(b"\n", b"\r\n"))
    with hosting(site) as home, open_browser(home) as phone:
        phone.page.goto(link := f"{home}skat/check?game=hearts&matadors=2")
        phone.sees("Hearts with 2")
        assert phone.page.url == link


def test_the_worker_answers_for_index_html_and_for_no_other_file(
    built, home, open_browser, tmp_path
):
    site = shutil.copytree(built, tmp_path / "host" / built.name)
    for name in ("club.html", "static/club.html"):
        (site / name).write_text("<main>Our club</main>")
    with open_browser(home) as phone:
        phone.page.goto(f"{home}index.html")
        expect(phone.page).to_have_url(home)
        phone.sees("Start a league")
        with hosting(site, urlsplit(home).port):
            for name in ("club.html", "static/club.html"):
                phone.page.goto(home + name)
                phone.sees("Our club")
            phone.page.goto(f"{home}no/such/page")
            phone.sees("Start a league")


def test_a_workbook_that_needs_gigabytes_is_refused_and_costs_no_table(home, open_browser):
    with open_browser(home) as phone:
        table = save_a_deal(phone)
        phone.page.goto(f"{home}import")
        phone.choose_file(far_cell("CT1000000"))
        phone.tap("Read the sheet")
        phone.sees("too large to read")
        phone.page.goto(table)
        phone.tap("Ana", "Clubs", "with 1", "Save deal 2")
        phone.has_totals(24, 30, 0)
