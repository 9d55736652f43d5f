"""The showdown on the table's screen: the question, the hands, and under them the faces that pay."""

from functools import partial
from math import ceil

from companion.games.jacks import words
from companion.games.jacks.showdown import mending, standing
from companion.games.jacks.showdown.spread import spread
from companion.games.jacks.showdown.standing import ShownHand
from companion.games.jacks.table import felt
from companion.games.jacks.view import JacksView
from companion.pages.play.screen import GameScreen
from companion.pages.toolkit import pieces, theme
from companion.pages.toolkit.box import GAP, TOUCH, Box
from companion.pages.toolkit.sketch import Choice, Sketch, Tap
from companion.pages.toolkit.theme import Look, Size
from companion.referee.jacks.events import BestSoFar
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import HAND, KITTY, Hand

_FACE, _WIDEST_FACE, _LEAST_FACE = 60, 230, 104
_TOP_SHARE, _STAKES_SHARE, _TOP_UPRIGHT = 0.2, 0.19, 76
_MOST_GUESSES = 2  # keys for a card that will not read
_GOLD_FACE = theme.NEXT._replace(glow=theme.glowing(theme.GOLD))


class Showdown:
    def __init__(self, screen: GameScreen[JacksGame], view: JacksView) -> None:
        self._screen, self._view = screen, view
        self._split_asked: tuple[int, bool] | None = None  # a hand's number, and what the table chose for it
        self._announced = self._best  # a screen that opens late does not call it again

    @property
    def hand(self) -> Hand | None:
        """None unless a showdown is on."""
        hand = self._view.game.hand
        return hand if hand and hand.phase == "show" else None

    @property
    def _hands(self) -> list[ShownHand]:
        return standing.hands_in_sight(self._view, self.hand) if self.hand else []

    @property
    def _best(self) -> BestSoFar | None:
        best = standing.best_of(self._hands)
        return BestSoFar(best[0].strength, len(best) > 1) if best and best[0].strength else None

    def take_news(self) -> BestSoFar | None:
        """The best hand, if that has changed since this was last asked."""
        before, self._announced = self._announced, self._best
        return self._announced if self._announced != before else None

    @property
    def _is_splitting(self) -> bool:
        """Once a face is chosen for a split, no new hand turns the faces back into keys that pay."""
        if self._split_asked and self._split_asked[0] == self._view.game.number:
            return self._split_asked[1]
        return bool(self._view.session.selected) or len(standing.best_of(self._hands)) > 1

    def _ask_split(self, is_splitting: bool) -> None:
        self._split_asked = self._view.game.number, is_splitting
        for player in self._view.session.selected:
            self._view.session.toggle_selected(player)

    def _likely_winners(self) -> set[int]:
        """The owners of the best hands, where they are known and no hand is still face down."""
        hands = self._hands
        if any(not hand.cards for hand in hands):
            return set()
        return {hand.owner for hand in standing.best_of(hands) if hand.owner is not None}

    def _sharing(self, hand: Hand) -> list[int]:
        """Those who are chosen for a split. The likely winners start out chosen."""
        chosen = (self._likely_winners() - {KITTY}) ^ self._view.session.selected
        return [player for player in hand.contenders if player in chosen]

    def _face(self, hand: Hand, owner: int) -> Choice:
        view, pay = self._view, partial(standing.pay, self._view, [owner])
        if self._is_splitting and owner != KITTY:
            key = mending.face(view, owner, partial(view.session.toggle_selected, owner), "share")
            is_chosen = owner in self._sharing(hand)
            look = theme.CHOSEN if is_chosen else Look(theme.COAL, key.look.fill, key.look.fill)
            return key._replace(label=f"{key.label} shares" if is_chosen else key.label, look=look)
        key = mending.face(view, owner, pay, "pay")
        label = "The kitty holds" if owner == KITTY else f"Pay {key.label}"
        look = (
            _GOLD_FACE
            if self._likely_winners() == {owner}
            else Look(theme.COAL, key.look.fill, key.look.fill)
        )
        return key._replace(label=label, look=look, about=view.game.number)

    def _faces(self, sketch: Sketch, box: Box, hand: Hand) -> Box:
        """Gives what is left of the box."""
        owners = hand.contenders
        down = ceil(len(owners) / (box.w // _LEAST_FACE))
        across, tall = ceil(len(owners) / down), _FACE if down == 1 else TOUCH
        rows, rest = box.bottom(down * (tall + GAP) - GAP, 2 * GAP)
        cells = rows.centred(across * _WIDEST_FACE, rows.h).grid(across, down)
        for cell, owner in zip(cells, owners, strict=False):
            sketch.choice(cell, self._face(hand, owner), Size.BIG, pieces.ROUND)
        return rest

    def _keys(self, hand: Hand) -> list[Choice]:
        view, number = self._view, self._view.game.number
        if self._is_splitting:
            sharing = self._sharing(hand)
            pay = partial(standing.pay, view, sharing) if len(sharing) > 1 else None
            label = f"Pay {words.listed(view, sharing)}" if pay else "Tap those who tie"
            one = Choice("One winner", partial(self._ask_split, False))
            return [one, Choice(label, pay, theme.NEXT, "Pay the split", about=(number, *sharing))]
        can_split = len(hand.standing) > 1
        is_face_down = any(not one.cards and one.size == HAND for one in self._hands)
        return [
            Choice("Split", partial(self._ask_split, True) if can_split else None),
            Choice("Tap in a hand", partial(mending.tap_in_hand, view, hand)),
            *([Choice("Turn them over", view.session.turn_over)] if is_face_down else []),
            *self._screen.suggestions()[:_MOST_GUESSES],
        ]

    def _question(self, sketch: Sketch, box: Box, hand: Hand) -> Box:
        """Between the wild card and the pot. Gives what is left of the box."""
        view, asked = self._view, "Who splits the pot?" if self._is_splitting else "Whose is the best hand?"
        top, box = box.top(_TOP_UPRIGHT if sketch.upright else box.h * _TOP_SHARE)
        share = top.w * (0.5 if sketch.upright else _STAKES_SHARE)
        wild, top = top.left(share)
        pot, top = top.right(min(share, top.w))
        if sketch.upright:
            top, box = box.top(_TOP_UPRIGHT)
        felt.wild_card(sketch, wild, view, in_a_row=True)
        amount, cost = pot.rows((1.7, 1))
        sketch.text(amount, f"Pot {view.money(hand.pot)}", Size.HEADING, name="pot")
        sketch.panel(cost, theme.DANGER, f"Losers pay {view.money(view.game.cost)}", Size.LEAD, name="cost")
        headline, detail = top.rows((2.3, 1))
        sketch.text(headline, asked, Size.GIANT, self._screen.inks.bright, name="headline", pop=asked)
        cheers = "  ".join(moment.words for moment in self._screen.moments).upper()
        note = cheers or words.decider([one.strength for one in self._hands if one.strength])
        sketch.text(detail, note, Size.LARGE, self._screen.inks.plain, bold=bool(cheers), name="detail")
        return box

    def _how_to_show(self) -> str:
        view = self._view
        if view.looks_down:
            return "Turn the hands over, or just tap the winner"
        camera = "their own phones" if view.session.phones_asked else view.camera_for(None)
        return f"Show hands to {camera} in any order, or just tap the winner" if camera else "Tap the winner"

    def _opening(self, hand: Hand, shown: ShownHand) -> Tap | None:
        is_open_to_change = shown.number is not None and shown.cards
        return partial(mending.open_shown, self._view, hand, shown) if is_open_to_change else None

    def draw(self, sketch: Sketch, box: Box, hand: Hand) -> None:
        if not sketch.passive:
            row, box = box.bottom()
            self._screen.key_row(sketch, row, self._keys(hand))
        box = self._question(sketch, self._faces(sketch, box, hand), hand)
        felt.table(sketch, box, is_square=True)
        hands, box = self._hands, box.inset(2 * GAP)
        if hands:
            spread(
                sketch, box, self._view, hands, hand.piss, partial(self._opening, hand), len(hand.contenders)
            )
        else:
            sketch.text(box.inset(theme.PAD), self._how_to_show(), Size.BIG, bold=False, name="how")
