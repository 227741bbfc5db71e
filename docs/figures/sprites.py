"""Draw docs/images/sprites.png. Run it from the project's root."""

from dataclasses import replace

import cv2
import numpy as np
from pydantic import TypeAdapter

from generator.render.paint import paint_picture
from generator.world.art.drawing import Drawing
from generator.world.art.palette import ASPHALT, GRASS, PAVEMENT, WHITE
from generator.world.art.sketch import Sketch
from generator.world.sprites import AnySprite
from generator.world.sprites.base import Pose

WIDTH = 1400
SPRITES = TypeAdapter(AnySprite)


def dressed(kind, number, phase=0.0, effort=1.0, **keys):
    """A drawing that takes the `number`-th of each of the kind's choices."""
    varied = SPRITES.validate_python({"kind": kind}).varied
    choices = {key: draw["choice"] for key, draw in varied.items() if "choice" in draw}
    picks = {key: options[number % len(options)] for key, options in choices.items()}
    return SPRITES.validate_python({"kind": kind, **picks, **keys}).draw(Pose(phase, effort))


def strip(ground, scale, drawings):
    """The drawings side by side, evenly spaced, at `scale` pixels a metre."""
    bounds = np.array([drawing.silhouette.bounds for drawing in drawings])
    gap = (WIDTH / scale - (bounds[:, 2] - bounds[:, 0]).sum()) / (len(drawings) + 1)
    top, bottom = bounds[:, 1].min() - 14 / scale, bounds[:, 3].max() + 14 / scale
    art, x = Sketch(), gap
    art.box(ground, -1, top - 1, WIDTH / scale + 1, bottom + 1)
    for drawing, (left, _, right, _) in zip(drawings, bounds, strict=True):
        clipped = (replace(part, shape=part.shape & drawing.silhouette) for part in drawing.parts)
        art.place(Drawing(tuple(part for part in clipped if part.shape.area)), (x - left, 0))
        x += right - left + gap
    size = WIDTH, round((bottom - top) * scale)
    return paint_picture(art.parts, scale, np.array([0, top]), size)


def vehicles(view):
    kinds = ["car"] * 4 + ["van", "truck", "bus"]
    return [dressed(kind, 3 * number + 4, view=view) for number, kind in enumerate(kinds)]


def main():
    walkers = [dressed("person", n, n / 8, n > 0, height=1.62 + n % 4 * 0.08) for n in range(9)]
    walkers.append(dressed("person", 2, 0.1, top="sweater", vest="#d7f02b", hat=WHITE))
    runners = [dressed("person", 14, n / 6, gait="run", headband="#f2be3a") for n in range(6)]
    cyclists = [dressed("cyclist", n, n / 3) for n in (0, 3, 7)]
    deer = [dressed("deer", n, n / 3) for n in range(3)]
    dogs = [dressed("dog", n, n / 4) for n in range(4)]
    forklifts = [dressed("forklift", 0), dressed("forklift", 1, load=True)]
    balls = [dressed("ball", 0, radius=0.4, pattern=name) for name in ("basketball", "football")]
    strips = [
        strip(PAVEMENT, 96, walkers + runners),
        strip(GRASS, 80, cyclists + deer + dogs),
        strip(ASPHALT, 64, vehicles("side")[:4]),
        strip(ASPHALT, 54, vehicles("side")[4:]),
        strip(ASPHALT, 31, vehicles("top")),
        strip(PAVEMENT, 80, forklifts + balls),
    ]
    sheet = cv2.cvtColor(np.vstack(strips), cv2.COLOR_RGBA2BGR)
    cv2.imwrite("docs/images/sprites.png", sheet, [cv2.IMWRITE_PNG_COMPRESSION, 9])


if __name__ == "__main__":
    main()
