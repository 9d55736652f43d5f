from itertools import combinations
from math import ceil
from types import SimpleNamespace

import pytest

from companion.games.kings.prompts.lists import LISTS, prompts_of
from companion.pages.toolkit import scene, theme
from tests.tour import tour
from tests.tour.faults import contrast

NAMES = [f"Maximiliana Wolfeschlegelstein-Berger {number:02}" for number in range(12)]
OVERLAID = ("card pile", "card emblem")  # odds go on the piles, and the first screen's cards are fanned


def overlap(one, other):
    (x, y, w, h), (other_x, other_y, other_w, other_h) = one, other
    across = min(x + w, other_x + other_w) - max(x, other_x)
    return across > 1.5 and min(y + h, other_y + other_h) - max(y, other_y) > 1.5


def inside(inner, outer):
    return all(
        inner[i] >= outer[i] - 1.5 and inner[i] + inner[i + 2] <= outer[i] + outer[i + 2] + 1.5
        for i in (0, 1)
    )


def stage_for(player, size):
    """Kivy's widgets, to measure the player's scenes with."""
    import tests.drivers.widgets  # noqa: F401  (it opens the window)
    from companion.ui.stage import Stage

    stage = Stage(player.device, lambda: player.host.camera.in_use.picture)
    stage.size = size
    player.device.size = (size[0] / stage.scale, size[1] / stage.scale)
    return stage


def faults(stage, size, density):
    from companion.ui.cards import CardFace
    from companion.ui.widgets import Tile

    placed = stage.placed
    box = {name: (*widget.pos, *widget.size) for name, widget in placed.items()}
    tiles = {name: widget for name, widget in placed.items() if isinstance(widget, Tile)}
    words = {name: tile.words_box for name, tile in tiles.items() if tile.lettered}
    targets = [name for name in placed if name.startswith(("key ", "field "))]
    cards = [name for name, widget in placed.items() if isinstance(widget, CardFace)]
    faces = {name: box[name] for name in cards if not name.startswith(OVERLAID)}
    yield from (f"{name} is off the screen" for name in placed if not inside(box[name], (0, 0, *size)))
    yield from (f"{name} is small" for name in targets if min(box[name][2:]) < 44 * density)
    yield from (f"{a} covers {b}" for a, b in combinations(targets, 2) if overlap(box[a], box[b]))
    printed = words | faces
    tagged = {(name.replace("panel tag", "card"), name) for name in words}  # a wild card has its tag on it
    pairs = (pair for pair in combinations(printed, 2) if pair[::-1] not in tagged)
    yield from (f"{a} runs into {b}" for a, b in pairs if overlap(printed[a], printed[b]))
    ground = [((0, 0, *size), stage.scene.ground)]
    for name, tile in tiles.items():
        node = tile.node
        if isinstance(node, scene.Panel) and node.fill != theme.CLEAR:
            ground.append((box[name], {node.fill, node.centre} - {theme.CLEAR}))
        if tile.lettered:
            if not tile.lettered.whole or not inside(tile.words_box, box[name]):
                yield f"{name} is clipped: {node.words.text!r}"
            behind = next(fills for area, fills in reversed(ground) if overlap(area, tile.words_box))
            if min(contrast(node.words.ink, fill) for fill in behind) < 4.5:
                yield f"{name} is faint"


@pytest.mark.long
@pytest.mark.parametrize(
    ("size", "density", "players", "warning"),
    [
        ((960, 1600), 2, 3, True),
        ((800, 480), 1, 12, False),
        ((720, 1280), 2, 12, False),
        ((480, 800), 1, 12, False),
        ((1200, 1920), 2, 12, False),
        ((2560, 1600), 2, 12, False),
        ((1024, 768), 1, 7, False),
        ((800, 480), 1, 6, True),
        ((480, 800), 1, 3, True),
    ],
)
def test_no_page_has_clipped_faint_or_overlapping_text_or_a_small_target(
    launch, monkeypatch, size, density, players, warning
):
    import tests.drivers.widgets  # noqa: F401  (it opens the window)

    monkeypatch.setattr("companion.ui.stage.Metrics", SimpleNamespace(density=density))
    player, found, pages = launch("frames"), [], 0
    stage = stage_for(player, size)
    for page in tour(player, NAMES[:players]):
        if warning:
            player.host.journal.trouble = "another copy of Tableside is using the journal"
        player.draw()
        stage.show(player.scene)
        pages += 1
        found += [f"{page}: {fault}" for fault in faults(stage, size, density)]
    assert pages > 90 and not found, "\n".join(found)


def test_cards_and_piles_meet_the_contrast_too():
    pairs = [(ink, theme.PAPER) for ink in (theme.INK, theme.RED, theme.GREY)] + [(theme.CHALK, theme.BACK)]
    pairs += [(ink, theme.SLATE) for ink in (theme.CHALK, theme.CORAL, theme.DIM)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


@pytest.mark.long
@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
def test_every_prompt_of_kings_cup_fits_the_smallest_screen(launch, tmp_path, size):
    player, found = launch(data=tmp_path), []
    player.tap("kings", "rule set", "All in together", "Back")
    player.start("kings", NAMES[:8])
    stage = stage_for(player, size)
    for card, key in (("9S", "Another"), ("10S", "Another"), ("5S", "Another"), ("JS", "Others")):
        player.tap("Tap in card", card)
        listed = LISTS[player.game.draws[-1].effect]
        for _ in range(ceil(len(prompts_of(listed, clean=False)) / listed.at_once)):
            player.tap(key)
            stage.show(player.scene)
            found += faults(stage, size, 1)
    assert not found, "\n".join(found)
