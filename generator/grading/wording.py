"""The words that conditions share when they state their limits."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from generator.grading.limits import Limits
from generator.grading.reference import Reference
from generator.tracks.moments import Moment, frame_of

Tool = Literal["cvat", "label_studio"]

_FIRST_FRAME = {"cvat": 0, "label_studio": 1}
_EVENTS = {
    "motion_change": "sharp change of motion",
    "occluded": "partial occlusion",
    "appearance": "change of look",
    "outside": "absence",
    "gap": "absence",
}


def counted(number: float, noun: str) -> str:
    """Such as "1 frame" and "3 frames"."""
    return f"{number:g} {noun}" + ("" if number == 1 else "es" if noun.endswith("ch") else "s")


def event_noun(kind: str) -> str:
    return _EVENTS.get(kind, kind)


def frames_named(story: str, tool: Tool) -> list[int]:
    """The frames that the whole numbers in a text may stand for."""
    numbers = re.findall(r"(?<![\d.])\d{1,6}(?!\.?\d)", story)
    return [int(number) - _FIRST_FRAME[tool] for number in numbers]


def noun_for_objects(reference: Reference) -> str:
    """Of several labels, naming one would say which is right."""
    labels = reference.gold.labels
    return labels[0].name.replace("_", " ") if len(labels) == 1 else "object"


@dataclass(frozen=True)
class Wording:
    reference: Reference
    limits: Limits
    """Those of the whole task."""
    tool: Tool
    known_frames: Collection[int]
    """The frames that are no secret. Any other may be what the annotator has to find."""

    def either(self, in_cvat: str, in_label_studio: str) -> str:
        return in_cvat if self.tool == "cvat" else in_label_studio

    @property
    def track(self) -> str:
        return self.either("track", "region")

    @property
    def noun(self) -> str:
        return noun_for_objects(self.reference)

    @property
    def what_a_box_covers(self) -> str:
        rotated = any(actor.rotated for actor in self.reference.actors)
        edge = "" if rotated else ", and stop at the picture's edge"
        return f"Boxes include hidden parts but no shadow{edge}."

    def it(self, actor: str | None = None) -> str:
        """Such as "the car" or "each runner". With `actor`, that one alone is meant."""
        if len(self.reference.targets) == 1:
            return f"the {self.noun}"
        return f"each {self.noun}" if actor is None else f"the {self.noun} described above"

    def frame(self, moment: Moment) -> str:
        """By the tool's own count, or else in words that do not give it away."""
        if (number := self._number(moment)) is not None:
            return f"frame {number}"
        if isinstance(moment, int):
            return "the moment described above"
        event = f"the {event_noun(moment.event)}"
        if moment.edge != "start":
            event = f"the {moment.edge} of {event}"
        side = "after" if moment.offset > 0 else "before"
        return f"{counted(abs(moment.offset), 'frame')} {side} {event}" if moment.offset else event

    def frames(
        self, start: Moment | None = None, end: Moment | None = None, known: bool = False
    ) -> str:
        """Such as "in frames 120 to 150"; by default the whole clip. `known` is no secret."""
        start, end = start or 0, self.reference.gold.frames - 1 if end is None else end
        first, last = self._number(start, known), self._number(end, known)
        if first is not None and last is not None:
            return f"in frames {first} to {last}"
        if isinstance(start, int) and isinstance(end, int) and first is last is None:
            return "in the frames described above"
        return f"from {self.frame(start)} to {self.frame(end)}"

    def _number(self, moment: Moment, known: bool = False) -> int | None:
        gold = self.reference.gold
        if isinstance(moment, int):
            if not known and moment not in (0, gold.frames - 1, *self.known_frames):
                return None
        elif moment.event != "clip":
            return None
        return frame_of(moment, gold) + _FIRST_FRAME[self.tool]
