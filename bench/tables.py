"""Tables to measure with."""

from random import Random

from flask import Flask

from referee.tables import changes
from referee.tables.store import Access
from referee.web.games import CORNERS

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


def skat_table(app: Flask, deals: int, seed: int = 0) -> Access:
    rng, corner = Random(seed), CORNERS["skat"]
    table = changes.opening(corner.game, NAMES, corner.game.rules(scoring="seeger"))
    for number in range(1, deals + 1):
        place = table.place()
        entry = corner.read_deal(skat_deal(rng, number), place)
        table = table.after(changes.enter(table, place.judge(entry)))
    access: Access = app.extensions["store"].create(table)
    return access
