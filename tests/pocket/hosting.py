"""A plain static host, and a Chromium that keeps its profile and can be killed."""

import json
import os
import signal
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Error

from tests.browser.phone import Phone, chromium_path

SKAT = ("Skat", "Ana", "Ben", "Cem")
BEN_HEARTS = ("Ben", "Hearts", "with 2")
STAND_IN = """
    window.shared = [];
    navigator.canShare = ({ files }) => files.every((file) => file instanceof File);
    navigator.share = async ({ files: [file] }) => {
        const name = window.refusal;
        window.refusal = null;
        if (name) throw new DOMException("", name);
        window.sharedBytes = [...new Uint8Array(await file.arrayBuffer())];
        shared.push([file.name, await file.text()]);
    };
"""
"""For the share sheet. It fails once if `refusal` is the name of an error."""


class Host(SimpleHTTPRequestHandler):
    """As GitHub Pages does, it answers for a missing file with the site's 404.html."""

    def __init__(self, *arguments, folder, sent):
        self.folder, self.sent = folder, sent
        super().__init__(*arguments, directory=folder.parent)

    def send_error(self, code, *arguments):
        page = self.folder / "404.html"
        if page.exists():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, *arguments)

    def copyfile(self, source, target):
        if hasattr(source, "name"):  # A folder's listing has none.
            self.sent.append(Path(source.name))
        super().copyfile(source, target)

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder, port=0, sent=None):
    """Yield the folder's address, which is a subfolder of the host. Loopback counts as https.

    The list `sent` gathers the files that are downloaded.
    """
    handler = partial(Host, folder=folder, sent=[] if sent is None else sent)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as host:
        Thread(target=host.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.name}/"
        finally:
            host.shutdown()


class PocketPhone(Phone):
    """`home` is the app's address."""

    def __init__(self, page, home):
        super().__init__(page)
        self.home = home
        page.set_default_timeout(60_000)

    def install(self):
        self.page.goto(self.home)
        self.page.get_by_text("Start a league").wait_for()

    def go_home(self):
        """As by a link in the app. Opened from outside, this address may lead to the last page."""
        self.page.goto(self.home, referer=self.home)

    def until(self, condition):
        """Wait for a JavaScript expression, which may `await`."""
        self.page.evaluate(f"""async () => {{
            for (let tries = 0; !({condition}); tries++) {{
                if (tries > 1200) throw new Error("It never came.");
                await new Promise((resolve) => setTimeout(resolve, 50));
            }}
        }}""")

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name).click()
        return download.value.path().read_bytes()

    def post(self, route, body):
        send = "([url, body]) => fetch(url, { method: 'POST', body }).then((r) => r.json())"
        return self.page.evaluate(send, [f"{self.home}api/v1/{route}", json.dumps(body)])

    def choose_file(self, data):
        file = {"name": "chosen", "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label("File").set_input_files(file)

    def restore(self, backup):
        self.page.goto(f"{self.home}storage")
        self.choose_file(backup)
        self.page.get_by_role("button", name="Restore").click()
        self.page.get_by_text("The backup is restored").wait_for()

    def update(self):
        """What becomes of the host's version: it is activated, or redundant."""
        return self.page.evaluate("""async () => {
            const registration = await (await navigator.serviceWorker.ready).update();
            const installing = registration.installing ?? registration.waiting;
            while (!["redundant", "activated"].includes(installing?.state ?? "activated")) {
                await new Promise((resolve) => (installing.onstatechange = resolve));
            }
            return installing?.state ?? "activated";
        }""")

    def new_tab(self):
        return PocketPhone(self.page.context.new_page(), self.home)

    def kill(self):
        """Every process of this browser, with no time to tidy up."""
        session = self.page.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)


@contextmanager
def chromium(playwright, profile, home, **options):
    options = {
        "executable_path": chromium_path(),
        "viewport": {"width": 360, "height": 660},
    } | options
    context = playwright.chromium.launch_persistent_context(profile, **options)
    try:
        yield (phone := PocketPhone(context.pages[0], home))
        assert phone.errors == []
    finally:
        with suppress(Error):  # It was killed.
            context.close()
