"""Write "CVAT for video 1.1" and CVAT's list of labels."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np
import orjson

from generator.formats.writing import (
    ROWS_PER_PIECE,
    all_labels,
    clip_length,
    keyframes,
    rounded,
    xml_text,
)
from generator.tracks.track import Annotation, Key, Label, Track

UNLABELLED = "object"
"""Stands in for a missing label, which CVAT would refuse."""


def cvat_xml(annotation: Annotation, *, keys_only: bool = False) -> Iterator[str]:
    """The file in pieces. Tracks are numbered in file order, and their own ids are left out."""
    frames = clip_length(annotation)
    labels = {label.name: label for label in all_labels(annotation)}
    yield _head(annotation, frames, labels.values())
    # CVAT refuses a track that has no keyframe.
    tracks = (track for track in annotation.tracks if len(track.frames))
    for number, track in enumerate(tracks):
        name = xml_text(track.label or UNLABELLED)
        yield f'  <track id="{number}" label="{name}" source="manual">\n'
        yield from _boxes(track, labels[track.label], frames, keys_only)
        yield "  </track>\n"
    yield "</annotations>\n"


def cvat_labels(labels: Iterable[Label]) -> str:
    """JSON for CVAT's raw label editor and for `cvat-cli task create --labels`."""
    items = [
        {
            "name": label.name,
            "type": "rectangle",
            "color": label.color,
            "attributes": [
                {
                    "name": attribute.name,
                    "mutable": attribute.mutable,
                    "input_type": attribute.input_type,
                    "default_value": attribute.default,
                    "values": attribute.values or [attribute.default],
                }
                for attribute in label.attributes
            ],
        }
        for label in labels
    ]
    return orjson.dumps(items, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()


def _head(annotation: Annotation, frames: int, labels: Iterable[Label]) -> str:
    size = ""
    if annotation.size:
        size = f"""\
      <original_size>
        <width>{annotation.size[0]}</width>
        <height>{annotation.size[1]}</height>
      </original_size>
"""
    return f"""\
<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <version>1.1</version>
  <meta>
    <task>
      <name>{xml_text(annotation.name)}</name>
      <size>{frames}</size>
      <mode>interpolation</mode>
      <overlap>0</overlap>
      <start_frame>0</start_frame>
      <stop_frame>{frames - 1}</stop_frame>
      <frame_filter></frame_filter>
      <labels>
{"".join(map(_label, labels))}\
      </labels>
{size}\
    </task>
  </meta>
"""


def _label(label: Label) -> str:
    attributes = ""
    for attribute in label.attributes:
        values = "\n".join(map(xml_text, attribute.values))
        attributes += f"""\
            <attribute>
              <name>{xml_text(attribute.name)}</name>
              <mutable>{attribute.mutable}</mutable>
              <input_type>{attribute.input_type}</input_type>
              <default_value>{xml_text(attribute.default)}</default_value>
              <values>{values}</values>
            </attribute>
"""
    return f"""\
        <label>
          <name>{xml_text(label.name or UNLABELLED)}</name>
          <color>{xml_text(label.color)}</color>
          <type>rectangle</type>
          <attributes>
{attributes}\
          </attributes>
        </label>
"""


def _boxes(track: Track, label: Label, clip_frames: int, keys_only: bool) -> Iterator[str]:
    keys = keyframes(track, clip_frames)
    shown = np.flatnonzero(keys.rows) if keys_only else np.arange(len(track.frames))
    # Only text can be blank in CVAT, so elsewhere a blank means the default.
    blanks = {item.name: item.default for item in label.attributes if item.input_type != "text"}
    children = [
        "".join(
            _attribute(name, values[row] or blanks.get(name, ""))
            for name, values in track.attributes.items()
        )
        for row in shown.tolist()
    ]
    children += [_outside_attributes(track, key, blanks) for key in keys.outside]

    hidden = [(k.frame, True, True, k.occluded, *k.box, k.angle) for k in keys.outside]
    flags = [track.frames, keys.rows, np.zeros(len(track.frames)), track.occluded]
    table = np.column_stack([*flags, track.boxes, track.angles])[shown]
    table = rounded(np.concatenate([table, np.reshape(hidden, (-1, 9))]))
    table[:, 8] = rounded(table[:, 8] % 360)
    order = np.argsort(table[:, 0], kind="stable")
    for start in range(0, len(order), ROWS_PER_PIECE):
        rows = order[start : start + ROWS_PER_PIECE]
        lines = []
        for row, (frame, key, outside, occluded), (left, top, right, bottom, angle) in zip(
            rows.tolist(),
            table[rows, :4].astype(int).tolist(),
            table[rows, 4:].tolist(),
            strict=True,
        ):
            rotation = f' rotation="{angle}"' if angle else ""
            lines.append(
                f'    <box frame="{frame}" keyframe="{key}" outside="{outside}" '
                f'occluded="{occluded}" xtl="{left}" ytl="{top}" xbr="{right}" ybr="{bottom}"'
                f'{rotation} z_order="0">\n{children[row]}    </box>\n'
            )
        yield "".join(lines)


def _outside_attributes(track: Track, key: Key, blanks: Mapping[str, str]) -> str:
    before = max(int(np.searchsorted(track.frames, key.frame)) - 1, 0)
    return "".join(
        _attribute(name, key.attributes.get(name, values[before]) or blanks.get(name, ""))
        for name, values in track.attributes.items()
    )


@lru_cache(maxsize=1024)
def _attribute(name: str, value: str) -> str:
    return f'      <attribute name="{xml_text(name)}">{xml_text(value)}</attribute>\n'
