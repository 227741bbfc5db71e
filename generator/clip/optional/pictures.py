"""Single pictures as the bytes of a file. OpenCV is imported late, as gold alone needs none."""

import numpy as np

from generator.base.arrays import Bools, Pixels

_JPEG_QUALITY = 95


def jpeg(rgb: Pixels) -> bytes:
    import cv2

    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def png(picture: Pixels | Bools) -> bytes:
    """Of an RGB picture, or of a mask as 0 and 255."""
    import cv2

    pixels = (
        picture * np.uint8(255)
        if picture.ndim == 2
        else cv2.cvtColor(picture.view(np.uint8), cv2.COLOR_RGB2BGR)
    )
    return cv2.imencode(".png", pixels)[1].tobytes()
