"""The awards of Fuck the Dealer, and its records for the night's recap."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from companion.pages.play.awards import Contest, at_least, by_sips, hand_out
from companion.pages.toolkit.words import counted
from companion.recap.feats import Award, Feat
from companion.referee.cards import rank_text
from companion.referee.dealer.game import DealerGame
from companion.referee.dealer.turn import Turn
from companion.referee.ledger import Why
from companion.settings import Settings

_LONG_DEAL = 3  # turns
_WIDE_MISS = 3  # ranks


def _is_judged(turn: Turn) -> bool:
    """An award needs to know how a turn went, and whose it was."""
    return not (turn.void or turn.is_open or turn.is_presumed)


def _misses(game: DealerGame) -> list[Turn]:
    return [turn for turn in game.turns if turn.how == "miss" and _is_judged(turn)]


def _said(turn: Turn) -> str:
    assert turn.last_guess
    return f"Said {rank_text(turn.last_guess)} when it was {rank_text(turn.card.rank)}"


def _known_dealer(turn: Turn) -> int | None:
    """A turn that nobody told may have passed the deal on."""
    return None if turn.is_presumed or turn.is_open else turn.dealer


def _deals(game: DealerGame) -> Iterator[tuple[int, int, int]]:
    """Each unbroken deal: whose it was, its length, and the number of its last turn."""
    number = 0
    for dealer, turns in groupby(game.turns, key=_known_dealer):
        length = len(list(turns))
        number += length
        if dealer is not None:
            yield dealer, length, number


def _not_listening(game: DealerGame) -> Contest:
    # A corrected card may not be the one that the hint was given for.
    corrected = {entry.round for entry in game.ledger.entries if entry.why == Why.CORRECTION}
    times: Counter[int] = Counter()
    for number, turn in enumerate(game.turns, 1):
        judged = (
            len(turn.guesses) == 2 and turn.how == "miss" and _is_judged(turn) and number not in corrected
        )
        if judged and turn.rules.hint(*turn.guesses) != turn.hint:
            times[turn.guesser] += 1
    return Contest("Not listening", times, lambda player: f"Ignored {counted(times[player], 'hint')}")


def _mind_reader(game: DealerGame) -> Contest:
    hits = Counter(turn.guesser for turn in game.turns if turn.how == "first" and _is_judged(turn))
    return Contest("Mind reader", hits, lambda player: counted(hits[player], "first-try hit"))


def _stuck_dealing(game: DealerGame) -> Contest:
    longest: Counter[int] = Counter()
    for dealer, length, _ in _deals(game):
        longest[dealer] = max(longest[dealer], length)
    return Contest(
        "Stuck dealing", at_least(_LONG_DEAL, longest), lambda player: f"{longest[player]} turns in a row"
    )


def _way_off(game: DealerGame) -> Contest:
    worst = {turn.guesser: turn for turn in sorted(_misses(game), key=lambda turn: turn.sips)}
    widths = {player: turn.sips for player, turn in worst.items()}
    return Contest("Way off", at_least(_WIDE_MISS, widths), lambda player: _said(worst[player]))


def _so_close(game: DealerGame) -> Contest:
    times = Counter(turn.guesser for turn in _misses(game) if turn.sips == 1)
    return Contest("So close", times, lambda player: f"Out by one on {counted(times[player], 'turn')}")


def awards(game: DealerGame, settings: Settings) -> list[Award]:
    took_part = {
        player for turn in game.turns if not turn.is_untold for player in (turn.dealer, turn.guesser)
    }
    thirstiest, spared, lightest = by_sips(game, took_part)
    contests = [_mind_reader(game), thirstiest, spared, _stuck_dealing(game), _not_listening(game)]
    return hand_out(game, [*contests, _way_off(game), _so_close(game), lightest])


def feats(game: DealerGame, settings: Settings) -> Iterator[Feat]:
    for dealer, length, number in _deals(game):
        if length >= _LONG_DEAL:
            yield Feat("Longest deal", number, (length,), (dealer,), f"{length} turns in a row")
    for number, turn in enumerate(game.turns, 1):
        if turn.how == "miss" and _is_judged(turn) and turn.sips >= _WIDE_MISS:
            yield Feat("Worst guess", number, (turn.sips,), (turn.guesser,), _said(turn))
