"""Poor light changes every colour alike, and nothing else."""

import cv2
import numpy as np
import pytest

from generator import generate

DISC = {"kind": "disc", "radius": 10, "color": "white"}
SCENE = {
    "size": [96, 64],
    "frames": 4,
    "background": {"kind": "plain", "color": "black"},
    "actors": [
        {
            "label": "disc",
            "sprite": DISC,
            "motion": {"kind": "path", "points": [{"at": [20, 32]}, {"at": [70, 32]}]},
        }
    ],
}


@pytest.mark.parametrize("light", ["overcast", "dusk", "night", "haze"])
def test_contrast_falls_and_gold_stays(light):
    day, poor = generate(SCENE), generate(SCENE | {"effects": {"light": light}})
    black, white = poor.frames[0][0, 0].astype(float), poor.frames[0][32, 20].astype(float)
    assert ((white - black >= 110) & (white - black <= 190)).all()
    assert np.abs(black + day.frames[2] / 255 * (white - black) - poor.frames[2]).max() <= 0.51
    assert np.array_equal(day.gold["disc"].boxes, poor.gold["disc"].boxes)


def test_the_encoder_gets_the_same_pictures():
    clip = generate(SCENE | {"effects": {"light": "dusk"}})
    for frame, planes in enumerate(clip._frames.i420()):
        assert np.array_equal(planes, cv2.cvtColor(clip.frames[frame], cv2.COLOR_RGB2YUV_I420))
