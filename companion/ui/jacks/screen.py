"""The table in Jacks and Piss: seats round the felt, and the stakes always in view."""

from functools import partial
from typing import TYPE_CHECKING

from companion.referee.actions import Join
from companion.referee.jacks.actions import Pay
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import KITTY, JacksRules
from companion.referee.ledger import minus
from companion.table import Table
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.game import GameScreen
from companion.ui.jacks import felt, words
from companion.ui.jacks.hands import Hands, fix_piss
from companion.ui.page import Choice, Page, short, signed
from companion.ui.players import open_player, player_choice
from companion.ui.sheets import Amount
from companion.ui.stage import Stage, Tap
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside


class Screen(GameScreen[JacksGame]):
    titles = ("Jacks and Piss", "Jacks and Wilds")
    blurb = "Guts poker. Lose, and you match the pot."
    emblem = ("JS", "10H", "JD")
    featured_rule = "cap"

    def __init__(self, app: "Tableside", table: Table) -> None:
        super().__init__(app, table)
        self.going_in: set[int] = set()  # tapped, and not yet confirmed
        self._moved: dict[int, int] = {}
        self.due = self.payments() if self.game.over else []

    @staticmethod
    def rule_blanks(rules: JacksRules, clean: bool) -> dict[str, object]:
        return words.rules(rules, clean)

    @property
    def lamp(self) -> bool:
        return self.wants_camera and not self.app.camera_trouble

    @property
    def piss(self) -> str:
        return words.piss(self.app.settings.preferences.clean)

    def who(self, player: int) -> str:
        return "Kitty" if player == KITTY else super().who(player)

    def history(self) -> Page:
        return Hands(self)

    def seat(self, name: str, after: str) -> None:
        note = "An ante, or whatever the table agrees."
        title, ante = f"{short(name)} pays into the pot", self.game.rules.ante
        self.app.open(
            Amount(self.app, title, ante, lambda chips: self.do(Join(name, after, chips)), note=note)
        )

    def _pay(self, payer: str | None, payee: str | None) -> Tap | None:
        if not self.game.can(Pay(1, payer, payee)):
            return None
        amount = Amount(
            self.app,
            f"{short(payer or 'The pot')} pays {short(payee or 'the pot')}",
            1,
            lambda chips: self.correct(Pay(chips, payer, payee)),
            1,
            (1, 10, 100, 1000),
            refusal=lambda chips: self.game.refusal(Pay(chips, payer, payee)),
        )
        return partial(self.app.open, amount)

    def _pay_whom(self, payer: str | None) -> Tap | None:
        choices = [Choice("The pot", self._pay(payer, None))] if payer else []
        for player, name in enumerate(self.game.seats.names):
            if name != payer:
                choices.append(player_choice(self, player, self._pay(payer, name)))
        return self.asking(f"{short(payer or 'The pot')} pays", choices)

    def _pay_from(self) -> None:
        names = self.game.seats.names
        choices = [player_choice(self, player, self._pay_whom(name)) for player, name in enumerate(names)]
        self.ask("Who pays?", "", [Choice("The pot", self._pay_whom(None)), *choices])

    def mishaps(self) -> list[Choice]:
        advice = "Swap the joker for the next card. For a doubled card, pick the winner or call a misdeal"
        return [Choice("Move chips", self._pay_from), Choice("Joker", partial(self.app.tell, advice))]

    def adjustments(self, player: int) -> list[Choice]:
        return [Choice("Pays chips to…", self._pay_whom(self.game.called(player)))]

    def happened(self, before: JacksGame) -> list[str]:
        self._moved = minus(self.game.ledger.totals, before.ledger.totals)
        self.due = self.payments() if self.game.over else []
        was, now = before.hand, self.game.hand
        if not (now and now.phase == "declare"):
            self.going_in = set()
        elif was and was.phase != "declare":  # undone, so offer the same choice to be put right
            self.going_in = {part.player for part in was.entered} & set(now.players)
        return words.calls(before, self.game)

    def table_top(self, stage: Stage, box: Box) -> None:
        order = self.game.seats.order
        half = -(-len(order) // 2)
        if stage.upright:
            ring, action = box.top(min(max(half * 60, 300), 330))
            far, near, stakes = ring.right(140)[0], ring.left(140)[0], ring.inset(146, 0)
            places = far.rows(half) + near.rows(len(order) - half)[::-1]
        else:
            far, box = box.top(56)
            near, box = box.bottom(56)
            stakes, action = box.left(230)
            places = far.columns(half) + near.columns(len(order) - half)[::-1]
        self._stakes(stage, stakes)
        stage.tile(action, Look(theme.FELT, theme.CHALK), name="felt")
        felt.draw(self, stage, action.inset(8))
        seats = {player: place.centred(250, 110) for player, place in zip(order, places, strict=True)}
        for player, place in seats.items():
            self._seat(stage, place, player)
        button = seats[self.game.dealer].inset(4).top(22)[0].left(22)[0]
        stage.tile(button, Look(theme.CHALK, theme.INK), "D", 16, radius=11, name="dealer", glide=True)
        for player, chips in self._moved.items():
            if player in seats:
                start, end = (stakes, seats[player]) if chips > 0 else (seats[player], stakes)
                stage.slide(start, end, self.colour(player))
        self._moved = {}

    def _stakes(self, stage: Stage, box: Box) -> None:
        game = self.game
        stage.tile(box, theme.QUIET, name="stakes")
        cost, box = box.inset(8).bottom(46)
        stage.tile(
            cost,
            theme.DANGER,
            f"Go in and lose: {game.cost:,}" if not game.over else "Game over",
            24,
            name="cost",
        )
        wild, box = box.bottom(40)
        # The last piss card stays up beside its showdown until the next is flipped.
        hand = game.hand or (game.hands[-1] if game.hands else None)
        wilds = words.wilds(hand, past=hand is not game.hand)
        stage.text(wild, wilds, 24, theme.GOLD if game.hand else theme.DIM, name="wild")
        pot, card = box.bottom(66) if stage.upright else box.right(box.w / 2)
        fix = partial(fix_piss, self, len(game.hands) + bool(game.hand)) if hand else None
        stage.card(card, hand.piss if hand else None, "piss card", fix)
        label, amount = pot.centred(pot.w, 100).top(18 if stage.upright else 26, 0)
        stage.text(label, "POT", 18, theme.DIM)
        stage.text(amount, f"{game.pot:,}" if game.pot < 10**12 else f"{game.pot:.3g}", 60, name="pot")

    def _seat_state(self, player: int) -> tuple[str, bool, Tap | None]:
        """What a seat says, whether it is lit, and what a tap on it does."""
        hand = self.game.hand
        if hand is None:
            return "away" * (player in self.game.seats.away), False, partial(open_player, self, player)
        if player not in hand.players:
            return "away", False, None
        part = hand.part(player)
        if part.in_ is None:
            going = player in self.going_in
            return (
                "IN" if going else "out",
                going,
                partial(self.going_in.symmetric_difference_update, {player}),
            )
        if not part.in_ or part.folded:
            return "folded" if part.folded else "out", False, None
        if hand.phase == "show":
            if part.cards:
                return "shown", False, None
            wanted = player == self.game.showing(self.lookout.subject)
            return "SHOW" if wanted else "in", wanted, partial(self.lookout.ask_for, player)
        return (
            "TURN" if player == hand.to_act else f"bet {part.bet:,}" if part.bet else "in",
            player == hand.to_act,
            None,
        )

    def _seat(self, stage: Stage, box: Box, player: int) -> None:
        (state, lit, tap), colour = self._seat_state(player), self.colour(player)
        idle = state in ("out", "folded", "away")
        look = Look(colour, theme.INK) if lit else Look(theme.PANEL, colour, theme.CLEAR if idle else colour)
        stage.tile(box, look, name=f"seat {player}")
        name, line = box.inset(6, 3).rows((1.2, 1))
        name = name.inset(22, 0) if box.w > 150 else name.left(20 * (player == self.game.dealer), 2)[1]
        stage.text(
            name,
            short(self.game.called(player), 14 if box.w > 150 else 9),
            24,
            look.ink,
            name=f"name {player}",
        )
        words_ = "  ·  ".join(filter(None, (signed(self.game.ledger[player]), state)))
        stage.text(line, words_, 20, look.ink if lit else theme.CHALK, name=f"state {player}")
        stage.key(box, "", tap, theme.UNSEEN, name=f"seat {self.game.called(player)}")
