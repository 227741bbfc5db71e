"""Write a Label Studio task and the labelling config that goes with it."""

from collections.abc import Iterable

import numpy as np
import orjson

from generator.formats.label_studio.boxes import to_percent
from generator.formats.writing import (
    clip_length,
    keyframes,
    last_rows,
    rounded,
    short_turn,
    whole_spans,
    xml_text,
)
from generator.tracks.track import Annotation, Label, Track


def label_studio_config(labels: Iterable[Label], fps: float) -> str:
    """The frame rate is always stated, because Label Studio otherwise assumes 24."""
    choices = "".join(map(_choice, labels))
    return f"""\
<View>
  <Labels name="labels" toName="video" allowEmpty="true">
{choices}\
  </Labels>
  <Video name="video" value="$video" frameRate="{fps:.12g}"/>
  <VideoRectangle name="box" toName="video"/>
</View>
"""


def _choice(label: Label) -> str:
    # Label Studio would fill in "$name" from the task. A zero-width space stops that, and exports
    # carry the alias.
    shown = label.name.replace("$", "$\u200b")
    alias = "" if shown == label.name else f' alias="{xml_text(label.name)}"'
    return f'    <Label value="{xml_text(shown)}"{alias} background="{xml_text(label.color)}"/>\n'


def label_studio_json(annotation: Annotation, *, prediction: bool = False) -> str:
    """A list of one task. A prediction is a start to edit; an annotation counts as finished."""
    size, fps, frames = annotation.size, annotation.fps, clip_length(annotation)
    assert size and fps, "Label Studio needs the picture size and the frame rate"
    # In a clip of unknown length, a track that reaches the last box must be closed too.
    end = frames if annotation.frames else frames + 1
    result = [
        {
            "id": f"track{number}",
            "from_name": "box",
            "to_name": "video",
            "type": "videorectangle",
            "value": {
                "framesCount": frames,
                "duration": frames / fps,
                "labels": [track.label] if track.label else [],
                "sequence": _sequence(track, size, end, fps),
            },
        }
        for number, track in enumerate(track for track in annotation.tracks if len(track.frames))
    ]
    work: dict[str, object] = {"result": result}
    if prediction:
        work["model_version"] = "start"
    elif annotation.lead_time is not None:
        work["lead_time"] = annotation.lead_time
    task = {"data": {"video": "video.mp4"}, "predictions" if prediction else "annotations": [work]}
    return orjson.dumps([task], option=orjson.OPT_APPEND_NEWLINE).decode()


def _sequence(
    track: Track, size: tuple[int, int], clip_frames: int, fps: float
) -> list[dict[str, object]]:
    # A disabled keyframe still shows, so it goes on the frame before CVAT's outside key.
    closing = last_rows(track) & (track.frames < clip_frames - 1)
    keys = keyframes(track, clip_frames).rows | closing
    # Between keys the corner moves straight, not the centre, so a turn needs every frame.
    turning = np.abs(short_turn(np.diff(track.angles, append=0))) > 1e-9
    rows = np.flatnonzero(keys | whole_spans(turning & ~last_rows(track), keys))
    columns = zip(
        (track.frames[rows] + 1).tolist(),
        (~closing[rows]).tolist(),
        rounded(to_percent(track.boxes[rows], track.angles[rows], size), 8).tolist(),
        rounded(short_turn(track.angles[rows]), 8).tolist(),
        strict=True,
    )
    return [
        {
            "frame": frame,
            "enabled": enabled,
            "x": x,
            "y": y,
            "width": width,
            "height": height,
            "rotation": rotation,
            "time": frame / fps,
        }
        for frame, enabled, (x, y, width, height), rotation in columns
    ]
