"""A bundle's video and its preview."""

import glob
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np

from generator.base.arrays import Pixels
from generator.base.errors import InputError
from generator.base.files import write_file
from generator.base.opencv import opened_video
from generator.clip.bundle.preview import ContactSheet
from generator.clip.frames import AnyFrames
from generator.clip.instance import Instance
from generator.formats.bundle import VIDEO, Bundle
from generator.formats.video import encode

_NEIGHBOURS_READ = 100
_last_written: dict[str, Path] = {}


def write_video(
    instance: Instance,
    frames: AnyFrames,
    folder: Path,
    target: Path,
    numbers: Iterator[int],
) -> None:
    """Writes them into `folder`, which is to become the bundle `target`."""
    gold, sheet = instance.gold, ContactSheet(instance.gold, instance.answers.start)

    def watched() -> Iterator[Pixels]:
        for index, frame in zip(numbers, frames.i420(), strict=True):
            sheet.offer(index, frame)
            yield frame

    if frames.fingerprint and (earlier := _encoded_before(frames.fingerprint, target)):
        with opened_video(shutil.copyfile(earlier, folder / VIDEO)) as video:
            for index in sheet.frames:
                video.set(cv2.CAP_PROP_POS_FRAMES, index)
                picture = cv2.cvtColor(video.read()[1], cv2.COLOR_BGR2YUV_I420)
                sheet.offer(index, np.asarray(picture, np.uint8))
    else:
        encode(watched(), folder / VIDEO, gold.size, gold.fps, frames.tuning, frames.matrix)
    write_file(folder / "gold" / "preview.jpg", sheet.jpeg())
    if frames.fingerprint:
        _last_written[frames.fingerprint] = target.absolute()


def _encoded_before(fingerprint: str, target: Path) -> Path | None:
    """The same frames in a bundle of another seed: the last one written, or one beside this."""
    beside = target.parent.glob(f"{glob.escape(target.name.partition('-')[0])}*")
    for folder in chain([_last_written.get(fingerprint, target)], islice(beside, _NEIGHBOURS_READ)):
        with suppress(InputError):
            if (bundle := Bundle.open(folder)).manifest.get("footage") == fingerprint:
                return bundle.file(VIDEO)
    return None
