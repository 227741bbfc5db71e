"""The value of an attribute over time."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from generator.base.arrays import Ints
from generator.base.errors import InputError, suggest
from generator.base.fields import Count, Flag, Name
from generator.grading.attempt import ON_OBJECT, Attempt, Pair
from generator.grading.conditions.base import ActorCondition, Finding, failure, first_failure, near
from generator.grading.conditions.contrast import on
from generator.grading.reference import Reference

_LEAST_VISIBLE = 0.5  # of what changes


class AttributeValues(ActorCondition):
    """The attribute `name` takes gold's values in turn, and changes within `within` frames."""

    name: Name
    within: Count = 3
    visible: Flag = False
    """The scene's author vouches that the picture shows the changes."""

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frames, true = self._true(attempt.reference, pair.name)
        drawn = self._drawn(pair, attempt, frames)
        starts, true_starts = _starts(drawn), _starts(true)
        required = _spelled(true, true_starts, frames)

        def showing(finding: Finding, value: str) -> Finding:
            words = f"{self.name} is {value[:64]}"
            wanted, given = (on(words, frames[np.array(side) == value]) for side in (true, drawn))
            return finding.showing(wanted, given, pair.track)

        if [drawn[i] for i in starts] != [true[i] for i in true_starts]:
            wrong = next(i for i, value in enumerate(drawn) if value != true[i])
            message = f"{self.name} is {_spelled(drawn, starts, frames)}; it should be {required}"
            return showing(failure(required, message, int(frames[wrong])), true[wrong])
        findings = []
        for start, due in zip(starts[1:], true_starts[1:], strict=True):
            # Frames that are not judged may go either way.
            expected = int(frames[due - 1] + 1 if start < due else frames[due])
            done = f"{self.name} turns {true[due]}"
            finding = near(done, int(frames[start]), "it should", expected, self.within)
            findings.append(showing(finding, true[due]))
        for start, span in zip(true_starts, np.split(frames, true_starts[1:]), strict=True):
            if (pair.iou[span] < ON_OBJECT).mean() > 0.5:
                message = f"the box is not on '{pair.name}' while {self.name} is {true[start]}"
                finding = failure("a box on the object", message, int(span[0]))
                off = on("no box on it", span[pair.iou[span] < ON_OBJECT])
                findings.append(finding.showing(on("a box on the object", span), off, pair.track))
        return first_failure(
            [*findings, Finding(True, None, required, f"{self.name} is {required}")]
        )

    def exact_frames(self, reference: Reference) -> Iterator[int]:
        for actor in self.actors(reference) if self.within < 2 else ():
            frames, true = self._true(reference, actor)
            yield from frames[_starts(true)[1:]].tolist()

    def attributes_to_see(self, reference: Reference) -> list[tuple[str, str]]:
        return [] if self.visible else [(actor, self.name) for actor in self.actors(reference)]

    def flaws(self, reference: Reference) -> Iterator[str]:
        given = Attempt(reference, reference.start)
        for actor in self.actors(reference):
            frames, true = self._true(reference, actor)
            starts = _starts(true)
            for start, length in zip(starts, np.diff([*starts, len(true)]), strict=True):
                if length <= self.within and len(starts) > 1:
                    yield (
                        f"{self.name} of '{actor}' is {true[start]} for only {length} frames from "
                        f"frame {frames[start]}, which a tolerance of {self.within} could swallow"
                    )
            changes = set(frames[starts[1:]].tolist())
            if changes and self._keyed_in_vain(given, actor) == changes:
                yield (
                    f"the start's keyframes give away when {self.name} of '{actor}' changes; "
                    "add the corruption `resample`"
                )
            for event in reference.gold.events_of("appearance", actor):
                shown = event.details.get("visible_fraction")
                if event.start in changes and isinstance(shown, float) and shown < _LEAST_VISIBLE:
                    yield f"what shows {self.name} of '{actor}' is hidden on frame {event.start}"

    def _keyed_in_vain(self, start: Attempt, actor: str) -> set[int]:
        """The start's inner keyframes on which the value stays as it was."""
        pair = start.pair(actor)
        return {
            key.frame
            for before, key in pairwise((pair.track.keys if pair else None) or ())
            if key.attributes.get(self.name) == before.attributes.get(self.name)
            and key.frame < start.gold.frames - 1
        }

    def _true(self, reference: Reference, actor: str) -> tuple[Ints, list[str]]:
        """The judged frames, and gold's value on each."""
        attributes = reference.gold[actor].attributes
        if self.name not in attributes:
            cause = f"'{actor}' has no attribute '{self.name}'"
            raise InputError(f"{cause}; {suggest(self.name, attributes)}")
        if not len(frames := np.flatnonzero(reference.judged[actor])):
            raise InputError(f"'{actor}' is judged on no frame")
        return frames, [attributes[self.name][frame] for frame in frames.tolist()]

    def _drawn(self, pair: Pair, attempt: Attempt, frames: Ints) -> list[str]:
        """Where the track has no box, it keeps the value of the box before."""
        label = next(label for label in attempt.gold.labels if label.name == pair.actor.label)
        offered = next(item for item in label.attributes if item.name == self.name)
        values = pair.track.attributes.get(self.name, ("",) * len(pair.track.frames))
        rows = np.maximum(np.searchsorted(pair.track.frames, frames, "right") - 1, 0)
        drawn = [values[row] or offered.default for row in rows.tolist()]
        return [value.lower() for value in drawn] if offered.input_type == "checkbox" else drawn


def _starts(values: list[str]) -> list[int]:
    """Where each run of one value begins."""
    return [i for i, value in enumerate(values) if not i or value != values[i - 1]]


def _spelled(values: list[str], starts: list[int], frames: Ints) -> str:
    runs = [f"{values[start][:64]} from frame {frames[start]}" for start in starts[:8]]
    return ", ".join(runs) + " and so on" * (len(starts) > 8)
