"""Frames named by what happens on them, so that one scene file suits every seed."""

from typing import Annotated, Literal

from pydantic import Discriminator, Tag

from generator.base.errors import InputError
from generator.base.fields import Frame, Model, Name, ranging
from generator.base.limits import MAX_FRAMES
from generator.tracks.gold import Event, Gold

GoldEventKind = Literal[
    "entry",
    "exit",
    "outside",
    "occluded",
    "bounce",
    "cut",
    "crossing",
    "stop",
    "turn",
    "motion_change",
    "appearance",
]
EventKind = Literal["clip", "gap", GoldEventKind]
Offset = Annotated[int, ranging(-MAX_FRAMES, MAX_FRAMES)]


class EventFrame(Model):
    """`offset` frames after one edge of a gold event. An `index` of -1 is the last such event."""

    event: EventKind
    actor: Name | None = None
    index: Offset = 0
    edge: Literal["start", "middle", "end"] = "start"
    offset: Offset = 0


Moment = Annotated[
    Annotated[Frame, Tag("number")] | Annotated[EventFrame, Tag("relative")],
    Discriminator(lambda value: "relative" if isinstance(value, dict | EventFrame) else "number"),
]


def find_events(gold: Gold, kind: str, *actors: str) -> list[Event]:
    """The events that concern all these actors.

    Beside gold's own kinds, `clip` is the whole clip, and a `gap` is an outside interval with
    the actor showing on both sides of it.
    """
    if kind == "clip":
        return [Event(kind, (), 0, gold.frames - 1)]
    if kind == "gap":
        outside = find_events(gold, "outside", *actors)
        return [event for event in outside if event.start > 0 and event.end < gold.frames - 1]
    return [
        event
        for event in gold.events_of(kind)
        if not event.actors or set(actors) <= set(event.actors)
    ]


def frame_of(moment: int | EventFrame, gold: Gold, *actors: str) -> int:
    """The frame meant. An event is sought among those of `actors`, unless it names its own."""
    frame = moment if isinstance(moment, int) else _event_frame(moment, gold, actors)
    if not 0 <= frame < gold.frames:
        raise InputError(f"frame {frame} is not in the clip, which has frames 0-{gold.frames - 1}")
    return frame


def _event_frame(moment: EventFrame, gold: Gold, actors: tuple[str, ...]) -> int:
    if moment.actor is not None:
        actors = (moment.actor,)
    events = find_events(gold, moment.event, *actors)
    if not -len(events) <= moment.index < len(events):
        owner = " and ".join(f"'{actor}'" for actor in actors) or "the clip"
        raise InputError(
            f"there are {len(events)} '{moment.event}' events of {owner}, "
            f"so none has index {moment.index}"
        )
    event = events[moment.index]
    edges = {"start": event.start, "middle": (event.start + event.end + 1) // 2, "end": event.end}
    return edges[moment.edge] + moment.offset
