import numpy as np
import pytest

from generator.grading.annotator.sight import Sight
from generator.tracks.track import Key, Track


@pytest.mark.parametrize(("shift", "fit"), [((0, 20), 80 / 120), ((20, 0), 20 / 60)])
def test_a_miss_counts_along_a_rotated_boxs_own_axes(shift, fit):
    box = np.array([[0.0, 0, 100, 40]])  # stood on end, so that it is long in y
    sight = Sight("box", box, np.array([90.0]), np.ones(1, bool), np.zeros(1, bool), {})
    track = Track.from_keys("", "box", [Key(0, tuple(box[0] + shift * 2), 90)], 1)
    assert sight.fit(track) == pytest.approx([fit])
