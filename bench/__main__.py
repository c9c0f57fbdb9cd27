from tempfile import TemporaryDirectory

from bench import crowd, games, limits, pages
from referee.web.app import create_app

games.qiuqiu_odds()
games.skitgubbe_replay()
for measure in (
    pages.first_load,
    pages.against_healthz,
    pages.growth,
    pages.league,
    crowd.busy_evening,
    limits.worst_requests,
):
    with TemporaryDirectory() as folder:
        measure(create_app(folder))
