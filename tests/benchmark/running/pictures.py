"""A task that can be read off a screenshot: a magenta box that moves 2 px a frame."""

import io

import numpy as np
from PIL import Image

from generator import generate
from tests.support.sample_scenes import actor, rectangle, scene

FRAMES, SIDE = 201, 80
CHECK = {"name": "boxed", "weight": 100, "tracked": {"at_least": 0.8}}


def magenta_task(folder, tool="label_studio", seed=0, moves=True, rung=None):
    points = [{"at": [100, 180]}, {"at": [100 + 2 * (FRAMES - 1) * moves, 180]}]
    box = actor(sprite=rectangle(SIDE, SIDE, "magenta"), motion={"kind": "path", "points": points})
    task = {"difficulty": 1, "tool": tool, "checks": [CHECK]}
    data = scene(box, size=(640, 360), frames=FRAMES, instruction="Box the car.", task=task)
    level = f"rung{rung}" if rung else "standard"
    levels = {"levels": {level: {"frames": FRAMES - rung}}} if rung else {}
    return generate(data | levels, seed, level=level).save(folder)


def magenta_in(jpeg):
    """Its left, top, right and bottom."""
    red, green, blue = np.moveaxis(np.asarray(Image.open(io.BytesIO(jpeg)), int), 2, 0)
    found = (red > 200) & (blue > 200) & (green < 110)
    columns, rows = (np.flatnonzero(found.sum(axis=axis) > 20) for axis in (0, 1))
    return [int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1]
