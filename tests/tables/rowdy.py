"""Generated nights at a table that does not take turns. It goes only by what the screen shows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from companion.pages.toolkit.scene import CardNode
from companion.referee.cards import DECK, Card
from tests.tables.nights import LONGEST, PLAYERS, Night, Result, names
from vision.arrays import Image
from vision.sight import Mode

Hands = dict[int, list[Card]]  # by player
_OFTEN = 0.3  # the chance of each kind of mischief, in each round
_FAR = 0.2  # the height of the deck's bottom card, as a share of the picture's
_TURNS_A_GAME, _HANDS_A_GAME = 40, 10
_MOST_MENDS = 12  # things that the table will do about one reveal


class RowdyNight(Night):
    def __init__(self, game: str, mode: Mode, seed: int) -> None:
        super().__init__(game, mode, seed)
        self._chairs = list(range(len(PLAYERS)))  # where each player really sits

    def _now_and_then(self) -> bool:
        return self._rng.random() < _OFTEN

    def _wave(self, cards: Sequence[Card], seconds: float) -> None:
        self._player.film(chain(self._studio.show(names(cards), seconds), self._studio.empty(0.7)))

    def _between_turns(self, out: Sequence[Card], bottom: Card) -> Iterator[Image]:
        """The bottom card is also flashed: briefly and near, or for longer and far off."""
        yield from super()._between_turns(out, bottom)
        if self._held and out and self._now_and_then():
            seconds, tall = self._rng.choice([(0.4, 0.56), (0.5, _FAR), (2.0, _FAR)])
            yield from chain(self._studio.show([str(bottom)], seconds, tall), self._studio.empty(0.5))

    def _after_the_hint(self, deck: Sequence[Card], turn: int) -> None:
        """Someone holds up another card, played or not, and nobody answers the question."""
        if self._held and self._now_and_then():
            self._wave([self._rng.choice([*deck[:turn][-8:], deck[-1], deck[-2]])], 1.5)

    def _after_the_guesses(self, card: Card) -> None:
        if f"maybe {card}" in self._player.keys:
            self._tap(f"maybe {card}")

    def _on_screen(self, name: str) -> set[str]:
        """The faces of the cards whose nodes are called this."""
        nodes = [node for node in self._player.scene.nodes if isinstance(node, CardNode)]
        return {node.side for node in nodes if node.name.startswith(f"card {name} ")}

    def _owner_of(self, faces: set[str], hands: Hands) -> int | None:
        return next((owner for owner, cards in hands.items() if faces == {one.pretty for one in cards}), None)

    def _show_in_any_way(self, cards: Sequence[Card]) -> None:
        size = self._rng.choice((1, 2, 4, 4))
        for first in range(0, len(cards), size):
            self._wave(cards[first : first + size], 1.2)

    def _watch_the_table(self, images: Iterable[Image], hands: Hands) -> None:
        for image in images:
            self._player.film([image])
            if "Whose hand" in self._player.text:
                self._say_whose(hands)

    def _say_whose(self, hands: Hands) -> None:
        owner = self._owner_of(self._on_screen("slot"), hands)
        is_due = owner is not None and not self._on_screen(f"hand {owner}")
        self._tap(f"seat {PLAYERS[owner]}" if owner is not None and is_due else "Not a hand")

    def _lay_out(self, hands: Hands, strays: Hands, discards: Sequence[Card]) -> None:
        if self._rng.random() < _OFTEN / 2:
            one, other = self._rng.sample(range(len(PLAYERS)), 2)
            self._chairs[one], self._chairs[other] = self._chairs[other], self._chairs[one]
        if self._now_and_then():
            chair = self._chairs[self._rng.choice(list(hands))]
            self._watch_the_table(
                chain(self._table.discard(chair, names(discards)), self._table.rest(2)), hands
            )
        laid = {self._chairs[player]: names(cards) for player, cards in (hands | strays).items()}
        self._watch_the_table(chain(self._table.turn_over(laid), self._table.rest(LONGEST)), hands)

    def _tap_in_a_hand(self, hands: Hands, winners: Sequence[int]) -> None:
        """They finish what is in the slots if it is part of a hand, and otherwise name the winner."""
        in_slots = self._on_screen("slot")
        for cards in hands.values():
            if in_slots and in_slots < {card.pretty for card in cards}:
                missing = [card for card in cards if card.pretty not in in_slots]
                self._tap("slot 3")
                if not self._player.keys.keys() >= set(names(missing)):  # one is in a hand that is face up
                    self._tap("Back")
                    break
                for card in names(missing):
                    self._tap(card)
                    if "was read in another hand" in self._player.text:
                        self._tap("Claim")
                self.result.tapped_in += len(missing)
                return
        self._tap("Pick winner", *(f"winner {PLAYERS[player]}" for player in winners), "Done")
        self.result.picked += 1

    def _put_right(self, faces: set[str], hands: Hands) -> None:
        """They change one wrong card, unless the right one is on the screen too. Else they throw it out."""
        on_screen = set().union(*(self._on_screen(f"hand {player}") for player in hands))
        for cards in hands.values():
            missing = [card for card in cards if card.pretty not in faces]
            if len(missing) == 1 and missing[0].pretty not in on_screen:
                [wrong] = [card for card in DECK if card.pretty in faces and card not in cards]
                self._tap("Change a card", str(wrong), str(missing[0]))
                self.result.tapped_in += 1
                return
        self._tap("Throw it out")

    def _mend(self, hands: Hands, winners: Sequence[int]) -> bool:
        """Do the next thing that the screen calls for. False if there is nothing."""
        if "Whose hand" in self._player.text:
            self._say_whose(hands)
            return True
        for player in hands:
            faces = self._on_screen(f"hand {player}") - {"face down"}
            if (
                faces
                and self._owner_of(faces, hands) is None
                and f"hand of {PLAYERS[player]}" in self._player.keys
            ):
                self._tap(f"hand of {PLAYERS[player]}")
                self._put_right(faces, hands)
                return True
        if "slot 0" in self._player.keys:
            due = [player for player in hands if not self._on_screen(f"hand {player}")]
            if self._held:
                self._wave(hands[self._rng.choice(due)], 2)
            else:
                self._watch_the_table(self._table.rest(LONGEST), hands)
            if "slot 0" in self._player.keys and due == [
                one for one in hands if not self._on_screen(f"hand {one}")
            ]:
                self._tap_in_a_hand(hands, winners)
            return True
        for player in hands if "Pay" in self._player.keys else ():
            owner = self._owner_of(self._on_screen(f"hand {player}"), hands)
            if owner is not None and owner != player:
                self._tap(f"hand of {PLAYERS[player]}", f"seat {PLAYERS[owner]}")
                return True
        return False

    def _showdown(self, hands: Hands, winners: Sequence[int], deck: list[Card]) -> None:
        out = [player for player in range(len(PLAYERS)) if player not in hands]
        strays = {player: [deck.pop() for _ in range(4)] for player in out if self._now_and_then()}
        if self._held:
            for cards in self._rng.sample([*hands.values(), *strays.values()], len(hands) + len(strays)):
                self._show_in_any_way(cards)
            if self._now_and_then():  # a protest
                self._wave([self._rng.choice(self._rng.choice(list(hands.values())))], 2)
        else:
            self._lay_out(hands, strays, [deck.pop() for _ in range(4)])
        for _ in range(_MOST_MENDS):
            if not self._mend(hands, winners):
                break
        if "Pay" in self._player.keys:
            self._tap("Pay")


def rowdy(game: str, mode: Mode, rounds: int, seed: int) -> list[Result]:
    """As many games as it takes, each with its own deck and room. One that goes wrong stops there."""
    results: list[Result] = []
    while (left := rounds - sum(result.rounds for result in results)) > 0:
        table = RowdyNight(game, mode, seed + len(results))
        play, most = (
            (table.guess_cards, _TURNS_A_GAME) if game == "dealer" else (table.play_poker, _HANDS_A_GAME)
        )
        results.append(play(min(left, most)))
    return results
