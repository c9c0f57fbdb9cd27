"""The `referee` command."""

import sys
from pathlib import Path

import click
from waitress.server import create_server

from referee.tables.migrations import NewerDatabase
from referee.web.app import MAX_BODY, create_app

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
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@data_option
def serve(host: str, port: int, data: Path | None) -> None:
    """Serve the app until it is interrupted."""
    try:
        app = create_app(data)
    except (OSError, NewerDatabase) as error:
        raise click.ClickException(f"Can't open the data: {error}") from error
    polls = sys.platform != "win32"
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            threads=8,
            connection_limit=1000 if polls else 500,
            asyncore_use_poll=polls,
            max_request_body_size=4 * MAX_BODY,  # Below this, the app words the refusal.
        )
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Can't listen on {host}, port {port}: {error}") from error
    address = f"[{host}]" if ":" in host else host
    click.echo(f"Referee is at http://{address}:{getattr(server, 'effective_port', port)}/")
    click.echo(f"Its data lies in {app.instance_path}")
    server.run()
