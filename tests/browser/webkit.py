"""WebKit, the engine of every iPhone's browser, as WebKitGTK under Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from time import sleep

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

FIND_CONTROL = """
    const name = (e) => (e.getAttribute("aria-label") ?? e.labels?.[0]?.innerText ?? e.innerText);
    const controls = document.querySelectorAll("a, button, [type=radio], [type=checkbox], summary");
    const found = [...controls].find((e) =>
        e.getClientRects().length && name(e).trim().replace(/\\s+/g, " ") === arguments[0]);
    return found?.closest("label") ?? found;
"""
RECORD_ERRORS = """
    if (!window.errors) {
        window.errors = [];
        addEventListener("error", (event) => errors.push(event.message));
        addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    }
    return errors;
"""


@contextmanager
def webkit(home):
    """A browser on a screen of its own, which keeps its files in the folder `home`."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no WebKit: apt install webkit2gtk-driver xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
            service = webdriver.WebKitGTKService(env=env)
            with webdriver.WebKitGTK(service=service) as driver:
                yield WebKitPhone(driver)
        finally:
            screen.terminate()


class WebKitPhone:
    """Used as `Phone` is, at any address. `errors` are those that its scripts have thrown."""

    patience = 30
    """In seconds."""

    def __init__(self, driver):
        self.driver, self.run, self._errors = driver, driver.execute_script, []
        driver.set_window_size(390, 800)

    @property
    def errors(self):
        return self._errors + self.run(RECORD_ERRORS)

    def open(self, url):
        self._errors = self.errors
        self.driver.get(url)
        self.run(RECORD_ERRORS)
        # The driver returns before the scripts have loaded.
        self.until(lambda: self.run("return document.readyState") == "complete", url)

    def until(self, condition, what):
        try:
            wait = WebDriverWait(self.driver, self.patience, 0.1, [StaleElementReferenceException])
            return wait.until(lambda _: condition())
        except TimeoutException:
            pytest.fail(f"{what} never came. The page says: {self.text('body')}")

    def tap(self, *names, settle=True):
        for name in names:
            self.until(lambda name=name: self._click(name), name)
            sleep(0.4)  # Sooner, the next might be a double tap.
            if settle:
                self.until(lambda: not self.texts("[aria-busy=true]"), "An answer")

    def _click(self, name):
        if control := self.run(FIND_CONTROL, name):
            self.run("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
        return control

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def text(self, within="main"):
        return " ".join(self.texts(within))

    def sees(self, *texts, within="main"):
        for text in texts:
            self.until(lambda text=text: text in self.text(within), text)

    def has_totals(self, *totals):
        figures = [str(total).replace("-", "−") for total in totals]
        self.until(lambda: self.texts("[aria-label=Standings] b") == figures, figures)
