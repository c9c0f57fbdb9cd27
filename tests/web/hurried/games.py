"""What the player knows of each game. When a screen changes, this is the file to mend.

Keys are known by their English labels, as patterns. A game's `read` says what the lit keys mean,
and compares that with a `line` of the table's JSON. `scores_of` scores any other JSON deal.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

NAME = "Ana|Ben|Cem|Dora|Eli"


@dataclass(frozen=True)
class Aim:
    """He favours the `keys`, by weight, until he has saved a deal that has `reached` the aim.

    `haste` is the share of his taps that go astray while a hand is followed. `trouble` is the
    share of his steps at which the network fails. `fewest` is how many players the aim needs.
    """

    name: str
    keys: dict[str, int]
    reached: Callable
    rules: dict = field(default_factory=dict)
    haste: float = 0.2
    trouble: float = 0.02
    fewest: int = 2


BAD_NETWORK = Aim("a bad network", {}, lambda deal: True, trouble=0.12)


@dataclass(frozen=True)
class Game:
    """`guests` play on the check page that takes a whole deal, which is the first of `pages`.

    `figures` are what he usually types. `changes` has, by an input's name, the parts of a deal's
    JSON that a tap on it may change. `gist` is the part of `read` that holds for a pad without a
    ruling too. `in_doubt` gives the keys of which he must have tapped one, if a default won't do.
    """

    name: str
    players: tuple[int, ...]
    guests: tuple[str, ...]
    pages: tuple[str, ...]
    random_rules: Callable
    figures: dict[str, tuple]
    changes: dict[str, str]
    read: Callable
    gist: Callable
    aims: tuple[Aim, ...]
    in_doubt: Callable = lambda screen, deal: []

    @property
    def deal_page(self):
        return f"/{self.name}/{self.pages[0]}"


def some(rng, **choices):
    """About half of these house rules."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}


def scorers(line):
    return {name for name, score in line["scores"].items() if score}


# Skat


def skat_rules(rng):
    on = dict.fromkeys(("kontra", "spitze", "bock", "ramsch", "revolution"), (True,))
    rules = some(rng, **on, schneider_from=[91], grand_base=[20], lost_hand_doubled=[False])
    rules |= some(rng, scoring=["plain", "seeger"], suits=["french", "german"])
    if "ramsch" in rules:
        rules |= some(rng, schieberamsch=[True], ramsch_skat=["last_trick", "loser"])
    if "bock" in rules:
        rules |= some(rng, bock_triggers=[["lost"]], ramsch_rounds=["ramsch" in rules])
    return rules


def skat_gist(screen, line):
    deal = line["deal"]
    if screen.name != "skat/game.html" or screen.lit("Ramsch|Passed in"):
        return
    assert screen.lit(NAME) in ([], [deal["declarer"]])
    overruled = deal.keys() & {"points", "tricks", "plays", "incident"}
    overruled = overruled or deal.get("spitze") == "failed" or " was bid" in line["explanation"]
    for outcome in () if overruled else screen.lit("Won|Lost"):
        has_won = line["scores"][deal["declarer"]] > 0
        assert has_won == (outcome == "Won"), f"{outcome} is lit: {line['explanation']}"


def skat_in_doubt(screen, deal):
    """A Null that is played ouvert promises no more than any other."""
    promised = screen.lit("(Schneider|Schwarz|Ouvert) announced") and not screen.lit("Null")
    counted = deal.keys() & {"points", "tricks", "plays"}
    return ["Won", "Yes: made"] if screen.lit("Won") and promised and not counted else []


def read_skat(screen, line, scores_of):
    skat_gist(screen, line)
    deal, said, lit = line["deal"], line["explanation"], screen.lit()
    if "Ramsch" in lit:
        took_most = {f"{name} took the most" for name in scorers(line)}
        assert set(screen.lit(group="Who took the most.")) == took_most
        for level in ("Jungfrau", "Durchmarsch"):
            assert bool(screen.lit(f"{level}.*")) == (level in said)
        assert str(screen.figure("Card points( With.*)?") or "") in said
        assert screen.lit(r"\d push.*") in ([], [pushes(deal.get("pushes", 0))])
    if screen.name != "skat/game.html" or "Ramsch" in lit:
        return
    if "Passed in" in lit:
        assert deal["game"] == "passed"
        return
    [game] = (key.value for key in screen.shown if key.lit and key.group == "Game")
    assert screen.lit(r"with(out)? \d+") == re.findall(r"^\w+ (with(?:out)? \d+)", said)
    assert screen.figure("Declarer’s card points.*") == deal.get("points")
    if deal.get("points") == 120 and game != "null":
        answered = deal.keys() & {"tricks", "plays"} or "Both took a trick" in lit
        assert answered, "nobody was asked about Schwarz"
    announced = "".join(screen.lit("(Schneider|Schwarz|Ouvert) announced"))[:-10].lower()
    [bid] = screen.lit(group="Bid") or [screen.figure("A higher bid")]
    bid = None if bid == "Bid unknown" else int(bid)
    assert screen.figure("A higher bid") in (None, bid)
    assert deal.get("bid") == bid or "calls" in deal
    told = {
        "game": "revolution" if "Revolution" in lit else game,
        "hand": "Hand" in lit,
        "ouvert": "Ouvert" in lit or announced == "ouvert",
        "announced": announced if announced.startswith("sch") else None,
        "bid": bid,
        "kontra": "Kontra" in lit or "Re" in lit,
        "re": "Re" in lit,
        "spitze": "".join(screen.lit("Spitze (made|failed)"))[7:] or None,
    }
    if screen.asks("How the cards fell") and "plays" not in deal:
        [won], level = screen.lit("Won|Lost"), screen.lit("Schneider|Schwarz")
        assert len(level) < 2
        outcome = "_".join([won] * (won == "Lost" or not level) + level).lower()
        told |= {"outcome": outcome, "points": None, "tricks": None}
    assert scores_of(deal | told) == line["scores"]


