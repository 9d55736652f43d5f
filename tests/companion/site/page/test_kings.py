"""King's Cup on the site, in real Chromium."""

from companion.games.kings.rule_sets import SWAP_KEY
from tests.companion.games.kings_hands_off import EVERY_LIST, play_with_no_tap
from tests.helpers import NAMES

PROMPT = """() => document.querySelector('[data-name="text prompt"]').textContent"""


def test_a_whole_game_needs_no_tap_and_the_next_keeps_its_prompt_through_a_reload(device):
    tablet = device(reads=True)
    tablet.open()
    tablet.tap("kings", SWAP_KEY, "Back")
    tablet.start("kings", NAMES[:4])
    tablet.sees("Camera watching")
    play_with_no_tap(tablet, EVERY_LIST)

    tablet.tap("Play again", "Start", "Tap in card", "10S")
    tablet.find("text prompt")
    first = tablet.run(PROMPT)
    tablet.tap("Another")
    tablet.until(lambda: tablet.run(PROMPT) != first)
    chosen = tablet.run(PROMPT)
    tablet.tap("Start the beat")
    tablet.sees("Cy, go!")
    tablet.open()
    tablet.find("text prompt")
    assert tablet.run(PROMPT) == chosen
