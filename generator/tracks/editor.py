"""A job in an annotation tool, changed only by the gestures that CVAT offers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from generator.tracks.editing import rekeyed
from generator.tracks.track import Box, Key, Track

_SMALLEST_SIDE = 1.0


@dataclass(eq=False)
class Object:
    """One track in the tool."""

    label: str
    keys: dict[int, Key] = field(default_factory=dict)

    def state(self, frame: int) -> Key:
        """What the tool shows on this frame, which must not lie before the first keyframe."""
        before = self.keys[max(key for key in self.keys if key <= frame)]
        after = self.keys[min((key for key in self.keys if key > frame), default=before.frame)]
        share = (frame - before.frame) / max(after.frame - before.frame, 1)
        left, top, right, bottom = (
            a + (b - a) * share for a, b in zip(before.box, after.box, strict=True)
        )
        angle = before.angle + ((after.angle - before.angle + 180) % 360 - 180) * share
        return before._replace(frame=frame, box=(left, top, right, bottom), angle=angle % 360)


class Job:
    def __init__(self, start: Iterable[Track], size: tuple[int, int], frames: int) -> None:
        self.size, self.frames = size, frames
        self.objects = [Object(t.label, {key.frame: key for key in t.keys or ()}) for t in start]

    def add(self, label: str) -> Object:
        self.objects.append(Object(label))
        return self.objects[-1]

    def drag(self, item: Object, frame: int, box: Box, angle: float = 0) -> None:
        """Makes a keyframe. The tool keeps an upright box inside the picture."""
        left, top, right, bottom = box
        left, right = _side(left, right, None if angle else self.size[0])
        top, bottom = _side(top, bottom, None if angle else self.size[1])
        key = Key(frame, (left, top, right, bottom), angle % 360)
        if held := next((item.keys[at] for at in range(frame, -1, -1) if at in item.keys), None):
            key = key._replace(occluded=held.occluded, attributes=held.attributes)
        item.keys[frame] = key

    def set_outside(self, item: Object, frame: int) -> None:
        """Makes a keyframe with the box that showed there, towards which earlier boxes slide."""
        item.keys[frame] = item.state(frame)._replace(outside=True)

    def set_flag(self, item: Object, frame: int, flag: str, value: str) -> None:
        """Makes a keyframe. The value lasts only until the next one."""
        key = item.state(frame)
        if flag == "occluded":
            item.keys[frame] = key._replace(occluded=value == "true")
        else:
            item.keys[frame] = key._replace(attributes={**key.attributes, flag: value})

    def split(self, item: Object, frame: int) -> Object:
        """Returns the second part. No keyframe is left on the frame before."""
        here = item.state(frame)
        tail = self.add(item.label)
        tail.keys = {frame: here} | {at: key for at, key in item.keys.items() if at > frame}
        item.keys = {at: key for at, key in item.keys.items() if at < frame}
        item.keys[frame] = here._replace(outside=True)
        return tail

    def merge(self, item: Object, other: Object) -> bool:
        """False if the tool refuses, as both have a visible keyframe on one frame."""
        shared = item.keys.keys() & other.keys.keys()
        if any(not item.keys[at].outside and not other.keys[at].outside for at in shared):
            return False
        visible = {at: key for at, key in item.keys.items() if not key.outside}
        item.keys = item.keys | other.keys | visible
        self.objects.remove(other)
        return True

    def track(self, item: Object) -> Track:
        return rekeyed(Track.from_keys("", item.label, (), 0), item.keys.values(), self.frames)

    def tracks(self) -> list[Track]:
        return [self.track(item) for item in self.objects]


def _side(low: float, high: float, limit: int | None) -> tuple[float, float]:
    if limit is not None:
        low, high = min(max(low, 0.0), limit - _SMALLEST_SIDE), min(high, limit)
    return round(low, 2), round(max(high, low + _SMALLEST_SIDE), 2)
