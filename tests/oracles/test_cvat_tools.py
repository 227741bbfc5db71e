"""Each scene's CVAT files, as datumaro and cvat-sdk see them."""

import json

import numpy as np
import pytest
from cvat_sdk.api_client import Configuration, models
from datumaro.plugins.data_formats.cvat.base import CvatBase

from generator import generate
from generator.formats.cvat.writer import cvat_labels, cvat_xml
from generator.scene.library import scene_names
from generator.tracks.track import Annotation, Attribute, Key, Label, Track

RICH = Label(
    "fork & lift",
    attributes=(
        Attribute("moving", "checkbox", ("false",), "false"),
        Attribute("load", "select", ("none", "full"), "none"),
        Attribute("plate", "text", (), "", mutable=False),
    ),
)


def datumaro_boxes(path):
    """Label, occluded, corners and angle, by track number and frame."""
    dataset = CvatBase(str(path))
    (labels,) = dataset.categories().values()
    found = {}
    for item in dataset:
        for shape in item.annotations:
            if shape.attributes["outside"]:
                continue
            if shape.type.name == "rotated_bbox":
                x, y, width, height, angle = shape.points
                place = [x - width / 2, y - height / 2, x + width / 2, y + height / 2, angle]
            else:
                place = [*shape.points, 0]
            key = shape.attributes["track_id"], int(item.attributes["frame"])
            found[key] = labels[shape.label].name, shape.attributes["occluded"], place
    return found


def assert_same_boxes(path, tracks, keys_only=False):
    found = datumaro_boxes(path)
    for number, track in enumerate(tracks):
        keyed = {key.frame for key in track.keys or ()}
        for row, frame in enumerate(track.frames.tolist()):
            if keys_only and track.keys and frame not in keyed and (number, frame) not in found:
                continue  # datumaro does not interpolate
            label, occluded, (*box, angle) = found.pop((number, frame))
            assert (label, occluded) == (track.label, track.occluded[row])
            # datumaro rounds to two decimals.
            assert np.abs(track.boxes[row] - box).max() < 0.011
            assert abs((track.angles[row] - angle + 180) % 360 - 180) < 0.011
    assert not found


def assert_labels_accepted(text, labels):
    for item, label in zip(json.loads(text), labels, strict=True):
        model = models.PatchedLabelRequest._from_openapi_data(
            **item, _configuration=Configuration()
        )
        assert (model.name, str(model.type)) == (label.name, "rectangle")
        assert all(isinstance(part, models.AttributeRequest) for part in model.attributes)
        kinds = [(part.name, part.input_type.value) for part in model.attributes]
        assert kinds == [(part.name, part.input_type) for part in label.attributes]


@pytest.mark.parametrize("scene", scene_names() + scene_names("examples"))
def test_a_bundles_files_hold_the_same_boxes_and_labels(scene, tmp_path):
    clip = generate(scene)
    bundle = clip.save(tmp_path / "bundle", video=False)
    assert_same_boxes(bundle / "gold" / "cvat.xml", clip.gold.annotation().tracks)
    assert_same_boxes(bundle / "gold" / "solution.xml", clip.solution.tracks, keys_only=True)
    assert_same_boxes(bundle / "task" / "start.xml", clip.start.tracks, keys_only=True)
    assert_labels_accepted((bundle / "task" / "labels.json").read_text(), clip.gold.labels)


def test_rotation_gaps_and_every_kind_of_attribute(tmp_path):
    keys = [
        Key(0, (5, 5, 45, 15), 350, attributes={"moving": "true", "load": "full", "plate": "<1>"}),
        Key(4, (25, 5, 65, 15), 30, occluded=True),
        Key(6, (25, 5, 65, 15), outside=True),
    ]
    tracks = (Track.from_keys("a", RICH.name, keys, 9),)
    path = tmp_path / "rich.xml"
    path.write_text("".join(cvat_xml(Annotation(tracks, (200, 100), 9, 25, (RICH,)))))
    assert_same_boxes(path, tracks)
    assert_labels_accepted(cvat_labels([RICH]), [RICH])
