"""A table's list as it stands: the ranking, who pays whom, and what is due."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from referee.games.money import payments
from referee.games.skat.accounts import Account, accounts
from referee.games.skat.lists import Special
from referee.games.skat.rules import MONEY, Rules
from referee.tables.table import Table
from referee.web.games.skat import printing
from referee.web.texts import gettext as _


@dataclass(frozen=True)
class Results:
    """`payments` are in money where there is a stake, and otherwise in points."""

    names: dict[int, str]
    accounts: list[Account]
    payments: list[tuple[str, str, int | Decimal]]
    kitty: Decimal | None
    ahead: tuple[tuple[Special, int], ...]
    finished: str
    rows: Iterator[printing.Row]


def results(table: Table) -> Results:
    names = table.names
    book = accounts(names, table.booked, table.rules)
    in_money = {account.player: account.money for account in book if account.money is not None}
    owed = payments(in_money) if in_money else payments({a.player: a.settlement for a in book})
    fees = [account.kitty for account in book if account.kitty is not None]
    return Results(
        names,
        book,
        [(names[payer], names[payee], amount) for payer, payee, amount in owed],
        sum(fees, Decimal(0)) if fees else None,
        ahead(table),
        finished(table),
        printing.rows(table),
    )


def places(table: Table) -> dict[str, int]:
    book = accounts(table.names, table.booked, table.rules)
    return {table.names[account.player]: account.place for account in book}


def scoring(rules: Rules) -> dict[str, object]:
    aside = (*MONEY, "kitty_raised_from", "suits", "series", "bierlachs_limit")
    return {name: value for name, value in vars(rules).items() if name not in aside}


def ahead(table: Table) -> tuple[tuple[Special, int], ...]:
    """The runs of Bock and Ramsch deals that are due."""
    return table.booked[-1][1].ahead if table.booked and table.rules.bock else ()


def finished(table: Table) -> str:
    """Why the list is complete, if it is. It still takes more deals."""
    rules = table.rules
    if rules.scoring == "bierlachs":
        name = min(table.totals, key=table.totals.__getitem__)
        if table.totals[name] <= -rules.bierlachs_limit:
            return _("%(name)s has lost the Bierlachs", name=name)
    if rules.series and table.rounds.turns >= rules.series:
        return _("The series of %(n)s is complete", n=rules.series)
    return ""
