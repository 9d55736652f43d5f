"""Generated tables play through the real reader and referee: how often they tap, and what goes wrong."""

from collections.abc import Iterator, Sequence

from tests.tables.rowdy import rowdy as rowdy_games

from tests.tables.nights import Result, night
from tests.tables.showdowns import measure
from tools.figures.run import Run, Table
from vision.sight import Mode

_HEADING = (
    "Game",
    "Cards are",
    "Rounds",
    "Wrong totals",
    "Taps a round",
    "Cards tapped in",
    "Winners picked",
)
_TITLES = {"dealer": "Fuck the Dealer", "jacks": "Jacks and Piss", "kings": "King's Cup"}
_MODES = {Mode.SHOWN: "Held up", Mode.TABLE: "On the table"}
_SHOWDOWN_ROWS = {
    "showdowns": "Showdowns",
    "hands": "Hands",
    "needed no tap": "Showdowns that needed no tap before **Pay**",
    "needed no tap, nor a card moved": "Those that also needed no card moved",
    "left unfinished": "Showdowns left unfinished",
    "hands mixed or given to the wrong player": "Hands mixed, or given to the wrong player",
    "hands with a misread card": "Hands with a misread card, which the table must notice at the reveal",
}


def _each_way(run: Run, **rounds: int) -> Iterator[tuple[str, Mode, int]]:
    return ((game, mode, run.size(count, 1)) for game, count in rounds.items() for mode in _MODES)


def _row(game: str, mode: Mode, results: Sequence[Result]) -> tuple[object, ...]:
    rounds, wrong = sum(one.rounds for one in results), sum(not one.right for one in results)
    taps = sum(one.taps for one in results) / rounds
    tapped_in, picked = sum(one.tapped_in for one in results), sum(one.picked for one in results)
    return _TITLES[game], _MODES[mode], rounds, wrong, f"{taps:.1f}", tapped_in, picked


def tidy(run: Run) -> Table:
    ways = _each_way(run, dealer=49, jacks=12, kings=52)
    return Table(_HEADING, [_row(game, mode, [night(game, mode, n, seed=1000)]) for game, mode, n in ways])


def rowdy(run: Run) -> Table:
    ways = _each_way(run, dealer=400, jacks=200)
    return Table(
        _HEADING, [_row(game, mode, rowdy_games(game, mode, n, seed=7000)) for game, mode, n in ways]
    )


def showdowns(run: Run) -> Table:
    _, later = measure(seed=2000, wanted=run.size(200, 1), height=1080)
    assert later.keys() >= _SHOWDOWN_ROWS.keys()
    rows = [(title, later[name]) for name, title in _SHOWDOWN_ROWS.items()]
    return Table(("Once the seats are known", "Count"), rows)
