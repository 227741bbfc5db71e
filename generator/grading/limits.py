"""What conditions ask, as figures. The simulated annotator and the audit know no more of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

Topic = Literal[
    # The least IoU: as a mean, and on every frame. `frames` are the first and last that count.
    "mean_iou",
    "min_iou",
    # The least share of an object's frames with a box, and with one that has found it.
    "boxed",
    "found",
    "mota",
    "idf1",
    # The most error: a share of the area on `frames`, mean degrees, and degrees from upright.
    "area",
    "angle",
    "tilt",
    # The most frames in a row: under `iou`, without a box, on another object, and on nothing.
    "lapse",
    "missing",
    "astray",
    "surplus",
    # The most frames in all under `iou`, and the most gaps and ID switches.
    "lost",
    "gaps",
    "switches",
    "occlusion_switches",
    # Frames by which the moments in `frames` may be missed.
    "begin",
    "end",
    "gone",
    "parted",
    "hide",
    "flag",
    "key",
    "cut",
    # A keyframe is needed somewhere from the first of `frames` to the last.
    "middle",
    # The number of keyframes, and the share of the frames that may have one.
    "least_keys",
    "most_keys",
    "keyed_share",
    # Pixels by which the start's boxes may move, except from the first of `frames` to the last.
    "unmoved",
]
TIMED: tuple[Topic, ...] = ("begin", "end", "parted", "hide", "flag", "key", "cut", "surplus")


class Limit(NamedTuple):
    topic: Topic
    amount: float
    actor: str | None = None
    """None if it holds for all the task's actors."""
    frames: tuple[int, ...] = ()
    iou: float = 0
    """How well a box must fit to count."""
    span: int = 0
    """Frames: how long a moment lasts, or how long something must last to count."""
    flag: str = ""
    """`occluded`, or an attribute's name."""
    unseen: int | None = None
    """A frame on which the flag changes, though nothing in the picture shows it."""
    per_label: bool = False


class Limits:
    """The limits of a task, by topic."""

    def __init__(self, limits: Iterable[Limit]) -> None:
        self._found: dict[tuple[Topic, str | None], list[Limit]] = defaultdict(list)
        self._all: dict[Topic, list[Limit]] = defaultdict(list)
        for limit in limits:
            self._found[limit.topic, limit.actor].append(limit)
            self._all[limit.topic].append(limit)

    def on(self, *topics: Topic, actor: str | None = None) -> list[Limit]:
        """With `actor`, only those that concern it."""
        if actor is None:
            return [limit for topic in topics for limit in self._all[topic]]
        return [limit for t in topics for who in (actor, None) for limit in self._found[t, who]]

    def least(self, *topics: Topic, actor: str | None = None, otherwise: float = 0) -> float:
        return min((limit.amount for limit in self.on(*topics, actor=actor)), default=otherwise)

    def most(self, *topics: Topic, actor: str | None = None, otherwise: float = 0) -> float:
        return max((limit.amount for limit in self.on(*topics, actor=actor)), default=otherwise)
