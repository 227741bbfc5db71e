"""Each format that holds masks, read by a tool of its own."""

import numpy as np
import pytest
import supervision
import trackeval
from PIL import Image
from pycocotools import mask as run_lengths
from pycocotools.coco import COCO

from generator import dataset, generate
from tests.support.dataset_clips import write_bundles


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return write_bundles(tmp_path_factory.mktemp("bundles"))


def squares(frame, count):
    """The actors' masks by arithmetic, numbered from 1."""
    numbers = np.zeros((120, 160), np.uint8)
    for n in range(count):
        numbers[10 + 30 * n : 30 + 30 * n, 10 + 5 * frame : 30 + 5 * frame] = n + 1
    return numbers


ACTORS = {"clip0": 2, "clip1": 2, "clip2": 1, "clip3": 1, "clip4": 1}


def clear(data, kind):
    evaluator = trackeval.Evaluator({"PLOT_CURVES": False, "LOG_ON_ERROR": None})
    results, _ = evaluator.evaluate([data], [trackeval.metrics.CLEAR()])
    found = results[data.get_name()]["mine"]["COMBINED_SEQ"][kind]["CLEAR"]
    return found["CLR_TP"], found["CLR_FP"], found["CLR_FN"], found["MOTP"]


@pytest.mark.parametrize(("extras", "missed"), [("label", 20), ("ignore", 0)])
def test_trackeval_reads_davis(bundles, tmp_path, extras, missed):
    out = dataset(bundles, tmp_path / "out", "davis", val=0, extras=extras).folder
    for name, count in ACTORS.items():
        (folder := tmp_path / "runs/mine/data" / name).mkdir(parents=True)
        for frame in range(4):
            Image.fromarray(squares(frame, count)).save(folder / f"{frame:05}.png")
    places = {"GT_FOLDER": out / "Annotations", "TRACKERS_FOLDER": tmp_path / "runs"}
    places["SEQMAP_FILE"] = out / "ImageSets/2017/train.txt"
    data = trackeval.datasets.DAVIS({key: str(path) for key, path in places.items()})
    assert clear(data, "general") == (28, 0, missed, 1)


@pytest.mark.parametrize(("extras", "missed"), [("label", 20), ("ignore", 0)])
def test_trackeval_reads_mots(bundles, tmp_path, extras, missed):
    out = dataset(bundles, tmp_path / "out", "mots", val=0, extras=extras).folder
    (tmp_path / "runs/mine/data").mkdir(parents=True)
    for name, count in ACTORS.items():
        with (tmp_path / f"runs/mine/data/{name}.txt").open("w") as file:
            for frame, n in np.ndindex(4, count):
                coded = run_lengths.encode(np.asfortranarray(squares(frame, count) == n + 1))
                print(frame + 1, n, 2, 120, 160, coded["counts"].decode(), file=file)
    places = {"GT_FOLDER": out / "train", "TRACKERS_FOLDER": tmp_path / "runs"}
    places["SEQMAP_FILE"] = out / "seqmaps/train.txt"
    settings = {key: str(path) for key, path in places.items()} | {"SKIP_SPLIT_FOL": True}
    assert clear(trackeval.datasets.MOTSChallenge(settings), "pedestrian") == (28, 0, missed, 1)


def test_pycocotools_decodes_the_masks_of_a_real_scene(tmp_path):
    clip = generate("examples/crowd", overrides={"size": [640, 360], "frames": 3})
    bundle = clip.save(tmp_path / "crowd", video=False)
    coco = COCO(dataset(bundle, tmp_path / "out", "coco").folder / "annotations/train.json")
    for image in coco.imgs.values():
        boxes, numbers = coco.imgToAnns[image["id"]], clip.masks[image["frame_id"]]
        masks = [coco.annToMask(box) > 0 for box in boxes]
        assert [box["area"] for box in boxes] == [mask.sum() for mask in masks]
        assert (sum(masks) == (numbers > 0)).all()
        assert all(len(set(numbers[mask])) <= 1 for mask in masks)


def test_pycocotools_decodes_an_empty_mask_for_a_hidden_box(tmp_path):
    bundle = generate("examples/wall").save(tmp_path / "wall", video=False)
    out = dataset(bundle, tmp_path / "out", "coco", hidden="keep").folder
    coco = COCO(out / "annotations/train.json")
    areas = [coco.annToMask(box).sum() for box in coco.anns.values()]
    assert areas[8:19] == [256, 192, 128, 64, 0, 0, 0, 64, 128, 192, 256]


def test_supervision_loads_yolo_polygons(bundles, tmp_path):
    out = dataset(bundles, tmp_path / "out", "yolo-seg", val=0).folder
    places = (out / "images/train", out / "labels/train", out / "data.yaml")
    loaded = supervision.DetectionDataset.from_yolo(*map(str, places))
    assert len(loaded) == 20
    for path, _, found in loaded:
        assert (found.mask[0] == (squares(int(path[-10:-4]) - 1, 1) == 1)).all()
        assert found.mask[found.class_id == 1].sum() > 300
