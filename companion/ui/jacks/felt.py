"""The middle of the table: the one thing to do at each stage of a hand."""

from functools import partial
from typing import TYPE_CHECKING

from companion.referee.actions import Flip
from companion.referee.cards import DECK, Card
from companion.referee.jacks.actions import Bet, Call, ChangeRules, Check, Concede, Declare, Fold, PickWinner
from companion.referee.jacks.hand import KITTY, Hand
from companion.referee.jacks.odds import chance_of
from companion.referee.jacks.poker import Kind
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.jacks import words
from companion.ui.jacks.hands import Winners, open_hand, showdown_rows
from companion.ui.night import payments
from companion.ui.page import Choice, counted, keys, sentence
from companion.ui.sheets import Amount, CardPicker
from companion.ui.stage import Stage

if TYPE_CHECKING:
    from companion.ui.jacks.screen import Screen


def draw(screen: "Screen", stage: Stage, box: Box) -> None:
    hand = screen.game.hand
    row, box = box.bottom(52)
    if hand:
        choices = {"declare": _declare, "bet": _bet, "show": _show}[hand.phase](screen, stage, box, hand)
    else:
        choices = (_over if screen.game.over else _between)(screen, stage, box)
    keys(stage, row, choices, 20)


def _say(stage: Stage, box: Box, headline: str, detail: str) -> None:
    top, bottom = box.centred(box.w, 150).rows((1.3, 1))
    stage.text(top, headline, 48, name="headline")
    stage.text(bottom, detail, 20, theme.DIM, bold=False, name="detail")


def _between(screen: "Screen", stage: Stage, box: Box) -> list[Choice]:
    game, rules = screen.game, screen.game.rules
    verb = "taps in" if screen.app.camera_trouble else "shows"
    prompt = f"{screen.who(game.dealer)} deals four each, and {verb} the {screen.piss}"
    if game.hands and game.hands[-1].shown:
        footer, box = box.bottom(40, 2)
        showdown_rows(screen, stage, box, game.hands[-1], partial(open_hand, screen, len(game.hands)))
        stage.text(footer, f"{words.result(screen, game.hands[-1])}. {prompt}", 20, theme.GOLD, name="detail")
    else:
        _say(stage, box, words.result(screen, game.hands[-1]) if game.hands else "Antes are in", prompt)
    limits = (None, 4, 3, 2, 1, 0)
    next_limit = limits[(limits.index(rules.draw_limit) + 1) % len(limits)]
    picker = CardPicker(screen.app, f"The {screen.piss}", screen.tap_in)
    tap_in = Choice(
        "Tap in card",
        partial(screen.app.open, picker) if game.can(Flip(DECK[0])) else None,
        theme.NEXT if screen.app.camera_trouble else theme.PLAIN,
    )
    return [
        *(
            screen.suggestions()
            or [
                Choice(
                    f"Kitty: {'on' if rules.kitty else 'off'}",
                    screen.playing(ChangeRules(not rules.kitty)),
                    name="Kitty",
                ),
                Choice(
                    f"Draw: {'any' if rules.draw_limit is None else rules.draw_limit}",
                    screen.playing(ChangeRules(draw_limit=next_limit)),
                    name="Draw",
                ),
            ]
        ),
        tap_in,
    ]


def _over(screen: "Screen", stage: Stage, box: Box) -> list[Choice]:
    game = screen.game
    headline, box = box.top(36)
    won = game.hands and game.hands[-1].ends_game and not game.moved_on
    stage.text(
        headline,
        words.result(screen, game.hands[-1]) if won else "Game over",
        28,
        theme.GOLD,
        name="headline",
    )
    payments(screen, stage, box, screen.due)
    shown = (
        [Choice("The hands", partial(open_hand, screen, len(game.hands)))]
        if won and game.hands[-1].shown
        else []
    )
    return [*screen.afterwards(), *shown]


def _declare(screen: "Screen", stage: Stage, box: Box, hand: Hand) -> list[Choice]:
    game = screen.game
    waiting = [part.player for part in hand.parts if part.in_ is None]
    detail = f"{screen.who(waiting[0])} says first. Tap the seats of those who are in."
    if screen.app.settings.preferences.odds:
        three, four = (chance_of(kind, hand.piss) for kind in (Kind.THREE_OF_A_KIND, Kind.FOUR_OF_A_KIND))
        detail += (
            f"\nAs dealt, {three:.0%} of hands are three of a kind or better, and {four:.0%} four or better."
        )
    _say(stage, box, "Who is in?", detail)
    going = [part.player for part in hand.parts if part.in_ or part.player in screen.going_in]
    label = f"{len(going)} in: go" if going else "Nobody is in"
    if len(going) == 1:
        label = f"Only {screen.who(going[0])} is in" + ": ends the game" * (not hand.rules.kitty)
    declarations = [Declare(game.called(player), player in going) for player in waiting]
    confirm = screen.playing(*declarations)
    return [Choice(label, confirm, theme.NEXT if going else theme.PLAIN, "Confirm")]


