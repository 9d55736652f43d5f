"""python -m tools.bench_hands: hands a second, for the evaluator and for the tests' oracle."""

import random
import time
from importlib import import_module
from itertools import combinations

from companion.referee.cards import DECK, parse_card
from companion.referee.jacks.poker import strength, wild_ranks


def main() -> None:
    oracle = import_module("tests.companion.referee.oracle").oracle
    piss = parse_card("10H")
    hands = list(combinations([card for card in DECK if card != piss], 4))
    start = time.process_time()
    for hand in hands:
        strength(hand, piss)
    took = time.process_time() - start
    print(f"evaluator {len(hands) / took:>9,.0f} hands a second; all {len(hands):,} in {took:.1f} s")
    start = time.process_time()
    for hand in random.Random(0).sample(hands, 3000):
        oracle([card for card in hand if card.rank not in wild_ranks(piss)])
    print(f"oracle    {3000 / (time.process_time() - start):>9,.0f} hands a second")


if __name__ == "__main__":
    main()
