"""Exports made by the tools themselves. They are others' files, so they are not kept here."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from generator.formats.sources import read_annotation

SAMPLES = Path(os.environ.get("SAMPLE_EXPORTS", ""))
pytestmark = pytest.mark.skipif(
    not os.environ.get("SAMPLE_EXPORTS"), reason="set SAMPLE_EXPORTS to their folder"
)


@pytest.mark.parametrize(("name", "count"), [("job2026", 20), ("task2025", 86)])
def test_cvats_own_interpolated_boxes_are_rebuilt_from_its_keyframes(name, count):
    path = SAMPLES / "cvat" / f"{name}_sparse_keys.xml"
    tracks = read_annotation(path).tracks
    assert len(tracks) == count
    for track, element in zip(tracks, ElementTree.parse(path).findall("track"), strict=True):
        shown = [box.attrib for box in element if box.get("outside") == "0"]
        assert track.frames.tolist() == [int(box["frame"]) for box in shown]
        expected = [[float(box[side]) for side in ("xtl", "ytl", "xbr", "ybr")] for box in shown]
        assert track.boxes == pytest.approx(np.array(expected), abs=0.0101)


def test_an_export_of_2019_keeps_its_attributes():
    found = read_annotation(SAMPLES / "cvat" / "jaad2019_attributes.xml")
    assert (found.size, found.frames, len(found.tracks)) == ((1920, 1080), 120, 3)
    assert found.tracks[0].boxes[0].tolist() == [232, 689, 255, 749]
    assert found.tracks[2].attributes["look"][-1] == "looking"


@pytest.mark.parametrize("name", ["drawn", "drawn_interpolated", "drawn_min"])
def test_each_label_studio_export_gives_the_servers_interpolated_boxes(name):
    folder = SAMPLES / "label_studio"
    (task,) = json.loads((folder / "drawn_interpolated.json").read_bytes())
    items = task["annotations"][0]["result"][0]["value"]["sequence"]
    expected = [[i["x"], i["y"], i["x"] + i["width"], i["y"] + i["height"]] for i in items]
    (track,) = read_annotation(folder / f"{name}.json", size=(640, 360), frames=100, fps=25).tracks
    assert track.frames.tolist() == list(range(10, 70))
    assert track.boxes == pytest.approx(np.array(expected) * [6.4, 3.6, 6.4, 3.6])


def test_an_edited_prediction_is_read_as_edited():
    path = SAMPLES / "label_studio" / "edited_prediction_plus_unlabelled.json"
    truck, unlabelled = read_annotation(path, size=(640, 360), task=18).tracks
    assert truck.frames.tolist() == [*range(4, 9), *range(19, 24), *range(95, 100)]
    assert (truck.boxes[2, 1], truck.angles[7], unlabelled.label) == (pytest.approx(184), 180, "")
