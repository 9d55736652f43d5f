"""Generated tables play through the real reader and referee: how often they tap, and what goes wrong."""

from tests.tables.heedless.measure import CAUSES, FIRST_SEED, SEEDS, play_all, summed, tidy_hands
from tests.tables.heedless.table import Miss
from tests.tables.nights import night
from tests.tables.showdowns import measure
from tools.figures.run import Run, Table
from vision.sight import Mode

_TITLES = {"dealer": "Fuck the Dealer", "jacks": "Jacks and Piss", "kings": "King's Cup"}
_MODES = {Mode.SHOWN: "Held up", Mode.TABLE: "On the table"}
_TIDY_ROUNDS = {"dealer": 49, "jacks": 12, "kings": 52}
_SHOWDOWN_ROWS = {
    "showdowns": "Showdowns",
    "had every card read as it was first laid": "Showdowns in which no card had to be moved",
    "hands": "Hands",
    "hands with the right likely owner": "Hands shown with the right likely owner",
    "hands with no likely owner": "Hands shown with no owner",
    "hands with the wrong likely owner": "Hands shown with the wrong likely owner",
    "hands that did not read": "Hands that were never in sight, whole and right",
    "hands mixed": "Hands made of two players' cards",
    "hands with a misread card": "Hands with a misread card",
    "cards taken for the next piss card": "Cards of a showdown that were taken for the next piss card",
}


def tidy(run: Run) -> Table:
    heading = (
        "Game",
        "Cards are",
        "Rounds",
        "Wrong totals",
        "Taps a round",
        "Cards tapped in",
        "Hands unread",
    )
    rows = []
    for game, rounds in _TIDY_ROUNDS.items():
        for mode, how in _MODES.items():
            result = night(game, mode, run.size(rounds, 1), seed=1000)
            taps = f"{result.taps / result.rounds:.1f}"
            counts = (result.rounds, int(not result.right), taps, result.tapped_in, result.unread)
            rows.append((_TITLES[game], how, *counts))
    return Table(heading, rows)


def _is_worth_a_row(what: str, counts: list[int]) -> bool:
    """Every measure has a row. A cause has one only if some miss had it."""
    return any(counts) or what in list(Miss) or not what.endswith(CAUSES)


def heedless(run: Run) -> Table:
    seeds = range(FIRST_SEED, FIRST_SEED + run.size(SEEDS, 1))
    columns = {
        f"{title}, {how.lower()}": summed(play_all(game, mode, seeds))
        for game, title in _TITLES.items()
        for mode, how in _MODES.items()
    }
    counts = {what: [column[what] for column in columns.values()] for what in next(iter(columns.values()))}
    rows: list[tuple[object, ...]] = [
        (what.capitalize(), *row) for what, row in counts.items() if _is_worth_a_row(what, row)
    ]
    held, laid = (tidy_hands(mode, FIRST_SEED, run.size(10, 1)) for mode in _MODES)
    rows += [(f"Tidy poker with three in: {what}", "", "", held[what], laid[what], "", "") for what in held]
    return Table(("", *columns), rows)


def showdowns(run: Run) -> Table:
    _, later = measure(seed=2000, wanted=run.size(200, 1), height=1080)
    rows = [(title, later[name]) for name, title in _SHOWDOWN_ROWS.items()]
    return Table(("Once the seats are known", "Count"), rows)
