"""Videos whose frames show their own number, as ten bars along the top of the upright picture."""

import subprocess

import cv2
import numpy as np

from generator.formats.video import ffmpeg

BITS = 10


def picture(number, size=(160, 96)):
    pixels = np.full((size[1], size[0], 3), (40, 90, 160), np.uint8)
    for bit in range(BITS):
        pixels[:24, 12 * bit : 12 * bit + 12] = 255 * (number >> bit & 1)
    return pixels


def number_on(pixels):
    return sum(int(pixels[12, 12 * bit + 6].mean() > 128) << bit for bit in range(BITS))


def run_ffmpeg(*arguments, data=None):
    subprocess.run([ffmpeg(), "-v", "error", "-y", *map(str, arguments)], input=data, check=True)


def video(path, frames=40, *options, size=(160, 96), stored=lambda pixels: pixels):
    pictures = [stored(picture(number, size)) for number in range(frames)]
    height, width = pictures[0].shape[:2]
    raw = "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", 30, "-i", "-"
    data = np.array(pictures).tobytes()
    run_ffmpeg(*raw, "-c:v", "libx264", "-pix_fmt", "yuv420p", *options, path, data=data)
    return path


def numbers_in(path):
    """By OpenCV's own decoder."""
    capture, found = cv2.VideoCapture(str(path)), []
    while (frame := capture.read()[1]) is not None:
        found.append(number_on(frame))
    return found


def walkers(path, frames=40, count=2, tail="1,-1,-1,-1"):
    """As MOT. On frame f, walker n has the box (10 + f/2 + 36n, 30) to (26 + f/2 + 36n, 80)."""
    rows = (
        f"{f + 1},{n + 1},{10 + f % 60 / 2 + 36 * n},30,16,50,{tail}\n"
        for f in range(frames)
        for n in range(count)
    )
    path.write_text("".join(rows))
    return path


def scene(video, tracks, **keys):
    return {"footage": {"video": str(video), "tracks": str(tracks), **keys}}
