"""A clip as a MOTChallenge sequence, which trackers and TrackEval read as it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from generator.base.arrays import Pixels
from generator.base.files import write_file
from generator.clip.instance import Instance
from generator.formats import mot_text
from generator.formats.writing import ROWS_PER_PIECE, rounded
from generator.tracks.detections import Detections
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

_JPEG_QUALITY = 95


def write_mot_sequence(
    instance: Instance, frames: Iterable[Pixels] | None, name: str, folder: Path
) -> None:
    """Write `mot/NAME/` and its sequence map; without `frames`, there is no `img1/`."""
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", name) or "sequence"  # safe in a path, INI and CSV
    gold, sequence = instance.gold, folder / "mot" / name
    detections = instance.scene.detector.detect(gold, instance.world.streams)
    write_file(folder / "mot" / "seqmaps" / "MOT17-train.txt", f"name\n{name}\n")
    write_file(sequence / "seqinfo.ini", _seqinfo(gold, name))
    write_file(sequence / "gt" / "gt.txt", mot_text(_as_one_class(gold.annotation())))
    write_file(sequence / "det" / "det.txt", _detection_text(detections))
    if frames is not None:
        _write_images(frames, sequence / "img1")


def _as_one_class(gold: Annotation) -> Annotation:
    """TrackEval scores class 1 alone, forgives boxes on 2, 7, 8 and 12, and refuses any past 13."""
    tracks = tuple(replace(track, label="pedestrian") for track in gold.tracks)
    return replace(gold, tracks=tracks, labels=())


def _seqinfo(gold: Gold, name: str) -> str:
    width, height = gold.size
    return (
        f"[Sequence]\nname={name}\nimDir=img1\nframeRate={gold.fps:g}\nseqLength={gold.frames}\n"
        f"imWidth={width}\nimHeight={height}\nimExt=.jpg\n"
    )


def _detection_text(detections: Detections) -> Iterator[str]:
    for start in range(0, len(detections), ROWS_PER_PIECE):
        piece = detections[start : start + ROWS_PER_PIECE]
        corners, sides = piece.boxes[:, :2], rounded(piece.boxes[:, 2:] - piece.boxes[:, :2])
        columns = (column.tolist() for column in (piece.frames, corners, sides, piece.scores))
        yield "".join(
            f"{frame + 1},-1,{left},{top},{width},{height},{score},-1,-1,-1\n"
            for frame, (left, top), (width, height), score in zip(*columns, strict=True)
        )


def _write_images(frames: Iterable[Pixels], folder: Path) -> None:
    import cv2  # gold alone needs no OpenCV

    folder.mkdir()
    for number, frame in enumerate(frames, 1):
        bgr = cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)
        _, jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
        (folder / f"{number:06}.jpg").write_bytes(jpeg.tobytes())
