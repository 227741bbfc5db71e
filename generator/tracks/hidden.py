"""What becomes of gold's boxes on the frames where their object cannot be seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from generator.base.arrays import Bools
from generator.base.errors import InputError, suggest
from generator.tracks.geometry import upright_bounds
from generator.tracks.track import Track

Hidden = Literal["drop", "ignore", "keep"]
"""A box there is wrong; it is neither right nor wrong; or it is required."""
MUCH_HIDDEN = 0.75
"""From this visible fraction down, an occlusion is taken to be a hard one."""


@dataclass(frozen=True)
class HiddenRule:
    hidden: Hidden | None = None
    min_visibility: float = 0
    """An object of which a smaller share shows counts as hidden."""

    def __post_init__(self) -> None:
        if self.hidden is not None and self.hidden not in get_args(Hidden):
            hint = suggest(self.hidden, get_args(Hidden))
            raise InputError(f"hidden cannot be {self.hidden!r:.40}; {hint}")
        least = self.min_visibility
        if not 0 <= least <= 1:
            raise InputError(f"min_visibility must be a fraction from 0 to 1, not {least!r:.40}")
        if self.hidden == "keep" and self.min_visibility:
            raise InputError("keeping hidden frames keeps every box, so leave out min_visibility")

    @property
    def action(self) -> Hidden | None:
        """None takes the gold as it comes."""
        return self.hidden or ("ignore" if self.min_visibility else None)

    def hides(self, track: Track) -> Bools:
        if track.visibility is None:
            return np.zeros(len(track.frames), bool)
        hides: Bools = (track.visibility == 0) | (track.visibility < self.min_visibility)
        return hides

    def ignores(self, tracks: Sequence[Track]) -> list[Bools]:
        """For each track, the rows on which a box is neither right nor wrong.

        Those include a box that coincides with a hidden object's. No matching can tell which of
        the two a tracker means, so to count it would let the order of rows decide a switch.
        """
        hidden = [self.hides(track) & (self.action != "keep") for track in tracks]
        if not any(rows.any() for rows in hidden):
            return hidden
        frames = np.concatenate([track.frames for track in tracks])
        boxes = np.concatenate([upright_bounds(track.boxes, track.angles) for track in tracks])
        hides, ignored = np.concatenate(hidden), np.zeros(len(frames), bool)
        rows = np.flatnonzero(np.isin(frames, frames[hides]))
        places = np.column_stack([frames[rows], boxes[rows].round(3)])
        place = np.unique(places, axis=0, return_inverse=True)[1].ravel()
        ignored[rows] = np.isin(place, place[hides[rows]])
        return np.split(ignored, np.cumsum([len(track.frames) for track in tracks])[:-1])
