"""The slow, obvious evaluator: try everything that the wilds could be."""

from collections import Counter
from itertools import combinations_with_replacement

SHAPES = {(5,): 9, (4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1, (1, 1, 1, 1, 1): 0}


def plain(ranks, suited):
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    order = tuple(rank for count, rank in groups for _ in range(count))
    kind = SHAPES[tuple(count for count, _ in groups)]
    if kind:
        return kind, order
    if order == (14, 5, 4, 3, 2):
        return 8 if suited else 4, (5, 4, 3, 2, 14)
    if order[0] - order[4] == 4:
        return 8 if suited else 4, order
    return 5 if suited else 0, order


def oracle(naturals):
    ranks, suited = [card.rank for card in naturals], len({card.suit for card in naturals}) <= 1
    wilds = combinations_with_replacement(range(2, 15), 5 - len(naturals))
    return max(plain([*ranks, *choice], suited) for choice in wilds)
