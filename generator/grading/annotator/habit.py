"""The ways in which annotators differ."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Habit:
    name: str
    traces: bool = False
    """They choose the solution's keyframes. Otherwise they find their own."""
    wobble: int = 0
    """Frames by which a traced keyframe may be off. One that marks a moment is off by one."""
    every: int | None = None
    """Frames between keyframes; None for keyframes only where the box has slipped."""
    fit: float = 0.7
    """The IoU below which they notice that it has."""
    shake: float = 2
    """Pixels by which each edge may miss."""
    margin: float = 0
    """Pixels that they leave round an object."""
    offset: float = 0
    """Pixels by which every box lies off, across and down."""
    zooms: bool = True
    """Their pixels are those of a picture 720 high, and finer on a small object."""
    first: float | None = 0
    """Where they mark a beginning: -1 as early as allowed, 1 as late; None for anywhere."""
    last: float | None = 0
    turn_seen_at: float = 0
    """Degrees that something must turn before they notice."""
    thrift: float = 0
    """Where keyframes are counted: 0 for the most allowed, 1 for the fewest."""
    keys_last_frame: bool = True
    """Otherwise they set outside without first placing the last box."""
    deletes_wrong_keys: bool = True
    """Otherwise they drag each into place."""
    boxes_through: bool = False
    """They leave the box on while an object is hidden, wherever that is not judged."""
    quarter_turns: int = 0
    """Which side of a rotated box they take for its top."""


def slip(lean: float | None, within: float, random: Random) -> int:
    """Frames by which a moment is misjudged."""
    return random.randint(-int(within), int(within)) if lean is None else round(lean * within)


CAREFUL = Habit("careful", traces=True, wobble=2, zooms=False)
"""Certification chooses a scene's draw with this habit, so what it does must never change."""
