"""`python -m bench.pocket` builds the pocket edition, and times it in Chromium by the clock."""

import gzip
import os
import shutil
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, Playwright, sync_playwright

from bench.measure import report
from bench.tables import skat_table
from referee.pocket.build import NPM, build
from referee.web.app import create_app
from tests.pocket.hosting import chromium, hosting
from tests.serving import serving

UNTIL = """const until = async (done) => {
    while (!done()) await new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(document.querySelector("main").innerText)), 30000);
        new MutationObserver((_, observer) => resolve(observer.disconnect()))
            .observe(document, { subtree: true, childList: true, characterData: true });
    });
};"""
RULING = f"""async () => {{ {UNTIL}
    const seat = document.querySelector("#standings li").textContent.includes("sits out") ? 1 : 0;
    for (const [name, value] of [["declarer", seat], ["game", "hearts"], ["matadors", 2]]) {{
        document.querySelector(`[name=${{name}}][value="${{value}}"]`).click();
    }}
    await until(() => document.querySelector("#ruling").textContent.includes("Hearts with 2"));
    return performance.now();
}}"""
SAVE = f"""async () => {{ {UNTIL}
    const newest = () => document.querySelector("#sheet tbody th.number").textContent;
    const [before, start] = [newest(), performance.now()];
    document.querySelector(".dock button.main").click();
    await until(() => newest() !== before);
    return performance.now() - start;
}}"""
BARE = """async () => {
    (await (await import("./pyodide.mjs")).loadPyodide()).runPython("1");
    return performance.now();
}"""


def size(site: Path) -> None:
    files = (path.read_bytes() for path in site.rglob("*") if path.is_file())
    report(
        "The whole download, compressed", sum(map(len, map(gzip.compress, files))) / 1e6, "MB", 10
    )


def cold_start(playwright: Playwright, profile: Path, table: str, bare: str) -> None:
    """Each time in a new browser. A table works once it has ruled on three taps."""
    times: dict[str, list[float]] = {RULING: [], BARE: []}
    shown = []
    for _ in range(7):
        for url, script in ((table, RULING), (bare, BARE)):
            with chromium(playwright, profile, url) as phone:
                phone.page.wait_for_timeout(1000)  # The browser's own start.
                phone.page.goto(url)
                if url == table:
                    shown.append(phone.page.evaluate("performance.now()"))
                times[script].append(phone.page.evaluate(script))
    report("Cold start: the last page takes taps", median(shown), "ms")
    _compare("Cold start: the first ruling", "bare Pyodide", times[RULING], times[BARE], 1.6)


def saves(pocket: Page, served: Page) -> None:
    times: dict[Page, list[float]] = {pocket: [], served: []}
    for _ in range(21):
        for page, taken in times.items():
            page.bring_to_front()
            page.evaluate(RULING)
            page.wait_for_timeout(200)
            taken.append(page.evaluate(SAVE))
    _compare("From Save to the stored line", "the served app", times[pocket], times[served], 3)


def _compare(what: str, other: str, ours: list[float], theirs: list[float], most: float) -> None:
    report(what, median(ours), "ms")
    report(f"{what}, against {other}", median(ours) / median(theirs), "×", most)


def main(folder: Path) -> None:
    if ready := os.environ.get("REFEREE_POCKET"):
        site = shutil.copytree(Path(ready), folder / "site")
    else:
        build(site := folder / "site")
    size(site)
    npm = [shutil.which("npm") or "npm", "install", "--silent", "--ignore-scripts", *NPM]
    subprocess.run([*npm, "--prefix", folder], check=True)
    key = skat_table(create_app(folder / "data"), 48).key
    with sync_playwright() as playwright, hosting(site) as home:
        with (
            serving("--data", folder / "data") as server,
            chromium(playwright, folder / "profile", home) as phone,
        ):
            phone.install()
            phone.restore((folder / "data/referee.db").read_bytes())
            phone.page.goto(table := f"{home}t/{key}")
            (served := phone.new_tab().page).goto(f"{server.url}/t/{key}")
            saves(phone.page, served)
        cold_start(playwright, folder / "profile", table, f"{home}../node_modules/pyodide/")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
