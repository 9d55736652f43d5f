"""The tracker and the joining of corners, on made-up observations: no pixels and no networks."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from vision.deck import CARDS
from vision.reading.corner import NO_CARD, Corner
from vision.reading.faces import join
from vision.thresholds import THRESHOLDS, Proof, Thresholds
from vision.tracking.tracker import Tracker

SIZE = 20
# A card's four indices: where each stands, in rank heights, and whether it is upside down.
CORNERS = {
    "top left": (0, 0, 1),
    "top right": (6, 0, 1),
    "bottom left": (0, 9, -1),
    "bottom right": (6, 9, -1),
}


def observe(chances, corner="top left", real=0.999, left=100):
    """`chances` is a card, or a probability for each of several. None stands for an unknown letter."""
    odds = np.full(NO_CARD + 1, 1e-6)
    for card, chance in ({chances: 0.999} if isinstance(chances, str) else chances).items():
        odds[CARDS.index(card) if card else NO_CARD] = chance
    x, y, way = CORNERS[corner]
    pose = np.array([[way * SIZE, 0, left + x * SIZE], [0, way * SIZE, 100 + y * SIZE]], float)
    return Corner(pose, np.log(odds / odds.sum()), real)


def names(observations, gap=1 / 15):
    """What one corner is called after each observation."""
    tracker, called = Tracker(), []
    for number, corner in enumerate(observations):
        if tracker.tracks:
            tracker.tracks[0].add(number * gap, corner)
        else:
            tracker.take_up(number * gap, corner)
        called.append(next((card.name for card in tracker.settle(number * gap)), None))
    return called


def test_a_clear_card_settles_on_its_second_observation_and_never_on_its_first():
    assert names([observe("7H")] * 2) == [None, "7H"]


@pytest.mark.parametrize("gap", [0.7, 1.5])
def test_a_slow_device_settles_a_card_by_counting_observations(gap):
    assert names([observe("7H")] * 2, gap)[-1] == "7H"
    assert names([observe({"7H": 0.92, "7D": 0.08})] * 4, gap) == [None, None, None, "7H"]


def test_a_fast_camera_does_not_settle_a_card_that_flashes_by():
    assert names([observe("7H")] * 4, gap=0.01) == [None] * 4


def test_a_card_in_doubt_never_settles():
    assert set(names([observe({"4C": 0.6, "4S": 0.4})] * 40)) == {None}


def test_something_that_may_be_no_index_never_settles():
    assert set(names([observe("4C", real=0.8)] * 40)) == {None}


def test_a_middling_read_settles_only_if_the_locator_was_keen():
    middling = observe({"4C": 0.87, "4S": 0.13})
    assert names([replace(middling, score=0.9)] * 20)[-1] == "4C"
    assert names([replace(middling, score=0.4)] * 20)[-1] is None


def test_an_unknown_letter_is_no_card():
    assert set(names([observe({None: 0.9, "QH": 0.1})] * 40)) == {None}


def test_a_card_that_blurs_keeps_its_name():
    assert set(names([observe("4C")] * 2 + [observe({"4S": 0.96, "4C": 0.04})] * 40)[1:]) == {"4C"}


def test_another_card_in_the_same_place_gets_its_own_name():
    assert names([observe("3S")] * 5 + [observe("8S")] * 2)[-3:] == ["3S", None, "8S"]


def test_a_corner_outlives_a_blink_but_not_an_absence():
    nothing, unsure = observe("2S", real=0.01), observe({"7H": 0.5, "7D": 0.5})
    assert names([observe("7H")] * 3 + [nothing] * 2 + [unsure])[-1] == "7H"
    assert names([observe("7H")] * 3 + [nothing] * 6 + [unsure])[-1] is None


def test_opposite_corners_that_agree_are_surer_than_either():
    (face,) = join([observe({"9C": 0.9, "9S": 0.1}, corner) for corner in ("top left", "bottom right")])
    assert face.card == "9C" and face.sure > 0.95


def test_opposite_corners_that_differ_name_nothing():
    (face,) = join([observe("9C"), observe("KH", "bottom right")])
    assert face.sure < 0.6


@pytest.mark.parametrize("odd_one", CORNERS)
def test_one_corner_of_four_is_outvoted(odd_one):
    misread, read = {"4S": 0.98, "4C": 0.02}, {"4C": 0.98, "4S": 0.02}
    (face,) = join([observe(misread if corner == odd_one else read, corner) for corner in CORNERS])
    assert face.card == "4C" and face.sure > 0.95 and len(face.corners) == 4


def test_cards_side_by_side_keep_their_own_corners():
    cards = {100: "4C", 100 + 8 * SIZE: "4S"}
    faces = join([observe(card, corner, left=left) for left, card in cards.items() for corner in CORNERS])
    assert sorted((face.card, len(face.corners)) for face in faces) == [("4C", 4), ("4S", 4)]


def test_a_smudge_opposite_one_card_does_not_tie_it_to_its_neighbour():
    smudge = observe({"JC": 0.3, "JH": 0.3, "7C": 0.4}, "bottom right", real=0.5)
    faces = join([observe("JC"), smudge, observe("JH", "top right")])
    assert sorted(face.card for face in faces if face.sure > 0.95) == ["JC", "JH"]


def test_an_index_that_is_also_read_sideways_gets_no_second_name():
    upright = [observe("3D"), observe("3D", "bottom right")]
    sideways = replace(observe("10D", real=0.95), pose=upright[0].pose[:, [1, 0, 2]])
    assert [face.card for face in join([sideways, *upright])] == ["3D"]


@pytest.mark.parametrize(("higher", "cards"), [(1.2, ["8H"]), (2.2, ["8H", "9H"])])
def test_the_ranks_of_two_piled_cards_are_not_read_as_a_third_cards_rank_and_suit(higher, cards):
    on_top = [observe("8H"), observe("8H", "bottom right")]
    pose = on_top[0].pose * (1.35, 1.35, 1) - ((0, 0, 0), (0, 0, higher * SIZE))
    beneath = replace(observe("9H", real=0.96), pose=pose)
    assert [face.card for face in join([beneath, *on_top], piled=True)] == cards


def test_a_settled_corner_is_disputed_once_an_observation_does_not_bear_it_out():
    tracker = Tracker()
    track, disputed = tracker.take_up(0, observe("KC")), []
    for number, corner in enumerate(
        [observe("KC"), observe({"9D": 0.5, "KC": 0.1, "8D": 0.4}), observe("KC")], 1
    ):
        track.add(number / 15, corner)
        tracker.settle(number / 15)
        disputed.append(track.disputed)
    assert disputed == [False, True, False] and track.card == "KC"


def test_a_corner_is_not_known_to_lie_anywhere_until_it_is_observed_after_a_rest():
    track = Tracker().take_up(0, observe("AS"))
    track.add(0.1, observe("AS"))
    assert not track.seen_at_rest
    track.add(0.2, observe("AS"))
    assert track.seen_at_rest
    track.pose = observe("AS", left=300).pose  # as the flow would carry it
    track.note_place(1)
    assert not track.seen_at_rest
    track.add(1.2, observe("AS", left=300))
    assert track.seen_at_rest


@pytest.mark.parametrize(
    ("faint", "real", "name"),
    [
        ("3C", 0.35, "3C"),
        ({"8S": 0.3, "3C": 0.1, "KH": 0.2}, 0.35, None),
        ({"8S": 0.3, "3C": 0.1, "KH": 0.2}, 0.55, "3C"),  # it may only be blurred
        (dict.fromkeys(CARDS[-10:], 0.1), 0.55, None),  # bare cloth, which is like no card in particular
        (dict.fromkeys(CARDS[-8:], 0.1) | {"3C": 0.2}, 0.67, None),  # even if it leans to this one
    ],
)
def test_a_faint_observation_keeps_a_card_in_view_only_if_it_may_be_of_that_card(faint, real, name):
    assert names([observe("3C")] * 3 + [observe(faint, real=real)])[-1] == name


def after_a_card(corners, scale, score, on_table=False):
    """The cards in view once a king has been and gone, and these corners of a nine are read."""
    tracker = Tracker(on_table)
    nines = [replace(it, pose=it.pose * scale, score=score) for it in (observe("9C", at) for at in corners)]
    for start, observations in ((0, [observe("KH")]), (5, nines)):
        tracker.tracks = []
        for corner in observations:
            tracker.take_up(start, corner).add(start + 0.1, corner)
        cards = tracker.settle(start + 0.1)
    return [card.name for card in cards]


@pytest.mark.parametrize("shared_corner", ["top left", "bottom right"])
def test_marks_that_read_two_ways_are_the_card_that_is_plainly_real(shared_corner):
    doubtful = [observe("10D", corner, real=0.98) for corner in ("top left", "bottom right")]
    plain = observe("5D", shared_corner)
    turned = plain.pose @ np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
    assert [face.card for face in join(doubtful)] == ["10D"]
    assert [face.card for face in join([*doubtful, replace(plain, pose=turned, score=0.4)])] == ["5D"]


def test_a_lone_faint_index_behind_the_cards_is_print_in_the_room():
    lone, both = ["top left"], ["top left", "bottom right"]
    assert after_a_card(lone, scale=0.6, score=0.4) == []
    assert after_a_card(lone, scale=0.9, score=0.4) == ["9C"]
    assert after_a_card(lone, scale=0.6, score=0.8) == ["9C"]
    assert after_a_card(both, scale=0.6, score=0.4) == ["9C"]
    assert after_a_card(lone, scale=0.6, score=0.4, on_table=True) == ["9C"]


def found_again(first, again, on_table, left=100, between=()):
    """What a corner is called that is read, covered by an arm, and then found at `left`."""
    tracker = Tracker(on_table)
    corners = [*map(observe, (first, *between)), replace(observe(again, left=left), score=0.9)]
    for start, corner in zip(count(0, 5), corners):
        tracker.tracks = []
        track = tracker.take_up(start, corner)
        for number in range(1, 8):
            track.add(start + number / 15, corner)
            (card,) = tracker.settle(start + number / 15)
    return card.name


def test_a_card_that_lies_on_the_table_is_not_renamed_when_it_is_found_again():
    doubtful = {"5H": 0.88, "6H": 0.12}
    assert found_again("6H", doubtful, on_table=True) is None
    assert found_again("6H", doubtful, on_table=True, left=400) == "5H"
    assert found_again("6H", doubtful, on_table=False) == "5H"
    assert found_again("6H", "5H", on_table=True) == "5H"


def test_a_card_that_is_buried_in_a_pile_casts_no_doubt_on_a_new_one():
    doubtful = {"5H": 0.88, "6H": 0.12}
    assert found_again("6H", doubtful, on_table=True, between=["KS", "2C"]) is None
    assert found_again("6H", doubtful, on_table=True, between=["KS", "2C", "9D"]) == "5H"


@pytest.mark.parametrize(
    ("corners", "on_table", "name"),
    [(["top left"], False, None), (["top left", "bottom right"], False, "9C"), (["top left"], True, "9C")],
)
def test_a_lone_index_that_is_held_up_must_be_plainly_real(corners, on_table, name):
    tracker = Tracker(on_table)
    for corner in (observe("9C", corner, real=0.99) for corner in corners):
        tracker.take_up(0, corner).add(0.1, corner)
    assert [card.name for card in tracker.settle(0.1)] == [name]


def test_a_smudge_that_a_passing_card_takes_for_its_corner_does_not_make_it_a_card_that_lies_still():
    tracker = Tracker(on_table=True)
    smudge = tracker.take_up(0, observe("9H", "bottom right", real=0.8))
    tracker.settle(0)
    index = tracker.take_up(3, observe("9H"))
    index.add(3.1, observe("9H"))
    (card,) = tracker.settle(3.1)
    assert card.name == "9H" and smudge in card.tracks
    assert smudge.held_since == pytest.approx(2.9) and index.held_since == 3
    tracker.tracks.remove(index)
    assert [card.name for card in tracker.settle(3.2)] == [None]


def beside_an_old_six(corner, on_table=True, spades=0.93):
    """The card that a new corner makes with a half-hidden six of spades, which happens to lie opposite."""
    tracker = Tracker(on_table)
    tracker.take_up(0, observe("6S")).add(0.1, observe("6S"))
    tracker.settle(0.1)
    tracker.tracks = []
    for seen in (observe({"6S": spades, "6C": 1 - spades}), observe(corner, "bottom right")):
        track = tracker.take_up(5, seen)
        for number in range(1, 4):
            track.add(5 + number / 15, seen)
    (card,) = tracker.settle(5.2)
    return card


def test_an_old_index_and_a_new_one_do_not_make_a_card_that_neither_is():
    misread_five = {"6C": 0.56, "5C": 0.44}
    assert beside_an_old_six(misread_five, on_table=False).name == "6C"
    assert beside_an_old_six(misread_five).name is None


def test_an_old_index_that_lies_opposite_does_not_hold_back_a_corner_that_is_sure_by_itself():
    assert beside_an_old_six("6C", spades=0.9).name == "6C"


def test_two_corners_that_favour_a_new_card_need_not_rule_the_old_one_out():
    tracker = Tracker(on_table=True)
    tracker.take_up(0, observe("9D")).add(0.1, observe("9D"))
    tracker.settle(0.1)
    tracker.tracks = []
    for seen in (observe({"QD": 0.96, "9D": 0.04}), observe({"QD": 0.84, "9D": 0.16}, "bottom right")):
        track = tracker.take_up(5, seen)
        track.add(5.1, seen)
        track.add(5.2, seen)
    assert [card.name for card in tracker.settle(5.2)] == ["QD"]


def test_a_card_laid_where_a_like_one_lay_counts_if_both_corners_favour_it():
    assert beside_an_old_six("6C", spades=0.2).name == "6C"


def test_a_corner_that_does_not_read_as_a_passing_card_neither_speaks_for_it_nor_keeps_its_name():
    tracker, half_hidden = Tracker(), observe({"4S": 0.7, "4C": 0.3})
    old, passing = tracker.take_up(0, half_hidden), tracker.take_up(0, observe("4C", "bottom right"))
    passing.add(0.1, observe("4C", "bottom right"))
    assert [card.name for card in tracker.settle(0.1)] == ["4C"] and passing.witness and not old.witness
    old.add(0.2, half_hidden)
    tracker.tracks.remove(passing)
    assert [card.name for card in tracker.settle(0.2)] == [None]


def test_a_tracker_goes_by_the_thresholds_that_it_is_given():
    hasty = Tracker(thresholds=Thresholds(proofs=(Proof(observations=1, seconds=0, sure=0.9),)))
    hasty.take_up(0, observe("7H"))
    assert [card.name for card in hasty.settle(0)] == ["7H"]


def test_more_observations_make_up_for_some_doubt():
    assert names([observe({"4C": 0.92, "4S": 0.08})] * 10)[-1] == "4C"
    assert set(names([observe({"4C": 0.8, "4S": 0.2})] * 40)) == {None}


@pytest.mark.parametrize(("on_table", "named"), [(True, {"8D", "5H"}), (False, {"8D"})])
def test_a_card_that_is_laid_on_a_pile_is_not_taken_for_the_other_corner_of_the_last(on_table, named):
    tracker = Tracker(on_table)
    for frame in range(6):
        for number, corner in enumerate([observe("8D", "bottom right"), observe("5H")][: 1 + frame // 3]):
            tracker.take_up(frame / 15, corner)
            tracker.tracks[number].add(frame / 15, corner)
        cards = tracker.settle(frame / 15)
    assert {card.name for card in cards} == named


def test_two_doubtful_corners_are_no_more_real_than_the_better():
    (face,) = join([observe("QD", real=0.9), observe("QD", "bottom right", real=0.8)])
    assert face.real == 0.9


def test_a_card_that_slid_in_is_not_moved_by_a_tremor():
    tracker, limit = Tracker(), THRESHOLDS.tremor * SIZE
    track = tracker.take_up(0, observe("5H"))
    for t, slid in ((0.1, limit - 2), (0.2, limit - 2), (0.5, limit + 2)):
        track.add(t, observe("5H", left=100 + slid))
        track.note_place(t)
    assert track.still_since == 0
    track.add(0.6, observe("5H", left=100 + 2 * limit))
    track.note_place(0.6)
    assert track.still_since == 0.6
