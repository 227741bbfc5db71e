"""When a track begins, ends and is flagged."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.errors import InputError
from generator.base.fields import Count, Flag, Name
from generator.grading.attempt import ON_OBJECT, Attempt, Pair
from generator.grading.conditions.base import (
    ActorCondition,
    Condition,
    Finding,
    failure,
    first_failure,
    near,
    unpaired,
)
from generator.grading.conditions.contrast import Claim, during, on, where
from generator.grading.conditions.pointing import (
    at_box,
)
from generator.grading.reference import Reference
from generator.tracks.gold import Gold
from generator.tracks.moments import EventFrame, find_events, frame_of
from generator.tracks.track import intervals

_SIDE = 10  # frames on each side of an occlusion, in which a track must be on the object
SPARE_GAPS = 2
"""Gaps beyond gold's that are taken for slips. With more, the flag is flickering."""


class Begins(ActorCondition):
    """The track's first box is this near the object's first appearance."""

    within: Count = 5

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        entry, first = int(pair.actor.outside.argmin()), int(pair.track.frames[0])
        finding = near("the track begins", first, f"'{pair.name}' appears", entry, self.within)
        return finding.showing(
            where(f"boxes from frame {entry} ±{self.within}", ~pair.actor.outside).undated(),
            where(f"boxes from frame {first}", pair.shown).undated(),
            pair.track,
        )

    def exact_frames(self, reference: Reference) -> Iterable[int]:
        names = self.actors(reference) if self.within < 2 else ()
        return [int(reference.gold[name].outside.argmin()) for name in names]


class Ends(ActorCondition):
    """The track is set outside this near the first frame with nothing left of the object."""

    within: Count = 5

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        gold = attempt.reference.gold
        left = _exit(gold, pair.name)
        flags = [end + 1 for _, end in intervals(pair.shown) if end + 1 < gold.frames]
        required = f"{left} ±{self.within}"
        if not flags:
            given = "never set outside"
            finding = failure(required, f"outside is never set; '{pair.name}' left at {left}", left)
        elif len(flags) > len(find_events(gold, "gap", pair.name)) + 1 + SPARE_GAPS:
            message = f"outside is set {len(flags)} times; '{pair.name}' left at {left}"
            given, finding = f"set outside {len(flags)} times", failure(required, message, flags[0])
        else:
            flag = min(flags, key=lambda frame: abs(frame - left))
            given = f"outside from frame {flag}"
            finding = near("outside set", flag, f"'{pair.name}' left", left, self.within)
            if not finding.passed and flag < left and pair.shown[left]:  # it only closes a gap
                given, finding = "boxes after that", replace(finding, frame=left)
        return finding.showing(
            where(f"outside from frame {required}", pair.actor.outside).undated(),
            where(given, ~pair.shown).undated(),
            pair.track,
        )

    def exact_frames(self, reference: Reference) -> Iterable[int]:
        names = self.actors(reference) if self.within < 2 else ()
        return [_exit(reference.gold, name) for name in names]


class Gone(ActorCondition):
    """The track has no box from `after` frames past the object's exit."""

    after: Count = 5

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        left = _exit(attempt.reference.gold, pair.name)
        if left + self.after >= attempt.reference.gold.frames:
            raise InputError(f"the clip ends within {self.after} frames of '{pair.name}' leaving")
        late = pair.track.frames[pair.track.frames >= left + self.after]
        required = f"no box from frame {left + self.after} on"
        if not len(late):
            return Finding(True, 0, required, required)
        message = f"a box shows at frame {late[0]}; '{pair.name}' left at {left}; needs {required}"
        wanted = during("no box", (left + self.after, attempt.gold.frames - 1))
        finding = Finding(False, len(late), required, message, int(late[0]))
        return finding.showing(wanted, on("a box", late), pair.track)


