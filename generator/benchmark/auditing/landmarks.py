"""Guessing where a start's tracks change object, from the look of their keyframes alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from generator.benchmark.auditing.guesses import Example
from generator.grading.regrouping import Leg, Legs
from generator.tracks.track import Track


def landmarks(track: Track) -> list[int]:
    """Frames that stand out, always as many: frame 0, and the ends of each extreme stretch."""
    keys = [key for key in track.keys or () if not key.outside]
    keys = keys if len(keys) > 1 else [keys[0], keys[0]._replace(frame=keys[0].frame + 1)]
    frames, boxes = np.array([key.frame for key in keys]), np.array([key.box for key in keys])
    lengths = np.diff(frames)
    velocities = np.diff(boxes[:, :2] + boxes[:, 2:], axis=0) / lengths[:, None]
    growth = np.abs(np.diff(boxes[:, 2:] - boxes[:, :2], axis=0))
    oddness = np.hypot(*(velocities - np.median(velocities, axis=0)).T)
    jolts = np.hypot(*np.diff(velocities, axis=0, prepend=velocities[:1]).T)
    measures = [lengths, np.hypot(*velocities.T), *growth.T, *(growth.T / lengths), oddness, jolts]
    measures += [np.abs(velocities[:, 1]), np.arange(len(lengths))]
    found = [0]
    for measure in measures:
        for index in (measure.argmin(), measure.argmax()):
            start, end = frames[index : index + 2].tolist()
            found += [start, (start + end) // 2, end]
    return found


class Handovers:
    """For each change of object in the usual start, the landmark and offset that find it best."""

    def __init__(self, examples: Sequence[Example]) -> None:
        known = [(example, example.case.legs) for example in examples]
        self._actors = Counter(_actors(legs) for _, legs in known).most_common(1)[0][0]
        known = [(example, legs) for example, legs in known if _actors(legs) == self._actors]
        self._rules = {
            (track, leg): _best_rule([(e, legs[track][leg]) for e, legs in known], track)
            for track, actors in enumerate(self._actors)
            for leg in range(1, len(actors))
        }

    def guess(self, example: Example) -> Legs:
        case, legs = example.case, []
        for track, actors in enumerate(self._actors):
            own = [Leg(actor, 0, 0) for actor in actors[:1]]
            for leg, actor in enumerate(actors[1:], 1):
                landmark, offset = self._rules[track, leg]
                frame = landmarks(case.start[track])[landmark] + offset
                frame = min(max(frame, own[-1].latest + 1), case.gold.frames - 1)
                own.append(Leg(actor, frame, frame))
            legs.append(own)
        return legs


def _actors(legs: Legs) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(leg.actor for leg in own) for own in legs)


def _best_rule(known: list[tuple[Example, Leg]], track: int) -> tuple[int, int]:
    case = known[0][0].case
    frames, within = case.gold.frames, int(case.limits.least("parted"))
    marks = np.array([landmarks(example.case.start[track]) for example, _ in known])
    hits = np.zeros((marks.shape[1], 2 * frames + 1))
    for own, (_, leg) in zip(marks, known, strict=True):
        # A hit in the middle of the window counts a little more, so that ties go the safe way.
        window = np.arange(leg.earliest - within, leg.latest + within + 1)
        weights = 1 - np.abs(window - window.mean()) / len(window) / 10
        offsets = np.clip(window - own[:, None] + frames, 0, 2 * frames)
        hits[np.arange(len(own))[:, None], offsets] += weights
    landmark, offset = np.unravel_index(hits.argmax(), hits.shape)
    return int(landmark), int(offset) - frames
