"""What becomes of gold's boxes on the frames where their object cannot be seen."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from generator.base.arrays import Bools
from generator.base.errors import InputError, suggest
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track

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

    def annotation(self, gold: Gold) -> Annotation:
        """Every box that the rule has to judge. Actors that never show come last."""
        if self.action in (None, "drop"):
            return gold.annotation()
        actors = sorted(gold.tracks, key=lambda actor: bool(actor.outside.all()))
        tracks = (actor.as_track(with_hidden=True) for actor in actors)
        return gold.annotation(tuple(track for track in tracks if len(track.frames)))
