import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_config, label_studio_json
from generator.formats.mot.writer import mot_text
from generator.formats.sources import parse_annotation
from generator.tracks.geometry import box_corners
from generator.tracks.track import Annotation, Key, Label, Track

BOX = (0, 0, 10, 10)


def clip(*keys, frames=6, label="car"):
    return Annotation((Track.from_keys("secret", label, keys, frames),), (200, 100), frames, 25)


def without_keys(annotation):
    return replace(annotation, tracks=tuple(replace(t, keys=None) for t in annotation.tracks))


def flags(annotation, **options):
    boxes = ElementTree.fromstring("".join(cvat_xml(annotation, **options))).iter("box")
    return " ".join(
        b.get("frame") + "-k"[int(b.get("keyframe"))] + "o" * int(b.get("outside")) for b in boxes
    )


def sequence(annotation):
    (task,) = json.loads(label_studio_json(annotation))
    return task["annotations"][0]["result"][0]["value"]["sequence"]


GAP = clip(Key(0, BOX), Key(2, (20, 0, 30, 10), outside=True), Key(4, BOX))


def test_cvat_gets_every_visible_frame_and_outside_keys_but_nothing_past_the_end():
    assert flags(GAP) == "0k 1- 2ko 4k 5-"
    assert flags(GAP, keys_only=True) == "0k 2ko 4k"
    assert flags(without_keys(GAP)) == "0k 1k 2ko 4k 5k"


def test_a_half_turn_is_never_left_to_interpolation():
    assert flags(clip(Key(0, BOX), Key(2, BOX, 180)), keys_only=True) == "0k 1k 2k"


def test_label_studio_is_disabled_on_the_last_frame_that_shows():
    found = [(i["frame"], i["enabled"], i["x"], i["time"]) for i in sequence(GAP)]
    assert found == [(1, True, 0, 0.04), (2, False, 5, 0.08), (5, True, 0, 0.2)]


def test_label_studio_gets_the_turned_corner():
    (item,) = sequence(clip(Key(0, (75, 65, 115, 75), 90)))
    assert [item[k] for k in ("x", "y", "width", "height", "rotation")] == [50, 50, 20, 10, 90]


def test_a_start_is_a_prediction():
    (task,) = json.loads(label_studio_json(GAP, prediction=True))
    assert set(task) == {"data", "predictions"}


def test_mot_counts_from_one_and_boxes_in_a_rotated_box():
    turned = clip(Key(5, (75, 65, 115, 75), 90))
    track = replace(turned.tracks[0], visibility=np.array([0.25]))
    text = "".join(mot_text(replace(turned, tracks=(track,), labels=(Label("bus"), Label("car")))))
    assert text == "6,1,90.0,50.0,10.0,40.0,1,2,0.25\n"


def test_track_names_reach_no_file():
    assert "secret" not in "".join([*cvat_xml(GAP), label_studio_json(GAP), *mot_text(GAP)])


def test_markup_in_names_stays_text():
    name = '<b a="1">&amp;\n\'é'
    text = "".join(cvat_xml(clip(Key(0, BOX, attributes={name: name}), label=name)))
    (track,) = parse_annotation(text.encode(), "a.xml").tracks
    assert (track.label, track.attributes) == (name, {name: (name,) * 6})
    config = ElementTree.fromstring(label_studio_config([Label(name)], 29.97))
    assert config.find("Labels/Label").get("value") == name
    assert config.find("Video").get("frameRate") == "29.97"


WRITERS = {
    "cvat": cvat_xml,
    "cvat keys": lambda annotation: cvat_xml(annotation, keys_only=True),
    "label studio": label_studio_json,
}


@pytest.mark.parametrize("first", WRITERS)
@pytest.mark.parametrize("second", WRITERS)
def test_random_tracks_show_the_same_boxes_after_passing_through_two_tools(first, second):
    random = np.random.default_rng(0)
    for case in range(25):
        keys = [
            Key(
                int(frame),
                tuple(np.sort(random.uniform(0, 100, (2, 2)), axis=0).ravel()),
                angle=float(random.choice([0, 0, 30, 180, 350])),
                outside=number > 0 and random.random() < 0.3,
            )
            for number, frame in enumerate(random.choice(12, random.integers(1, 7), replace=False))
        ]
        original = found = (
            clip(*keys, frames=12) if case % 4 else without_keys(clip(*keys, frames=12))
        )
        for writer in (first, second):
            data = "".join(WRITERS[writer](found)).encode()
            found = parse_annotation(data, "export", size=(200, 100), fps=25)
        (before,), (after,) = original.tracks, found.tracks
        assert after.frames.tolist() == before.frames.tolist()
        corners = [box_corners(track.boxes, track.angles) for track in (before, after)]
        assert corners[1] == pytest.approx(corners[0], abs=1e-3)
