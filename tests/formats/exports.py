"""Small exports, spelled as the tools spell them."""

import io
import json
import zipfile

SIZE = "<original_size><width>200</width><height>100</height></original_size>"
LABELS = "<labels><label><name>car</name></label><label><name>bus</name></label></labels>"


def box(frame, left=0, children="", **changes):
    fields = {"frame": frame, "keyframe": 1, "outside": 0, "occluded": 0}
    fields |= {"xtl": left, "ytl": 0, "xbr": left + 10, "ybr": 10} | changes
    listed = " ".join(f'{name}="{value}"' for name, value in fields.items() if value is not None)
    return f"<box {listed}>{children}</box>"


def cvat_track(*boxes, id=0, label="car", more=""):
    return f'<track id="{id}" label="{label}" {more}>{"".join(boxes)}</track>'


def cvat(*tracks, meta=f"<task><size>10</size>{LABELS}{SIZE}</task>"):
    return f"<annotations><meta>{meta}</meta>{''.join(tracks)}</annotations>".encode()


def item(frame, x=0, fps=25, **changes):
    """A box of 10 by 10 pixels, in a picture of 200 by 100."""
    fields = {"frame": frame, "enabled": True, "x": x, "y": 0, "width": 5, "height": 10}
    return fields | {"rotation": 0, "time": frame / fps} | changes


def region(*items, **changes):
    value = {"framesCount": 10, "duration": 0.4, "labels": ["car"], "sequence": items} | changes
    return {"id": "r", "type": "videorectangle", "value": value}


def task(*regions, id=1):
    annotations = [{"id": 5, "result": regions, "lead_time": 3.5}]
    return {"id": id, "data": {"video": f"/data/clip{id}.mp4"}, "annotations": annotations}


def studio(*tasks):
    return json.dumps(tasks).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