def pushes(count):
    return "1 push" if count == 1 else f"{count} pushes"


CARD = r"\w+ of (?!trumps)\w+"
SKAT = Game(
    "skat",
    players=(3, 4, 5),
    guests=("Rearhand", "Forehand", "Middlehand"),
    pages=("check", "bidding"),
    random_rules=skat_rules,
    figures={
        "[Tt]ricks": (0, 1, 3, 7, 10),
        "points": (0, 30, 40, 60, 61, 89, 90, 120),
        "bid": ("", 24, 48, 59, 72),
        "Bock": ("", 1),
    },
    changes={
        "declarer": "declarer game matadors trumps skat hand ouvert announced bid outcome points "
        "tricks kontra re spitze incident granted calls plays instead_of_ramsch bock starts_bock "
        "losers jungfrau pushes last_trick",
        "matadors": "matadors trumps skat granted plays",
        "bid": "bid calls granted",
        "kontra": "kontra re",
        "outcome": "outcome points tricks",
        "schneider": "outcome points tricks",
        "pushes": "pushes",
    },
    read=read_skat,
    gist=skat_gist,
    in_doubt=skat_in_doubt,
    aims=(
        Aim(
            "points and trumps",
            {".* of trumps|(jack|Unter) of .*": 2, "Declarer’s.*": 2, ".* announced|Hand": 1},
            lambda deal: "points" in deal and "trumps" in deal,
        ),
        Aim("an auction", {"Auction": 1, r"Pass|Hold|To the game": 4}, lambda d: "calls" in d),
        Aim(
            "card by card",
            {"Null": 1, "Card by card|Go on.*": 1, CARD: 3, "Rule on it|Write it in": 3},
            lambda deal: "plays" in deal,
            haste=0.1,
        ),
        Aim(
            "a dispute",
            {"What happened.": 1, "Write it in": 2, r"(?!Back|Play on)\w+( \S+)+": 1},
            lambda deal: "incident" in deal,
        ),
        Aim(
            "a Ramsch",
            {"Ramsch": 3, r"Jungfrau.*|Durchmarsch.*|.* of (Ana|Ben|Cem)|.* the most|\d push.*": 1},
            lambda deal: deal.get("game") == "ramsch",
            {"ramsch": True},
        ),
        Aim("an announcement", {"S.* announced|Ouvert announced": 1}, lambda d: "announced" in d),
    ),
)


# QiuQiu


def qiuqiu_rules(rng):
    rules = some(rng, high_low=[True], tie_break=["double", "tile"], seri=[True], hui=[True])
    return rules | some(rng, stack=[20, 100], betting_rounds=[1, 3], ante=[0, 5], max_bet=[10])


WHO_WON = "Who won(, and who folded)?"


def amounts_shown(screen, name):
    """What the player put in: as typed, on the fold's key and on the lit key of its amount."""
    [fold] = screen.find(f"{name} folded")
    faces = [fold.node.closest("label").text, *screen.lit(f"{name} folded for .*")]
    amounts = {int(digits) for face in faces if (digits := re.sub(r"\D", "", face))}
    amounts |= {screen.figure(f"{name} put in")} - {None}
    return amounts if amounts or fold.lit else {screen.figure("Each put in")}


def qiuqiu_gist(screen, line):
    deal = line["deal"]
    if screen.asks("Who buys in"):
        assert deal["buy_ins"] == {screen.lit(group="Who buys in")[0]: screen.figure("Chips")}
    if screen.asks(WHO_WON):
        assert set(screen.lit(NAME + "|A|B", WHO_WON)) == set(deal.get("winners", ()))


