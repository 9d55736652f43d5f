from tests.drivers.site.party import WIRETAP
from tests.tables.upsets import Upsets


def test_no_move_is_lost_or_made_twice_and_no_seat_changes_hands(new_party):
    outcome = Upsets(new_party(first=WIRETAP), seed=1).play(8)
    assert (outcome.lost, outcome.wrong_turns, outcome.seats_changed) == (0, 0, 0)
    assert len(outcome.upsets) > 3
