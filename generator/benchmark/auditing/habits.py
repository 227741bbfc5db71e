"""The ways in which annotators differ, all within what an instruction can ask."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Habit:
    name: str
    every: int | None = None
    """Frames between keyframes; None for keyframes only where the box has slipped."""
    fit: float = 0.7
    """The IoU below which they notice that it has."""
    shake: float = 2
    """Pixels by which each edge may miss, in a picture 720 high."""
    margin: float = 0
    """Pixels that they leave round an object."""
    first: float | None = None
    """Where they mark a beginning: -1 as early as allowed, 1 as late; None for anywhere."""
    last: float | None = None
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

    def slip(self, lean: float | None, within: int, random: Random) -> int:
        return random.randint(-within, within) if lean is None else round(lean * within)


HABITS = (
    Habit("every fifth frame", every=5, shake=1.5, first=0, last=0, quarter_turns=2),
    Habit("every tenth frame", every=10, fit=0.6, keys_last_frame=False, thrift=0.5),
    Habit("every frame", every=1, shake=1, first=0, last=0, deletes_wrong_keys=False),
    Habit("as few as will do", fit=0.6, first=0, last=0, turn_seen_at=10, thrift=1),
    Habit("early", first=-1, last=-1, boxes_through=True, thrift=0.5),
    Habit("a frame or two early", every=15, first=-0.3, last=-0.3, turn_seen_at=5),
    Habit("late", first=1, last=1, turn_seen_at=5, keys_last_frame=False, deletes_wrong_keys=False),
    Habit("generous", every=8, margin=2, shake=1, first=-1, last=1, quarter_turns=1),
    Habit("sparing", margin=-1, shake=1, first=1, last=-1, turn_seen_at=7.5, quarter_turns=3),
    Habit("unsteady", every=7, shake=3, boxes_through=True, turn_seen_at=5),
)
GUESSING = Habit("guessing", every=3, fit=0.8, shake=0, first=0, last=0)
"""Dense enough to meet any event's keyframe by chance, and still not pasted."""
