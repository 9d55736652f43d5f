"""Plays a generated night of each game in each mode, through the reader and the pages, and counts the taps.

python -m tools.nights [--turns 49] [--hands 12] [--cards 52] [--seed 1000]
"""

import argparse

from tests.tables.nights import night
from vision.sight import Mode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=49)
    parser.add_argument("--hands", type=int, default=12)
    parser.add_argument("--cards", type=int, default=52)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    for game, rounds in (("dealer", arguments.turns), ("jacks", arguments.hands), ("kings", arguments.cards)):
        for mode in Mode if rounds else ():
            result = night(game, mode, rounds, arguments.seed)
            totals = "right" if result.right else "WRONG"
            each = result.taps / result.rounds
            print(
                f"{game}, {mode}: totals {totals} after {result.rounds} rounds, {each:.2f} taps a round,"
                f" {result.spread_out} hands spread out, {result.tapped_in} cards tapped in",
                flush=True,
            )


if __name__ == "__main__":
    main()
