from itertools import groupby

import numpy as np
import pytest

from companion.session.aim import Aim, Aiming
from vision.sight import Advice, CardSpot, Sight
from vision.synthetic.clips import FPS, Studio, at
from vision.watcher import Watcher

MIDDLE = CardSpot(0.5, 0.5, 0.45)


def aims(sights):
    aiming, shown = Aiming(), []
    for sight in sights:
        aiming.see(sight)
        shown.append(aiming.aim)
    return shown


def seeing(frames, advice=None):
    """Each frame is the spots in it."""
    return aims(Sight(number / FPS, spots=spots, advice=advice) for number, spots in enumerate(frames))


def changes(shown):
    return [aim for aim, _ in groupby(shown)]


@pytest.mark.parametrize("place", [at(), at(0.3, 0.15, 0.5, 0.2), at(-0.3, 0, 1.6, -0.1)])
def test_different_cards_at_one_place_give_the_same_aim(place):
    def last_aim(card):
        studio, watcher = Studio(), Watcher()
        frames = [*studio.empty(1.2), *studio.hold([(card, place)], 1.6, slide=0)]
        return aims(watcher.see(frame, number / FPS) for number, frame in enumerate(frames))[-1]

    (aim,) = {last_aim(card) for card in ("2H", "10S", "AC", "QD")}
    assert len(aim.outlines) == 1


def test_a_hand_that_trembles_between_two_steps_moves_no_outline():
    rng = np.random.default_rng(0)
    frames = [(CardSpot(*rng.normal((7 / 12, 5 / 12, 0.55), 0.006)),) for _ in range(10 * FPS)]
    assert len(changes(seeing(frames))) == 2


def test_an_outline_follows_a_card_across_the_frame():
    frames = [(CardSpot(x, 0.5, 0.45),) for x in [*np.linspace(0.17, 0.83, 3 * FPS), *[0.83] * FPS]]
    assert [round(aim.outlines[0].x * 6) for aim in changes(seeing(frames))[1:]] == [1, 2, 3, 4, 5]


def test_an_outline_outlasts_a_blur_and_goes_with_its_card():
    held, blurred, gone = [(MIDDLE,)] * FPS, [()] * 5, [()] * FPS
    assert changes(seeing([*held, *blurred, *held, *gone])) == [Aim(), Aim((MIDDLE,)), Aim()]


def test_a_card_that_shows_in_one_frame_gets_no_outline():
    assert changes(seeing([(), (MIDDLE,), *[()] * FPS])) == [Aim()]


def test_cards_in_the_background_get_no_outline():
    assert seeing([(CardSpot(0.2, 0.9, 0.15), MIDDLE)] * FPS)[-1].outlines == (MIDDLE,)


@pytest.mark.parametrize(
    ("advice", "too_near", "too_far"),
    [(Advice.FURTHER, True, False), (Advice.CLOSER, False, True), (Advice.STILL, False, False)],
)
def test_it_says_when_a_card_is_too_near_or_too_far(advice, too_near, too_far):
    assert seeing([(MIDDLE,)] * FPS, advice)[-1] == Aim((MIDDLE,), too_near, too_far)
