"""Read "CVAT for video 1.1"."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from generator.base.text import decoded
from generator.formats.cvat.meta import Meta, is_cut_by_jobs, read_meta
from generator.formats.cvat.rebuilding import Listed, rebuild
from generator.formats.neighbours import EXPORT_FOR_VIDEO
from generator.formats.reading import (
    MAX_XML_DEPTH,
    Request,
    check_boxes,
    number,
    whole_number,
)
from generator.formats.writing import clip_length
from generator.tracks.track import Annotation, Key


def read_cvat(data: bytes, request: Request) -> Annotation:
    meta = Meta()
    listed: list[Listed] = []
    ids: Counter[str] = Counter()
    other_shapes = 0
    for element in _children_of_root(data, request):
        if element.tag == "meta":
            if listed:
                raise request.error("<meta> must come before the tracks; export the file again")
            meta = read_meta(element, request)
        elif element.tag == "image":
            cause = 'this is "CVAT for images", which holds no tracks'
            raise request.error(f"{cause}; {EXPORT_FOR_VIDEO}")
        elif element.tag == "track" and _is_of_task(element, meta, request):
            if element.find("box") is None:
                other_shapes += 1
                continue
            # CVAT ignores ids, so each element is a track, and messages must tell them apart.
            id = element.get("id", str(len(listed)))
            ids[id] += 1
            id = id if ids[id] == 1 else f"{id} ({ids[id]})"
            listed.append(Listed(id, element.get("label", ""), *_boxes(element, id, meta, request)))

    tracks, notes = rebuild(listed, meta, request)
    if other_shapes:
        notes.append(f"tracks that are not boxes were left out ({other_shapes})")
    if repeated := len(listed) - len(ids):
        notes.append(f"tracks that repeat an id were kept apart, as CVAT keeps them ({repeated})")
    annotation = Annotation(
        tracks=tuple(tracks),
        size=meta.size or request.size,
        frames=meta.frames or request.frames,
        fps=request.fps,
        labels=meta.labels,
        name=meta.name,
        format="cvat",
        notes=tuple(notes),
        jobs=meta.jobs,
    )
    if meta.is_job or meta.start > 0 or meta.step > 1:
        covered = range(meta.start, clip_length(annotation), meta.step)
        annotation = replace(annotation, covered=covered)
    if is_cut_by_jobs(annotation):
        return annotation.noting(f"CVAT has cut tracks where the task's {len(meta.jobs)} jobs meet")
    return annotation


def _children_of_root(data: bytes, request: Request) -> Iterator[Element]:
    """Each is emptied after use, so only one track's elements are in memory at a time."""
    depth = 0
    try:
        # PowerShell saves text as UTF-16 and leaves its declaration, which names UTF-8, as it is.
        source = (
            io.StringIO(decoded(data, request.name).lstrip())
            if b"\0" in data[:8]
            else io.BytesIO(data.lstrip())
        )
        for event, element in iterparse(source, ("start", "end"), None, True):
            depth += 1 if event == "start" else -1
            if event == "end" and depth == 1:
                yield element
                element.clear()
            elif depth > MAX_XML_DEPTH:
                raise request.error(f"nested deeper than the limit of {MAX_XML_DEPTH} elements")
            elif depth == 1 and element.tag != "annotations":
                cause = f"the root element is <{element.tag:.40}>, not <annotations>"
                raise request.error(f"{cause}; {EXPORT_FOR_VIDEO}")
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
    return keys, [box for box, is_key in marked if not is_key]


def _box(element: Element, id: str, meta: Meta, request: Request) -> tuple[Key, bool]:
    get = element.attrib.get
    frame = whole_number(request, get("frame"), "frame", f"track {id}") - meta.offset
    place = f"track {id}, frame {frame + meta.offset}"
    closes = frame == meta.frames and get("outside") == "1"  # as FiftyOne ends a track
    if frame < meta.start or (meta.frames and frame >= meta.frames and not closes):
        last = meta.frames - 1 + meta.offset if meta.frames else "the end"
        cause = f"the task runs from frame {meta.start + meta.offset} to {last}; remove this box"
        raise request.error(cause, place)
    if (frame - meta.start) % meta.step and not closes:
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
