"""Data sets of masks, points and flow. tests/oracles reads them with their own tools."""

import json
import pickle

import cv2
import numpy as np
import pytest
from PIL import Image

from generator import InputError, dataset, generate
from generator.cli.dataset import main
from generator.datasets.outlines import outline
from tests.support.dataset_clips import write_bundles
from tests.support.sample_scenes import actor, rectangle, scene


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return write_bundles(tmp_path_factory.mktemp("bundles"))


def square(frame, number):
    mask = np.zeros((120, 160), bool)
    mask[10 + 30 * number : 30 + 30 * number, 10 + 5 * frame : 30 + 5 * frame] = True
    return mask


@pytest.mark.parametrize(("extras", "walker"), [("label", 3), ("ignore", 255)])
def test_davis_numbers_each_clips_objects(bundles, tmp_path, extras, walker):
    out = dataset(bundles, tmp_path / "out", "davis", extras=extras).folder
    listed = [(out / f"ImageSets/2017/{each}.txt").read_text().split() for each in ("train", "val")]
    assert sorted(listed[0] + listed[1]) == [f"clip{n}" for n in range(5)] and len(listed[1]) == 1
    assert len(list(out.glob("JPEGImages/clip0/0000[0-3].jpg"))) == 4
    with Image.open(out / "Annotations/clip0/00002.png") as image:
        assert image.mode == "P" and image.getpalette()[:9] == [0, 0, 0, 128, 0, 0, 0, 128, 0]
        indices = np.asarray(image)
    assert np.unique(indices).tolist() == [0, 1, 2, walker]
    assert ((indices == 1) == square(2, 0)).all() and ((indices == 2) == square(2, 1)).all()
    classes = json.loads((out / "classes.json").read_text())["clip0"]
    assert list(classes.values()) == ["van", "bus", "person"][: 2 + (extras == "label")]


def test_davis_refuses_more_objects_than_it_has_indices(tmp_path):
    dots = {"label": "dot", "count": 255, "sprite": rectangle(2, 2)}
    dots["at"] = ["2 + 4 * ($i % 32)", "2 + 4 * ($i // 32)"]
    bundle = generate(scene(dots, frames=1)).save(tmp_path / "dots", video=False)
    with pytest.raises(InputError, match="dots: it has 255 objects, and DAVIS holds at most 254"):
        dataset(bundle, tmp_path / "out", "davis")
    assert not (tmp_path / "out").exists()


def test_tapvid_holds_lossless_frames_and_points_from_0_to_1(bundles, tmp_path):
    assert (
        main([str(bundles), str(tmp_path), "--format", "tapvid", "--val", "0", "--points", "60"])
        == 0
    )
    clips = pickle.loads((tmp_path / "train.pkl").read_bytes())
    assert type(clips) is dict and list(clips) == [f"clip{n}" for n in range(5)]
    video, points, occluded = (clips["clip0"][key] for key in ("video", "points", "occluded"))
    assert (video.dtype, points.dtype, occluded.dtype) == (np.uint8, np.float32, bool)
    assert (video.shape, points.shape, occluded.shape) == ((4, 120, 160, 3), (60, 4, 2), (60, 4))
    assert (video[3][square(3, 0)] == (255, 0, 0)).all()
    x, y = (points[:, 0] * (160, 120)).astype(int).T
    on_square = square(0, 0)[y, x] & ~occluded[:, 0]
    assert on_square.sum() >= 10
    assert np.diff(points[on_square], axis=1) == pytest.approx(
        np.tile([5 / 160, 0], (on_square.sum(), 3, 1)), abs=1e-6
    )


def test_the_flow_files_lead_from_one_picture_to_the_next(bundles, tmp_path):
    out = dataset(bundles / "clip0", tmp_path / "out", "flow").folder / "train"
    counts = [len(list(out.glob(f"{each}/clip0/*"))) for each in ("clean", "flow", "valid")]
    assert counts == [4, 3, 3]
    flow = cv2.readOpticalFlow(str(out / "flow/clip0/000002.flo"))
    assert (flow[square(1, 0)] == (5, 0)).all() and not flow[:8].any()
    assert (cv2.imread(str(out / "clean/clip0/000002.png"))[square(1, 0)] == (0, 0, 255)).all()
    valid = cv2.imread(str(out / "valid/clip0/000002.png"), cv2.IMREAD_GRAYSCALE)
    assert np.flatnonzero(valid[15, :70] == 0).tolist() == [35, 36, 37, 38, 39]


def test_one_polygon_holds_an_objects_holes_and_pieces():
    mask = np.zeros((30, 60), np.uint8)
    mask[2:28, 2:28], mask[10:20, 10:20], mask[2:10, 32:50] = 1, 0, 1
    filled = cv2.fillPoly(np.zeros_like(mask), [outline(mask > 0).astype(np.int32)], 1)
    assert filled[mask > 0].all() and (filled != mask).sum() == 4  # the way across the gap
    assert outline(np.ones((1, 1), bool)).tolist() == [[0, 0]] * 3


def test_a_clip_that_cannot_be_staged_keeps_its_coco_boxes(tmp_path, capsys):
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "mine.png")
    own = actor(sprite={"kind": "image", "file": str(tmp_path / "mine.png")}, at=[20, 20])
    bundle = generate(scene(own, frames=2)).save(tmp_path / "own")
    assert main([str(bundle), str(tmp_path / "out"), "--format", "coco"]) == 0
    assert "own gets boxes without masks" in capsys.readouterr().err
    (box, _) = json.loads((tmp_path / "out/annotations/train.json").read_text())["annotations"]
    assert box["bbox"] == [16, 16, 8, 8] and "segmentation" not in box
    with pytest.raises(InputError, match="name the scene's folder with --pictures"):
        dataset(bundle, tmp_path / "masks", "davis")
    assert dataset(bundle, tmp_path / "masks", "davis", pictures=tmp_path).classes == ("car",)


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("flow", {"every": 2}, "needs all its frames"),
        ("coco", {"points": 5}, "only for the format tapvid"),
        ("tapvid", {"points": 0}, "a whole number from 1"),
        ("yolo-seg", {"extras": "ignore"}, "YOLO has no way"),
    ],
)
def test_options_that_do_not_suit_the_format(bundles, tmp_path, format, options, message):
    with pytest.raises(InputError, match=message):
        dataset(bundles, tmp_path / "out", format, **options)
