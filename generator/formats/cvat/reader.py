"""Read "CVAT for video 1.1", rebuilding each frame from the keyframes as CVAT does."""

import io
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from generator.formats.cvat.meta import Meta, is_cut_by_jobs, read_meta
from generator.formats.reading import (
    MAX_XML_DEPTH,
    Budget,
    Request,
    check_boxes,
    number,
    whole_number,
)
from generator.formats.rows import take
from generator.tracks.track import Annotation, Key, Track

_NOTES = {
    "shape": "tracks that are not boxes were left out",
    "stale": 'tracks have keyframe="0" boxes that disagree with their keyframes; '
    "as in CVAT's import, the keyframes count",
    "open": "tracks stop early without an outside keyframe; as in CVAT, the last box stays "
    "to the end of the clip",
}


def read_cvat(data: bytes, request: Request) -> Annotation:
    meta = Meta()
    listed: list[tuple[str, str, list[Key], list[Key]]] = []
    remarks: Counter[str] = Counter()
    for element in _children_of_root(data, request):
        if element.tag == "meta":
            if listed:
                raise request.error("<meta> must come before the tracks; export the file again")
            meta = read_meta(element, request)
        elif element.tag == "image":
            raise request.error(
                'this is "CVAT for images", which holds no tracks; export as "CVAT for video 1.1"'
            )
        elif element.tag == "track" and _is_of_task(element, meta, request):
            if element.find("box") is None:
                remarks["shape"] += 1
                continue
            id = element.get("id", str(len(listed)))
            listed.append((id, element.get("label", ""), *_boxes(element, id, meta, request)))

    last = max((key.frame for *_, keys, rest in listed for key in keys + rest), default=0)
    frames = meta.frames or max(request.frames or 0, last + 1)
    budget = Budget(request)
    for *_, keys, _ in listed:
        ends = [key.frame for key in keys[1:]] + [frames]
        shown = sum(end - key.frame for key, end in zip(keys, ends, strict=True) if not key.outside)
        budget.spend(shown, len({name for key in keys for name in key.attributes}))

    tracks = []
    for id, label, keys, between in listed:
        track = _on_steps(Track.from_keys(id, label, keys, frames), meta)
        remarks["stale"] += _disagrees(track, between)
        dense = not between and len(keys) > 2 and keys[-1].frame - keys[-3].frame == 2 * meta.step
        remarks["open"] += dense and not keys[-1].outside and keys[-1].frame < frames - 1
        tracks.append(track)
    _check_ids(tracks, request)

    size, stated = meta.size or request.size, meta.frames or request.frames
    partial = meta.is_job or meta.start > 0 or meta.step > 1
    annotation = Annotation(
        tuple(tracks),
        size,
        stated,
        request.fps,
        meta.labels,
        meta.name,
        "cvat",
        notes=tuple(f"{_NOTES[kind]} ({count})" for kind, count in remarks.items() if count),
        covered=range(meta.start, frames, meta.step) if partial else None,
        jobs=meta.jobs,
    )
    if is_cut_by_jobs(annotation):
        return annotation.noting(f"CVAT has cut tracks where the task's {len(meta.jobs)} jobs meet")
    return annotation


def _children_of_root(data: bytes, request: Request) -> Iterator[Element]:
    """Each is emptied after use, so only one track's elements are in memory at a time."""
    depth = 0
    try:
        for event, element in iterparse(io.BytesIO(data.lstrip()), ("start", "end"), None, True):
            depth += 1 if event == "start" else -1
            if event == "end" and depth == 1:
                yield element
                element.clear()
            elif depth > MAX_XML_DEPTH:
                raise request.error(f"nested deeper than the limit of {MAX_XML_DEPTH} elements")
            elif depth == 1 and element.tag != "annotations":
                cause = f"the root element is <{element.tag:.40}>, not <annotations>"
                raise request.error(f'{cause}; export as "CVAT for video 1.1"')
    except DefusedXmlException:
        raise request.error("XML with a DOCTYPE or entities is refused; CVAT writes none") from None
    except (ParseError, ValueError, LookupError) as error:
        raise request.error(f"not valid XML ({error}); export the file again") from None


