"""Tables to measure with."""

from random import Random

from flask import Flask

from referee.leagues.store import LeagueLink, LeagueStore
from referee.tables import changes
from referee.tables.events import Corrected
from referee.tables.store import TableLink
from referee.web.games import GAME_UIS

NAMES = ("Anna", "Ben", "Clara", "David")


def skat_deal(rng: Random, number: int) -> dict[str, object]:
    """Deal `number` of a table of four, in the mix of games that a club plays."""
    game = rng.choice(("diamonds", "hearts", "spades", "clubs", "clubs", "grand", "grand", "null"))
    deal = {"declarer": NAMES[(number + rng.randrange(3)) % 4], "game": game}
    if game == "null":
        return {**deal, "outcome": rng.choice(("won", "lost"))}
    outcome = rng.choice(("won", "won", "won", "schneider", "lost"))
    matadors = rng.choice((1, 1, 2, 3, -1, -2))
    return {**deal, "outcome": outcome, "matadors": matadors, "hand": rng.random() < 0.07}


def skat_table(app: Flask, deals: int, seed: int = 0, corrections: int = 0) -> TableLink:
    rng, game_ui = Random(seed), GAME_UIS["skat"]
    table = changes.opening(game_ui.game, NAMES, game_ui.game.rules(scoring="seeger"))
    dealt = []
    for number in range(1, deals + 1):
        context = table.context()._replace(dealer=(number - 1) % len(NAMES))
        result = context.judge(game_ui.deal_from_json(skat_deal(rng, number), context))
        dealt.append(changes.later(table, result, number))
    corrected = (Corrected(deal.number, deal.result) for deal in rng.choices(dealt, k=corrections))
    link: TableLink = app.extensions["store"].create(table.after(*dealt, *corrected))
    return link


def skat_league(app: Flask, keys: list[str]) -> LeagueLink:
    leagues = LeagueStore(app.extensions["store"])
    league = leagues.create(GAME_UIS["skat"].game, "The club")
    for key in keys:
        leagues.add(league, key)
    return league
