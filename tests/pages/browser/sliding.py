"""A square that slides at a known speed, to tell which frame a browser really shows."""

import numpy as np
import pytest

from tests.support.sample_scenes import actor, line, rectangle, scene

SIZE = (640, 360)
# Calls `seen` with the frame number, the white square's centre and the overlay's, in clip pixels.
WATCH = """() => {
  const centre = (canvas, counts) => {
    const { width, height } = canvas;
    const row = canvas.getContext("2d").getImageData(0, height / 2, width, 1).data;
    const xs = [...Array(width).keys()].filter((x) => counts(row.subarray(4 * x, 4 * x + 4)));
    return (((xs[0] + xs.at(-1) + 1) / 2) * 640) / width;
  };
  const [screen, picture, overlay] =
    ["#screen", "#picture", "#overlay"].map((id) => document.querySelector(id));
  window.seen = [];
  new MutationObserver(() =>
    seen.push([
      +screen.dataset.frame,
      centre(picture, (p) => p[0] > 128),
      centre(overlay, (p) => p[3] > 0),
    ]),
  ).observe(screen, { attributes: true });
}"""


def slide(**keys):
    """On frame f the square's centre is at x = 20 + 10 f."""
    square = actor(sprite=rectangle(16, 16), motion=line((20, 180), (610, 180)))
    return scene(square, frames=60, size=SIZE, **keys)


def assert_in_step(seen):
    frames, square, box = np.array(seen, float).T
    assert square == pytest.approx(20 + 10 * frames, abs=1)
    assert box == pytest.approx(20 + 10 * frames, abs=1)
    return frames
