"""The table in Fuck the Dealer. The 13 piles are also the guess keys."""

from functools import partial
from typing import TYPE_CHECKING

from companion.referee.actions import Join
from companion.referee.cards import RANKS, Rank, rank_text
from companion.referee.dealer.actions import AdjustSips, CardsLeft, Discard, Guess, Quick, SetGuesser
from companion.referee.dealer.game import LAST_CARDS, DealerGame
from companion.referee.dealer.odds import best_guess, chances
from companion.referee.dealer.turn import DealerRules
from companion.sips import balances
from companion.table import Table
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.cards import Pile
from companion.ui.dealer import words
from companion.ui.dealer.turns import Turns, fix_card, open_turn
from companion.ui.game import GameScreen
from companion.ui.page import Choice, Page, keys, short
from companion.ui.sheets import Amount, CardPicker
from companion.ui.stage import Stage, Tap
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside


class Screen(GameScreen[DealerGame]):
    titles = ("Fuck the Dealer", "Beat the Dealer")
    blurb = "Guess the card. Higher or lower?"
    emblem = ("3C", "", "QH")
    featured_rule = "ace"

    def __init__(self, app: "Tableside", table: Table) -> None:
        super().__init__(app, table)
        self._fix_older = False

    @staticmethod
    def rule_blanks(rules: DealerRules, clean: bool) -> dict[str, object]:
        return words.rules(rules)

    @property
    def lamp(self) -> bool:
        waiting = self.game.under_way or (self._quick and not self.game.over)
        return waiting and not self.game.holding and not self.app.camera_trouble

    @property
    def _quick(self) -> bool:
        return self.app.settings.preferences.quick and not self.game.guesses

    def history(self) -> Page:
        return Turns(self)

    def seat(self, name: str, after: str) -> None:
        self.do(Join(name, after))

    def mishaps(self) -> list[Choice]:
        game, app = self.game, self.app
        note = "For a missing or doubled card, or a count that has drifted. Three ends the game."
        count = Amount(
            app,
            "Cards left",
            game.cards_left,
            lambda left: self.do(CardsLeft(left)),
            steps=(1, 5, 10),
            note=note,
            refusal=lambda left: game.refusal(CardsLeft(left)),
        )
        end = Choice("End the game", self.playing(CardsLeft(LAST_CARDS)), theme.DANGER)
        three = partial(self.ask, "Three left?", "That ends the game, with the shot.", [end])
        return [
            Choice("Joker", None if game.over else self._joker),
            Choice("Cards left", partial(app.open, count) if end.tap else None),
            Choice("Three left now", three if end.tap else None),
        ]

    def _joker(self) -> None:
        if self.game.holding:
            self.do(Discard())
        self.app.tell("Put the joker aside and take the next card. The guesses stand")

    def adjustments(self, player: int) -> list[Choice]:
        name, settings, now = (
            self.game.called(player),
            self.app.settings,
            balances(self.game, self.app.settings.poured)[player],
        )
        amount = Amount(
            self.app,
            f"{short(name)}'s total",
            self.total(player),
            lambda to: self.correct(AdjustSips(name, to - now)),
            steps=(1, 5, 10),
            refusal=lambda to: self.game.refusal(AdjustSips(name, to - now)),
        )
        sober = settings.sober(name)
        return [
            Choice("Adjust total", partial(self.app.open, amount)),
            Choice("Make guesser", self.correcting(SetGuesser(name))),
            Choice(
                "Drinking again" if sober else "Not drinking", partial(settings.set_drinking, name, sober)
            ),
        ]

    def happened(self, before: DealerGame) -> list[str]:
        game = self.game
        if self._fix_older and len(game.turns) > len(before.turns):
            # Only now that the card is public can the turn that has it too be shown.
            older = [n for n, turn in enumerate(game.turns[:-1], 1) if turn.card == game.turns[-1].card]
            for number in older[:1]:
                open_turn(self, number)
        self._fix_older &= game.holding
        return words.calls(before, game, self.app.settings)

    def _tap_in(self) -> None:
        game = self.game
        secret = len(game.guesses) < 2 and not game.quick and not self._quick
        note = "Everyone can see this. Say the hint aloud, and tap in after a hit or the second guess."
        self.app.open(CardPicker(self.app, "Which card is it?", self.tap_in, game.out, note * secret))

    def _count_then_fix(self) -> None:
        self._fix_older = True
        self.answer(True)

    def _choices(self) -> list[Choice]:
        game, question = self.game, self.lookout.question
        if game.over:
            return self.afterwards()
        if question and question.question == "played":
            return [
                Choice("Fix that turn", self._count_then_fix, theme.NEXT),
                Choice("Count it anyway", partial(self.answer, True)),
                Choice("Ignore", partial(self.answer, False)),
            ]
        if question:
            return [
                Choice("Replace it", partial(self.answer, True)),
                Choice("Keep it", partial(self.answer, False), theme.NEXT),
            ]
        choices = self.suggestions()
        if self._quick and not game.quick:
            choices = [
                Choice(f"{how.capitalize()} try", self.playing(Quick(how)), theme.NEXT)
                for how in ("first", "second")
            ]
        if game.holding:
            return [*choices, Choice("Wrong card", self.playing(Discard()))]
        due = self.app.camera_trouble and (len(game.guesses) == 2 or game.quick)
        return [*choices, Choice("Tap in card", self._tap_in, theme.NEXT if due else theme.PLAIN)]

    def table_top(self, stage: Stage, box: Box) -> None:
        board, box = box.bottom(box.h * (0.42 if stage.upright else 0.46))
        count = len(self.game.seats.order)
        if stage.upright:
            scores, call = box.bottom(min(-(-count // (2 if count < 9 else 3)) * 44, 150))
            across = 2 if count < 9 else 3
        else:
            across = 1 if count < 7 else 2
            scores, call = box.right(240 if across == 1 else 310)
        self._call(stage, call)
        self._scores(stage, scores, across)
        self._board(stage, board)

    def _call(self, stage: Stage, box: Box) -> None:
        game, question = self.game, self.lookout.question
        stage.tile(box, Look(theme.PAPER if self.lamp else theme.FELT, theme.CHALK), name="call")
        inks = (theme.INK, theme.INK, theme.RED) if self.lamp else (theme.CHALK, theme.DIM, theme.GOLD)
        card, box = box.inset(8).left(min(box.h * 0.66, box.w * 0.25), 10)
        if game.turns and not game.under_way:
            stage.card(card, game.turns[-1].card, "last card", partial(fix_card, self, len(game.turns)))
        else:
            stage.card(card, None, "last card")
        row, box = box.bottom()
        keys(stage, row, self._choices())
        said = words.call(
            game,
            self.app.settings,
            self._quick,
            bool(self.app.camera_trouble),
            question.question if question else None,
        )
        headline, detail, prompt = box.rows((2.3, 1, 1.3))
        stage.text(headline, said.headline, 72, inks[2] if game.hint else inks[0], name="headline")
        stage.text(detail, said.detail, 18, inks[1], bold=False, name="detail")
        stage.text(prompt, said.prompt, 28, inks[2], name="prompt")

    def _scores(self, stage: Stage, box: Box, across: int) -> None:
        game = self.game
        down = -(-len(game.seats.order) // across)
        cells = [cell for column in box.columns(across) for cell in column.rows(down)]
        roomy = cells[0].w > 200
        roles = dict.fromkeys(game.seats.away, ("away", theme.PLAIN))
        if not game.over:
            roles[game.guesser] = ("GUESS" if roomy else "Guess", Look(theme.NIGHT, theme.CHALK))
        roles[game.dealer] = ("DEALER" if roomy else "Deal", theme.NEXT)
        badges = []
        for cell, player in zip(cells, game.seats.order, strict=False):
            colour, guessing = self.colour(player), player == game.guesser and not game.over
            look = Look(colour, theme.INK) if guessing else Look(theme.PANEL, colour)
            stage.tile(cell, look, name=f"seat {player}")
            total, name = cell.inset(6 if roomy else 3, 0).right(44 if roomy else 28, 2)
            if player in roles:
                badge, name = name.right(68 if roomy else 46, 2)
                badges.append((badge.centred(68, 22), *roles[player]))
            called = short(game.called(player), int(min(name.w / 7.5, 14)))
            stage.text(name, called, 24, look.ink, align="left", name=f"name {player}")
            stage.text(total, str(self.total(player)), 28, look.ink, align="right", name=f"sips {player}")
        for badge, role, look in badges:
            stage.tile(badge, look, role, 14 if roomy else 12, glide=True)

    def _guess(self, rank: Rank) -> Tap | None:
        return self.playing(Quick("miss", rank) if self._quick else Guess(rank))

    def _board(self, stage: Stage, box: Box) -> None:
        game = self.game
        cells = box.grid(5, 3) if stage.upright else box.grid(7, 2)
        out, closed = game.out, game.closed
        guesses = {rank: self._guess(rank) for rank in RANKS}
        show_odds = self.app.settings.preferences.odds and any(guesses.values())
        odds, best = (chances(game), best_guess(game)) if show_odds else ({}, None)
        ranks = sorted(RANKS, key=game.rules.value)
        for cell, rank in zip(cells, ranks, strict=False):
            unlikely = bool(game.hint) and game.rules.hint(game.guesses[0], rank) != game.hint
            suits = frozenset(card.suit for card in out if card.rank == rank)
            stage.flipping(Pile, cell, f"pile {rank}", rank in closed, rank, suits, unlikely)
            if rank in odds:
                edge = cell.inset(2).top(16)[0]
                stage.tile(edge.right(36)[0], Look(theme.FAINT, theme.INK), f"{odds[rank]:.0%}", 12, radius=5)
                if rank == best:
                    stage.tile(edge.left(34)[0], theme.NEXT, "best", 12, radius=5)
            stage.key(cell, "", guesses[rank], theme.UNSEEN, name=rank_text(rank))
        counts = cells[13]._replace(w=cells[-1].x + cells[-1].w - cells[13].x)
        stage.tile(counts, theme.QUIET, name="counts")
        left, misses = counts.inset(4).rows((1.5, 1))
        stage.text(left, f"{game.cards_left} left", 34, name="cards left")
        stage.text(
            misses,
            f"Misses {game.misses} of {game.rules.misses_to_pass}",
            18,
            theme.GOLD if game.misses else theme.DIM,
            name="misses",
        )
