"""A task on the user's footage, in the real editors."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from generator import Session, generate
from generator.benchmark.solving.agent import solve
from generator.benchmark.solving.hand import Hand
from generator.formats.bundle import Bundle
from tests.benchmark.running.test_session import COUNTER
from tests.footage.numbered import number_on, picture, walkers
from tests.footage.test_frames import SOURCES

FRAMES = 80


def number_shown(jpeg, size):
    """The picture is the largest patch of its own blue."""
    screen = np.asarray(Image.open(io.BytesIO(jpeg)))
    blue = np.abs(screen.astype(int) - picture(0)[-1, -1]).max(axis=2) < 12
    patches = cv2.connectedComponentsWithStats(blue.astype(np.uint8))[2][1:]
    left, top, width, height, _ = patches[patches[:, 4].argmax()]
    return number_on(cv2.resize(screen[top : top + height, left : left + width], size))


@pytest.mark.parametrize("kind", ["a variable rate", "a rotation flag", "MOTChallenge"])
def test_each_frame_shows_its_own_number_and_the_task_can_be_done(tool, tmp_path, kind):
    overrides = {
        "footage.video": str(SOURCES[kind](tmp_path, FRAMES)),
        "footage.tracks": str(walkers(tmp_path / "gt.txt", FRAMES, 3)),
        "task.tool": tool[0],
    }
    clip = generate("repair/own", 1, vars={"faults": 2}, overrides=overrides)
    with Session(bundle := clip.save(tmp_path / "bundle"), tool[1]) as session:
        hand, first = Hand(session, lambda: None), int(session.tool == "label_studio")
        counter = hand.find(COUNTER[session.tool])
        for frame in (FRAMES - 2, 1, 7, 6, 37, 72, 0):
            hand.enter(counter, frame + first)
            hand.flush()
            assert number_shown(session.seen.picture, clip.scene.size) == frame
        solve(session, Bundle.open(bundle))
        assert session.finish().passed
