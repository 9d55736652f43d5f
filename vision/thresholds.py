"""Every threshold by which a card is detected, read and named, as one value that is passed in.

`PhotoReader` and `Watcher` take it, so an experiment is `replace(THRESHOLDS, sure=0.99)`. What follows from
a card's shape, or from how the networks were trained, is no threshold and stays beside its code.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Proof(NamedTuple):
    """One way to settle a card. All of its parts must be met."""

    observations: int
    seconds: float  # from the first of those observations to the last
    sure: float  # the chance that the card is the one named
    score: float = 0  # the locator's best score for one of its corners


@dataclass(frozen=True)
class Thresholds:
    """Chances and scores are from 0 to 1.

    "Real" is the reader's chance that it is looking at an index at all, "sure" is its chance that the card is
    the one named, and a "score" is the locator's.
    """

    # Reading one index.
    on_target: float = 0.2  # rank heights. An index whose pose is corrected by more is observed again,
    hopeless: float = 0.05  # unless it is less real than this
    sure: float = 0.92  # enough to name a card at one look. Higher gives fewer cards, right and wrong
    mirrored: float = 1.5  # the log odds from which an index is taken to be mirrored
    real_at_the_edge: float = 0.5  # the most that a rank at the frame's edge gets: half a 10 makes a fine 1

    # Joining corners into a card. Their agreement is the chance that two name the same card.
    votes: tuple[float, ...] = (1, 1.6, 2, 2.3)  # of 1 to 4 corners: they share a blur, and so their errors
    # The better two corners agree, the worse they may fit a card's shape. Each pair is an agreement, and
    # the misfit that is allowed above it.
    misfits: tuple[tuple[float, float], ...] = ((0.3, 1.8), (0.02, 1), (0.002, 0.6))
    differ: float = 0.002  # with less agreement than this, two corners cannot both be right
    doubt_of_unreal: float = 3  # how steeply a corner that may be cut, covered or imagined loses its say
    likely_real: float = 0.9  # with `some_card`, it makes a card promising
    some_card: float = 0.35  # a smudge can look like a corner, but then like no card in particular
    real_to_own_its_print: float = 0.99  # what is detected in the pips or art of so real a card is dropped

    # Naming a card in a photo.
    photo_score: float = 0.17  # the least that is read. Lower finds fainter indices, and takes longer
    crowded_score: float = 0.5  # and the least right beside a better one, as in a small, tight fan
    real_to_study: float = 0.2  # a more real corner is observed from several poses
    real: float = 0.95  # higher takes less print and court art for a card
    least_lone_size: float = 5  # pixels in the rank of a lone index. A smaller one may be a speck of art

    # Searching a video. A rate is in windows a second, and a gap is the seconds between two searches of a
    # place that keeps changing. Less searching is quicker, and finds a card later.
    video_score: float = 0.42  # the least that is read. A finger over a rank, or print, is often lower
    following_rate: float = 2.5  # one card is held up and has been read
    idle_rate: float = 3  # no card for a while
    hunting_rate: float = 8
    gathering_rate: float = 12  # cards keep turning up
    just_stirred: float = 1.0  # seconds of hunting when a still room stirs, since a card may be rising
    usual_gap: float = 0.1  # at the level that suited the last card
    coarser_gap: float = 0.3
    finer_gaps: tuple[float, ...] = (0.5, 2.5)  # one level finer, and more
    haste_at_rest: float = 2  # how much sooner a place that has come to rest gets its turn
    haste_near_the_last: float = 3  # and one near the last card on a table

    # Following a corner.
    real_to_follow: float = 0.5  # of a first observation. Lower follows more print, which takes time
    real_to_keep: float = 0.3  # an observation less real than this saw nothing
    lost_after: float = 0.25  # seconds of seeing nothing. Longer rides out a passing finger
    rejected_for: float = 2.5  # seconds for which a place that proved to be no index is passed over
    strong_score: float = 0.5  # of a detection that is worth a third observation in its first frame
    eager_tries: int = 7  # observations of an unsettled corner before it is given a rest between them
    wary_tries: int = 3  # fewer, for one that is not likely to be real
    stuck_gap: float = 0.25  # seconds of that rest
    missed_gap: float = 0.2  # seconds between observations of a corner that has vanished
    settled_gap: float = 0.9  # and of a settled corner that something stirs
    alike: float = 0.65  # a patch less like what was last read than this is read at once

    # Settling a card. Any one proof will do. Surer is slower and safer.
    proofs: tuple[Proof, ...] = (
        Proof(observations=2, seconds=0.06, sure=0.985),
        Proof(observations=3, seconds=0.13, sure=0.95),
        Proof(observations=4, seconds=0.19, sure=0.9, score=0.45),
        Proof(observations=5, seconds=0.39, sure=0.84, score=0.6),
    )
    real_to_settle: float = 0.95  # higher takes less print for a card, and misses more faint cards
    real_alone: float = 0.995  # for a lone index that is held up, since print in the room comes singly
    memory: float = 0.65  # seconds of observations that count. Longer rides out noise, and changes slower

    # Changing a card's name.
    keeps_name: float = 0.008  # a settled card keeps its name above this chance. Lower rides out blur
    sure_of_another: float = 0.8  # an observation this sure of another card shows a new card in its place,
    ruled_out: float = 0.018  # if it gives the old one less than this chance
    confirmed: float = 0.6  # a card that was last given less than this chance is observed again sooner
    witness: float = 0.5  # a corner says where its card lies if it is this share as sure as the surest corner

    # Holding still.
    tremor: float = 3  # rank heights that a card may stray. Larger takes a slowly moving card to be held
    rested: float = 0.19  # seconds in one place, after which an observation shows a card is not just passing
    held_while_read: float = 0.2  # most seconds before a card was read that count towards its being held

    # Print in the room, which is a lone index that is both of these.
    print_score: float = 0.6  # detected with less than this score. Higher ignores more real cards too
    print_smaller: float = 1.3  # this many times smaller than the last card

    @property
    def observations_kept(self) -> int:
        """However old they are, so that a slow device can settle a card too."""
        return max(proof.observations for proof in self.proofs)


THRESHOLDS = Thresholds()
