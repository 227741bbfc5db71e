"""The audit's editor, against what a live CVAT made of the same gestures."""

import numpy as np
import pytest

from generator import read_annotation
from generator.formats.bundle import Bundle
from generator.grading.annotator.spacing import best_frames
from generator.tracks.editor import Job
from tests.support.recorded import LIVE_CVAT, unpack_bundles


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return unpack_bundles(tmp_path_factory.mktemp("bundles"))


def job_of(folder):
    bundle = Bundle.open(folder)
    return Job(bundle.start.tracks, bundle.gold.size, bundle.gold.frames)


def assert_same(job, export):
    def order(track):
        return track.frames[0], track.boxes[0, 0]

    theirs = sorted(read_annotation(LIVE_CVAT / export).tracks, key=order)
    for ours, real in zip(sorted(job.tracks(), key=order), theirs, strict=True):
        assert ours.frames.tolist() == real.frames.tolist()
        assert np.abs(ours.boxes - real.boxes).max() < 0.02


def test_split_and_merged_crosswise_one_frame_early(bundles):
    job = job_of(bundles["swap_seq"])
    first, second = job.objects
    tails = [job.split(item, 76) for item in (first, second)]
    assert job.merge(first, tails[1]) and job.merge(second, tails[0])
    assert_same(job, "swap_seq.ui-split-at-76.zip")


def test_merged_across_a_gap(bundles):
    job = job_of(bundles["merge_seq"])
    assert job.merge(job.objects[2], job.objects[6])
    assert_same(job, "merge_seq.ui-merge.zip")


def test_a_box_stays_in_the_picture_and_a_flag_lasts_until_the_next_keyframe():
    job = Job([], (100, 100), 30)
    item = job.add("box")
    job.drag(item, 0, (-5, 10, 20, 30))
    job.drag(item, 20, (60, 10, 120, 30))
    job.set_flag(item, 10, "occluded", "true")
    (track,) = job.tracks()
    assert track.boxes[[0, 10, 20]].tolist() == [
        [0, 10, 20, 30],
        [30, 10, 60, 30],
        [60, 10, 100, 30],
    ]
    assert track.frames[track.occluded].tolist() == list(range(10, 20))
    assert not job.merge(item, item)


def test_few_keyframes_go_to_the_corners():
    x = np.interp(range(26), [0, 7, 18, 25], [0, 70, 10, 90])
    boxes = np.column_stack([x, 0 * x, x + 30, 0 * x + 30])
    assert best_frames(boxes, np.arange(26), 4) == [0, 7, 18, 25]
