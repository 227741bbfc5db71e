"""The occluded flag or an attribute, as a text for each frame of the clip."""

import numpy as np
from numpy.typing import NDArray

from generator.tracks.gold import Gold, GoldTrack
from generator.tracks.track import Track

Values = NDArray[np.object_]
"""A flag or a checkbox is 'true' or 'false'."""


def true_values(actor: GoldTrack, name: str) -> Values:
    if name in actor.attributes:
        return np.array(actor.attributes[name], object)
    return np.where(actor.occluded, "true", "false").astype(object)


def drawn_values(track: Track, name: str, gold: Gold) -> Values:
    """Where the track has no box, it keeps the value of the box before."""
    if attribute := gold.offered(track.label).get(name):
        given = track.attributes.get(name, ("",) * len(track.frames))
        values = [value or attribute.default for value in given]
        values = [v.lower() for v in values] if attribute.input_type == "checkbox" else values
    else:
        values = np.where(track.occluded, "true", "false").tolist()
    rows = np.maximum(np.searchsorted(track.frames, np.arange(gold.frames), "right") - 1, 0)
    return np.array(values, object)[rows]
