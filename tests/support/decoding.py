"""Reading videos back with OpenCV's own decoder, which shares nothing with the encoder."""

import cv2
import numpy as np


def decoded(path):
    capture = cv2.VideoCapture(str(path))
    while (read := capture.read())[0]:
        yield read[1][..., ::-1]


def luma_psnr(first, second):
    error = (first.astype(float) - second) @ [0.299, 0.587, 0.114]
    return 10 * np.log10(255**2 / max(np.mean(error**2), 1e-9))


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