def read_qiuqiu(screen, line, scores_of):
    qiuqiu_gist(screen, line)
    deal = line["deal"]
    players = {player["name"]: player for player in deal.get("players", ())}
    if won := screen.part("Won and lost"):
        figures = [re.sub(r"[^−\d]", "", b.text).replace("−", "-") for b in won.all("b")]
        assert list(map(int, figures)) == list(line["scores"].values())
    for name in line["scores"]:
        if screen.find(f"{name} sits out"):
            assert bool(screen.lit(f"{name} sits out")) == (name not in players)
        if name in players and screen.find(f"{name} folded"):
            assert bool(screen.lit(f"{name} folded")) == players[name].get("folded", False)
            assert amounts_shown(screen, name) == {players[name]["put_in"]}
        if screen.lit(f"Side pot to {name}"):
            assert line["scores"][name] > -players[name]["put_in"]
        elif screen.asks(WHO_WON):
            assert name not in chain(deal.get("next_best", ()), *deal.get("runners_up", ()))
        for half in ("high", "low"):
            if screen.lit(f"{half.title()} half to {name}") and "halves" in deal:
                assert any(name in halves[half] for halves in deal["halves"])
        for laid in screen.lit(group=f"How did {name} lay them."):
            [row] = (li for li in screen.part("Hands, best first").all("li") if name in li.text)
            assert laid == f"Laid as {next(row.all('b')).text}"


def has_side_pot(deal):
    stakes = sorted(p["put_in"] for p in deal.get("players", ()) if not p.get("folded"))
    return len(stakes) > 2 and stakes[0] < stakes[-2]


def has_two_fold_amounts(deal):
    return len({p["put_in"] for p in deal.get("players", ()) if p.get("folded")}) > 1


def shows_tiles(deal):
    return any(player.keys() & {"tiles", "pairs"} for player in deal.get("players", ()))


SHOWDOWN = {r"\d-\d": 8, "Laid as.*|Who wins.": 1, ".*ompare the tiles|Next: the tiles": 1}
QIUQIU = Game(
    "qiuqiu",
    players=(3, 4, 5),
    guests=("A", "B"),
    pages=("showdown", "check"),
    random_rules=qiuqiu_rules,
    figures={"Each": (5, 10), "put in": ("", 2, 5), "amount|Chips": (2, 10, 20)},
    changes={"winners": "winners next_best runners_up halves players", "buyer": "buy_ins"},
    read=read_qiuqiu,
    gist=qiuqiu_gist,
    aims=(
        Aim("a showdown", SHOWDOWN, shows_tiles, {"high_low": True}),
        Aim(
            "the betting",
            {"Follow the betting|Showdown": 2, r"Call.*|Check": 5, "Fold|(Bet|Raise to) .*": 1},
            lambda deal: "moves" in deal,
        ),
        Aim("a side pot", {".* put in": 1, "Side pot.*": 2}, has_side_pot),
        Aim("folds", {r"\w+ folded": 1, ".* folded for .*": 2}, has_two_fold_amounts),
        Aim(
            "a buy-in",
            {"Buy in|Follow the betting|Call.*|Check": 1},
            lambda deal: "buy_ins" in deal,
            {"stack": 20},
        ),
    ),
)


# Skitgubbe


def skitgubbe_rules(rng):
    preset = rng.choice(["skitgubbe", "mas", "mattis", "atlanta", "koira"])
    options = some(rng, sequences=["any", "three"], anti_trump=["colour", "electric"])
    return {"preset": preset} | options | some(rng, trump_ends_trick=[True], loser_deals=[True])


def skitgubbe_gist(screen, line):
    deal = line["deal"]
    if screen.asks("Who is the .*"):
        assert set(screen.lit(".* sits out")) == {f"{n} sits out" for n in deal.get("sat_out", ())}
        assert set(screen.lit(NAME, "Who is the .*")) == scorers(line)


def read_skitgubbe(screen, line, scores_of):
    skitgubbe_gist(screen, line)
    deal = line["deal"]
    if screen.asks("Who is the .*"):
        assert bool(screen.lit("We agreed a draw")) == deal.get("drawn", False)
        assert set(screen.lit(".* went out")) == {f"{n} went out" for n in deal.get("out", ())}
    elif (seats := screen.part("Cards held")) and not deal.get("drawn"):
        assert {mark.text for mark in seats.all("mark")} == scorers(line)


PLAY = {r"\w+ of \w+": 12, f"Pick up.*|{NAME}": 1, "Go on.*|Back to the game": 4}
SKITGUBBE = Game(
    "skitgubbe",
    players=(2, 3, 4),
    guests=("A", "B", "C"),
    pages=("check", "beats", "pickup", "tie"),
    random_rules=skitgubbe_rules,
    figures={"Cards held": (1, 2, 3, 5)},
    changes={"loser": "losers out drawn start moves sat_out", "sat_out": "sat_out out"},
    read=read_skitgubbe,
    gist=skitgubbe_gist,
    aims=(
        Aim("the order", {".* went out": 4, "We agreed a draw": 1}, lambda deal: "out" in deal),
        Aim("sitting out", {".* sits out": 1}, lambda deal: "sat_out" in deal, fewest=3),
        Aim(
            "phase two",
            PLAY | {"(Follow from the start of|From|Start) phase two": 1},
            lambda deal: "start" in deal and "drawn" not in deal,
        ),
        Aim(
            "a whole game",
            PLAY | {".*[Ff]rom the deal": 1},
            lambda deal: len(deal.get("moves", ())) > 60 and "drawn" not in deal,
            haste=0.03,
        ),
    ),
)

GAMES = (SKAT, QIUQIU, SKITGUBBE)
