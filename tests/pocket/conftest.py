import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import ROOT
from tests.pocket.hosting import chromium, hosting


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if ready := os.environ.get("REFEREE_POCKET"):
        return Path(ready)
    folder = tmp_path_factory.mktemp("pocket")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", ROOT], check=True)
    env = os.environ | {"PYTHONPATH": ""}
    subprocess.run([folder / "venv/bin/referee", "pocket", "pub"], check=True, cwd=folder, env=env)
    return folder / "pub"


@pytest.fixture
def open_browser(tmp_path):
    """Each call opens the same profile."""
    expect.set_options(timeout=60_000)  # Python may have to start.
    with sync_playwright() as playwright:
        yield lambda home, **options: chromium(playwright, tmp_path / "profile", home, **options)
    expect.set_options(timeout=None)


@pytest.fixture(scope="session")
def installed(built, tmp_path_factory):
    """The address and the profile of a browser that has paid one visit. The host is stopped."""
    profile = tmp_path_factory.mktemp("installed") / "profile"
    with (
        sync_playwright() as driver,
        hosting(built) as home,
        chromium(driver, profile, home) as phone,
    ):
        phone.install()
    return home, profile


@pytest.fixture
def home(installed, tmp_path):
    shutil.copytree(installed[1], tmp_path / "profile", symlinks=True)
    return installed[0]