def _is_of_task(track: Element, meta: Meta, request: Request) -> bool:
    if meta.task_id is not None and "task_id" not in track.attrib:
        cause = "has no task_id, in a project of several tasks; export the task alone"
        raise request.error(cause, f"track {track.get('id')}")
    return meta.task_id in (None, track.get("task_id"))


def _boxes(track: Element, id: str, meta: Meta, request: Request) -> tuple[list[Key], list[Key]]:
    """The keyframes and the other boxes, each in frame order."""
    marked = [_box(box, id, meta, request) for box in track.findall("box")]
    marked.sort(key=lambda item: item[0].frame)
    boxes = [box for box, _ in marked]
    check_boxes(
        request,
        np.array([box.box for box in boxes]),
        lambda row: f"track {id}, frame {boxes[row].frame + meta.offset}",
    )
    for before, after in pairwise(boxes):
        if before.frame == after.frame:
            place = f"track {id}, frame {after.frame + meta.offset}"
            raise request.error("the track has two boxes on this frame; remove one", place)
    if meta.is_job and len(boxes) > 1:
        # A track may be on its way from, or to, a keyframe in another job.
        if boxes[0].frame == meta.start:
            marked[0] = boxes[0], True
        if boxes[-1].frame + 1 == meta.frames and not marked[-1][1]:
            held = next((box.box for box, is_key in reversed(marked) if is_key), None)
            marked[-1] = boxes[-1], boxes[-1].box != held
    keys = [box for box, is_key in marked if is_key]
    if not keys:
        raise request.error('has no keyframe; set keyframe="1" on its boxes', f"track {id}")
    return keys, [box for box, is_key in marked if not is_key]


def _box(element: Element, id: str, meta: Meta, request: Request) -> tuple[Key, bool]:
    get = element.attrib.get
    frame = whole_number(request, get("frame"), "frame", f"track {id}") - meta.offset
    place = f"track {id}, frame {frame + meta.offset}"
    if frame < meta.start or (meta.frames and frame >= meta.frames):
        last = meta.frames - 1 + meta.offset if meta.frames else "the end"
        cause = f"the task runs from frame {meta.start + meta.offset} to {last}; remove this box"
        raise request.error(cause, place)
    if (frame - meta.start) % meta.step:
        raise request.error(f"the task's step of {meta.step} skips this frame", place)
    flags = {"keyframe": get("keyframe", "1"), "outside": get("outside", "0")}
    flags["occluded"] = get("occluded", "0")
    for name, value in flags.items():
        if value not in ("0", "1"):
            raise request.error(f'{name} is {value!r:.40}; write "0" or "1"', place)
    left, top, right, bottom = (
        number(request, get(name), name, place) for name in ("xtl", "ytl", "xbr", "ybr")
    )
    key = Key(
        frame=frame,
        box=(left, top, right, bottom),
        angle=number(request, get("rotation", 0), "rotation", place) % 360,
        outside=flags["outside"] == "1",
        occluded=flags["occluded"] == "1",
        attributes={item.get("name", ""): item.text or "" for item in element.findall("attribute")},
    )
    return key, flags["keyframe"] == "1"


def _on_steps(track: Track, meta: Meta) -> Track:
    return track if meta.step == 1 else take(track, (track.frames - meta.start) % meta.step == 0)


def _disagrees(track: Track, between: list[Key]) -> bool:
    shown = [box for box in between if not box.outside]
    frames = [box.frame for box in shown]
    if not shown or not np.isin(frames, track.frames).all():
        return bool(shown)
    rebuilt = track.boxes[np.searchsorted(track.frames, frames)]
    return bool(np.abs(rebuilt - [box.box for box in shown]).max() > 0.05)


def _check_ids(tracks: list[Track], request: Request) -> None:
    """CVAT ignores ids, so one may be used again, but not for two boxes at once."""
    by_id: dict[str, list[Track]] = {}
    for track in tracks:
        by_id.setdefault(track.id, []).append(track)
    for id, namesakes in by_id.items():
        if len(namesakes) > 1:
            frames = np.sort(np.concatenate([track.frames for track in namesakes]))
            if len(twice := frames[1:][np.diff(frames) == 0]):
                cause = "two tracks have this id on this frame; give each its own id"
                raise request.error(cause, f"track {id}, frame {twice[0]}")
