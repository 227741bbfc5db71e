"""Whether a track is outside while its object is wholly hidden."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from generator.base.arrays import Ints
from generator.base.errors import InputError
from generator.base.fields import Count, Flag
from generator.grading.advice import END_IN_CVAT, END_IN_LABEL_STUDIO, MERGE, Advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import Condition, Finding, failure, first_failure
from generator.grading.conditions.timing import SIDE
from generator.grading.faults import Fault, during, misplaced, of_boxes
from generator.grading.limits import Limit
from generator.grading.reference import ON_OBJECT, Reference
from generator.grading.wording import Wording, counted
from generator.tracks.track import intervals

HIDING = Advice(
    "hiding",
    "The track of {it} does not stop and resume where it is wholly hidden and shows again.",
    f"Step with D and F, then {END_IN_CVAT}. On the first frame with it again, draw a new "
    f"track and join the two: {MERGE}.",
    f"Step frame by frame, then {END_IN_LABEL_STUDIO}. Press both again on the first frame "
    "with it.",
)


class Hidden(Condition):
    """One track is outside during each full occlusion, and on the object on both sides of it."""

    shortest: Count = 10
    """Occlusions of fewer frames are not judged."""
    within: Count = 3
    any_track: Flag = False
    """Another track may take the object up afterwards."""

    def sentences(self, words: Wording) -> Iterator[str]:
        resume = words.either(
            "Any later keyframe that is not outside resumes it.",
            "Toggle Keypoint and Toggle Interpolation resume it.",
        )
        pause = words.either("Set a track outside", "Pause a region")
        yield (
            f"{pause} while its object is wholly hidden for {counted(self.shortest, 'frame')} or "
            f"more, to within {self.within}. {resume}"
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name, start, end in self._occlusions(reference):
            yield Limit("hide", self.within, name, (start, end + 1), span=self.shortest)

    def find(self, attempt: Attempt) -> Finding:
        return first_failure(self._findings(attempt))

    def credit(self, attempt: Attempt) -> float:
        return fmean(f.passed and f.measured is not None for f in self._findings(attempt.settled))

    def _findings(self, attempt: Attempt) -> Iterator[Finding]:
        return (self._one(attempt, *each) for each in self._occlusions(attempt.reference))

    def _occlusions(self, reference: Reference) -> list[tuple[str, int, int]]:
        found = [
            (name, event.start, event.end)
            for name in reference.targets
            for event in reference.gold.events_of("outside", name)
            if event.details.get("cause") == "hidden"
            and event.end - event.start + 1 >= self.shortest
            and reference.judged[name][: event.start].any()
            and reference.judged[name][event.end + 1 :].any()
        ]
        if not found:
            raise InputError(f"no actor is hidden for {self.shortest} frames and then seen again")
        return sorted(found, key=lambda occlusion: occlusion[1])

    def _one(self, attempt: Attempt, name: str, start: int, end: int) -> Finding:
        judged = np.flatnonzero(attempt.reference.judged[name])
        before, after = judged[judged < start][-SIDE:], judged[judged > end][:SIDE]
        truth = f"an object is hidden in frames {start}-{end}"
        required = f"outside in frames {start}-{end} ±{self.within}"
        pair = attempt.follower(name, before)
        onward = attempt.follower(name, after) if self.any_track else pair
        on_before, on_after = _is_on(pair, before), _is_on(onward, after)
        for is_on, side, when in ((on_before, before, "before"), (on_after, after, "afterwards")):
            # A glimpse can fall wholly within the tolerances of its two ends. `followed` judges it.
            if not is_on and not (self.any_track and len(side) < SIDE):
                finding = failure(required, f"{truth}, and its track is not on it {when}")
                bad = np.bincount(side, minlength=attempt.gold.frames) > 0
                return finding.blaming(of_boxes, attempt, name, bad, ON_OBJECT)
        pair, onward = (pair if on_before else onward), (onward if on_after else pair)
        if pair is None or onward is None or not (on_before or on_after):
            return Finding(True, None, required, f"{truth}, between two glimpses")

        frame, frames, later = (start + end) // 2, pair.track.frames, onward.track.frames
        passed, wrong = False, pair if pair.shown[frame] else onward
        if not wrong.shown[frame]:
            vanishes = int(frames[frames < frame][-1]) + 1 if on_before else start
            returns = int(later[later > frame][0]) if on_after else end + 1
            # Frames that are not judged, next to the occlusion, may go either way.
            earliest = min(start - self.within, int(before[-1]) + 1)
            latest = max(end + 1 + self.within, int(after[0]))
            wrong, frame = pair, misplaced(vanishes, start)
            if earliest <= vanishes <= start + self.within:
                passed = end + 1 - self.within <= returns <= latest
                wrong, frame = onward, misplaced(returns, end + 1)
        finding = Finding(passed, frame, required, f"{truth}; allowed ±{self.within}", actor=name)
        gaps = intervals(~(pair.shown | onward.shown))
        near = [gap for gap in gaps if gap[0] <= after[-1] and gap[1] >= before[-1]]
        state = "is not set outside" if wrong.shown[frame] else "is set outside"
        words = f"{attempt.called(wrong.track)} {state} on frame {frame}"
        claims = during("outside", (start, end)), during("outside", *near)
        return finding.blaming(Fault, HIDING, frame, name, words, *claims, (wrong.track,))


def _is_on(pair: Pair | None, frames: Ints) -> bool:
    return pair is not None and bool(pair.iou[frames].max() >= ON_OBJECT)
