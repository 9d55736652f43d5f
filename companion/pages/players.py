"""Joining, leaving, sitting out, renaming and changing seats."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.names import typed
from companion.pages import theme
from companion.pages.sheets import Menu, Typing
from companion.pages.sketch import Choice, Tap
from companion.pages.view import View
from companion.pages.words import sentence, short
from companion.referee.actions import Join, Leave, Rename, Reseat, SetDealer, SitOut

_TITLE_NAME = 24  # letters


@dataclass(frozen=True)
class Players:
    view: View[Any]
    adjustments: Callable[[int], list[Choice]]  # the game's own entries on a player's page
    seat: Callable[[str, str], None]  # someone joins, to the left of another

    def _swap(self, one: int, other: int) -> Tap | None:
        game, swapped = self.view.game, {one: other, other: one}
        order = tuple(game.called(swapped.get(player, player)) for player in game.seats.order)
        return self.view.playing(Reseat(order))

    def _rename(self, name: str, text: str) -> None:
        view = self.view
        to = typed(text, (other for other in view.game.seats.names if other != name))
        view.session.do(Rename(name, to))
        if view.settings.sober(name):
            view.settings.set_drinking(to, False)

    def _ask_name(self, title: str, name: str, done: Callable[[str], None]) -> None:
        self.view.device.open(Typing(self.view.device, title, {"Name": name}, done))

    def _place(self, name: str) -> None:
        view, game = self.view, self.view.game
        game.seats.join(name)  # refuse a bad name before asking anything else
        choices = [view.player_choice(p, partial(self.seat, name, game.called(p))) for p in game.seats.order]
        view.ask(f"{short(name)} sits to the left of", "", choices)

    def _place_typed(self, text: str) -> None:
        self._place(typed(text, self.view.game.seats.names))

    def open_one(self, player: int) -> None:
        view = self.view
        seats, name = view.game.seats, view.game.called(player)
        rename = partial(self._ask_name, "Rename", name, partial(self._rename, name))
        choices = [Choice("Rename", rename), *self.adjustments(player)]
        if player in seats.order:
            away = player in seats.away
            others = [view.player_choice(p, self._swap(player, p)) for p in seats.order if p != player]
            choices += [
                Choice("Make dealer", view.correcting(SetDealer(name))),
                Choice("Swap seats", view.asking("Swap seats with", others)),
                Choice("Sit back in" if away else "Sit out", view.playing(SitOut(name, not away))),
                Choice("Leave", view.playing(Leave(name)), theme.DANGER),
            ]
        else:
            choices.append(
                Choice("Come back", partial(self._place, name) if view.game.can(Join(name)) else None)
            )
        refused = view.game.refusal(Leave(name) if player in seats.order else Join(name))
        view.ask(short(name, _TITLE_NAME), sentence(str(refused)) if refused else "", choices)

    def _choices(self) -> list[Choice]:
        view, seats = self.view, self.view.game.seats
        notes = {player: "sitting out" if player in seats.away else "" for player in seats.order}
        notes |= {player: "has left" for player in range(len(seats.names)) if player not in notes}
        players = [view.player_choice(p, partial(self.open_one, p), note) for p, note in notes.items()]
        if view.game.under_way:
            return [Choice("Seats change between rounds", None), *players]
        room = view.game.can(Join(seats.spare_name()))
        join = partial(self._ask_name, "Who joins?", "", self._place_typed) if room else None
        return [Choice("Someone joins", join), *players]

    def open_all(self) -> None:
        self.view.device.open(Menu(self.view.device, "Players, clockwise", self._choices, stays=True))
