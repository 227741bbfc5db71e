"""What makes each actor hard to track, and when. docs/reference/causes.md defines the causes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.tracks.geometry import iou, upright_bounds
from generator.tracks.gold import Event, Gold, GoldTrack
from generator.tracks.hidden import MUCH_HIDDEN
from generator.tracks.track import intervals

AFTERMATH = 5
"""For this many frames after a hard moment, an error is still put down to it."""
_BLINK = 2  # frames; hidden no longer than this by the actor that it crosses, it is just crossing
_FAST = 0.25  # of the box's side, in one frame
_GROWTH = 0.02  # of both sides, in one frame
_NEAR = 0.5  # of the box's shorter side


class Moment(NamedTuple):
    cause: str
    start: int
    end: int
    why: str
    other: str | None = None
    """The body that hides it, crosses it or is near."""
    lead: int = 0
    """An error that begins this many frames early, and runs into the moment, is due to it."""
    aftermath: int = AFTERMATH
    brief: bool = False
    """It explains only an error that is soon over."""


class HardMoments:
    def __init__(self, gold: Gold) -> None:
        self._gold = gold
        self._numbers = {track.name: number for number, track in enumerate(gold.tracks)}
        self._events: dict[tuple[str, str], list[Event]] = defaultdict(list)
        self._false: dict[int, list[object]] = defaultdict(list)
        self._known: dict[str, tuple[list[Moment], Ints]] = {}
        for event in (*gold.events, *gold.circumstances()):
            if event.kind == "false_detection":
                self._false[event.start].append(event.details["box"])
            for actor in event.actors or ("",):
                self._events[event.kind, actor].append(event)

    def behind(self, actor: str, first: int, last: int, *, anywhere: bool = False) -> Moment | None:
        """The weightiest moment at the onset of an error, or failing that `anywhere` within it."""
        if actor not in self._known:
            found = list(self._of(self._gold[actor]))
            spans = [(m.start, m.end, m.lead, m.aftermath, m.brief) for m in found]
            self._known[actor] = found, np.array(spans, np.int64).reshape(-1, 5).T
        moments, (start, end, lead, aftermath, brief) = self._known[actor]
        during = (start <= last) & (first <= end + aftermath)
        during &= (brief == 0) | (last <= end + AFTERMATH)
        if (at_onset := during & (start - lead <= first)).any():
            return moments[int(at_onset.argmax())]
        return moments[during.argmax()] if anywhere and during.any() else self._near(actor, first)

    def false_detection(self, frame: int, box: Floats) -> Moment | None:
        boxes = np.array(self._false.get(frame, []), float).reshape(-1, 4)
        if iou(boxes, box).max(initial=0) < 0.5:
            return None
        return Moment("detector", frame, frame, "the simulated detector found a box there")

    def actor_under(self, frame: int, box: Floats) -> str | None:
        """The one whose box, hidden or not, overlaps this one most."""
        overlap = np.nan_to_num(iou(self._bounds[frame], box))
        return self._gold.tracks[overlap.argmax()].name if overlap.any() else None

    @cached_property
    def _bounds(self) -> Floats:
        """By frame and then by actor."""
        bounds = np.empty((self._gold.frames, len(self._gold.tracks), 4))
        for number, track in enumerate(self._gold.tracks):
            bounds[:, number] = upright_bounds(track.boxes, track.angles)
        return bounds

    @cached_property
    def _labels(self) -> Ints:
        return np.unique([track.label for track in self._gold.tracks], return_inverse=True)[1]

    def _near(self, actor: str, frame: int) -> Moment | None:
        number, boxes = self._numbers[actor], self._bounds[frame]
        own = boxes[number]
        gaps = np.maximum(boxes[:, :2] - own[2:], own[:2] - boxes[:, 2:]).max(axis=1)
        gaps[np.isnan(gaps) | (self._labels != self._labels[number])] = gaps[number] = np.inf
        if not gaps.min() <= _NEAR * (own[2:] - own[:2]).min():
            return None
        other = self._gold.tracks[gaps.argmin()].name
        return Moment("neighbour", frame, frame, f"close to {other}, of the same label", other)

    def _of(self, track: GoldTrack) -> Iterator[Moment]:
        """The weightiest first."""

        def events(kind: str) -> list[Event]:
            return self._events[kind, track.name]

        away = np.isnan(track.boxes[:, 0])
        hidden = track.outside & ~away
        bounds = upright_bounds(track.boxes, track.angles)
        at_edge = np.minimum(bounds[:, :2], self._gold.size - bounds[:, 2:]).min(axis=1) <= 0
        covers = _Covers(track, hidden, events("cover"))
        crossings = [_crossing(event, track.name) for event in events("crossing")]

        for event in events("missed"):
            if track.visible_fraction[event.start] > MUCH_HIDDEN:
                yield _missed(event)._replace(brief=True)
        for event in self._events["cut", ""]:
            yield Moment("cut", event.start, event.end, "the camera cut", lead=AFTERMATH)
        for moment in covers.spells("hidden", hidden):
            is_blink = moment.end - moment.start < _BLINK and any(
                each.start <= moment.start <= each.end and moment.other in (None, each.other)
                for each in crossings
            )
            if not is_blink:
                yield moment._replace(lead=max(moment.lead, AFTERMATH))
        leads = _frames_since_clear(at_edge)
        for start, end in intervals(away):
            if start:
                is_back = end + 1 < len(away)
                why = f"out of the picture for {_count(start, end) if is_back else 'good'}"
                yield Moment("out_of_view", start, end, why, lead=max(int(leads[start]), AFTERMATH))
        yield from crossings
        yield from covers.spells(
            "occluded", track.occluded & (track.visible_fraction <= MUCH_HIDDEN)
        )
        yield from map(_missed, events("missed"))
        shown = int(track.outside.argmin())
        entry = Moment("entry", shown, shown, "it had only just appeared", brief=True)
        yield entry._replace(aftermath=0)  # once it has been found, its motion explains more
        for event in events("camera"):
            why = f"the camera moved it by up to {event.details['pixels']:g} px a frame"
            yield Moment("camera", event.start, event.end, why)
        yield from (Moment("bounce", e.start, e.end, "it bounced") for e in events("bounce"))
        for event in events("stop"):
            if event.start:
                yield Moment("stop", event.start, event.start, "it stopped")
            if event.end + 1 < len(away):
                yield Moment("stop", event.end, event.end, "it set off after a stop")
        for event in events("turn"):
            why = f"it turned by {str(event.details['degrees']).lstrip('-').removesuffix('.0')}°"
            yield Moment("turn", event.start, event.end, why)
        for event in events("motion_change"):
            yield Moment("motion_change", event.start, event.end, "it changed course or speed")
        yield from _changes(bounds, at_edge)
        yield entry
        yield from (Moment("edge", *run, "partly out of the picture") for run in intervals(at_edge))
        yield from covers.spells("occluded", track.occluded)


class _Covers:
    """What hides one actor on each frame, where that is known."""

    def __init__(self, track: GoldTrack, hidden: Bools, events: list[Event]) -> None:
        self._track, self._events = track, events
        self._leads = _frames_since_clear(track.occluded | hidden)
        self._which = np.full(len(hidden), -1)
        for number, event in enumerate(events):
            self._which[event.start : event.end + 1] = number

    def spells(self, cause: str, frames: Bools) -> Iterator[Moment]:
        for start, end in intervals(frames):
            which = self._which[start : end + 1]
            named = [self._events[n].details for n in which[which >= 0].tolist()]
            words = list(dict.fromkeys(str(each["what"]) for each in named))
            names = [str(each["by"]) for each in named]
            behind = f" behind {', then '.join(words[:3])}" if words else ""
            why = f"hidden{behind} for {_count(start, end)}"
            if cause == "occluded":
                least = self._track.visible_fraction[start : end + 1].min()
                why = f"partly {why}, with as little as {least:.0%} showing"
            other = max(dict.fromkeys(names), key=names.count, default=None)
            yield Moment(cause, start, end, why, other, int(self._leads[start]))


def _crossing(event: Event, actor: str) -> Moment:
    other = next(name for name in event.actors if name != actor)
    start, end = np.array(event.details["overlap"]).tolist()
    why = f"crossing {other}, whose box it overlapped for {_count(start, end)}"
    return Moment("crossing", start, end, why, other)


def _missed(event: Event) -> Moment:
    why = f"the simulated detector missed it for {_count(event.start, event.end)}"
    return Moment("detector", event.start, event.end, why, aftermath=0)


def _changes(bounds: Floats, at_edge: Bools) -> Iterator[Moment]:
    """Fast movement and growth, of a box that the picture's edge does not cut."""
    bounds = np.where(at_edge[:, None], np.nan, bounds)
    sides = np.maximum(bounds[:, 2:] - bounds[:, :2], 1e-9)
    speeds = (np.abs(np.diff(bounds[:, :2] + bounds[:, 2:], axis=0)) / 2 / sides[1:]).max(axis=1)
    for start, end in intervals(speeds >= _FAST):
        why = f"moving by up to {speeds[start : end + 1].max():.2f} of its size a frame"
        yield Moment("speed", start + 1, end + 1, why, lead=1)
    growth = np.diff(np.log(sides), axis=0)
    for verb, changes in (("grew", growth), ("shrank", -growth)):
        for start, end in intervals(changes.min(axis=1) >= _GROWTH):
            factor = np.exp(growth[start : end + 1].mean(axis=1).sum())
            why = f"it {verb} to {factor:.2f} times its size in {_count(start, end)}"
            yield Moment("scale", start + 1, end + 1, why)


def _frames_since_clear(flags: Bools) -> Ints:
    """For each frame, how many flagged ones come straight before it."""
    frames = np.arange(len(flags))
    return np.append(0, frames - np.maximum.accumulate(np.where(flags, -1, frames)))


def _count(start: int, end: int) -> str:
    return "1 frame" if start == end else f"{end - start + 1} frames"
