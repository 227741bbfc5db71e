"""Facts that a draw must have, listed under `requires:`. A draw that lacks one is redrawn."""

from abc import abstractmethod
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from generator.base.errors import SceneError, suggest
from generator.base.fields import Count, Flag, Fraction, Frame, Name, NonNegative
from generator.base.kinds import Kinded, Kinds
from generator.tracks.geometry import iou
from generator.tracks.gold import Event, Gold, GoldTrack
from generator.tracks.moments import GoldEventKind
from generator.world.bodies import World
from generator.world.footprints import Footprints

Names = Annotated[
    tuple[Name, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class Requirement(Kinded):
    @abstractmethod
    def breaches(self, gold: Gold, world: World) -> Iterator[str]: ...


class _OfActors(Requirement):
    actors: Names = ("*",)
    """Names, in which * stands for anything."""

    def tracks(self, gold: Gold) -> list[GoldTrack]:
        names = [track.name for track in gold.tracks]
        for pattern in self.actors:
            if pattern != "*" and not any(_matches(name, pattern) for name in names):
                raise SceneError(f"no actor is named '{pattern}'; {suggest(pattern, names)}")
        return [t for t in gold.tracks if any(_matches(t.name, p) for p in self.actors)]


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)


class Apart(Requirement):
    """Nothing in the picture passes through anything else at its depth."""

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        bodies = [body for body in world.bodies if body.footprints is not None]
        if len(bodies) < 2:
            return
        rows = np.array([body.footprints.rows for body in bodies if body.footprints is not None])
        seen = np.array([world.in_picture(body.loose_bounds) for body in bodies])
        depths = np.array([body.depth for body in bodies])
        for index, body in enumerate(bodies):
            if body.is_fixture:  # fixtures come first, and may touch one another
                continue
            hits = Footprints(rows[:index]).overlap(Footprints(rows[index]))
            hits &= seen[:index] & seen[index] & (depths[:index] == body.depth)[:, None]
            for other, frame in np.argwhere(hits)[:1]:
                yield f"'{body.name}' runs into '{bodies[other].name}' on frame {frame}"


class Size(_OfActors):
    """The box's short side is long enough wherever the picture's edge does not cut the box."""

    at_least: NonNegative

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        for track in self.tracks(gold):
            low, high = track.boxes[:, :2], track.boxes[:, 2:]
            uncut = ((low > 0) & (high < gold.size)).all(axis=1)
            if not uncut.any():
                yield f"'{track.name}' is never wholly in the picture"
            elif (side := (high - low)[uncut].min()) < self.at_least:
                yield f"'{track.name}' is {side:.1f} px on its short side, under {self.at_least:g}"


class Visible(_OfActors):
    """The visible fraction reaches `at_least` on every frame of a span, or on enough of them."""

    at_least: Fraction = 1
    start: Frame = 0
    end: Frame | None = None
    for_frames: Count | None = None

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        span = slice(self.start, None if self.end is None else self.end + 1)
        for track in self.tracks(gold):
            fractions = track.visible_fraction[span]
            enough = (fractions >= self.at_least - 1e-4) & ~track.outside[span]
            if self.for_frames is None and not enough.all():
                worst = int(np.argmin(fractions))
                shows = f"'{track.name}' shows {fractions[worst]:.0%} on frame {self.start + worst}"
                yield f"{shows}, under {self.at_least:.0%}"
            elif enough.sum() < (self.for_frames or 0):
                shows = f"'{track.name}' shows {self.at_least:.0%} on {enough.sum()} frames"
                yield f"{shows}, fewer than {self.for_frames}"


class Events(_OfActors):
    """These actors have the right number of events of one description."""

    event: GoldEventKind
    at_least: Count = 0
    at_most: Count | None = None
    each: Flag = False
    """Count for each actor, not for all together."""
    lasting: Count = 1
    """Only events of at least this many frames."""
    start: Frame = 0
    end: Frame | None = None
    """With `start`: only events that lie wholly in this span."""
    cause: Literal["hidden", "out_of_view"] | None = None
    spaced: Count = 0
    """The least number of frames from one event's start to the next."""

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        names = [track.name for track in self.tracks(gold)]
        fitting = [event for event in gold.events_of(self.event) if self._fits(event)]
        for group in [[name] for name in names] if self.each else [names]:
            events = [e for e in fitting if not e.actors or not set(e.actors).isdisjoint(group)]
            who = f"'{group[0]}' has" if len(group) == 1 else "the actors have"
            found = f"{who} {len(events)} such '{self.event}' events"
            if len(events) < self.at_least:
                yield f"{found}, fewer than {self.at_least}"
            if self.at_most is not None and len(events) > self.at_most:
                yield f"{found}, more than {self.at_most}"
            for before, after in pairwise(events):
                if after.start - before.start < self.spaced:
                    frames = f"frames {before.start} and {after.start}"
                    yield f"the '{self.event}' events on {frames} are under {self.spaced} apart"

    def _fits(self, event: Event) -> bool:
        return (
            event.end - event.start + 1 >= self.lasting
            and self.start <= event.start
            and (self.end is None or event.end <= self.end)
            and self.cause in (None, event.details.get("cause"))
        )


class Overlap(_OfActors):
    """For every two of these actors, the greatest IoU of their boxes is within the bounds."""

    at_least: Fraction = 0
    at_most: Fraction = 1

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        tracks = self.tracks(gold)
        for index, a in enumerate(tracks):
            for b in tracks[:index]:
                both = ~a.outside & ~b.outside
                peak = iou(a.boxes[both], b.boxes[both], a.angles[both], b.angles[both]).max(
                    initial=0
                )
                if not self.at_least <= peak <= self.at_most:
                    reached = f"'{b.name}' and '{a.name}' reach IoU {peak:.2f}"
                    yield f"{reached}, not {self.at_least:g} to {self.at_most:g}"


class That(Requirement):
    """A formula over the scene's names is true."""

    holds: Flag
    why: Annotated[str, Field(max_length=300)] = "the condition does not hold"

    def breaches(self, gold: Gold, world: World) -> Iterator[str]:
        if not self.holds:
            yield self.why


_SHIPPED = {
    kind: f"requirements.{kind.title()}"
    for kind in ("apart", "size", "visible", "events", "overlap", "that")
}
AnyRequirement = Annotated[Requirement, Kinds(Requirement, "generator.scene", _SHIPPED)]
