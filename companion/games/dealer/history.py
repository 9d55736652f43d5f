"""The history of turns, and correcting one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.dealer import telling, words
from companion.pages.play.view import View
from companion.pages.shell.device import About
from companion.pages.shell.pickers import CardPicker, RankPicker
from companion.pages.shell.sheet import Sheet, history_rows
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Choice, Sketch, Tap
from companion.pages.toolkit.theme import Size
from companion.referee.actions import Misdeal
from companion.referee.cards import Card, Rank, rank_text
from companion.referee.dealer.actions import FixBurn, FixTurn, SayRoles, SetMisses
from companion.referee.dealer.game import DealerGame

DealerView = View[DealerGame]


def _turn(view: DealerView, number: int) -> About:
    return lambda: view.game.turns[number - 1 : number]


def _correct(view: DealerView, *fixes: FixTurn) -> None:
    """The referee replays the rotation only until play moves on. After that the table is asked."""
    game, fixed = view.game, view.game.after(*fixes)
    was, due = game.turns[-1].next_roles.presumed, fixed.turns[-1].next_roles.presumed
    is_replayed = not (game.moved_on or game.under_way)
    if is_replayed or was == due or game.over or fixed.doubt or game.dealer != was.dealer:
        view.correct(*fixes)
        return
    misses = SetMisses(due.misses)
    if due.dealer == game.dealer or due.dealer not in game.seats.playing:
        view.correct(*fixes, *([misses] if due.dealer == game.dealer else []))
        return
    guesser = (
        game.seats.left_of(fixed.turns[-1].guesser, due.dealer) if game.next_in_turn is not None else None
    )
    roles = SayRoles(game.called(due.dealer), None if guesser is None else game.called(guesser))
    restart = [Misdeal()] if game.under_way else []
    afresh = partial(view.correct, *restart, *fixes, roles, misses)
    choices = [
        view.player_choice(due.dealer, afresh, "this turn starts again" if restart else "has the deal"),
        view.player_choice(game.dealer, partial(view.correct, *fixes), "play on"),
    ]
    note = f"With that put right, it would be {view.who(due.dealer)}'s deal."
    view.ask("Who deals now?", note, choices, view.device.this_move)


def apply_fixes(view: DealerView, *fixes: FixTurn, done: tuple[FixTurn, ...] = ()) -> None:
    """Make corrections as one move, asking first for whatever each leaves open. `done` need no more."""
    if not fixes:
        _correct(view, *done)
        return
    fix, *rest = fixes
    game = view.game.after(*done)
    old, new = game.turns[fix.turn - 1], game.corrected(fix)

    def go_on(settled: FixTurn) -> None:
        apply_fixes(view, *rest, done=(*done, settled))

    def second_guess(rank: Rank) -> None:
        go_on(replace(fix, guesses=(new.guesses[0], rank)))

    void = Choice("Void the turn", partial(go_on, replace(fix, void=True)), theme.NEXT)
    was_hint_false = old.hinted and new.hint and old.hint != new.hint
    if new.how is None and not (new.void or new.left_open):
        note = f"{view.who(new.guesser)}'s {rank_text(new.guesses[0])} was no hit: the card is {new.hint}."
        view.device.open(RankPicker(view.device, "Second guess?", second_guess, note, [void]))
    elif fix.card and was_hint_false and not (new.void or new.is_open):
        note = f"{view.who(new.guesser)} was told {old.hint}, but the card was {new.hint}."
        view.ask("The hint was wrong", note, [void, Choice("Score it anyway", partial(go_on, fix))])
    else:
        go_on(fix)


def _ask_if_played(view: DealerView, card: Card, count: Tap, fix_too: Callable[[int], None]) -> None:
    """A correction names a card that is out already, so another turn may be wrong too."""
    choices = [Choice("Count it anyway", count), Choice("Ignore", lambda: None)]
    for number, turn in enumerate(view.game.turns, 1):
        if turn.card == card:
            choices.insert(0, Choice(f"Fix turn {number} first", partial(fix_too, number), theme.NEXT))
    view.ask("Already played", f"{card.pretty} is on its pile already.", choices)


def fix_card(view: DealerView, number: int, pending: tuple[FixTurn, ...] = ()) -> None:
    """Ask for a turn's real card. `pending` are the corrections that wait for this one."""
    changed = {number, *(fix.turn for fix in pending)}
    kept = [turn.card for place, turn in enumerate(view.game.turns, 1) if place not in changed]
    out = {*kept, *view.game.burnt, *(fix.card for fix in pending if fix.card)}
    was = view.game.turns[number - 1].card

    def picked(card: Card) -> None:
        fixes = (
            *pending,
            FixTurn(number, card, anyway=card != was and (bool(pending) or card in view.game.out)),
        )
        count = partial(apply_fixes, view, *fixes)
        if card in out:
            _ask_if_played(view, card, count, lambda other: fix_card(view, other, fixes))
        else:
            count()

    title = f"Turn {number} was not {was.pretty} but…"
    view.device.open(CardPicker(view.device, title, picked, {was, *out}), _turn(view, number))


