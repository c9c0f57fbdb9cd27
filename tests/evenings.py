"""An eventful evening of each game, played through the JSON routes."""

from tests.helpers import HEARTS


def skat(api):
    rules = {"scoring": "seeger", "kontra": True, "ramsch": True, "bock": True}
    rules |= {"bock_triggers": ["sixty"], "stake": "0.05"}
    table = api.table("skat", ["Åsa", "Ben", "=Cem"], title="Friday; late", rules=rules)
    api.deal(
        table,
        HEARTS | {"calls": [18, "pass", "pass"], "declarer": "=Cem"},
        {"declarer": "Åsa", "game": "grand", "matadors": -1, "points": 60},
        HEARTS | {"kontra": True},
        {"game": "ramsch", "losers": ["Ben"], "points": 70},
        HEARTS,
    )
    api.ok("DELETE", f"tables/{table['key']}/deals/5")
    api.put(table, "players", players=["Åsa", "دارا", "Ben", "=Cem"], dealer="Åsa")
    api.put(table, "rules", rules={"scoring": "seeger"})
    api.deal(table, {"declarer": "دارا", "game": "null", "outcome": "lost"})
    api.deal(table, {"scores": {"Åsa": 6, "Ben": -6}, "note": 'a "bet", paid'})
    return api.put(table, "players", players=["Åsa", "دارا", "Benno"], renamed={"Ben": "Benno"})


def qiuqiu(api):
    table = api.table("qiuqiu", ["Ani", "Budi", "Citra"], rules={"stack": 500, "ante": 10})
    shown = [
        {"name": "Ani", "put_in": 40, "tiles": ["6-3", "5-4", "6-2", "1-0"]},
        {"name": "Budi", "put_in": 100, "tiles": ["6-6", "5-2", "4-4", "3-3"]},
        {"name": "Citra", "put_in": 100, "tiles": ["2-0", "1-1", "3-0", "5-5"]},
    ]
    moves = [{"player": "Budi", "action": "bet", "to": 20}, {"player": "Ani", "action": "fold"}]
    followed = {"players": [{"name": "Ani"}, {"name": "Budi"}], "moves": moves}
    return api.deal(table, {"players": shown}, {"buy_ins": {"Citra": 200}}, followed)


def skitgubbe(api):
    table = api.table("skitgubbe", ["Elin", "Nils", "Olof"], rules={"preset": "mattis"})
    start = {"trump": "S", "leader": "Elin", "hands": {"Elin": ["H5"], "Nils": 1, "Olof": 5}}
    plays = (("Elin", "H5"), ("Nils", "S2"))
    moves = [{"player": name, "action": "play", "cards": [card]} for name, card in plays]
    return api.deal(table, {"losers": ["Nils"]}, {"start": start, "moves": moves}, {"drawn": True})


EVENINGS = {"skat": skat, "qiuqiu": qiuqiu, "skitgubbe": skitgubbe}
TOTALS = {
    # Deal 1: 30 + 50. Deal 2: −96 − 50, others 40. Deal 3: 30 × 2 × 2 + 50.
    # Deal 4: −70 × 2. Deal 6: −46 − 50, others 30.
    "skat": {"Åsa": -146 + 30 + 6, "دارا": -96, "Benno": 40 + 170 - 140 + 30 - 6, "=Cem": 150},
    # 9-8 takes the main pot of 120, 9-4 the side pot of 120; then Budi takes Ani's ante.
    "qiuqiu": {"Ani": 70, "Budi": 30, "Citra": -100},
    "skitgubbe": {"Elin": 0, "Nils": 1, "Olof": 1},
}
