"""The table in King's Cup."""

from collections.abc import Sequence
from functools import partial

from companion.games.kings import late, naming, words
from companion.games.kings.cup import ring_and_cup
from companion.games.kings.effects import PENALTY
from companion.games.kings.history import KingsHistory, fix_card, open_draw
from companion.games.kings.in_force import in_force
from companion.games.kings.pictures import picture
from companion.games.kings.view import KingsView
from companion.pages.play import finale
from companion.pages.play.scores import seat_boxes
from companion.pages.play.screen import GameScreen
from companion.pages.shell.catalogue import Catalogue
from companion.pages.shell.device import Device
from companion.pages.toolkit import pieces, theme
from companion.pages.toolkit.box import GAP, TOUCH, Box
from companion.pages.toolkit.moment import Moment
from companion.pages.toolkit.sketch import Choice, Sketch, Tap
from companion.pages.toolkit.theme import Look, Size
from companion.pages.toolkit.words import joined
from companion.people.writing import clipped
from companion.referee.actions import End
from companion.referee.events import Event
from companion.referee.kings.actions import PlayOn
from companion.referee.kings.events import CardDrawn, Penalised
from companion.referee.kings.game import KINGS, KingsGame
from companion.referee.kings.rounds import DrawnCard, Penalty
from companion.referee.kings.rules import FOURTH_KING, Effect
from companion.session.public import PublicSession

_STRIP_SHARE, _LEAST_STRIP, _TALLEST_STRIP = 0.15, 56, 92
_RING_SHARE = 0.27  # of the stage's width
_NEXT, _NEXT_WIDE = 40, 520
_LATE_TALL = late.IN_SIGHT * (TOUCH + GAP) - GAP
_LATE_WIDE = 170  # of an unnamed card's key, once the game is over
_TILT = -5  # degrees
_LONGEST_OUTCOME = 80  # letters


