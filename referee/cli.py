"""The `referee` command."""

import logging
import sqlite3
import sys
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import click
import ifaddr
import segno
from waitress.server import create_server

from referee.tables.db import NewerDatabase, back_up
from referee.web.app import create_app, data_folder
from referee.web.support.db import DATABASE
from referee.web.support.schemas import MAX_UPLOAD

EVERYWHERE = "0.0.0.0"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the database and the secret key.",
)


@click.group()
@click.version_option(package_name="referee")
def main() -> None:
    """Scores and rulings for Skat, QiuQiu and Skitgubbe."""


@main.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--lan", is_flag=True, help="Serve the phones on this network, and print a QR code.")
@click.option("--proxy", help="The address of a proxy whose X-Forwarded headers are believed.")
@data_option
def serve(host: str | None, port: int, lan: bool, proxy: str | None, data: Path | None) -> None:
    """Serve the app until it is interrupted."""
    try:
        app = create_app(data)
    except (OSError, sqlite3.Error, NewerDatabase) as error:
        raise click.ClickException(f"Can't open the data: {error}") from error
    host = host or (EVERYWHERE if lan else "127.0.0.1")
    try:
        server = create_server(app, host=host, port=port, **_settings(proxy))
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Can't listen on {host}, port {port}: {error}") from error
    hosts = lan_addresses() if host == EVERYWHERE else [f"[{host}]" if ":" in host else host]
    port = getattr(server, "effective_port", port)
    url, *others = (f"http://{host}:{port}/" for host in hosts or ["127.0.0.1"])
    click.echo(f"Referee is at {url}")
    click.echo(f"Its data lies in {app.instance_path}")
    for other in others:
        click.echo(f"If that address doesn't open, try {other}")
    if not hosts:
        click.echo("This computer is on no network: join the Wi-Fi, and start again.")
    elif lan or host == EVERYWHERE:
        app.config["LAN_URL"] = url
        segno.make(url, micro=False).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        sys.stdout.flush()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls come in bursts.
    server.run()


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the database to FILE, which must be new. It is safe while serving."""
    source = data_folder(data) / DATABASE
    try:
        back_up(source, file)
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"Can't copy {source} to {file}: {error}") from error
    click.echo(f"Copied {source} to {file}")


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a phone on the same Wi-Fi first."""
    found = [
        (adapter.name.startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _settings(proxy: str | None) -> dict[str, Any]:
    polls = sys.platform != "win32"
    forwarded = {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"}
    return {
        "threads": 8,
        "connection_limit": 1000 if polls else 500,
        "asyncore_use_poll": polls,
        "max_request_body_size": 2 * MAX_UPLOAD,  # Below this, the app words the refusal.
        **({"trusted_proxy": proxy, "trusted_proxy_headers": forwarded} if proxy else {}),
    }
