"""`python -m bench` runs every part, and `python -m bench league crowd` runs those two."""

import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory

from flask import Flask

from bench import crowd, floods, games, limits, pages
from referee.web.app import create_app

PARTS: dict[str, Callable[[Flask], None]] = {
    "qiuqiu": lambda app: games.qiuqiu_odds(),
    "skitgubbe": lambda app: games.skitgubbe_replay(),
    "first-load": pages.first_load,
    "pages": pages.pages,
    "growth": pages.growth,
    "long-tables": pages.long_tables,
    "league": pages.league,
    "crowd": crowd.crowd,
}
if sys.platform == "linux":  # Only there can a server's memory be capped and read.
    PARTS |= {
        "limits": limits.worst_requests,
        "floods": floods.floods,
        "bock": floods.bock_rounds,
        "seatings": floods.seatings,
    }

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no part {unknown[0]}. The parts are: {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        PARTS[name](create_app(folder))