class KingsScreen(GameScreen[KingsGame]):
    view_kind = KingsView
    view: KingsView
    misdeal_note = "Put it back in the ring, and draw again. Undo takes back a card that was read"

    def __init__(self, device: Device, games: Catalogue, session: PublicSession) -> None:
        super().__init__(device, games, session)
        session.adds = self.view.groups.drinks

    @property
    def _latest(self) -> DrawnCard | None:
        return self.game.draws[-1] if self.game.draws else None

    @property
    def _penalty(self) -> Penalty | None:
        """The penalty that has just been booked, while it is still the news."""
        penalty = self.game.penalties[-1] if self.game.penalties else None
        return penalty if PENALTY.moment() in self.moments else None

    @property
    def ground(self) -> theme.Ground:
        """A card keeps its colour until the next."""
        if self.game.over or self.lamp or self._latest is None:
            return super().ground
        return words.staging(self.game, self._latest).ground

    def history(self) -> Tap:
        return lambda: self.device.open(KingsHistory(self.view))

    def mishaps(self) -> list[Choice]:
        return [
            Choice("Joker", partial(self.device.tell, "Put the joker aside, and draw again"), icon="card")
        ]

    def adjustments(self, player: int) -> list[Choice]:
        return [
            Choice("Penalty", self.view.penalising(player)),
            Choice("Draws next", self.view.giving_the_draw(player)),
        ]

    def cue(self) -> str:
        return f"{self.game.called(self.game.drawer)} is next"

    def moments_in(self, events: Sequence[Event]) -> list[Moment]:
        drawn = [words.staging(self.game, event.draw) for event in events if isinstance(event, CardDrawn)]
        penalties = [PENALTY for event in events if isinstance(event, Penalised)]
        return [staging.moment() for staging in (*drawn, *penalties)]

    def _face_tap(self, player: int) -> Tap | None:
        if self._latest and naming.takes_a_face(self._latest):
            return naming.face_tap(self.view, player)
        return self.players.opening(player)

    def _keys(self) -> list[Choice]:
        view, game, draw = self.view, self.game, self._latest
        keys = self.suggestions()
        if draw and draw.effect is Effect.RULE:
            ask = partial(naming.ask_rule, view, len(game.draws))
            label, look = ("Change the rule", theme.PLAIN) if draw.rule else ("Pick a rule", theme.NEXT)
            keys.append(Choice(label, ask, look, about=draw.number))
        if draw and view.groups.unasked(draw):
            keys.append(naming.group_is_complete(view, draw))
        if game.cup and game.rules.until == FOURTH_KING:  # by a late correction, which never ends a game
            keys.append(Choice("End the game", view.playing(End()), theme.NEXT))
        culprits = [view.player_choice(p, view.penalising(p)) for p in game.seats.playing]
        tap_in = self.tap_in_key(due=not view.camera_for(game.drawer))
        return [*keys, Choice("Penalty", view.asking("Whose penalty?", culprits)), tap_in]

    def _news(self, draw: DrawnCard | None) -> tuple[str, str]:
        """What has come of the latest card or penalty, and what may still be tapped."""
        game = self.game
        if penalty := self._penalty:
            return f"Penalty! {words.drinks(game, penalty)}", ""
        if draw is None:
            return "", ""
        return clipped(words.outcome(game, draw), _LONGEST_OUTCOME), naming.invitation(self.view, draw)

    def _how_to_begin(self) -> str:
        camera = self.view.camera_for(self.game.drawer)
        if not camera:
            return "Tap in each card as it is drawn"
        return f"Hold it up to {camera}" if self.view.held_up_to(self.game.drawer) else "Lay it face up"

    def _who_is_next(self, sketch: Sketch, box: Box) -> None:
        game, suspense = self.game, words.suspense(self.game)
        look = theme.WARNING if suspense else Look(self.view.colour(game.drawer), theme.INK)
        said = joined("  ·  ", f"{self.view.who(game.drawer)} draws", suspense)
        wide = _NEXT_WIDE if suspense else _NEXT_WIDE / 2
        sketch.panel(
            box.centred(wide, box.h), look, said, Size.LARGE, radius=pieces.ROUND, name="next", pop=said
        )

    def _moment(self, sketch: Sketch, box: Box) -> None:
        game, draw, inks, beat = self.game, self._latest, self.inks, str(len(self.game.draws))
        foot, box = box.bottom(_NEXT)
        self._who_is_next(sketch, foot)
        art, headline, line, news = box.rows((3.1, 2, 1.5, 1.1))
        card, drawing = art.centred(art.h * 1.9, art.h).columns((0.9, 1))
        fix = partial(fix_card, self.view, len(game.draws)) if draw else None
        sketch.card(card.inset(theme.HAIR * 2), draw.card if draw else None, "last card", fix, _TILT)
        picture(sketch, drawing.inset(drawing.h * 0.1), draw.effect if draw else Effect.POUR, inks.bright)
        title = words.title(game, draw) if draw else "Draw a card"
        sketch.text(headline, title.upper(), Size.SHOUT, inks.bright, name="headline", pop=beat)
        rule = words.instruction(game, draw) if draw else self._how_to_begin()
        sketch.text(line, rule, Size.TITLE, inks.plain, name="detail")
        outcome, invitation = self._news(draw)
        said, ink = joined(". ", outcome, invitation), inks.bright if outcome else inks.faint
        sketch.text(news, said, Size.BIG, ink, bold=bool(outcome), name="outcome", pop=outcome)

    @property
    def _ended_too_soon(self) -> bool:
        """Whether a card ended the game, and a correction has since taken one of the kings away."""
        return not self.game.moved_on and self.session.can(PlayOn())

    def _ending(self) -> finale.Ending:
        game, cup, last = self.game, self.game.cup, self._latest
        if self._ended_too_soon:
            return finale.Ending("Not over yet", f"Only {len(game.kings)} of the {KINGS} kings are out")
        if cup is None or last is None:
            return finale.Ending("That's the game", "Nobody drew the fourth king")
        if cup != last and not game.cards_left:  # so the last card is still to be played
            how = joined(". ", words.instruction(game, last), words.outcome(game, last))
            return finale.Ending(
                f"Last card: {words.title(game, last)}", clipped(how, _LONGEST_OUTCOME), last.drawer
            )
        how = f"{cup.card.pretty} was the fourth king, and card {game.draws.index(cup) + 1}"
        return finale.Ending(words.instruction(game, cup), how, cup.drawer)

    def _finale(self, sketch: Sketch, box: Box) -> None:
        keys, play_on = self.afterwards(), self.view.playing(PlayOn())
        if self._ended_too_soon:
            keys = [
                *(key._replace(look=theme.OUTLINE) for key in keys),
                Choice("Play on", play_on, theme.NEXT),
            ]
        elif play_on:
            keys.append(Choice("Play on", play_on, theme.OUTLINE))
        elif self.game.draws:
            keys.append(
                Choice("Last card", partial(open_draw, self.view, len(self.game.draws)), theme.OUTLINE)
            )
        box = self.finale_keys(sketch, box, keys)
        if not sketch.passive and (unnamed := late.offered(self.view)):
            row, box = box.bottom(gap=2 * GAP)
            row = row.centred(len(unnamed) * _LATE_WIDE, row.h)
            late.keys(sketch, row.columns(len(unnamed)), self.view, unnamed)
        awards = () if self._ended_too_soon else self.awards
        finale.with_awards(sketch, box, self.view, self._ending(), awards)

    def table_top(self, sketch: Sketch, box: Box) -> None:
        game, draw = self.game, self._latest
        if game.over:
            self._finale(sketch, box)
            return
        if not sketch.passive and not self.question:
            row, box = box.bottom()
            self.key_row(sketch, row, self._keys())
        strip, box = box.bottom(min(max(box.h * _STRIP_SHARE, _LEAST_STRIP), _TALLEST_STRIP))
        in_force(sketch, strip, self.view)
        seats, stage = seat_boxes(box, len(game.seats.order), sketch.upright)
        naming.faces(sketch, seats, self.view, self._penalty or draw, self._face_tap)
        ring, stage = stage.left(stage.w * _RING_SHARE)
        # Unnamed cards lie away from the faces. Their place is always kept, so that nothing jumps.
        unnamed, ring = ring.top(_LATE_TALL) if sketch.upright else ring.bottom(_LATE_TALL)
        late.keys(sketch, unnamed.rows(late.IN_SIGHT), self.view, late.offered(self.view))
        ring_and_cup(sketch, ring, game, self.inks)
        self._moment(sketch, stage.centred(stage.w, stage.w * 1.3))
