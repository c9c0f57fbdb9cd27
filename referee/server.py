"""The waitress server, set up so that neither idle connections nor open files run out."""

import logging
import sys
from typing import Any

from flask import Flask
from waitress.server import create_server

from referee.web.support.schemas import MAX_UPLOAD

MAX_CONNECTIONS = 1000
FILES_EACH = 3
"""A connection's socket, and a temporary file each for a large request and a large answer."""
OWN_FILES = 64
SILENT_SECONDS = 5
"""At its limit of connections, waitress lets nobody in until a silent one has timed out."""
SWITCH_SECONDS = 0.001
"""A save waits this long for a computing thread after each of its queries. Python's own is 5 ms."""


class Server:
    def __init__(self, app: Flask, host: str, port: int, proxy: str | None) -> None:
        forwarded = {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"}
        trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": forwarded}
        sys.setswitchinterval(SWITCH_SECONDS)
        self._waitress = create_server(
            app,
            host=host,
            port=port,
            threads=8,
            recv_bytes=2**18,  # In pieces of 8 KB, a few uploads would keep its one reader busy.
            connection_limit=_connection_limit(),
            asyncore_use_poll=True,
            channel_timeout=SILENT_SECONDS,
            cleanup_interval=1,
            max_request_body_size=2 * MAX_UPLOAD,  # Below this, the app words the refusal.
            **(trust if proxy else {}),
        )
        self.port = getattr(self._waitress, "effective_port", port)

    def run(self) -> None:
        """Serve until interrupted."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Polls come in bursts.
        self._waitress.run()


def _connection_limit() -> int:
    """Ask for enough open files, since macOS starts with 256, and keep within what is granted."""
    if sys.platform == "win32":
        return 500  # It has no poll(), and select() takes 512 sockets.
    import resource

    wanted = OWN_FILES + FILES_EACH * MAX_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    limit = max(8, (files - OWN_FILES) // FILES_EACH)
    if files < wanted:
        logging.getLogger(__name__).warning(
            "Only %s files may be open, so Referee takes %s connections at once.", files, limit
        )
    return limit
