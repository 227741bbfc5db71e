"""Draw the small pictures that scenes/examples/own_pictures.yaml uses."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[1] / "scenes" / "examples" / "pictures"
CLEAR = (0, 0, 0, 0)
SAMPLES = 4


def robot() -> Image.Image:
    """Its carrying handle is a hole in the silhouette, and its beacon an island."""
    image = Image.new("RGBA", (480, 640))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((20, 270, 170, 440), 45, outline="#39465a", width=24)
    pen.rectangle((235, 200, 295, 260), "#39465a")
    pen.rounded_rectangle((130, 240, 400, 520), 40, "#f08a24")
    pen.rounded_rectangle((250, 290, 370, 380), 14, "#ffe2b0")
    pen.rounded_rectangle((160, 80, 420, 215), 55, "#f4f6f8")
    pen.rounded_rectangle((270, 110, 405, 185), 36, "#1d2838")
    pen.ellipse((340, 128, 380, 168), "#57e3ff")
    pen.ellipse((245, 8, 295, 58), "#ff4d5e")
    pen.rounded_rectangle((80, 500, 450, 630), 65, "#1d2838")
    for x in (145, 265, 385):
        pen.ellipse((x - 42, 523, x + 42, 607), "#aab6c4")
        pen.ellipse((x - 13, 552, x + 13, 578), "#39465a")
    return image.reduce(SAMPLES)


def arch() -> Image.Image:
    image = Image.new("RGBA", (880, 720))
    pen = ImageDraw.Draw(image)
    pen.polygon(
        [(0, 720), (60, 380), (150, 130), (330, 20), (600, 50), (760, 200), (880, 720)], "#8c4630"
    )
    solid = image.getchannel("A")
    for top in range(70, 720, 110):
        pen.polygon([(0, top), (880, top + 50), (880, top + 85), (0, top + 45)], "#a85c3c")
    image.putalpha(solid)
    pen.ellipse((250, 210, 630, 1100), CLEAR)
    return image.reduce(SAMPLES)


def dunes() -> Image.Image:
    y, x = np.mgrid[:360, :640]
    pixels = np.add((92, 140, 196), np.multiply.outer(y / 170, (156, 78, -16)))
    pixels += ((255, 246, 220) - pixels) * np.clip(20 - np.hypot(x - 500, y - 70), 0, 1)[..., None]
    ridges = [(150, (196, 150, 138)), (178, (222, 166, 118)), (225, (232, 190, 134))]
    for number, (top, color) in enumerate(ridges):
        depth = y - top - 9 * np.sin(x / 70 + 2 * number) - 4 * np.sin(x / 31 + number)
        sand = np.subtract(color, np.multiply.outer(depth, (0.12, 0.2, 0.22)))
        pixels += (sand - pixels) * np.clip(depth, 0, 1)[..., None]
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))


if __name__ == "__main__":
    robot().save(FOLDER / "robot.png", optimize=True)
    arch().save(FOLDER / "arch.png", optimize=True)
    dunes().save(FOLDER / "dunes.jpg", quality=92)
