"""What a clip offers to a tracker's developer."""

import base64
import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from generator import Annotation, InputError, evaluate, generate
from generator.formats.video import count_frames

ANSWERS = {
    "dict": lambda boxes: {np.int64(7): box for box in boxes},
    "pair": lambda boxes: ([7] * len(boxes), boxes),
    "rows": lambda boxes: np.hstack([boxes, np.tile([7, 0.9], (len(boxes), 1))]),
    "listed rows": lambda boxes: [(*box, 7) for box in boxes] or (),
    "a tuple of rows": lambda boxes: tuple((*box, 7) for box in boxes),
    "a tuple of two rows": lambda boxes: tuple((*box, id) for box in boxes for id in (7, -1)),
    "a pair of five": lambda boxes: ([7, -1, -1, -1, -1], [*boxes] * 5) if len(boxes) else None,
    "unconfirmed too": lambda boxes: ([7, -1, -1], [*boxes] * 3) if len(boxes) else None,
}


@pytest.fixture(scope="module")
def clip():
    return generate("tiny/occlusion", vars={"hidden": np.int64(5)})


@pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)
def test_each_form_of_answer_becomes_the_same_track(clip, answer):
    (track,) = clip.track(lambda _, found: answer(found.boxes), pictures=False).tracks
    frames = [*range(30), *range(35, 65)]
    assert (track.id, track.frames.tolist()) == ("7", frames)
    assert track.boxes.tolist() == [[16 + 4 * f, 32, 48 + 4 * f, 64] for f in frames]


def test_a_tracker_can_work_from_the_pictures_and_reuse_its_arrays(clip):
    box = np.zeros(4)

    def step(picture, found):
        found.boxes[:] = 0
        rows, columns = np.nonzero(picture[..., 1] > 70)
        if len(rows):
            box[:] = columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1
            return {"yellow": box}
        return None

    (track,) = clip.track(step, layout="xywh").tracks
    assert track.boxes[[0, -1]].tolist() == [[16, 32, 48, 64], [272, 32, 304, 64]]
    assert clip.detections.boxes.all()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([[1, 2, 3, 4]], "it must be a dict"),
        ({1: [1, 2, 3]}, "boxes must have the shape"),
        (([4, 4], [[0, 0, 1, 1]] * 2), "id 4 is there twice"),
        ({1: [0, 0, np.nan, 1]}, "id 1: a coordinate is NaN"),
    ],
)
def test_a_bad_answer_is_named_with_its_frame(clip, answer, message):
    with pytest.raises(InputError, match=f"answer for frame 0: {message}"):
        clip.track(lambda *_: answer, pictures=False)


@pytest.mark.parametrize(
    "call",
    [
        lambda clip: clip.track("sort"),
        lambda clip: clip.track(print, layout="ltwh"),
        lambda clip: clip.depth_order(65),
        lambda clip: clip.depth_order("3"),
        lambda clip: clip.detections.on(1.5),
        lambda clip: clip.play([1]),
        lambda clip: clip.save(None),
        lambda clip: generate(5),
        lambda clip: generate("tiny/cut", seed=np.array([1, 2])),
        lambda clip: generate("tiny/cut", vars=[1]),
        lambda clip: generate("tiny/cut", level=3),
        lambda clip: generate("tiny/cut", overrides={"detector.misses": [60]}),
        lambda clip: generate("tiny/cut", overrides={"detector.misses": {"third": [1]}}),
        lambda clip: evaluate(clip, np.zeros((3, 6))),
        lambda clip: evaluate(None, clip),
        lambda clip: evaluate(clip, replace(clip.solution, size=320)),
        lambda clip: evaluate(clip, replace(clip.solution, frames="65")),
        lambda clip: evaluate(clip, clip, threshold="0.5"),
        lambda clip: evaluate(clip, clip, horizons=5),
        lambda clip: evaluate(clip, clip, size=320),
        lambda clip: evaluate(clip, clip, frames="65"),
        lambda clip: evaluate(clip, clip, min_visibility="0.2"),
        lambda clip: evaluate(clip, clip, preprocess=["mot17"]),
        lambda clip: evaluate(clip, clip, seqmap=3),
    ],
)
def test_a_wrong_argument_is_an_input_error(clip, call):
    with pytest.raises(InputError):
        call(clip)


