"""The `referee` command."""

import io
import logging
import re
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import ifaddr
import segno

from referee import backups
from referee.games.refusal import Refusal
from referee.leagues.season import Season
from referee.leagues.store import LeagueStore
from referee.pocket.build import BuildError, build
from referee.server import Server
from referee.tables.db import DatabaseFile, back_up
from referee.tables.migrations import NewerDatabase
from referee.tables.store import TableStore
from referee.web.app import BadData, create_app, data_folder
from referee.web.games import GAMES
from referee.web.support.db import DATABASE

EVERYWHERE = "0.0.0.0"
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)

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
@click.option("--proxy", help="The address or name of a proxy whose X-Forwarded headers count.")
@data_option
def serve(host: str | None, port: int, lan: bool, proxy: str | None, data: Path | None) -> None:
    """Serve the app until it is interrupted."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        folder = data_folder(data)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        click.get_current_context().with_resource(backups.using(folder))
        app = create_app(folder)
    except (OSError, sqlite3.Error, BadData, NewerDatabase) as error:
        raise click.ClickException(f"Can't open the data: {error}") from error
    host = host or (EVERYWHERE if lan else "127.0.0.1")
    if is_loopback(host):  # Only this computer can connect, so whatever forwards is the host's own.
        proxy = proxy or "*"
    try:
        server = Server(app, host, port, proxy and proxy_address(proxy, host))
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Can't listen on {host}, port {port}: {error}") from error
    hosts = lan_addresses() if host == EVERYWHERE else [f"[{host}]" if ":" in host else host]
    url, *others = (f"http://{host}:{server.port}/" for host in hosts or ["127.0.0.1"])
    click.echo(f"Referee is at {url}")
    click.echo(f"Its data lies in {app.instance_path}")
    for other in others:
        click.echo(f"If that address doesn't open, try {other}")
    if not hosts:
        click.echo("This computer is on no network: join the Wi-Fi, and start again.")
    elif lan or host == EVERYWHERE:
        app.config["LAN_URL"] = url
        click.echo(qr_code(url, compact=sys.stdout.encoding.lower() == "utf-8"))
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


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Put the backup FILE in the database's place. Stop the server first."""
    folder = data_folder(data)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        old, links_kept = backups.restore(file, folder)
    except BlockingIOError as error:
        raise click.ClickException(f"Referee is serving {folder}. Stop it first.") from error
    except Refusal as refusal:
        message = f"Nothing was changed: {file} can't be restored ({refusal.__cause__})"
        raise click.ClickException(message) from refusal
    except OSError as error:
        raise click.ClickException(f"Can't restore {file} to {folder}: {error}") from error
    click.echo(f"Restored {file} to {folder / DATABASE}")
    if old:
        click.echo(f"The database that was there is now {old}")
    if not links_kept:
        click.echo("A link that was replaced since the backup may work again: replace it anew.")


@main.command()
@data_option
def links(data: Path | None) -> None:
    """Print the keeper's path of every league and table, newest first. It is safe while serving."""
    source = data_folder(data) / DATABASE
    try:
        with TemporaryDirectory() as scratch:  # An older database is migrated only in this copy.
            back_up(source, Path(scratch, DATABASE))
            with closing(DatabaseFile(Path(scratch, DATABASE))) as file:
                for cells in _links(TableStore(file, GAMES)):
                    click.echo("\t".join(cells))
    except (OSError, sqlite3.Error, NewerDatabase) as error:
        raise click.ClickException(f"Can't read {source}: {error}") from error


def _links(store: TableStore) -> Iterator[tuple[str, str, str, str]]:
    """The title, players, date and path of each league, and then of each table."""
    leagues = LeagueStore(store)
    for key, opened in store.file.rows("SELECT key, opened FROM leagues ORDER BY id DESC"):
        league = leagues.find(key)
        title = f"{league.title or league.game.name} (league)"
        yield title, ", ".join(Season(leagues, league).names), opened, f"/l/{key}"
    for (key,) in store.file.rows("SELECT key FROM tables ORDER BY id DESC"):
        table = store.load(store.find(key))
        title, names = table.title or table.game.name, ", ".join(table.totals)
        yield title, names, str(table.log[0].at.date()), f"/t/{key}"


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def pocket(folder: Path) -> None:
    """Write the app to DIR as static files, which run on one phone with no server.

    It needs Node, npm and the network.
    """
    click.echo("Fetching Python for the browser, and compiling the app. This takes about a minute.")
    try:
        build(folder)
    except (BuildError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Put {folder} on any https host, and open its address on the phone.")


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a phone on the same Wi-Fi first."""
    found = [
        (_is_virtual(adapter, ip), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def _is_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    """On Windows an adapter's name is a GUID, and only the other two say what it is."""
    return any(VIRTUAL.search(name) for name in (adapter.name, adapter.nice_name, ip.nice_name))


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def proxy_address(proxy: str, host: str) -> str:
    """The proxy's address as the server on `host` will see it, which is never a name."""
    with suppress(ValueError):
        return proxy if proxy == "*" else str(ip_address(proxy))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return str(socket.getaddrinfo(proxy, None, family)[0][4][0])
    except (OSError, UnicodeError) as error:
        raise click.BadParameter(f"{proxy} has no address.", param_hint="--proxy") from error


def qr_code(url: str, compact: bool) -> str:
    """In black and white, because a terminal's own colours may be either way round."""
    code = segno.make(url, micro=False)
    if compact:
        code.terminal(out := io.StringIO(), compact=True)
        lines = [click.style(line, "bright_white", "black") for line in out.getvalue().splitlines()]
    else:
        squares = [click.style("  ", bg=colour) for colour in ("bright_white", "black")]
        lines = ["".join(squares[dark] for dark in row) for row in code.matrix_iter()]
    return "\n".join(lines)
