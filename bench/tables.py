"""Tables to measure with."""

from random import Random

from flask import Flask

from referee.tables import changes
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


def skat_table(app: Flask, deals: int, seed: int = 0) -> TableLink:
    rng, game_ui = Random(seed), GAME_UIS["skat"]
    table = changes.opening(game_ui.game, NAMES, game_ui.game.rules(scoring="seeger"))
    for number in range(1, deals + 1):
        context = table.context()
        entry = game_ui.deal_from_json(skat_deal(rng, number), context)
        table = table.after(changes.enter(table, context.judge(entry)))
    link: TableLink = app.extensions["store"].create(table)
    return link
