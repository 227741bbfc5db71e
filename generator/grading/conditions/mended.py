"""Whether every fault of the start is gone, and nothing else has been spoiled."""

from collections.abc import Iterator

import numpy as np

from generator.base.fields import Count, Flag, Fraction
from generator.grading import advice
from generator.grading.attempt import Attempt
from generator.grading.conditions.base import Condition, Finding, at_most
from generator.grading.conditions.slips import Slip, find_slips
from generator.grading.faults import Fault, no_track, on
from generator.grading.limits import Limit
from generator.grading.reference import Reference
from generator.grading.wording import Wording, counted
from generator.tracks.gold import Event


class Mended(Condition):
    """Each object has one track that is on it throughout, and no box is on nothing."""

    iou: Fraction = 0.5
    within: Count = 4
    """The most frames in a row that may be wrong."""
    tighter: Flag = False
    """A box that lies inside the true one is right from IoU 0.3, for gold that may be loose."""

    def sentences(self, words: Wording) -> Iterator[str]:
        frames, track = counted(self.within, "frame"), words.track
        tighter = " A tighter one is right too, down to a third of the area." * self.tighter
        yield f"A right box has an IoU of at least {self.iou:g} with its {words.noun}.{tighter}"
        yield (
            f"No {words.noun} may lack a right box, and no {track} may have a wrong or a second "
            f"box, for over {frames}. It takes {self.within + 1} right ones to restart that count."
        )
        if words.reference.doubtful.any():
            yield f"Any {words.noun} that lies half in another's box may have any box, or none."
        yield f"Each {words.noun} keeps one {track}, and each {track} one {words.noun}."
        yield words.either(
            "Split (Alt+M) cuts a track, and outside (O) hides one. Merge (M) joins two that are "
            "clicked on different frames.",
            "Regions cannot be cut or joined, so redraw parts.",
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("lapse", self.within, iou=self.iou)
        yield from (Limit(topic, self.within) for topic in ("missing", "surplus"))
        yield Limit("switches", 0)

    def flaws(self, reference: Reference) -> Iterator[str]:
        faults = reference.gold.events_of("fault")
        left, spoiled = self._tally(Attempt(reference, reference.start))
        if not faults:
            yield "`mended` needs a start with faults; add a corruption such as `faults`"
        for number in sorted(set(range(len(faults))) - left):
            fault = faults[number]
            yield f"the {fault.details['kind']} from frame {fault.start} is within the tolerance"
        if spoiled:
            yield f"the start is wrong from frame {spoiled[0].frames[0]}, where it has no fault"

    def find(self, attempt: Attempt) -> Finding:
        left, spoiled = attempt.once(self._tally)
        faults = len(attempt.gold.events_of("fault"))
        what = f"with {faults - len(left)} of {faults} faults mended, the number of wrong places"
        finding = at_most(what, len(left) + len(spoiled), 0)
        return finding.blaming(lambda: _pointed(attempt, attempt.once(self._slips)[0], self.iou))

    def credit(self, attempt: Attempt) -> float:
        left, spoiled = attempt.once(self._tally)
        return max(1 - (len(left) + len(spoiled)) / max(len(attempt.gold.events_of("fault")), 1), 0)

    def _slips(self, attempt: Attempt) -> list[Slip]:
        return find_slips(attempt, self.iou, self.within, self.tighter)

    def _tally(self, attempt: Attempt) -> tuple[set[int], list[Slip]]:
        """The numbers of the faults that are left, and one slip for each other wrong place."""
        faults, names = attempt.gold.events_of("fault"), attempt.reference.index
        left, spoiled = set[int](), list[Slip]()
        for slip in attempt.once(self._slips):
            first, last = int(slip.frames[0]), int(slip.frames[-1])
            near = [
                number
                for number, fault in enumerate(faults)
                if fault.start - self.within <= last and first <= fault.end + self.within
            ]
            own = [n for n in near if any(names[a] in slip.actors for a in faults[n].actors)]
            if not own and slip.kind == "false":
                ghosts = (n for n in near if not faults[n].actors)
                own = sorted(ghosts, key=lambda n: _distance(faults[n], first, last))[:1]
            left.update(own)
            beyond = slip.frames
            for fault in map(faults.__getitem__, own):
                beyond = beyond[
                    (beyond < fault.start - self.within) | (beyond > fault.end + self.within)
                ]
            is_new = not own or len(beyond) > self.within
            if is_new and not any(_is_one_place(slip, other) for other in spoiled):
                spoiled.append(slip)
        return left, spoiled


def _distance(fault: Event, first: int, last: int) -> int:
    return abs(fault.start - first) + abs(fault.end - last)


def _is_one_place(later: Slip, earlier: Slip) -> bool:
    """A box that is dragged away leaves its object without one, and is false itself."""
    return later.frames[0] <= earlier.frames[-1] and not {*later.actors}.isdisjoint(earlier.actors)


def _pointed(attempt: Attempt, slip: Slip, iou: float) -> Fault:
    tracks = tuple(attempt.tracks[number] for number in dict.fromkeys(slip.tracks))
    actor = attempt.reference.actors[slip.actors[-1]] if slip.actors else None
    # A box that slides away is plainly wrong only after a while.
    frame = int(slip.frames[len(slip.frames) // 2 if actor else 0])
    if slip.kind == "false" or actor is None:
        words = f"{attempt.called(tracks[0])} has a wrong or a second box on frame {frame}"
        claims = on("no such box", slip.frames), on("a wrong or a second box", slip.frames)
        kind = advice.DRIFTS if actor else advice.EXTRA_TRACK
        return Fault(kind, frame, actor.name if actor else None, words, *claims, tracks)
    x, y = np.reshape(actor.boxes[frame], (2, 2)).mean(axis=0)
    it = f"the {actor.label} at ({x:.0f}, {y:.0f}) on frame {frame}"
    if slip.kind == "lost":
        if attempt.mislabelled(actor.name):
            return no_track(attempt, actor.name)
        pair = attempt.follower(actor.name, np.flatnonzero(~actor.outside))
        kind = advice.DRIFTS if pair and pair.shown[frame] else advice.UNBOXED
        claims = on(f"a box of IoU {iou:g}", slip.frames), on("no right box", slip.frames)
        own = (pair.track,) if pair else ()
        return Fault(kind, frame, actor.name, f"{it} has no right box", *claims, own)
    old, new = map(attempt.called, (tracks[0], tracks[-1]))
    words = f"{it} passes from {old} to {new}" if tracks[1:] else f"{old} passes to {it}"
    is_piece = tracks[1:] and tracks[0].frames[-1] < frame
    claims = on("one track for one object", slip.frames, dated=False), on("a change", [frame])
    kind = advice.IN_PIECES if is_piece else advice.SWAPPED
    return Fault(kind, frame, actor.name, words, *claims, tracks[::-1])
