"""Keyframes at the cuts between shots."""

from collections.abc import Iterator
from itertools import pairwise

from generator.base.errors import InputError
from generator.base.fields import Count
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import Finding, success
from generator.grading.conditions.keys import KeyCondition, key_between
from generator.grading.faults import during, of_pair, on
from generator.grading.limits import Limit
from generator.grading.reference import HIT, Reference
from generator.grading.wording import Wording, counted
from generator.tracks.gold import Gold

CUT = Advice(
    "cut",
    "The keyframes do not hold the box on both sides of a cut.",
    "Find each cut with D and F. Fit the box on the last frame before it, pressing K if it "
    "fits already, and again on the first frame after it.",
    "Fit the box on the last frame before each cut, pressing Toggle Keypoint if it fits "
    "already, and again on the first frame after it.",
)


class KeyframesAtCuts(KeyCondition):
    """A keyframe on each side of each cut, this near the frame next to it."""

    within: Count = 1

    def sentences(self, words: Wording) -> Iterator[str]:
        yield (
            "Put a keyframe on the object on each side of each cut, within "
            f"{counted(self.within, 'frame')} of the frame next to it."
        )
        yield from super().sentences(words)

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield from super().limits(reference)
        yield Limit("cut", self.within, self.actor, _cuts(reference.gold))

    def placements(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        for cut in _cuts(attempt.gold):
            for low in (cut - 1 - self.within, cut):
                reason = f"a new shot begins on frame {cut}"
                yield key_between(pair, attempt, low, low + self.within, reason, CUT)


class CleanCuts(KeyCondition):
    """Each shot has a keyframe on the object, and no box is interpolated across a cut."""

    def sentences(self, words: Wording) -> Iterator[str]:
        yield (
            "No box may be interpolated across a cut, so key the last frame of each shot and the "
            "first of the next."
        )
        yield from super().sentences(words)

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield from super().limits(reference)
        yield Limit("cut", 0, self.actor, _cuts(reference.gold))

    def placements(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        cuts, frames = _cuts(attempt.gold), attempt.gold.frames
        yield success("no box interpolated across a cut")
        for start, stop in pairwise([0, *cuts, frames]):
            if pair.judged[start:stop].any():
                yield key_between(pair, attempt, start, stop - 1, "that is a shot", CUT)
        yield from self._crossings(pair, attempt)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        cuts = _cuts(attempt.gold)
        crossed = {finding.measured for finding in self._crossings(pair, attempt)}
        held = [min(pair.iou[cut - 1], pair.iou[cut]) >= HIT and cut not in crossed for cut in cuts]
        return sum(held) / len(cuts)

    def _crossings(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        keys, frames = pair.track.keys or (), attempt.gold.frames
        for key, following in zip(keys, [*keys[1:], None], strict=False):
            # An outside key on the cut closes the old shot, and a last key holds to the end.
            last = frames - 1 if following is None else following.frame - following.outside
            until = frames if following is None else following.frame
            for cut in _cuts(attempt.gold) if until > key.frame + 1 and not key.outside else ():
                if key.frame < cut <= last:
                    message = (
                        f"{attempt.called(pair.track)} runs on from the keyframe on frame "
                        f"{key.frame} across the cut; put keyframes on frames {cut - 1} and {cut}"
                    )
                    wanted = on("keyframes", [cut - 1, cut])
                    given = during("boxes without keyframes", (key.frame + 1, until - 1))
                    finding = Finding(False, cut, "no box interpolated across a cut", message)
                    yield finding.blaming(of_pair, CUT, pair, min(cut, until - 1), wanted, given)


def _cuts(gold: Gold) -> tuple[int, ...]:
    if not (cuts := tuple(event.start for event in gold.events_of("cut"))):
        raise InputError("the clip has no cut")
    return cuts
