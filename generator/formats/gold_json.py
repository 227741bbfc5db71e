"""A bundle's own files, gold/tracks.json, gold/events.json and gold/circumstances.json."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from generator.base.arrays import Floats
from generator.base.errors import InputError
from generator.tracks.geometry import upright_bounds
from generator.tracks.given import given_track
from generator.tracks.gold import Event, Gold, GoldTrack
from generator.tracks.track import Attribute, Label, Track


def tracks_json(gold: Gold) -> Iterator[bytes]:
    """The file in pieces, with a line for each frame of a track, or each box of a given one."""
    labels = [asdict(label) for label in gold.labels]
    head: dict[str, object] = {
        "size": gold.size,
        "frames": gold.frames,
        "fps": gold.fps,
        "labels": labels,
    }
    if gold.ignored:
        head["ignored"] = [
            {
                "name": t.id,
                "label": t.label,
                "frames": t.frames.tolist(),
                "boxes": upright_bounds(t.boxes, t.angles).tolist(),
            }
            for t in gold.ignored
        ]
    yield orjson.dumps(head)[:-1] + b',"tracks":['
    for index, track in enumerate(gold.tracks):
        about = {"name": track.name, "label": track.label, "rotated": track.rotated}
        about |= {"given": True} if track.given else {}
        yield (b",\n" if index else b"\n") + orjson.dumps(about)[:-1] + b',"frames":[\n'
        yield b",\n".join(map(orjson.dumps, _rows(track))) + b"]}"
    yield b"]}\n"


def events_json(events: tuple[Event, ...]) -> bytes:
    lines = (orjson.dumps(event, default=dict) for event in events)
    return b'{"events":[\n' + b",\n".join(lines) + b"]}\n"


def parse_tracks(content: bytes, path: Path) -> Gold:
    """Gold without its events."""
    with _reporting_damage(path):
        data = orjson.loads(content)
        width, height = data["size"]
        labels = tuple(map(_label, data["labels"]))
        tracks = tuple(_track(item, data["frames"]) for item in data["tracks"])
        return Gold(
            (width, height),
            data["frames"],
            data["fps"],
            labels,
            tracks,
            ignored=tuple(map(_ignored, data.get("ignored", ()))),
        )


def parse_events(content: bytes, path: Path) -> tuple[Event, ...]:
    with _reporting_damage(path):
        return tuple(
            Event(item["kind"], tuple(item["actors"]), item["start"], item["end"], item["details"])
            for item in orjson.loads(content)["events"]
        )


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise InputError(f"{path}: damaged ({error}); generate the bundle again") from None


def _rows(track: GoldTrack) -> Iterator[dict[str, object]]:
    attributes = track.attributes
    frames = np.flatnonzero(~track.outside) if track.given else np.arange(len(track.outside))
    columns = zip(
        frames.tolist(),
        _boxes_or_none(track.boxes[frames]),
        track.angles[frames].tolist(),
        _boxes_or_none(track.visible_boxes[frames]),
        track.visible_fraction[frames].tolist(),
        track.occluded[frames].tolist(),
        track.outside[frames].tolist(),
        strict=True,
    )
    for frame, box, angle, visible_box, fraction, occluded, outside in columns:
        yield {
            "frame": frame,
            "box": box,
            "angle": angle,
            "visible_box": visible_box,
            "visible_fraction": fraction,
            "occluded": occluded if track.states_occlusion else None,
            "outside": outside,
            "attributes": {name: values[frame] for name, values in attributes.items()},
        }


def _boxes_or_none(boxes: Floats) -> list[list[float] | None]:
    absent = np.isnan(boxes[:, 0]).tolist()
    return [None if gone else box for box, gone in zip(boxes.tolist(), absent, strict=True)]


def _label(item: dict[str, Any]) -> Label:
    attributes = (Attribute(**{**a, "values": tuple(a["values"])}) for a in item["attributes"])
    return Label(item["name"], item["color"], tuple(attributes))


def _ignored(item: dict[str, Any]) -> Track:
    frames, zeros = np.array(item["frames"], np.int64), np.zeros(len(item["frames"]))
    boxes = np.array(item["boxes"], float).reshape(len(frames), 4)
    return Track(item["name"], item["label"], frames, boxes, zeros, zeros > 0, confidence=zeros)


def _track(item: dict[str, Any], frames: int) -> GoldTrack:
    rows = item["frames"]

    def column(key: str, kind: type) -> np.ndarray:
        return np.array([row[key] for row in rows], kind)

    def boxes(key: str) -> Floats:
        return np.array([row[key] or [np.nan] * 4 for row in rows], float).reshape(len(rows), 4)

    own = Track(
        id=item["name"],
        label=item["label"],
        frames=column("frame", np.int64),
        boxes=boxes("box"),
        angles=column("angle", float),
        occluded=column("occluded", bool),
        attributes={
            name: tuple(row["attributes"][name] for row in rows) for name in rows[0]["attributes"]
        },
        visibility=(fractions := column("visible_fraction", float)),
    )
    if item.get("given"):
        return given_track(own, frames, states_occlusion=rows[0]["occluded"] is not None)
    if len(rows) != frames:
        raise ValueError(f"track '{own.id}' has {len(rows)} of {frames} frames")
    return GoldTrack(
        name=own.id,
        label=own.label,
        rotated=item["rotated"],
        boxes=own.boxes,
        angles=own.angles,
        visible_boxes=boxes("visible_box"),
        visible_fraction=fractions,
        occluded=own.occluded,
        outside=column("outside", bool),
        attributes=own.attributes,
    )
