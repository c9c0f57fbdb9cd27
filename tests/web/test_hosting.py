"""What a public host relies on."""

import gzip
import re
from base64 import urlsafe_b64decode
from unittest.mock import Mock
from urllib.request import Request, urlopen

import ifaddr
import pytest
from click.testing import CliRunner

from referee import cli, create_app
from referee.web.support import security
from tests.helpers import HEARTS, Page
from tests.serving import serving

NEW_TABLE = {"game": "skitgubbe", "players": ["A", "B"]}


def test_one_address_starts_1200_tables_an_hour(app, client, monkeypatch):
    def start(address):
        return client.post("/api/v1/tables", json=NEW_TABLE, environ_base={"REMOTE_ADDR": address})

    for n in range(1199):
        app.extensions["quota"].spend(f"2001:db8::{n:x}")
    assert start("2001:db8::1").status_code == 201
    refused = start("2001:db8::2")
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 3000) == (429, True)
    assert start("192.0.2.1").status_code == 201
    later = security.monotonic() + 3601
    monkeypatch.setattr(security, "monotonic", lambda: later)
    assert start("2001:db8::2").status_code == 201


def test_keys_have_128_bits_and_stay_out_of_logs_and_referers(
    app, api, client, caplog, monkeypatch
):
    table = api.table()
    assert len(urlsafe_b64decode(table["key"] + "==")) == 16
    response = client.get(table["url"])
    assert response.headers["Referrer-Policy"] == "strict-origin"
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert not re.search(r"<script(?![^>]* src=)|\s(on\w+|style)=", response.text)
    app.testing = False
    monkeypatch.setattr(app.extensions["store"], "load", None)
    assert client.get(table["url"]).status_code == 500
    assert "/t/KEY" in caplog.text
    assert table["key"] not in caplog.text


def test_a_full_table_refuses_a_deal_and_its_export_imports(api):
    table = api.send_file(
        b"Ana,Ben,Cem\n" + b"1,0,0\n" * 10_000, game="skat", figures="scores"
    ).json
    assert api.refused_deal(table, HEARTS)["code"] == "table_full"
    assert api.send_file(api.export(table)).json["totals"]["Ana"] == 10_000


def test_a_proxy_is_believed_on_this_computer_or_when_named(tmp_path):
    def share_page(*options):
        with serving("--data", tmp_path, *options) as server:
            body = b'{"game": "skitgubbe", "players": ["A", "B"]}'
            path = re.search(
                rb'"url": ?"(.*?)"', urlopen(f"{server.url}/api/v1/tables", body).read()
            )
            headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}
            response = urlopen(Request(f"{server.url}{path[1].decode()}/share", headers=headers))
            return (
                "https://cards.example/t/" in response.read().decode(),
                "Secure" in response.headers["Set-Cookie"],
            )

    assert share_page("--proxy", "127.0.0.1") == (True, True)
    assert share_page("--proxy", "localhost") == (True, True)
    assert share_page() == (True, True)
    assert share_page("--proxy", "127.0.0.2") == (False, False)


@pytest.mark.parametrize("options", [["--lan"], ["--host", "0.0.0.0"], ["--host", "192.168.1.9"]])
def test_a_server_that_others_can_reach_believes_no_proxy_unless_named(
    tmp_path, monkeypatch, options
):
    monkeypatch.setattr(cli, "Server", server := Mock())
    CliRunner().invoke(cli.main, ["serve", "--data", tmp_path, *options])
    assert server.call_args.args[-1] is None


def test_only_the_owner_can_read_the_data_however_it_was_left(tmp_path):
    def others_may():
        return {path.name: path.stat().st_mode & 0o077 for path in tmp_path.iterdir()}

    create_app(tmp_path)
    assert others_may() == {"referee.db": 0, "secret_key": 0}
    (tmp_path / "referee.db-journal").touch()
    for path in tmp_path.iterdir():
        path.chmod(0o664)
    with create_app(tmp_path).extensions["store"].file.writing() as db:
        db.execute("CREATE TABLE trial (a)")
        assert others_may() == {"referee.db": 0, "referee.db-journal": 0, "secret_key": 0}


def test_lan_prints_a_qr_code(tmp_path):
    with serving("--data", tmp_path, "--lan", "--host", "127.0.0.1") as server:
        code = [server.stdout.readline() for _ in range(10)]
    assert len(set(code)) > 5


def test_the_wifi_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "192.168.1.9"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert cli.lan_addresses() == ["192.168.1.9", "10.0.0.5", "172.17.0.1"]


def test_the_hosts_own_share_page_gives_an_address_that_phones_can_open(app, api, client):
    table = api.table()
    assert "only on this computer" in Page.open(client, f"{table['url']}/share").text
    app.config["LAN_URL"] = "http://192.168.1.9:8000/"
    assert (
        f"http://192.168.1.9:8000{table['watch_url']}" in client.get(f"{table['url']}/share").text
    )


def test_all_that_a_page_needs_is_its_own_compressed_and_cached_for_good(client):
    page = client.get("/skat/check", headers={"Accept-Encoding": "gzip"})
    files = re.findall(
        r'<(?:link|script)[^>]* (?:href|src)="(.*?)"', gzip.decompress(page.data).decode()
    )
    assert len(files) == 5
    for url in files:
        response = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert (url.startswith("/static/"), response.cache_control.immutable) == (True, True)
        assert response.content_encoding == "gzip" or not url.endswith((".css", ".js"))


def test_every_page_that_writes_needs_the_keepers_key_and_a_csrf_token(app, api, client):
    table, league = api.deal(api.table(), HEARTS), api.ok("POST", "leagues", {"game": "skat"})
    posts = [r for r in app.url_map.iter_rules() if "POST" in r.methods and "/api/" not in r.rule]
    assert len(posts) > 15
    for rule in posts:
        keys = league if rule.rule.startswith("/l/") else table
        url = re.sub("<.*?>", "1", re.sub("<any.*?>", "skat", rule.rule.replace("<key>", "KEY")))
        assert client.post(url.replace("KEY", keys["key"])).status_code == 400, rule
        if "KEY" in url:
            assert client.post(url.replace("KEY", keys["watch_key"])).status_code == 403, rule
    assert (api.get(table), api.ok("GET", f"leagues/{league['key']}")) == (table, league)
