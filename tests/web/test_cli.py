import subprocess
import sys
from urllib.request import urlopen

from tests.helpers import ROOT
from tests.serving import COMMAND, serving


def test_serve_says_where_it_is_and_where_its_data_lies(tmp_path):
    with serving("--data", tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert server.data == tmp_path
        assert urlopen(f"{server.url}/healthz").status == 200
        port = server.url.rpartition(":")[2]
        second = subprocess.run(
            [COMMAND, "serve", "--port", port, "--data", tmp_path], capture_output=True, text=True
        )
    assert second.returncode == 1
    assert f"Can't listen on 127.0.0.1, port {port}" in second.stderr
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_flask_finds_the_app(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path))
    command = [sys.executable, "-m", "flask", "--app", "referee", "routes"]
    assert "/healthz" in subprocess.check_output(command, cwd=ROOT, text=True)
