"""The picture files that a scene names. Pillow is imported only when one is read."""

import hashlib
import os
import threading
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from generator.base.arrays import Pixels
from generator.base.errors import suggest
from generator.base.limits import MAX_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
MAX_BYTES = 256_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_ORIENTATION = 0x0112
_QUIETING = threading.Lock()  # two threads that silence warnings at once can leave them silenced
_TOO_LARGE = f"a picture holds at most {MAX_PIXELS:,} pixels; scale it down"


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded picture file, turned upright. Reading an unchanged file gives the same object."""

    name: str
    size: tuple[int, int]
    """Width and height in the file's own pixels."""
    pixels: Pixels = field(repr=False)
    """RGBA, not premultiplied, scaled down if a side is over `MAX_SIDE`."""
    checksum: str
    """Of the file."""


def _named(name: object, info: ValidationInfo) -> Picture:
    if isinstance(name, os.PathLike):
        name = os.fspath(name)
    if not isinstance(name, str) or not name.lower().endswith(_SUFFIXES):
        raise ValueError(f"must name a file ending in {', '.join(_SUFFIXES)}, not {name!r:.60}")
    path = Path((info.context or {}).get("folder", ""), name)
    try:
        if not path.is_file():
            beside = (file.name for file in path.parent.glob("*"))
            hint = suggest(path.name, (n for n in beside if n.lower().endswith(_SUFFIXES)))
            raise ValueError(f"no such picture in {path.parent.absolute()}; {hint}")
        status = path.stat()
        if status.st_size > MAX_BYTES:
            raise ValueError(f"a picture file holds at most {MAX_BYTES:,} bytes")
        return _read(name, path.resolve(), (status.st_ino, status.st_size, status.st_ctime_ns))
    except (OSError, ValueError) as error:
        raise ValueError(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def _as_recorded(picture: Picture) -> str:
    """The name to store in a bundle, which must not show the folders of its maker's machine."""
    path = Path(picture.name)
    return path.name if path.is_absolute() else picture.name


PictureFile = Annotated[Picture, PlainValidator(_named), PlainSerializer(_as_recorded)]
"""A file name, relative to the scene file, that validation turns into its picture."""


@lru_cache(maxsize=64)
def _read(name: str, path: Path, version: object) -> Picture:
    from PIL import Image, ImageOps, UnidentifiedImageError

    with path.open("rb") as file, _QUIETING, warnings.catch_warnings(action="ignore"):
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
        try:
            image: Image.Image = Image.open(file, formats=("PNG", "JPEG", "WEBP"))
            if fits := image.width * image.height <= MAX_PIXELS:
                orientation = image.getexif().get(_ORIENTATION, 1)
                image = _in_srgb(_as_rgba(image), image.info.get("icc_profile"))
        except Image.DecompressionBombError:
            fits = False
        except UnidentifiedImageError:
            raise ValueError("not a PNG, JPEG or WebP picture, or a damaged one") from None
        except (OSError, SyntaxError, ValueError) as error:
            raise ValueError(f"damaged or cut short ({error})") from None
    if not fits:
        raise ValueError(_TOO_LARGE)
    # Turning rewrites the other EXIF tags, which fails where a camera wrote an odd one.
    image.info.clear()
    image.getexif()[_ORIENTATION] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    size = image.size
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    return Picture(name, size, np.asarray(image), checksum)


def _in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """The colours that a viewer shows, if the file has an RGB profile, as phones' photos do."""
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # a profile for grey or for print, or a damaged one
            ImageCms.profileToProfile(
                image,
                ImageCms.getOpenProfile(BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
                inPlace=True,
            )
    return image


def _as_rgba(image: "Image") -> "Image":
    from PIL import Image

    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow clips 16-bit grey to 255, where it scales every other kind.
    levels = np.asarray(image)
    alpha = (levels != image.info.get("transparency", -1)) * np.uint8(255)
    return Image.fromarray(np.dstack([(levels >> 8).astype(np.uint8)] * 3 + [alpha]))