def fix_burnt_card(view: DealerView, number: int) -> None:
    out, was = view.game.out, view.game.burnt[number - 1]

    def picked(card: Card) -> None:
        if card in out - {was}:
            count = partial(view.correct, FixBurn(number, card, anyway=True))
            _ask_if_played(view, card, count, partial(fix_card, view))
        else:
            view.correct(FixBurn(number, card))

    title = f"The burnt card was not {was.pretty} but…"
    view.device.open(CardPicker(view.device, title, picked, out), lambda: view.game.burnt)


def _open_burn(view: DealerView, number: int) -> None:
    choices = [
        Choice("It was another card", partial(fix_burnt_card, view, number)),
        Choice("It was not burnt", view.correcting(FixBurn(number))),
    ]
    view.ask(f"Burnt {view.game.burnt[number - 1].pretty}", "", choices, lambda: view.game.burnt)


def _other_player(view: DealerView, number: int, role: str) -> Choice:
    turn, choices = view.game.turns[number - 1], []
    for player in turn.circle:
        name = view.game.called(player)
        fix = FixTurn(number, dealer=name) if role == "dealer" else FixTurn(number, guesser=name)
        choices.append(view.player_choice(player, partial(apply_fixes, view, fix)))
    label = f"{role.capitalize()}: {view.who(turn.dealer if role == 'dealer' else turn.guesser)}"
    return Choice(label, view.asking(f"Who was the {role}?", choices), name=role.capitalize())


def open_turn(view: DealerView, number: int) -> None:
    turn = view.game.turns[number - 1]

    def guessed(place: int, rank: Rank) -> None:
        apply_fixes(view, FixTurn(number, guesses=(*turn.guesses[:place], rank, *turn.guesses[place + 1 :])))

    def missed(rank: Rank) -> None:
        apply_fixes(view, FixTurn(number, how="miss", rank=rank))

    def ask_rank(done: Callable[[Rank], None]) -> None:
        view.device.open(RankPicker(view.device, "Which rank?", done))

    choices = [Choice(f"Card: {turn.card.pretty}", partial(fix_card, view, number), name="Card")]
    for place, rank in enumerate(turn.guesses):
        name = "Second guess" if place else "First guess"
        choices.append(
            Choice(f"{name}: {rank_text(rank)}", partial(ask_rank, partial(guessed, place)), name=name)
        )
    if turn.quick:
        choices += [
            Choice("It was first try", partial(apply_fixes, view, FixTurn(number, how="first"))),
            Choice("It was second try", partial(apply_fixes, view, FixTurn(number, how="second"))),
            Choice("It was a miss", partial(ask_rank, missed)),
        ]
    if turn.is_untold:
        choices.append(Choice("Fill it in", partial(telling.open_untold, view, number), theme.NEXT))
    else:
        choices += [_other_player(view, number, "dealer"), _other_player(view, number, "guesser")]
    switch_void = partial(apply_fixes, view, FixTurn(number, void=not turn.void))
    choices.append(Choice("Score it again" if turn.void else "Void the turn", switch_void))
    note = f"{view.who(turn.dealer)} dealt. {words.story(view.game, turn)}. Tap what was wrong."
    view.ask(f"Turn {number}: {words.verdict(view.game, number)}", note, choices, _turn(view, number))


class TurnHistory(Sheet):
    title = "Tap a turn to correct it"

    def __init__(self, view: DealerView) -> None:
        super().__init__(view.device)
        self._view = view

    def body(self, sketch: Sketch, box: Box) -> None:
        view, game = self._view, self._view.game
        if game.burnt:
            row, box = box.bottom()
            burns = [
                Choice(f"Burnt {card.pretty}", partial(_open_burn, view, number), name=f"burn {number}")
                for number, card in enumerate(game.burnt, 1)
            ]
            burnt = " ".join(card.pretty for card in game.burnt)
            tap = burns[0].tap if len(burns) == 1 else view.asking("Which burnt card?", burns)
            sketch.key(row, f"Burnt: {burnt}", tap, name="burnt")
        if not game.turns:
            sketch.text(box, "No turns yet", Size.BIG, theme.DIM)
        for cell, number in history_rows(self, sketch, box, len(game.turns)):
            turn = game.turns[number - 1]
            card, line = cell.left()
            sketch.card(card, turn.card, f"card {number}", partial(fix_card, view, number))
            text = f"{number}. {words.story(game, turn)}\n{words.verdict(game, number)}"
            tap = partial(telling.open_untold if turn.is_untold else open_turn, view, number)
            look = theme.WARNING if turn.is_untold else theme.PLAIN
            sketch.key(line, text, tap, look, name=f"turn {number}", align="left")
