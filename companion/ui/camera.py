"""The camera page, and the check of a whole deck."""

from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from kivy.graphics.texture import Texture

from companion.referee.cards import RANKS, SUITS, Card, parse_card
from companion.referee.errors import Malformed
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.howto import HowTo
from companion.ui.page import Choice, Sheet, keys, short
from companion.ui.sheets import Menu, Typing, option
from companion.ui.stage import Stage
from companion.ui.theme import Look
from vision.sight import Sight

if TYPE_CHECKING:
    from companion.ui.app import Tableside

SLOW = 0.6  # seconds to settle, past which a card is worth knowing about


class CameraPage(Sheet):
    title = "Camera"
    wants_camera = True

    def __init__(self, app: "Tableside", veiled: bool = False) -> None:
        """`veiled` asks before showing anything, because a secret card may be in view."""
        super().__init__(app)
        self._veiled, self._sight = veiled, Sight()
        self._texture: Any = None

    def see(self, sight: Sight) -> bool:
        if self._veiled:
            return False
        picture = self.app.camera.picture if self.app.camera else None
        if picture is not None:
            step = max(len(picture) // 360, 1)
            small = picture[::step, ::step, ::-1]
            size = small.shape[1::-1]
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgb")
                self._texture.flip_vertical()
            self._texture.blit_buffer(small.tobytes(), colorfmt="rgb")
        self._sight = sight
        self.app.speak(["read"] * bool(sight.new))
        return True

    def _choose(self, choice: str) -> None:
        self.app.settings.keep("camera", choice)
        self._texture, self._sight = None, Sight()
        self.app.use_camera(choice)

    def _stream(self, address: str, user: str, password: str) -> None:
        scheme, _, rest = address.strip().partition("://")
        if not rest:
            raise Malformed("a stream address starts with http:// or rtsp://")
        login = f"{quote(user, safe='')}:{quote(password, safe='')}@" if user or password else ""
        self._choose(f"{scheme}://{login}{rest}")

    def _cameras(self) -> None:
        from companion.devices import cameras

        app = self.app
        note = "A phone works with any webcam app that serves MJPEG or RTSP. The password is never shown."
        stream = Typing(app, "Stream", {"Address": "", "User": "", "Password": ""}, self._stream, note)
        choices = [
            Choice(
                short(name, 36),
                partial(self._choose, choice),
                theme.CHOSEN if choice == app.choice else theme.PLAIN,
            )
            for choice, name in (cameras() | {"none": "No camera"}).items()
        ]
        app.open(
            Menu(app, "Which camera?", lambda: [*choices, Choice("A stream…", partial(app.open, stream))])
        )

    def body(self, stage: Stage, box: Box) -> None:
        app = self.app
        controls, view = box.bottom(330) if stage.upright else box.right(300)
        caption, view = view.bottom(56)
        stage.tile(view, theme.QUIET, app.camera_trouble, 24, name="view")
        if self._veiled and not app.camera_trouble:
            unveil = partial(setattr, self, "_veiled", False)
            stage.key(
                view.centred(360, 110),
                "Put the secret card down,\nthen tap for the live view",
                unveil,
                theme.NEXT,
                24,
                name="unveil",
            )
        if self._texture and not app.camera_trouble:
            stage.picture(view, self._texture, self._sight.t)
        cards = " ".join(parse_card(sighting.card).pretty for sighting in self._sight.cards[:8])
        words = cards or self._sight.advice or "Show a card to try it"
        stage.text(caption, "" if app.camera_trouble or self._veiled else words, 34, theme.GOLD, name="read")
        source, choose, *rows, last = controls.rows(6)
        stage.text(
            source, short(app.camera.label, 30) if app.camera else "No camera", 18, theme.DIM, name="source"
        )
        stage.key(choose, "Choose a camera", self._cameras)
        for row, name in zip(rows, app.settings.mounting.declared(), strict=True):
            option(stage, row, app.settings.mounting, name, app.mount)
        keys(
            stage,
            last,
            [
                Choice("Check a deck", None if self._veiled else lambda: app.open(DeckCheck(app))),
                Choice("How to hold", lambda: app.open(HowTo(app))),
            ],
        )


class DeckCheck(Sheet):
    title = "Show each card in turn"
    wants_camera = True

    def __init__(self, app: "Tableside") -> None:
        super().__init__(app)
        self.took: dict[Card, float] = {}
        self._advice = ""

    def see(self, sight: Sight) -> bool:
        for sighting in sight.new:
            self.took[parse_card(sighting.card)] = sighting.took
        self.app.speak(["read"] * bool(sight.new))
        advice, self._advice = self._advice, sight.advice or ""
        return bool(sight.new) or advice != self._advice

    def body(self, stage: Stage, box: Box) -> None:
        row, box = box.bottom()
        again, tally = row.right(120)
        slow = sum(took > SLOW for took in self.took.values())
        words = f"{len(self.took)} read, {slow} slow, {52 - len(self.took)} missing"
        stage.text(
            tally, ". ".join(filter(None, (words, self.app.camera_trouble or self._advice))), 24, name="tally"
        )
        stage.key(again, "Start again", self.took.clear)
        lines = (
            [row.columns(4) for row in box.rows(13)]
            if stage.upright
            else [column.rows(4) for column in box.columns(13)]
        )
        for rank, line in zip(RANKS, lines, strict=True):
            for suit, cell in zip(SUITS, line, strict=True):
                card = Card(rank, suit)
                took = self.took.get(card)
                mark, look = (
                    ("", theme.QUIET)
                    if took is None
                    else ("slow", theme.NEXT)
                    if took > SLOW
                    else ("✓", Look(theme.PAPER, theme.suit_ink(suit)))
                )
                stage.tile(
                    cell, look, (" " if stage.upright else "\n").join((card.pretty, mark)), 20, name=str(card)
                )
