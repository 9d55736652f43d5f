"""Plays each game in each mode at a generated table that does not watch the screen, and counts the misses.

python -m tools.heedless [--seed 300] [--games 51] [--game dealer] [--mode shown] [--cache FOLDER] [--trace]
"""

import argparse
from pathlib import Path

from tests.tables.heedless.measure import FIRST_SEED, GAMES, SEEDS, Figures, play_all, summed, tidy_hands
from tests.tables.heedless.table import Miss
from vision.sight import Mode


def _show(title: str, figures: Figures) -> None:
    print(
        title,
        *(f"  {count:5} {what}" for what, count in figures.items() if count or what in list(Miss)),
        sep="\n",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first game")
    parser.add_argument("--games", type=int, default=SEEDS, help="of each kind, in each mode")
    parser.add_argument("--game", choices=[*GAMES, "tidy"], help="by default, all")
    parser.add_argument("--mode", type=Mode, help="by default, both")
    parser.add_argument(
        "--cache", type=Path, help="keeps what the reader saw. Empty it if the reader changes"
    )
    parser.add_argument("--trace", action="store_true", help="print every card, tap and miss")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    for game in [arguments.game] if arguments.game else [*GAMES, "tidy"]:
        for mode in [arguments.mode] if arguments.mode else Mode:
            if game == "tidy":
                _show(f"Tidy poker with three in, {mode}", tidy_hands(mode, arguments.seed))
                continue
            outcomes = play_all(game, mode, seeds, arguments.cache)
            for outcome in outcomes if arguments.trace else ():
                print(f"Seed {outcome.seed}, which skips {outcome.skips:.0%}", *outcome.trace, sep="\n")
            missed = [outcome.seed for outcome in outcomes if outcome.faults or outcome.is_stuck]
            _show(f"{game}, {mode}. Seeds with a miss: {missed}", summed(outcomes))


if __name__ == "__main__":
    main()
