"""What one version made of some scenes, as JSON. `older.py` runs this under each version.

python measurements/fidelity.py BUNDLES SCENE_FILE...
"""

import hashlib
import json
import math
import subprocess
import sys
from pathlib import Path

import cv2
import imageio_ffmpeg
import numpy as np

from generator import Clip, Gold, generate


def luma_errors(clip: Clip, video: Path) -> list[float]:
    """Each decoded frame's mean squared error against the lossless one."""
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", video, "-f", "rawvideo", "-"]
    height, errors = clip.scene.size[1], []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as decoder:
        for lossless in clip.frames.i420():
            planes = np.frombuffer(decoder.stdout.read(lossless.size), np.uint8)
            luma = planes.reshape(lossless.shape)[:height]
            errors.append(cv2.norm(luma, lossless[:height], cv2.NORM_L2SQR) / luma.size)
    return errors


def decibels(error: float) -> float:
    return 10 * math.log10(255**2 / max(error, 1e-9))


def digest(gold: Gold) -> str:
    """Of every box, flag, visible fraction and event frame."""
    fields = ("boxes", "angles", "visible_boxes", "visible_fraction", "occluded", "outside")
    tracks = [[getattr(track, field).tolist() for field in fields] for track in gold.tracks]
    events = [(event.kind, event.actors, event.start, event.end) for event in gold.events]
    return hashlib.sha256(json.dumps([tracks, events]).encode()).hexdigest()


def facts(scene: Path, bundles: Path) -> dict[str, object]:
    clip, video = generate(scene), bundles / scene.stem / "task" / "video.mp4"
    errors = luma_errors(clip, video)
    return {
        "psnr": decibels(sum(errors) / len(errors)),
        "worst": decibels(max(errors)),
        "bytes": video.stat().st_size,
        "gold": digest(clip.gold),
    }


if __name__ == "__main__":
    bundles, *scenes = map(Path, sys.argv[1:])
    print(json.dumps({scene.stem: facts(scene, bundles) for scene in scenes}))
