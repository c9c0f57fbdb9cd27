"""What score keepers write above a column or before a row, in the app's five languages."""

import re
from typing import Literal, TypeAlias

from referee.tables.text import MAX_NAME, folded

Heading: TypeAlias = Literal[
    "note", "sum", "result", "place", "number", "series", "points", "player", "other"
]

ALSO_NAMES = {"won", "ante", "seri"}
# No other word here may be somebody's name. That leaves out half of the months.
WORDS: dict[Heading, str] = {
    "place": """place rank ranking position average avg mean platz rang platzierung schnitt
        durchschnitt mittelwert ø peringkat rata-rata plats placering snitt medel رتبه میانگین""",
    "sum": "total totals subtotal sum summe gesamt jumlah summa totalt Σ ∑ جمع مجموع",
    "result": "result results ergebnis stand saldo balance hasil resultat ställning نتیجه",
    "note": """note notes comment comments remarks notiz notizen bemerkung bemerkungen kommentar
        catatan anteckning یادداشت""",
    "number": """# no nr number nummer lfd deal round runde partie ronde putaran nomor giv omgång
        runda دست دور شماره ردیف""",
    "series": """serie series seri سری feb february februar februari march märz sept september
        oct okt october oktober november december dezember desember""",
    "points": "points pts score scores punkte pkt nilai poin skor poäng امتیاز",
    "player": """name names player players member declarer winner loser namen vorname nachname
        spieler alleinspieler teilnehmer mitglied gewinner verlierer nama pemain pemenang namn
        spelare vinnare förlorare نام بازیکن""",
    "other": """game games hand hands value bid pot stake ante matadors multiplier date time day
        dealer table tables list rounds deals won lost wins losses status duration fee prize owes
        spiel spiele wert reizung gereizt augen spitzen stufe faktor datum zeit uhrzeit tag
        geber tisch liste listen serien runden gewonnen verloren gew verl anzahl einsatz kasse
        tanggal waktu taruhan menang kalah spel värde omgångar vunna förlorade بازی تاریخ""",
}
HEADINGS = {folded(word): heading for heading, words in WORDS.items() for word in words.split()}
FIRST_PART = re.compile(r"^(spiel|reiz|grund|gesamt|zwischen|end|tages|spel|slut|del)(?=\w{4})")
WORD = re.compile(r"[^\s\d.:/()_,]+")
LINKS = {"-", "of", "per", "in", "der", "pro", "av"}


def heading(cell: str) -> Heading | None:
    """Such as "Spielwert" or "Number of rounds". A figure, a date or "Round 3" heads a series."""
    if not cell or len(cell) > MAX_NAME:
        return None
    found = _headings(cell)
    if None in found:
        return None
    if has_digit(cell):
        return None if "player" in found else "sum" if "sum" in found else "series"
    if "other" in found and {"number", "player"} & {*found}:
        return "other"
    return next((each for each in WORDS if each in found), None)


def hints_at_figures(cell: str) -> bool:
    """As "Ana’s total" does."""
    return len(cell) <= MAX_NAME and bool({"sum", "points", "place"} & {*_headings(cell)})


def is_name(cell: str) -> bool:
    return bool(cell.strip("-–—")) and (not heading(cell) or cell.lower() in ALSO_NAMES)


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell[:MAX_NAME]))


def _headings(cell: str) -> list[Heading | None]:
    words = (word.strip("-+−–") for word in WORD.findall(folded(cell)) if word not in LINKS)
    return [HEADINGS.get(word) or HEADINGS.get(FIRST_PART.sub("", word)) for word in words if word]
