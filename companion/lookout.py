"""Decides which settled cards the game is given, and when the table is asked first."""

from collections.abc import Sequence

from companion.referee.cards import Card, parse_card
from companion.referee.errors import AlreadyPlayed
from companion.referee.game import Game, Offer, Want
from vision.sight import Advice, Mode, Sight, Sighting

NEARER = 1.3  # a card this much larger than the others is the one being shown
TOGETHER = 1.0  # seconds; on the table, a card flipped this long after another is simply the next
LOWERING = 3.0  # most seconds after a showdown that the cards in view are taken to be its own
EMPTY = 1.0  # seconds with no card in view before a part-read hand is forgotten


def _card(sighting: Sighting) -> Card:
    return parse_card(sighting.card)


class Lookout:
    """It is told what the game wants and what the camera sees, and knows no game by name."""

    def __init__(self) -> None:
        self.subject: object = None  # whose cards the table asked for, if not the next in turn
        self.question: Offer | None = None
        self.seen = False
        self.advice: str | None = None
        self.likeliest: tuple[Card, ...] = ()
        self.gathered: list[Card] = []
        self._tapped: set[Card] = set()
        self._struck: set[Card] = set()
        self._spent: set[int] = set()  # arrivals that have been dealt with
        self._want: Want | None = None
        self._sight = Sight()
        self._lowering_until = float("-inf")
        self._last_card_at = 0.0

    def follow(self, game: Game) -> None:
        """Call after every action."""
        want = game.want()
        if want is None or self._want is None or want.subject != self._want.subject:
            self.ask_for(None)
            if self._want and self._want.count > 1:
                self.dismiss()
                if self._sight.seen:
                    self._lowering_until = self._sight.t + LOWERING
        self._want = want
        self.question = None
        self.seen, self.advice, self.likeliest = False, None, ()

    def ask_for(self, subject: object) -> None:
        self.subject, self.gathered, self._tapped, self._struck = subject, [], set(), set()

    def tap_in(self, game: Game, card: Card, instead_of: Card | None = None) -> Offer | None:
        """Add to a part-read hand by finger. This keeps the cards that are showing."""
        want = game.want()
        if want is None:
            return None
        if want.count == 1:
            return game.offer([card])
        if card in want.ignored or (card in self.gathered and card != instead_of):
            raise AlreadyPlayed(f"{card.pretty} is already on the table")
        if instead_of in self.gathered:
            self._struck.add(instead_of)
        self.gathered = [*(kept for kept in self.gathered if kept != instead_of), card][-want.count :]
        self._tapped = set(self.gathered)
        return game.offer(self.gathered, self.subject) if len(self.gathered) == want.count else None

    def dismiss(self) -> None:
        """Be done with every card that is in view."""
        self.question = None
        self._spent |= {sighting.arrival for sighting in self._sight.cards}

    def see(self, game: Game, sight: Sight) -> Offer | None:
        """What to play now, if anything."""
        want, self._sight = game.want(), sight
        if want is None:
            return None
        if not sight.seen:
            self._lowering_until = float("-inf")
        handful = sum(s.arrival not in self._spent for s in sight.cards) > 2
        if want.lone and (handful or sight.t < self._lowering_until):
            self.dismiss()
        if len(self._spent) > 1000:
            self._spent = set(sorted(self._spent)[-500:])
        self._spent |= {s.arrival for s in sight.cards if _card(s) in want.ignored or _card(s) == want.held}
        fresh = [s for s in sight.cards if s.arrival not in self._spent]
        self.seen = bool(fresh or sight.settling or sight.likeliest)
        self.advice = sight.advice if self.seen or sight.advice is Advice.LIGHT else None
        guesses = () if want.secret or want.held else map(parse_card, sight.likeliest)
        self.likeliest = tuple(card for card in guesses if card not in want.ignored | want.played)
        if want.count == 1:
            return self._one(game, want, sight, fresh)
        return self._several(game, want, sight, fresh)

    def _one(self, game: Game, want: Want, sight: Sight, fresh: list[Sighting]) -> Offer | None:
        unplayed = [s for s in fresh if _card(s) not in want.played]
        if not fresh:
            return None
        on_table = sight.mode is Mode.TABLE
        nearest = max(unplayed or fresh, key=lambda s: s.t if on_table else s.size)
        rivals = [s for s in sight.cards if s is not nearest and (s in unplayed or _card(s) == want.held)]
        if any(nearest.t - r.t < TOGETHER if on_table else r.size * NEARER > nearest.size for r in rivals):
            self.advice = "One card at a time"
            return None
        if any(size * NEARER > nearest.size for size in sight.settling):
            return None
        offer = game.offer([_card(nearest)])
        self.question = offer if offer.question else None
        if offer.question:
            return None
        self.dismiss()
        return offer

    def _several(self, game: Game, want: Want, sight: Sight, fresh: Sequence[Sighting]) -> Offer | None:
        fresh = [s for s in fresh if _card(s) not in self._struck]
        if not fresh:
            return None
        # What was gathered stays on screen for a finger to finish, but never mixes with a new view.
        if sight.t - self._last_card_at > EMPTY:
            self.gathered = [card for card in self.gathered if card in self._tapped]
        self._last_card_at = sight.t
        largest = max(s.size for s in fresh)
        near = [_card(s) for s in fresh if s.size * NEARER**2 > largest]
        if len(near) > want.count:
            self.advice = "One hand at a time"
            return None
        together = list(dict.fromkeys(self.gathered + near))
        if len(together) > want.count:  # something was misread, and a finger is the better witness
            together = list(dict.fromkeys([c for c in self.gathered if c in self._tapped] + near))
        self.gathered = together if len(together) <= want.count else self.gathered[: want.count - 1]
        if len(self.gathered) < want.count or sight.settling:
            return None
        self.dismiss()
        return game.offer(self.gathered, self.subject)
