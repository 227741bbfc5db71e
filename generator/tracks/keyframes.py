"""Gold reduced to the few keyframes that a careful annotator would place."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field

from generator.base.arrays import Bools, Floats
from generator.base.fields import Count, Flag, Model, NonNegative
from generator.tracks.editing import rekeyed
from generator.tracks.gold import Gold, GoldTrack
from generator.tracks.moments import Moment, frame_of
from generator.tracks.track import Track

Kept = Literal["cut", "occluded", "attribute", "bounce", "stop", "turn", "motion_change"]

LONGEST_TURN = 179.0
# Splitting at the worst frame can shave one period a round off a long periodic path. After
# this many rounds only the middle of a stretch is considered, so that stretches keep halving.
FREE_ROUNDS = 16


class Keyframes(Model):
    """The scene key `keyframes:`."""

    max_error: NonNegative = 2.0
    """Pixels by which an edge of an interpolated box may miss gold."""
    budget: Annotated[Count, Field(ge=2)] | None = None
    """The most visible keyframes on a track. Frames that must be kept are kept even past it."""
    at: tuple[Moment, ...] = ()
    """More frames to keep, on every track that shows there."""
    keep: tuple[Kept, ...] = get_args(Kept)
    """The events whose frames are kept."""
    occluded_flag: Flag = True
    """Whether the tracks carry it. In a start, it tells which of two objects is in front."""

    def reduce(self, gold: Gold, also: Mapping[str, Iterable[int]]) -> tuple[Track, ...]:
        """A keyed track for each actor that ever shows, keeping its frames in `also` too."""
        for_all = [frame_of(at, gold) for at in self.at]
        own = defaultdict(list, {name: list(frames) for name, frames in also.items()})
        for event in gold.events:
            if event.kind == "cut" and "cut" in self.keep:
                for_all += (event.start - 1, event.start)
            elif event.kind in self.keep and event.kind != "occluded":
                for name in event.actors:
                    own[name] += (event.start, event.end)
        return tuple(
            self._track(actor, for_all + own[actor.name])
            for actor in gold.tracks
            if not actor.outside.all()
        )

    def _track(self, actor: GoldTrack, wanted: list[int]) -> Track:
        dense = actor.as_track()
        if not self.occluded_flag:
            dense = replace(dense, occluded=np.zeros_like(dense.occluded))
        breaks = np.diff(dense.frames) > 1
        is_first, is_last = np.append(True, breaks), np.append(breaks, True)
        chosen = is_first | is_last | np.isin(dense.frames, wanted)
        if "occluded" in self.keep:
            chosen[1:] |= dense.occluded[1:] != dense.occluded[:-1]
        if "attribute" in self.keep:
            for values in map(np.array, dense.attributes.values()):
                chosen[1:] |= values[1:] != values[:-1]
        self._refine(chosen, dense.boxes, np.unwrap(dense.angles, period=360))

        keys = []
        for row in np.flatnonzero(chosen).tolist():
            keys.append(key := dense.key_at(row))
            if is_last[row]:
                keys.append(key._replace(frame=key.frame + 1, outside=True))
        return rekeyed(dense, keys, len(actor.outside))

    def _refine(self, chosen: Bools, boxes: Floats, angles: Floats) -> None:
        """Douglas-Peucker on all stretches at once, the worst first while there is a budget."""
        rows = np.arange(len(chosen))
        reach = np.hypot(*(boxes[:, 2:] - boxes[:, :2]).T) / 2
        for round_number in count():
            keys = np.flatnonzero(chosen)
            if len(keys) == len(rows):
                return
            stretch = np.minimum(np.cumsum(chosen) - 1, len(keys) - 2)
            left, right = keys[stretch], keys[stretch + 1]
            share = (rows - left) / (right - left)
            drawn = boxes[left] + (boxes[right] - boxes[left]) * share[:, None]
            twist = angles[left] + (angles[right] - angles[left]) * share - angles
            error = np.abs(drawn - boxes).max(axis=1) + np.radians(np.abs(twist)) * reach
            worst = np.maximum.reduceat(error, keys[:-1])

            overturned = (np.abs(np.diff(angles[keys])) > LONGEST_TURN) & (np.diff(keys) > 1)
            if overturned.any():
                chosen[(keys[:-1] + keys[1:])[overturned] // 2] = True
                continue
            split = np.flatnonzero(worst > self.max_error + 1e-9)
            if self.budget is not None:
                split = split[worst[split] >= worst.max() * 0.8]
                split = split[np.argsort(-worst[split], kind="stable")]
                split = split[: max(self.budget - len(keys), 0)]
            if not len(split):
                return
            if round_number >= FREE_ROUNDS:
                error = np.where(np.abs(share - 0.5) <= 0.25, error, -1.0)
                worst = np.maximum.reduceat(error, keys[:-1])
            peaks = np.where(error == worst[stretch], rows, len(rows))
            chosen[np.minimum.reduceat(peaks, keys[:-1])[split]] = True
