"""An evening's money: what comes in, and what goes out as prizes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from referee.games.money import to_cents
from referee.leagues.club import Account, Fee, LeagueRules
from referee.leagues.members import Members
from referee.leagues.ranking import Rank


def accounts(
    ranks: Sequence[Rank], rules: LeagueRules, fees: Iterable[Fee], members: Members
) -> dict[str, Account]:
    """In the order of the ranking. Last are those who have a fee by hand but played no deal."""
    entry_fee = rules.entry_fee or Decimal(0)
    won = prizes([rank.place or 0 for rank in ranks], entry_fee * len(ranks), rules.prizes)
    found: dict[str, Account] = defaultdict(Account)
    for rank, prize in zip(ranks, won, strict=True):
        kitty = rank.record.kitty if rank.record else Decimal(0)
        found[rank.name] = Account(entry_fee, kitty, prize=prize)
    for fee in fees:
        name = fee.name if fee.name in found else members.of(fee.name)
        found[name] += Account(by_hand=fee.amount)
    return dict(found)


def changes(
    settled: Mapping[str, Account], now: Mapping[str, Account], members: Members
) -> dict[str, tuple[Account, Account]]:
    """Everyone whose money has changed, with both accounts. A new spelling changes no money."""
    before: dict[str, Account] = defaultdict(Account)
    for name, account in settled.items():
        before[name if name in now else members.of(name)] += account
    pairs = {name: (before[name], now.get(name, Account())) for name in [*now, *before]}
    return {
        name: (old, new)
        for name, (old, new) in pairs.items()
        if (old.owes, old.prize) != (new.owes, new.prize)
    }


def prizes(places: Sequence[int], pool: Decimal, shares: Sequence[int]) -> list[Decimal]:
    """Those who share a place share its prizes. Shares that nobody is left for go to the rest."""
    shares, equals = shares[: len(places)], Counter(places)
    exact = {
        index: pool * sum(shares[place - 1 :][: equals[place]]) / (sum(shares) * equals[place])
        for index, place in enumerate(places)
    }
    return list(to_cents(exact | {-1: -pool}).values())[:-1] if places else []