class Parted(Condition):
    """One track ends, and another begins, between the first actor's exit and the second's entry."""

    actors: tuple[Name, Name]
    within: Count = 3

    def find(self, attempt: Attempt) -> Finding:
        first, second = (attempt.pair(name) for name in self.actors)
        if first is None or second is None:
            return unpaired(self.actors[first is not None], attempt)
        low = _exit(attempt.reference.gold, first.name) - self.within
        high = int(second.actor.outside.argmin()) + self.within
        required = f"between {low} and {high}"
        edges = [
            (first, "is set outside", int(first.track.frames[-1]) + 1),
            (second, "begins", int(second.track.frames[0])),
        ]
        last = attempt.reference.gold.frames - 1
        return first_failure(
            Finding(
                low <= frame <= high,
                frame,
                required,
                f"the track of '{pair.name}' {verb} at frame {frame}; allowed {required}",
                frame if frame <= last else min(high + 1, last),
                pair.name,
            ).showing(
                during(f"the track {verb} {required}", (max(low, 0), min(high, last))).undated(),
                on(f"it {verb} at {frame}", [frame]).undated()
                if frame <= last
                else Claim("it never is"),
                pair.track,
            )
            for pair, verb, frame in edges
        )


class Interval(ActorCondition):
    """`flag`, which is occluded or a checkbox's name, has `value` when it does in gold."""

    flag: Name = "occluded"
    value: Flag = True
    within: Count = 3
    visible: Flag = False
    """The scene's author vouches that the picture shows the checkbox's changes."""

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        true = self._true(attempt.reference.gold, pair.name)
        drawn = intervals(self._drawn(pair, attempt.reference.gold))
        state = f"{self.flag} is {str(self.value).lower()}"
        claims = during(state, *true), during(state, *drawn)
        if len(drawn) != len(true):
            listed = ", ".join(f"{start}-{end}" for start, end in true)
            message = f"{state} in {len(drawn)} intervals; it should be in frames {listed}"
            frame = next((span for span in [*drawn, *true] if span not in true), true[0])[0]
            finding = Finding(False, len(drawn), f"{len(true)} intervals", message, frame)
            return finding.showing(*claims, pair.track)
        findings = []
        for (start, end), (true_start, true_end) in zip(drawn, true, strict=True):
            edges = (
                near(f"{state} first", start, "it should begin", true_start, self.within),
                near(f"{state} last", end, "it should end", true_end, self.within),
            )
            findings += [edge.showing(*claims, pair.track) for edge in edges]
            span = slice(true_start, true_end + 1)
            astray = (pair.iou[span] < ON_OBJECT) & pair.judged[span]
            if astray.mean() > 0.5:
                message = f"the box is not on '{pair.name}' while {state}"
                off = true_start + np.flatnonzero(astray)
                finding = failure("a box on the object", message, int(off[0]))
                wanted = during("a box on the object", (true_start, true_end))
                findings.append(finding.showing(wanted, on("no box on it", off), pair.track))
        return first_failure(findings)

    def exact_frames(self, reference: Reference) -> Iterator[int]:
        for name in self.actors(reference) if self.within < 2 else ():
            for start, end in self._true(reference.gold, name):
                yield from (start, end + 1)

    def attributes_to_see(self, reference: Reference) -> list[tuple[str, str]]:
        return [] if self.visible else [(name, self.flag) for name in self.actors(reference)]

    def _true(self, gold: Gold, name: str) -> list[tuple[int, int]]:
        actor = gold[name]
        if self.flag == "occluded":
            flags = actor.occluded
        elif self.flag in actor.attributes:
            flags = np.array(actor.attributes[self.flag]) == "true"
        else:
            raise InputError(f"'{name}' has no attribute '{self.flag}'")
        if not (found := intervals((flags == self.value) & ~actor.outside)):
            raise InputError(f"{self.flag} is never {str(self.value).lower()} for '{name}'")
        return found

    def _drawn(self, pair: Pair, gold: Gold) -> Bools:
        flags = pair.track.occluded
        if self.flag != "occluded":
            label = next(label for label in gold.labels if label.name == pair.actor.label)
            default = next((a.default for a in label.attributes if a.name == self.flag), "false")
            values = pair.track.attributes.get(self.flag, ("",) * len(flags))
            flags = np.array([(value or default).lower() == "true" for value in values])
        drawn = np.zeros(gold.frames, bool)
        drawn[pair.track.frames] = flags == self.value
        return drawn


