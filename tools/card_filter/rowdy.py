"""Generated nights at a table that does not take turns. It goes only by what the screen shows.

python -m tools.card_filter.rowdy [--turns 400] [--hands 200] [--seed 3000] [--mode shown|table]
"""

import argparse

from tests.tables.rowdy import rowdy
from vision.sight import Mode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=400)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--seed", type=int, default=3000)
    parser.add_argument("--mode", type=Mode, help="by default, both")
    arguments = parser.parse_args()
    modes = [arguments.mode] if arguments.mode else list(Mode)
    for game, rounds in (("dealer", arguments.turns), ("jacks", arguments.hands)):
        for mode in modes if rounds else ():
            results = rowdy(game, mode, rounds, arguments.seed)
            wrong = [arguments.seed + number for number, result in enumerate(results) if not result.right]
            taps, tapped_in, picked = (
                sum(getattr(result, name) for result in results) for name in ("taps", "tapped_in", "picked")
            )
            print(
                f"{game}, {mode}: {len(wrong)} of {rounds} rounds wrong (seeds {wrong}),"
                f" {taps / rounds:.2f} taps a round, {tapped_in} cards tapped in, {picked} winners picked",
                flush=True,
            )


if __name__ == "__main__":
    main()
