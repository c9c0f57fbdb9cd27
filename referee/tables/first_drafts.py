"""Part of a migration: the form's fields that the first release stored, as each game's draft.

It knows the fields and the drafts only as JSON, so that no later change to a game can alter it.
"""

import re
from typing import Any

Json = dict[str, Any]

TRUMP_SUITS = {"diamonds": "D", "hearts": "H", "spades": "S", "clubs": "C"}
OUTCOMES = {
    "won": ("won", "schneider", "schwarz"),
    "lost": ("lost", "lost_schneider", "lost_schwarz"),
}
INCIDENTS = (
    r"(?P<what>misdeal|discard)",
    r"shown (?P<what>claim|bad_claim)",
    r"(?P<what>wrong_count|thrown) (?P<by>declarer|defenders|both)",
    r"(?P<what>revoke|lead|gave_up|other) (?P<by>declarer|defenders)"
    r" (?P<stood>open|won|schneider|lost|lost_schneider|failed)",
)
ACTIONS = {
    "p": "play",
    "t": "turn",
    "u": "pickup",
    "g": "slough",
    "a": "lay_aside",
    "w": "swap",
    "s": "show",
    "r": "trump",
}


def skat(fields: Json, seats: int) -> Json:
    calls = re.findall(r"[0-9]{1,8}|hold|pass|ramsch", fields["calls"] or "")
    draft = {
        "calls": [int(call) if call.isdecimal() else call for call in calls],
        "plays": _cards(fields["plays"]),
        "stage": _one_of(fields["step"], "auction", "tricks", "ramsch"),
        "incident": _incident(fields["answers"] or ""),
        "granted": {"yes": True, "no": False}.get(fields["granted"]),
        "bock": fields["bock"],
        "starts_bock": fields["starts_bock"],
    }
    if fields["declarer"] == "passed":
        return draft | {"game": "passed", "outcome": "won"}
    return draft | {"declarer": _seat(fields["declarer"], seats)} | _skat_game(fields)


def _skat_game(fields: Json) -> Json:
    """What was entered under More outranked the keys above it."""
    game = _one_of(fields["played"], *TRUMP_SUITS, "grand", "null")
    ouvert = fields["announced"] == "ouvert" or (game == "null" and fields["null_ouvert"])
    is_grand_hand = game == "grand" and (fields["hand"] or ouvert)
    in_skat = _trumps(fields["skat"], game)
    held = _trumps(fields["held"], game) or in_skat
    return {
        "game": "revolution" if game == "null" and fields["revolution"] else game,
        "bid": fields["higher_bid"] or fields["bid"],
        "hand": fields["hand"],
        "ouvert": ouvert,
        "announced": _one_of(fields["announced"], "schneider", "schwarz"),
        "kontra": bool(fields["kontra"]),
        "re": fields["kontra"] == "re",
        "spitze": _one_of(fields["spitze"], "made", "failed"),
        "matadors": None if held else fields["matadors"],
        "trumps": held,
        "skat": in_skat,
        "outcome": _outcome(fields),
        "points": fields["points"],
        "tricks": fields["tricks"],
        "instead_of_ramsch": is_grand_hand and fields["instead_of_ramsch"],
    }


def _trumps(keys: list[str], game: str | None) -> list[str]:
    """A key such as TA is the ace of whichever suit is trumps. Grand has only the jacks."""
    suit = "" if game == "grand" else TRUMP_SUITS.get(game or "", "C")
    return _cards(" ".join(re.sub("^T", suit, key) for key in keys))


def _outcome(fields: Json) -> str:
    plain, schneider, schwarz = OUTCOMES.get(fields["outcome"], OUTCOMES["won"])
    if fields["played"] == "null":
        return plain
    is_schneider, is_schwarz = fields["schneider"], fields["schwarz"]
    if (points := fields["points"]) is not None:
        plain, schneider, schwarz = OUTCOMES["won" if points > 60 else "lost"]
        is_schneider = points <= 30 or points >= 90
    if fields["tricks"] is not None:
        is_schwarz = fields["tricks"] in (0, 10)
    if is_schwarz:
        return schwarz
    return schneider if is_schneider else plain


def _incident(answers: str) -> Json | None:
    """The irregularity, if all the questions about it were answered."""
    for pattern in INCIDENTS:
        if match := re.match(rf"{pattern}\b", answers):
            return match.groupdict()
    return None


def qiuqiu(fields: Json, seats: int) -> Json:
    """The betting copied its result to the amounts and the folds, which a draft leaves to it."""
    moves = re.findall(r"([0-7])(check|bet|call|raise|fold)([0-9]{0,15})", fields["moves"] or "")
    bets = [
        {"player": int(s), "action": act, "to": int(to) if to else None} for s, act, to in moves
    ]
    is_followed = fields["step"] == "betting" or bool(bets)
    players, tiles = [], []
    for seat in range(seats):
        actions = [bet["action"] for bet in bets if bet["player"] == seat]
        out = str(seat) in fields["out"] and not actions
        folded = "fold" in actions if is_followed else str(seat) in fields["folded"]
        player = {"out": out, "own_pairs": str(seat) in fields["laid"]}
        if is_followed:
            player["chips"] = fields["chips"][seat]
        elif not out:
            player |= {"folded": folded, "put_in": fields["put_in"][seat]}
            if folded and player["put_in"] is None:  # A fold cost what each put in.
                player["put_in"] = fields["each"]
        players.append(player)
        if not (out or folded):
            shown = re.findall("[0-6]-[0-6]", fields["shown"][seat] or "")
            tiles += [{"player": seat, "tile": tile} for tile in shown]
    draft = {"players": players, "each": fields["each"], "bets": bets if is_followed else None}
    if tiles or fields["step"] in ("tiles", "ruling"):
        draft |= {"tiles": tiles, "showing": fields["showing"]}
    return draft


def skitgubbe(fields: Json, seats: int) -> Json:
    tokens = re.findall(r"([0-7])([ptugawsr])([0-9A-Z]*)", fields["moves"] or "")
    moves = [{"player": int(s), "action": ACTIONS[a], "cards": _cards(c)} for s, a, c in tokens]
    is_paused = fields["step"] not in ("follow", "moves")
    return {
        "start": _start(fields, seats, moves),
        "moves": moves,
        "drawn": fields["drawn"] and not is_paused,
        "paused": is_paused,
    }


def _start(fields: Json, seats: int, moves: list[Json]) -> Json | None:
    """The start of phase two, if the game began there.

    Its screen could also be filled in while a game from the deal was paused. Then the start
    is incomplete, or the moves show that they don't belong to it.
    """
    trump, leader = _one_of(fields["trump"], *"CSHD"), _seat(fields["leader"], seats)
    counts = fields["cards"][:seats]
    if trump is None or leader is None or None in counts or not 0 < sum(counts) <= 52:
        return None
    if any(move["action"] not in ("play", "pickup") for move in moves):
        return None
    if moves and counts[leader] and moves[0]["player"] != leader:
        return None
    hands = [_cards(fields["known"][seat]) or counts[seat] for seat in range(seats)]
    return {"trump": trump, "leader": leader, "hands": hands}


def _cards(text: str | None) -> list[str]:
    return re.findall("[CSHD][2-9TJQKA]", text or "")


def _one_of(value: str | None, *choices: str) -> str | None:
    return value if value in choices else None


def _seat(key: str | None, seats: int) -> int | None:
    return {str(seat): seat for seat in range(seats)}.get(key or "")


BY_GAME = {"skat": skat, "qiuqiu": qiuqiu, "skitgubbe": skitgubbe}
