"""What the two measurements of `ladder/spot` share: its bundles, and what CVAT makes of them."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from generator.formats.cvat.backup import IMAGE_QUALITY
from generator.formats.video import ffmpeg

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from spot import decoded, track

__all__ = ["bundles", "pictures", "track"]
FIRST_SEED = 70_000
CHUNKS = ("none", "zip", "video")


def bundles(folder: Path, setting: str, count: int) -> list[Path]:
    """A setting is a level and then any vars, as in "rung8,kept=0.1". Current bundles are kept."""
    level, *changes = setting.split(",")
    seeds, out = range(FIRST_SEED, FIRST_SEED + count), folder / setting.replace("=", "_")
    words = [f"level={level}", f"seed={','.join(map(str, seeds))}", f"out='{out}'"]
    words += [
        change if "." in change.split("=")[0] else f"scene.vars.{change}" for change in changes
    ]
    command = [sys.executable, "-m", "generator", "-m", "scene=ladder/spot", *words]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [out / f"spot-{level}-{seed}" for seed in seeds]


def pictures(video: Path, chunks: str = "none") -> Iterator[np.ndarray]:
    """The decoded frames in BGR, after the compression that CVAT gives to such chunks."""
    if chunks == "video":
        # CVAT turns its quality into a quantiser, and starts a chunk every 72 frames at this size.
        crf = round(51 * (100 - IMAGE_QUALITY) / 99)
        options = f"-c:v libx264 -profile:v baseline -flags -loop -crf {crf} -g 72".split()
        with tempfile.TemporaryDirectory() as folder:
            again = Path(folder, "chunks.mp4")
            subprocess.run([ffmpeg(), "-v", "error", "-i", video, *options, again], check=True)
            yield from decoded(again)
        return
    for picture in decoded(video):
        if chunks == "zip":
            Image.fromarray(picture[..., ::-1]).save(
                jpeg := io.BytesIO(), "JPEG", quality=IMAGE_QUALITY
            )
            picture = np.ascontiguousarray(np.asarray(Image.open(jpeg))[..., ::-1])
        yield picture
