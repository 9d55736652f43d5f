"""The screen while the table has dealt again. A tap that is meant for the new hand must not go to the old."""

from companion.games.jacks import felt
from companion.pages.play.screen import GameScreen
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Choice, Sketch, Tap
from companion.pages.toolkit.theme import Size
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import Hand

_WHY = "The next hand has been dealt, and its pot rests on this one."


def draw(sketch: Sketch, box: Box, screen: GameScreen[JacksGame], hand: Hand, finish: Tap) -> None:
    """Its key is at the top, far from the faces that pay and the key that goes in."""
    felt.table(sketch, box, is_square=True)
    headline, key, card, why = box.inset(2 * theme.PAD).rows((1.4, 1, 2.4, 0.8))
    sketch.text(headline, "First finish this hand", Size.GIANT, name="headline")
    screen.key_row(sketch, key.centred(key.w, theme.MAIN_KEY), [Choice("Finish it", finish, theme.NEXT)])
    felt.tagged_card(sketch, card, hand.piss, "piss card", "WILD")
    sketch.text(why, _WHY, Size.LEAD, bold=False, name="detail")
