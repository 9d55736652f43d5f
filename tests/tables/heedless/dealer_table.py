"""How the table taps in Fuck the Dealer, and what is checked."""

from collections.abc import Collection

from companion.pages.toolkit.scene import CardNode, Scene
from companion.referee.cards import DECK, RANKS, SUITS, Card, rank_text
from tests.tables.heedless.clerk import Errand
from tests.tables.heedless.dealer_game import DealerScript, PlayedTurn
from tests.tables.heedless.script import Cue, Said
from tests.tables.heedless.table import Miss, Table

_NEXT_GUESS = "It was the next guess"
_UNTOLD = ("Open turn", "The guesser", "The dealer")  # how History's rows begin their second line


class DealerTable(Table[DealerScript]):
    game = "dealer"

    def __init__(self, script: DealerScript, skips: float, seed: int) -> None:
        self._public = 0  # how many turns' cards are secret no longer
        self._checked: Scene | None = None
        self._is_history_clear = False
        self._by_card = {turn.card: turn for turn in script.turns}
        super().__init__(script, skips, seed)

    def hear(self, said: Said) -> None:
        self._public += said.cue is Cue.PUBLIC
        super().hear(said)

    def on_time(self, said: Said) -> Errand:
        on_screen = len(self.driver.game.turns) + self._is_older_turn_asked_about
        if on_screen < said.round:
            self.note_crossed(on_screen)
        yield rank_text(self.script.turns[said.round].guesses[0 if said.cue is Cue.FIRST_GUESS else 1])

    @property
    def _is_older_turn_asked_about(self) -> bool:
        return "panel older turn" in self.driver.nodes

    def _outcome_keys(self, turn: PlayedTurn) -> Errand:
        """If the screen has a wrong first guess, it offers no first try. The second is the nearest."""
        if turn.is_hit:
            yield "First try" if len(turn.guesses) == 1 and self.clerk.sees("First try") else "Second try"
            return
        if self.clerk.sees("Missed"):
            yield "Missed"
        yield rank_text(turn.guesses[-1])

    def _on_its_page(self) -> Errand:
        """Tell the turn whose page is open, and whose card is on it."""
        card = self.clerk.card("card")
        turn = self._by_card.get(card) if card else None
        if turn is None:
            yield "Void the turn"
            return
        for key, player in (("Dealer", turn.dealer), ("Guesser", turn.guesser)):
            if not self.clerk.words(f"key {key}").startswith(self.name(player)):
                yield from (key, f"player {self.name(player)}")
        yield from ["Yes"] if self.clerk.sees("Yes") else self._outcome_keys(turn)

    def _as_the_last_card(self, turn: PlayedTurn) -> Errand:
        """Tell the turn whose card is face up in the middle, if the keys beside it ask."""
        if self.clerk.sees("Someone else"):
            if self.clerk.words("key Yes").endswith(self.name(next(iter(turn.sips)))):
                yield "Yes"
            else:
                yield "Someone else"
                yield from self._on_its_page()
        elif self.clerk.sees("Missed") and not self.clerk.sees("Wrong card"):
            yield from self._outcome_keys(turn)

    def late(self, said: Said) -> Errand:
        turn, clerk = self.script.turns[said.round], self.clerk
        is_newest = said.round == self.shown - 1
        its_keys = [
            key
            for key in self.driver.keys
            if key.startswith("open turn")
            and clerk.words(f"key {key}").startswith(f"{rank_text(turn.card.rank)}:")
        ]
        if self._is_older_turn_asked_about:
            is_its_card = said.round == self.shown - 2 and not self.is_card_on_its_way
            yield from self._outcome_keys(turn) if is_its_card else ()
        elif its_keys:
            yield its_keys[-1]
            yield from self._on_its_page() if clerk.card("card") == turn.card else ["Back"]
        elif clerk.card("last card") == turn.card:
            yield from self._as_the_last_card(turn)
        elif is_newest and clerk.words("text prompt") == f"{self.name(turn.guesser)}, guess again":
            yield rank_text(turn.guesses[-1])

    @property
    def _on_the_piles(self) -> int:
        captions = (self.clerk.words(f"text left {rank}") for rank in RANKS)
        return len(DECK) - sum(int(caption.split()[0]) for caption in captions if caption.endswith("left"))

    @property
    def _was_next_guess(self) -> bool:
        """Whether a key says, truly, that the last turn ended on this turn's first guess."""
        before, newest = self.script.turns[self.shown - 2], self.script.turns[self.shown - 1]
        is_offered = self.clerk.words(f"key {_NEXT_GUESS}").startswith(f"{rank_text(newest.guesses[0])} was")
        return is_offered and before.guesses[-1] != newest.guesses[0]

    def _about_face_down_cards(self) -> Errand:
        """The table knows how many cards it has played, and the screen says how many it has on the board."""
        clerk, newest = self.clerk, self.script.turns[self.shown - 1]
        if self._is_older_turn_asked_about:
            is_a_turn = self._on_the_piles <= self.shown - 2
            yield from self._outcome_keys(self.script.turns[self.shown - 2]) if is_a_turn else ["Not a turn"]
        elif self._on_the_piles >= self.shown:
            yield "Wrong card"
        elif self._was_next_guess:
            yield _NEXT_GUESS
        elif clerk.sees("Missed"):
            yield from self._outcome_keys(newest)
        else:
            yield rank_text(newest.guesses[-1])

    def _in_history(self) -> Errand:
        """Tell the oldest turn that is marked as untold on the first screenful that has one."""
        yield "History"
        while True:
            rows = [key for key in self.driver.keys if key.startswith("turn ")]
            untold = [
                row for row in rows if self.clerk.words(f"key {row}").split("\n")[1].startswith(_UNTOLD)
            ]
            for row in untold[-1:]:
                yield row
                yield from self._on_its_page()
                return
            if not self.clerk.sees("▼"):
                self._is_history_clear = True
                return
            yield "▼"

    def answer(self) -> Errand:
        clerk, (dealer, guesser) = self.clerk, self.script.roles[self.shown]
        self._is_history_clear = False
        if clerk.sees("Ignore"):
            yield "Ignore"
        elif self._is_older_turn_asked_about or clerk.sees("Wrong card"):
            yield from self._about_face_down_cards()
        elif clerk.sees("Who dealt?"):
            yield from ("Who dealt?", f"player {self.name(dealer)}")
        else:
            yield from self._in_history()
            if self._is_history_clear:
                yield "Back"
                if "Tap a face" in clerk.words("text stakes"):
                    yield from (f"seat {self.name(dealer)}", "Is dealing")
                if "Tap a face" in clerk.words("text stakes"):
                    yield from (f"seat {self.name(guesser)}", "Is guessing")

    def is_all_answered(self) -> bool:
        return self._is_history_clear

    def counted(self) -> Collection[Card]:
        return {*self.driver.game.out, self.driver.game.secret}

    def check_scene(self, is_by_touch: bool) -> None:
        scene = self.driver.scene
        is_shown = self.shown > self.round or self.is_card_on_its_way
        if scene is self._checked or not is_shown or self._public > self.round:
            return
        self._checked, secret = scene, self.script.turns[self.round].card
        faces = [node.side for node in scene.nodes if isinstance(node, CardNode)]
        if secret in self.driver.game.out or secret.pretty in (
            *faces,
            *scene.text.replace("?", "").split(),
        ):
            self.miss(Miss.NAMED, self.round, secret)

    def check_board(self) -> None:
        game, played = self.driver.game, [turn.card for turn in self.script.turns[: self.shown]]
        on_board = played if len(game.turns) == len(played) else played[:-1]
        closed = {card.rank for card in on_board if all(Card(card.rank, suit) in on_board for suit in SUITS)}
        found = [turn.card for turn in game.turns], set(game.closed), game.cards_left
        if found != (on_board, closed, len(DECK) - len(on_board)):
            self.miss(Miss.WRONG_BOARD, self.round, " ".join(map(str, game.out ^ set(on_board))))

    def check_totals(self) -> None:
        game = self.driver.game
        for number, booked in enumerate(game.turns):
            turn = self._by_card.get(booked.card)
            sips, due = game.ledger.scored(number + 1), turn.sips if turn else {}
            if {player for player in sips if sips[player]} - due.keys():
                self.miss(Miss.WRONG_PLAYER, number, f"{booked.card}: {sips}, and not {due}")
            else:
                self.outcome.inexact += sips != due
