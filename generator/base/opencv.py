"""OpenCV draws the pictures. Gold, detections and scores do without it."""

from importlib import import_module

from generator.base.errors import GeneratorError
from generator.base.sharing import forks_wait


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
