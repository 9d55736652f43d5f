"""Joining, leaving, sitting out, renaming and changing seats."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.names import typed
from companion.referee.actions import Join, Leave, Rename, Reseat, SetDealer, SitOut
from companion.ui import theme
from companion.ui.page import Choice, Page, sentence, short
from companion.ui.sheets import Menu, Typing
from companion.ui.stage import Tap
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.game import GameScreen


def player_choice(screen: "GameScreen[Any]", player: int, tap: Any, note: str = "") -> Choice:
    look = Look(screen.colour(player), theme.INK)
    return Choice(screen.who(player) + note, tap, look, f"player {screen.game.called(player)}")


def _swap(screen: "GameScreen[Any]", one: int, other: int) -> Tap | None:
    swapped = {one: other, other: one}
    order = tuple(screen.game.called(swapped.get(p, p)) for p in screen.game.seats.order)
    return screen.playing(Reseat(order))


def _rename(screen: "GameScreen[Any]", name: str, to: str) -> None:
    sober = screen.app.settings.sober(name)
    to = typed(to, (other for other in screen.game.seats.names if other != name))
    screen.do(Rename(name, to))
    if sober:
        screen.app.settings.set_drinking(to, False)


def open_player(screen: "GameScreen[Any]", player: int) -> None:
    app, seats, name = screen.app, screen.game.seats, screen.game.called(player)
    choices = [
        Choice(
            "Rename", lambda: app.open(Typing(app, "Rename", {"Name": name}, partial(_rename, screen, name)))
        ),
        *screen.adjustments(player),
    ]
    if player in seats.order:
        away = player in seats.away
        others = [player_choice(screen, p, _swap(screen, player, p)) for p in seats.order if p != player]
        choices += [
            Choice("Make dealer", screen.correcting(SetDealer(name))),
            Choice("Swap seats", screen.asking("Swap seats with", others)),
            Choice("Sit back in" if away else "Sit out", screen.playing(SitOut(name, not away))),
            Choice("Leave", screen.playing(Leave(name)), theme.DANGER),
        ]
    else:
        come_back = partial(_place, screen, name) if screen.game.can(Join(name)) else None
        choices.append(Choice("Come back", come_back))
    refused = screen.game.refusal(Leave(name) if player in seats.order else Join(name))
    screen.ask(short(name, 24), sentence(str(refused or "")), choices)


def _place_typed(screen: "GameScreen[Any]", text: str) -> None:
    _place(screen, typed(text, screen.game.seats.names))


def _place(screen: "GameScreen[Any]", name: str) -> None:
    game = screen.game
    game.seats.join(name)  # refuse a bad name before asking anything else
    choices = [player_choice(screen, p, partial(screen.seat, name, game.called(p))) for p in game.seats.order]
    screen.ask(f"{short(name)} sits to the left of", "", choices)


def players_page(screen: "GameScreen[Any]") -> Page:
    app = screen.app

    def players(notes: dict[int, str]) -> list[Choice]:
        return [player_choice(screen, p, partial(open_player, screen, p), note) for p, note in notes.items()]

    def choices() -> list[Choice]:
        seats = screen.game.seats
        notes = {p: "\nsitting out" * (p in seats.away) for p in seats.order}
        notes |= {p: "\nhas left" for p in range(len(seats.names)) if p not in notes}
        if screen.game.under_way:
            return [Choice("Seats change between rounds", None), *players(notes)]
        who = Typing(app, "Who joins?", {"Name": ""}, partial(_place_typed, screen))
        room = screen.game.can(Join(seats.spare_name()))
        join = Choice("Someone joins", partial(app.open, who) if room else None)
        return [join, *players(notes)]

    return Menu(app, "Players, clockwise", choices, stays=True)
