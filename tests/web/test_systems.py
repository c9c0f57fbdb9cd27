"""Other systems, terminals and limits than this one's, as far as they can be simulated."""

import mimetypes
import re
import resource
import shlex
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import click
import ifaddr
import pytest
import segno

from referee import cli
from referee.tables.db import back_up
from referee.web import app as factory
from tests.helpers import ROOT, Api
from tests.serving import serving
from tests.tables.test_durability import NEW_TABLE, call, write

URL = "http://192.168.1.9:8000/"


@pytest.mark.parametrize(
    ("files", "stalled", "log_lines"),
    [
        pytest.param((256, 4096), 300, 0, id="256 open files, as on macOS"),
        pytest.param((256, 256), 300, 10, id="256 open files, and no more to be had"),
        pytest.param((4096, 4096), 1050, 3, id="more stalled connections than the limit"),
    ],
)
def test_stalled_connections_keep_nobody_out(tmp_path, files, stalled, log_lines):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, files)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    beginnings = [b"", b"GET / HT", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n"]
    options = {"preexec_fn": limit_files, "stderr": subprocess.PIPE}
    with serving("--data", tmp_path, **options) as server, ExitStack() as stack:
        address = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        for n in range(stalled):
            stack.enter_context(socket.create_connection(address, 30)).send(beginnings[n % 3])
        key = call(server, "tables", NEW_TABLE)[1]["key"]
        assert [write(server, key, f"n{n}") for n in range(10)] == [201] * 10
        assert urlopen(f"{server.url}/t/{key}", timeout=30).status == 200
        server.kill()
        assert len(server.stderr.readlines()) <= log_lines


def test_scripts_run_whatever_the_windows_registry_says(tmp_path):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    app = factory.create_app(tmp_path)
    for name, mimetype in {"referee.js": "text/javascript", "referee.css": "text/css"}.items():
        assert app.test_client().get(f"{app.static_url_path}/{name}").mimetype == mimetype


@pytest.mark.parametrize(
    ("name", "description", "label"),
    [
        ("{5C1B}", "Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("{5C1B}", "VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("{5C1B}", "VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
        ("{5C1B}", "TAP-Windows Adapter V9", "LAN-Verbindung"),
        ("bridge100", "bridge100", "bridge100"),
    ],
)
def test_a_virtual_adapter_comes_after_the_wifi(monkeypatch, name, description, label):
    adapters = [
        ifaddr.Adapter(name, description, [ifaddr.IP("192.168.56.1", 24, label)]),
        ifaddr.Adapter("{9F0A}", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP("10.0.0.5", 24, "WLAN")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert cli.lan_addresses() == ["10.0.0.5", "192.168.56.1"]


def test_a_backup_reads_from_a_windows_share(app, api, tmp_path, monkeypatch):
    table = api.table()
    # A share's URI has a host in it, which SQLite refuses.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path}")
    back_up(Path(app.instance_path, "referee.db"), tmp_path / "referee.db")
    assert Api(factory.create_app(tmp_path).test_client()).get(table) == table


def test_the_readmes_first_commands_need_only_python():
    readme = (ROOT / "README.md").read_text("utf-8")
    by_make, by_hand, *_ = re.findall(r"(?s)```sh\n(.*?)```", readme)
    commands = [shlex.split(line, comments=True) for line in (by_make + by_hand).splitlines()]
    assert commands[:2] == [["make", "run"], ["make", "test"]]
    assert [Path(command[0]).name for command in commands[2:]] == ["python3", "pip", "referee"]
    assert f"http://127.0.0.1:{cli.serve.make_context('serve', []).params['port']}/" in by_make


def test_a_proxy_whose_name_is_unknown_is_refused(monkeypatch):
    def unknown(*_):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert cli.proxy_address("0:0:0:0:0:0:0:1", "::1") == "::1"
    with pytest.raises(click.BadParameter, match="caddy has no address"):
        cli.proxy_address("caddy", "127.0.0.1")


def test_the_qr_code_is_black_on_white_in_any_terminal():
    dark = [list(row) for row in segno.make(URL, micro=False).matrix_iter()]
    wide = [re.findall(r"\x1b\[(107|40)m  ", line) for line in cli.qr_code(URL, False).split("\n")]
    assert [[colour == "40" for colour in row] for row in wide] == dark
    lines = re.findall(r"\x1b\[97m\x1b\[40m(.*?)\x1b", cli.qr_code(URL, True))  # White on black.
    halves = [[sign not in white for sign in line] for line in lines for white in ("█▀", "█▄")]
    assert halves[: len(dark)] == dark


def test_a_subfolder_of_static_is_served_and_renews_the_address(app, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "static", tmp_path / "static")
    (tmp_path / "static" / "club").mkdir()
    (tmp_path / "static" / "club" / "logo.svg").write_text("<svg/>")
    monkeypatch.setattr(factory, "ROOT", tmp_path)
    changed = factory.create_app(tmp_path / "data")
    assert changed.static_url_path != app.static_url_path
    assert changed.test_client().get(f"{changed.static_url_path}/club/logo.svg").text == "<svg/>"
