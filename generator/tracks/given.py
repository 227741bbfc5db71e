"""Gold for one of the user's own tracks.

It keeps only the rows that have a box, and spreads them over the clip when asked. A long video has
many short tracks, so whole arrays would grow with the square of its length.
"""

from functools import partial

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.tracks.gold import GoldTrack
from generator.tracks.track import Track


def given_track(track: Track, frames: int, states_occlusion: bool) -> GoldTrack:
    outside, occluded = np.ones(frames, bool), np.zeros(frames, bool)
    outside[track.frames], occluded[track.frames] = False, track.occluded
    shares = np.full(len(track.frames), np.nan) if track.visibility is None else track.visibility
    spread = partial(_spread, track.frames, frames)
    return GoldTrack(
        name=track.id,
        label=track.label,
        rotated=bool(track.angles.any()),
        boxes=partial(spread, track.boxes, np.nan),
        angles=partial(spread, track.angles, 0),
        visible_boxes=partial(np.broadcast_to, np.nan, (frames, 4)),
        visible_fraction=partial(spread, shares, 0),
        occluded=occluded,
        outside=outside,
        attributes=partial(_held, track, frames),
        states_occlusion=states_occlusion,
        given=True,
    )


def _spread(at: Ints, frames: int, values: Floats, elsewhere: float) -> Floats:
    spread = np.full((frames, *values.shape[1:]), elsewhere, float)
    spread[at] = values
    return spread


def _held(track: Track, frames: int) -> dict[str, tuple[str, ...]]:
    """While it is outside, each attribute has its last value, or before it enters its first."""
    lasts_for = np.diff(track.frames[1:], prepend=0, append=frames)
    held = track.attributes.items()
    return {name: tuple(np.array(values, object).repeat(lasts_for)) for name, values in held}