def _bet(screen: "Screen", stage: Stage, box: Box, hand: Hand) -> list[Choice]:
    game, player, level = screen.game, hand.to_act, hand.level
    assert player is not None
    name, limit = game.called(player), hand.rules.draw_limit
    draw_rule = (
        "Draw any cards" if limit is None else f"Draw up to {counted(limit, 'card')}" if limit else "No draw"
    )
    started = any(part.acted for part in hand.parts)
    raises, box = box.bottom(52)
    detail = (
        f"The bet is {level:,}" if level else "No bet yet" if started else f"{draw_rule}, then check or bet"
    )
    _say(stage, box, f"{screen.who(player)}'s turn", detail)
    verb, ante = "Raise to" if level else "Bet", hand.rules.ante

    totals = [level + ante * by for by in (1, 2, 5)]
    offers = [Choice(f"{verb} {total:,}", screen.playing(Bet(name, total))) for total in totals]
    other = Amount(
        screen.app,
        f"{screen.who(player)}: {verb.lower()}",
        level + 1,
        lambda total: screen.do(Bet(name, total)),
        level + 1,
        (1, 10, 100, 1000),
        refusal=lambda total: game.refusal(Bet(name, total)),
    )
    open_other = partial(screen.app.open, other) if game.can(Bet(name, level + 1)) else None
    keys(stage, raises, [*offers, Choice("Other…", open_other)])
    fold = Choice("Fold", screen.playing(Fold(name)))
    if call := screen.playing(Call(name)):
        return [fold, Choice(f"Call {level - hand.part(player).bet:,}", call, theme.NEXT, "Call")]
    return [
        fold,
        Choice("Check", screen.playing(Check(name))),
        Choice("All check", screen.playing(*game.checks_all_round()), theme.NEXT),
    ]


def _show(screen: "Screen", stage: Stage, box: Box, hand: Hand) -> list[Choice]:
    game, app, gathered = screen.game, screen.app, screen.lookout.gathered
    player = game.showing(screen.lookout.subject)
    whose = "the kitty" if player == KITTY else f"{screen.who(player)}'s hand"
    headline, box = box.top(38, 2)
    stage.text(headline, f"{'Tap in' if app.camera_trouble else 'Show'} {whose}", 34, name="headline")
    footer, box = box.bottom(24, 2)
    leaders = [
        f"To beat: {screen.who(best)}, {strength.name.lower()}" for best, strength in hand.ranking()[:1]
    ]
    stage.text(footer, "".join(leaders), 18, theme.GOLD, name="detail")
    taken = {hand.piss, *gathered}.union(*hand.shown.values())

    def ask(instead_of: Card | None) -> None:
        def picked(card: Card) -> None:
            screen.tap_in(card, instead_of)
            if instead_of is None and screen.lookout.gathered:  # stay for the next missing card
                ask(None)

        so_far = " ".join(card.pretty for card in screen.lookout.gathered)
        out = {*taken, *screen.lookout.gathered}
        title = f"{sentence(whose)}: {so_far}"
        app.open(CardPicker(app, title, picked, out, allowed=lambda card: card not in out - {instead_of}))

    for place, cell in enumerate(box.centred(min(box.h, 150) * 3, 150).columns(4)):
        if place < len(gathered):
            stage.card(cell, gathered[place], f"slot {place}", partial(ask, gathered[place]))
        else:
            stage.key(
                cell.card(),
                "+",
                partial(ask, None),
                theme.Look(theme.PANEL, theme.CHALK, theme.DIM),
                40,
                name=f"slot {place}",
            )

    def picked_winners(names: tuple[str, ...]) -> None:
        screen.do(PickWinner(names, not names))

    concede = None if player == KITTY else screen.playing(Concede(game.called(player)))
    pick = Choice("Pick winner", lambda: app.open(Winners(screen, hand, picked_winners)))
    return [*screen.suggestions()[:2], Choice("Concede", concede), pick]
