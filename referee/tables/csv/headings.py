"""What a cell holds: a number, a name, or a usual heading in one of the app's languages."""

import re

from referee.tables.csv.parse import FIGURE
from referee.tables.text import MAX_NAME, folded

WORDS = {
    "sum": """total totals subtotal sum summe summen gesamt ergebnis stand saldo result balance
        jumlah hasil summa totalt resultat ställning Σ جمع مجموع نتیجه""",
    "place": """place rank ranking position average avg platz rang platzierung schnitt durchschnitt
        ø peringkat rata plats placering snitt رتبه میانگین""",
    "note": """note notes comment comments notiz notizen bemerkung kommentar catatan
        anteckning یادداشت""",
    "player": """name names player member last namen nachname spieler teilnehmer mitglied surname
        nama pemain namn efternamn spelare نام بازیکن""",
    "first name": "first vorname förnamn depan",
    "points": "points pts score scores punkte pkt nilai poin skor poäng امتیاز",
    "other": """no nr number deal round rounds game games value bid pot stake date time dealer table
        won lost fee check bock nummer runde runden spiel spiele wert reizung augen spitzen faktor
        datum zeit geber tisch liste serien gewonnen verloren anzahl einsatz kasse kontrolle ronde
        passed eingepasst ramsch
        putaran nomor tanggal taruhan giv omgång runda spel värde دست دور شماره ردیف بازی تاریخ""",
}
KINDS = {folded(word): kind for kind, text in WORDS.items() for word in text.split()}
FIRST_PART = re.compile(r"^(spiel|reiz|grund|gesamt|zwischen|end|slut|del)(?=\w{4})")
NUMBER = re.compile(r"\W{0,3}\d{1,30}([.,٬'’\s]\d{3}){0,9}([.,٫]\d{1,30})?(E[-+]\d\d)?[^\w.]{0,3}")


def words(cell: str) -> tuple[str, ...]:
    """The words without any digits, so "Serie 1" has the same as "Serie 2"."""
    return tuple(re.findall(r"[^\W\d_]+", folded(cell[:MAX_NAME])))


def kinds(cell: str) -> set[str | None]:
    """None stands for a word that is no heading, such as a name."""
    return {KINDS.get(word) or KINDS.get(FIRST_PART.sub("", word)) for word in words(cell)}


def heads_names(cell: str) -> bool:
    return set() < kinds(cell) <= {"player", "first name"} and not has_digit(cell)


def heads_sum(cell: str) -> bool:
    """As "Total" does, and "Points 2025"."""
    return "sum" in kinds(cell) or ("points" in kinds(cell) and bool(re.search(r"20\d\d", cell)))


def has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell[:MAX_NAME]))


def is_number(cell: str) -> bool:
    """A fraction or a sum of money is one too, but a date is not."""
    return bool(NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    return bool(cell.strip("-–—#")) and not (FIGURE.match(cell) or is_number(cell))
