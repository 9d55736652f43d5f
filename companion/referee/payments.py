"""Who pays whom, in the fewest payments."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.referee.errors import Refused

_EXACT_UP_TO = 16  # the search doubles with each player; past this it may take a payment more


class Payment(NamedTuple):
    payer: str
    payee: str
    chips: int


def _circles(balances: dict[str, int]) -> list[list[str]]:
    """As many groups as possible that each settle among themselves. Each group saves a payment."""
    names = list(balances)
    if len(names) > _EXACT_UP_TO:
        return [names]
    sums = [0]
    for name in names:
        sums += [total + balances[name] for total in sums]
    chains: dict[int, list[int]] = {0: []}
    for group in (mask for mask, total in enumerate(sums) if mask and not total):
        inner = max((part for part in chains if part & group == part), key=lambda part: len(chains[part]))
        chains[group] = [*chains[inner], group ^ inner]
    return [[name for i, name in enumerate(names) if mask >> i & 1] for mask in chains[len(sums) - 1]]


def settle_up(net: Mapping[str, int]) -> list[Payment]:
    if sum(net.values()):
        raise Refused("this cannot be settled: the balances do not sum to zero")
    owed = {name: chips for name, chips in net.items() if chips}
    circles = []
    for name in list(owed):  # an exact pair is always part of some best answer
        twin = next((other for other in owed if owed[other] == -owed.get(name, 0)), None)
        if twin is not None:
            circles.append({name: owed.pop(name), twin: owed.pop(twin)})
    circles += [{name: owed[name] for name in circle} for circle in _circles(owed)]
    payments = []
    for circle in circles:
        while any(circle.values()):
            payer, payee = min(circle, key=circle.__getitem__), max(circle, key=circle.__getitem__)
            chips = min(-circle[payer], circle[payee])
            circle[payer] += chips
            circle[payee] -= chips
            payments.append(Payment(payer, payee, chips))
    return sorted(payments, key=lambda payment: -payment.chips)


def money(chips: int, cents_a_chip: int) -> str:
    whole, cents = divmod(abs(chips) * cents_a_chip, 100)
    sign = "-" if chips < 0 else ""
    return f"{sign}{whole:,}.{cents:02}"
