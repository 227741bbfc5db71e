"""OpenCV draws the pictures. Gold, detections and scores do without it."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from generator.base.errors import GeneratorError
from generator.base.sharing import forks_wait

if TYPE_CHECKING:
    import cv2


class MissingOpenCVError(GeneratorError, ImportError):
    """Also an ImportError, for callers that catch that."""


@forks_wait()
def require_opencv() -> None:
    """Call this before importing a module that imports cv2."""
    try:
        import_module("cv2")
    except ImportError as error:
        raise MissingOpenCVError(
            f"pictures need OpenCV, which cannot be imported ({error}); run "
            "`pip uninstall opencv-python opencv-python-headless`, and then "
            "`pip install opencv-python-headless`"
        ) from None


@contextmanager
def opened_video(path: Path) -> Iterator["cv2.VideoCapture"]:
    """OpenCV is given the open file, since it crashes on a name that is not UTF-8."""
    require_opencv()
    import cv2

    with path.open("rb") as file:
        video = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        try:
            yield video
        finally:
            video.release()