class Hidden(Condition):
    """One track is outside during each full occlusion, and on the object on both sides of it."""

    shortest: Count = 10
    """Occlusions of fewer frames are not judged."""
    within: Count = 3
    any_track: Flag = False
    """Another track may take the object up afterwards."""

    def find(self, attempt: Attempt) -> Finding:
        return first_failure(
            replace(self._one(attempt, name, start, end), actor=name)
            for name, start, end in self._occlusions(attempt.reference)
        )

    def exact_frames(self, reference: Reference) -> Iterator[int]:
        for _, start, end in self._occlusions(reference) if self.within < 2 else ():
            yield from (start, end + 1)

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
        before, after = judged[judged < start][-_SIDE:], judged[judged > end][:_SIDE]
        truth = f"'{name}' is hidden in frames {start}-{end}"
        required = f"outside in frames {start}-{end} ±{self.within}"
        pair = attempt.follower(name, before)
        onward = attempt.follower(name, after) if self.any_track else pair
        on_before, on_after = _is_on(pair, before), _is_on(onward, after)
        # A glimpse can fall wholly within the tolerances of its two ends. `followed` judges it.
        glimpses = [self.any_track and len(side) < _SIDE for side in (before, after)]
        if not on_before and not glimpses[0]:
            claims = on("a box on the object", before), on("no box on it", before)
            finding = failure(required, f"{truth}, and no track is on it before")
            return finding.at(at_box(attempt, name, int(before[-1]), *claims))
        if not on_after and not glimpses[1]:
            track = "no track is" if self.any_track else "its track is not"
            finding = failure(required, f"{truth}, and {track} on it afterwards", int(after[0]))
            wanted = on("a track on it" if self.any_track else "the same track on it", after)
            tracks = [] if pair is None else [pair.track]
            return finding.showing(wanted, on(f"{track} on it", after), *tracks)
        pair, onward = (pair if on_before else onward), (onward if on_after else pair)
        if pair is None or onward is None or not (on_before or on_after):
            return Finding(True, None, required, f"{truth}, between two glimpses")
        gaps = intervals(~(pair.shown | onward.shown))
        claims = (
            during("outside", (start, end)),
            during(
                "outside", *(gap for gap in gaps if gap[0] <= after[-1] and gap[1] >= before[-1])
            ),
        )
        middle, frames, later = (start + end) // 2, pair.track.frames, onward.track.frames
        if pair.shown[middle] or onward.shown[middle]:
            finding = failure(required, f"{truth}, but its box shows at frame {middle}", middle)
            return finding.showing(*claims, pair.track, onward.track)

        vanishes = int(frames[frames < middle][-1]) + 1 if on_before else start
        returns = int(later[later > middle][0]) if on_after else end + 1
        # Frames that are not judged, next to the occlusion, may go either way.
        earliest = min(start - self.within, int(before[-1]) + 1)
        latest = max(end + 1 + self.within, int(after[0]))
        vanishes_well = earliest <= vanishes <= start + self.within
        passed = vanishes_well and end + 1 - self.within <= returns <= latest
        frame = returns if vanishes_well and not passed else vanishes
        message = f"outside in frames {vanishes}-{returns - 1}; {truth}; allowed ±{self.within}"
        finding = Finding(passed, frame, required, message, frame)
        return finding.showing(*claims, pair.track, onward.track)


def _is_on(pair: Pair | None, frames: Ints) -> bool:
    return pair is not None and bool(pair.iou[frames].max() >= ON_OBJECT)


def _exit(gold: Gold, name: str) -> int:
    return frame_of(EventFrame(event="exit", index=-1), gold, name)
