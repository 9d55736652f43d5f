"""Plays generated showdowns under a camera that looks down, and counts what went wrong.

python -m tools.showdowns [--count 200] [--seed 2000] [--height 1080]
"""

import argparse

from tests.tables.showdowns import measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="showdowns once the seats are known")
    parser.add_argument("--seed", type=int, default=2000)
    parser.add_argument("--height", type=int, default=1080, help="of the picture; a card is a fifth of it")
    arguments = parser.parse_args()
    first, later = measure(arguments.seed, arguments.count, arguments.height)
    for title, tally in (("The first at each table", first), ("Once the seats are known", later)):
        print(title, *(f"  {number:4} {what}" for what, number in tally.items()), sep="\n")


if __name__ == "__main__":
    main()