def test_an_annotation_built_from_numpys_numbers_gives_a_plain_report(clip):
    track = replace(clip.gold["box"].as_track(), id=np.int64(3))
    mine = Annotation((track,), size=np.array([320, 96]), frames=np.uint8(65))
    (pair,) = json.loads(json.dumps(evaluate(clip, mine)))["sequences"]["occlusion"]["pairs"]
    assert (pair["predicted"], pair["matched_frames"]) == ("3", 60)


def test_percentages_are_no_visible_fractions():
    gold = Annotation.from_rows([0], [1], [[0, 0, 9, 9]], visibility=[20])
    with pytest.raises(InputError, match="gives no visible fractions"):
        evaluate(gold, gold, min_visibility=0.5)


def test_the_camera_takes_each_frames_boxes_to_the_next():
    for name in ("tiny/shake", "tiny/scale", "tiny/cut"):
        clip = generate(name, overrides={"camera.shake": 1, "mirror": True})
        boxes = clip.gold.tracks[0].boxes
        centres = np.column_stack([(boxes[:, :2] + boxes[:, 2:]) / 2, np.ones(len(boxes))])
        on_stage = np.array([*clip.scene.actors[0].at, 1])
        assert clip.camera @ on_stage == pytest.approx(centres, abs=1e-3)


def test_depth_order_lists_what_is_in_the_picture_from_the_front(clip):
    assert clip.depth_order(np.int8(32)) == ["wall", "box"]
    assert generate("tiny/occlusion", vars={"hidden": 0}).depth_order(0) == ["box", "wall"]
    away = generate("tiny/return")
    assert (away.depth_order(29), away.depth_order(30)) == (["box"], [])


def test_a_notebook_gets_a_video_and_short_texts(clip, tmp_path):
    video = re.search(r'<video .*base64,([^"]+)"', clip._repr_html_())[1]
    (path := tmp_path / "clip.mp4").write_bytes(base64.b64decode(video))
    assert count_frames(path) == 65
    assert clip.play(clip.solution)._repr_html_() != clip._repr_html_()
    things = clip, clip.gold, clip.gold["box"], clip.solution, clip.solution.tracks[0], clip.play()
    assert max(len(repr(thing)) for thing in (*things, clip.detections)) < 80


def test_a_played_clip_numbers_its_frames_and_tags_its_boxes(clip, tmp_path):
    video = re.search(r'base64,([^"]+)"', clip.play(clip.gold)._repr_html_())[1]
    (path := tmp_path / "clip.mp4").write_bytes(base64.b64decode(video))
    capture = cv2.VideoCapture(str(path))
    first, second = (capture.read()[1].astype(int) for _ in range(2))
    assert first.shape == (24 + 2 * 96, 2 * 320, 3)
    assert np.abs(first[:20] - second[:20]).max() > 100
    # The box's corner (16, 32) is at (32, 88), and its tag stands on it.
    assert np.median(first[72:86, 32:56], axis=(0, 1)) == pytest.approx([128, 255, 0], abs=40)


def test_gold_goes_to_another_process_with_what_explains_errors(clip):
    covers = pickle.loads(pickle.dumps(clip.gold)).circumstances()
    assert {cover.details["by"] for cover in covers} == {"wall"}


def test_without_opencv_boxes_work_and_pictures_get_a_message(tmp_path):
    script = f"""
import sys
sys.modules["cv2"] = None
from generator import GeneratorError, evaluate, generate
clip = generate("tiny/occlusion")
print(evaluate(clip, clip.track(lambda *_: None, pictures=False))["combined"]["FN"])
own = lambda: generate("examples/own_pictures")
for work in (lambda: clip.frames[0], clip.play, lambda: clip.save({str(tmp_path)!r}), own):
    try:
        work()
    except GeneratorError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    missed, *messages = done.stdout.splitlines()
    assert (missed, done.stderr) == ("60", "")
    assert ["pip install opencv-python-headless" in line for line in messages] == [True] * 4
