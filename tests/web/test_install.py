"""The app installed outside the checkout. These need the package index."""

import os
import re
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from tests.helpers import ROOT
from tests.serving import serving

pytestmark = pytest.mark.install

PAGES = ("/", "/skat/check", "/qiuqiu/check", "/skitgubbe/check")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_app_serves_its_pages(tmp_path, source):
    scripts = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", package], check=True)
    home = {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": "", "REFEREE_DATA": ""}
    with serving(command=scripts / "referee", cwd=tmp_path, env=os.environ | home) as server:
        assert server.data.is_relative_to(tmp_path / "home")
        assert [urlopen(server.url + page).status for page in PAGES] == [200] * len(PAGES)
        page = urlopen(Request(server.url, headers={"Accept-Language": "de"})).read().decode()
        assert "Neuer Tisch" in page
        assert urlopen(server.url + re.search(r"/static/\S+css", page)[0]).status == 200
