"""Each format of a data set, and TrackEval's result files, checked by their own tools."""

import csv

import numpy as np
import pytest
import supervision
import trackeval
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from generator import evaluate, generate
from generator.datasets.joining import dataset
from tests.support.dataset_clips import write_bundles


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return write_bundles(tmp_path_factory.mktemp("bundles"))


def run_trackeval(out, runs):
    """It scores runs/mine, and leaves its files there."""
    places = {"GT_FOLDER": out / "train", "SEQMAP_FILE": out / "seqmaps/train.txt"}
    places = {key: str(path) for key, path in (places | {"TRACKERS_FOLDER": runs}).items()}
    data = trackeval.datasets.MotChallenge2DBox({**places, "SKIP_SPLIT_FOL": True})
    kinds = (trackeval.metrics.HOTA, trackeval.metrics.CLEAR, trackeval.metrics.Identity)
    evaluator = trackeval.Evaluator({"PLOT_CURVES": False, "LOG_ON_ERROR": None})
    results, _ = evaluator.evaluate([data], [kind() for kind in (*kinds, trackeval.metrics.VACE)])
    return results["MotChallenge2DBox"]["mine"]["COMBINED_SEQ"]["pedestrian"]["CLEAR"]


def write_tracker(out, runs, change=lambda rows, _: rows):
    """A tracker that finds every box of gold, ignored or not, and is then changed."""
    (runs / "mine/data").mkdir(parents=True)
    for number, path in enumerate(sorted(out.glob("train/*/gt/gt.txt"))):
        rows = change(np.loadtxt(path, delimiter=",")[:, :6], number)
        rows = np.hstack([rows, np.tile([1, -1, -1, -1], (len(rows), 1))])
        np.savetxt(runs / f"mine/data/{path.parts[-3]}.txt", rows, "%.10g", ",")


@pytest.mark.parametrize(("extras", "boxes"), [("label", 48), ("ignore", 28)])
def test_trackeval_counts_every_class_and_forgives_what_is_ignored(
    bundles, tmp_path, extras, boxes
):
    out = dataset(bundles, tmp_path / "out", "mot", val=0, extras=extras).folder
    write_tracker(out, tmp_path / "runs")
    clear = run_trackeval(out, tmp_path / "runs")
    assert (clear["CLR_TP"], clear["CLR_FP"], clear["CLR_FN"]) == (boxes, 0, 0)


def test_our_result_files_equal_trackevals_own_with_hidden_frames_ignored(tmp_path):
    for name in ("occlusion", "turn_back", "return"):
        generate(f"tiny/{name}").save(tmp_path / "bundles" / name, video=False)
    out = dataset(tmp_path / "bundles", tmp_path / "out", "mot", val=0, min_visibility=0.3).folder
    random, runs = np.random.default_rng(0), tmp_path / "runs"

    def spoiled(rows, number):
        rows[:, 1] += 100 * (rows[:, 0] // 25)
        rows[:, 2:4] += random.normal(0, 4, (len(rows), 2))
        return rows[random.random(len(rows)) < (0.8 if number != 1 else 0)]

    write_tracker(out, runs, spoiled)
    assert run_trackeval(out, runs)["IDSW"] > 3
    seqmap = out / "seqmaps/train.txt"
    report = evaluate(out / "train", runs / "mine", seqmap=seqmap, preprocess="mot17")
    report.write_trackeval(tmp_path / "ours")
    folders = tmp_path / "ours", runs / "mine"
    assert len({(each / "pedestrian_summary.txt").read_bytes() for each in folders}) == 1
    ours, theirs = (
        list(csv.reader((each / "pedestrian_detailed.csv").read_text().splitlines()))
        for each in folders
    )
    assert ours[0] == theirs[0] and [row[0] for row in ours] == [row[0] for row in theirs]
    values = [np.array([row[1:] for row in rows[1:]], float) for rows in (ours, theirs)]
    assert values[0] == pytest.approx(values[1], abs=1e-9)


@pytest.mark.parametrize("extras", ["label", "ignore"])
def test_pycocotools_scores_gold_in_full(bundles, tmp_path, extras):
    out = dataset(bundles, tmp_path / "out", "coco", extras=extras).folder
    coco = COCO(out / "annotations/train.json")
    keys = ("image_id", "category_id", "bbox")
    for left_out, is_full in ((None, True), (2, extras == "ignore")):  # class 2 is the extras'
        boxes = (box for box in coco.anns.values() if box["category_id"] != left_out)
        found = coco.loadRes([{key: box[key] for key in keys} | {"score": 1} for box in boxes])
        scoring = COCOeval(coco, found, "bbox")
        scoring.evaluate()
        scoring.accumulate()
        scoring.summarize()
        assert scoring.stats[0] == pytest.approx(1 if is_full else 2 / 3)


def test_supervision_loads_yolo_with_boxes_on_the_red_squares(bundles, tmp_path):
    out = dataset(bundles, tmp_path / "out", "yolo", val=0).folder
    places = (out / "images/train", out / "labels/train", out / "data.yaml")
    loaded = supervision.DetectionDataset.from_yolo(*map(str, places))
    assert (loaded.classes, len(loaded)) == (["bus", "person", "van"], 20)
    for path, picture, found in loaded:
        left = 10 + 5 * (int(path[-10:-4]) - 1)
        assert found.xyxy[0] == pytest.approx([left, 10, left + 20, 30], abs=1e-3)
        assert picture[12:28, left + 2 : left + 18, 2].min() > 200
        assert (found.class_id == 1).sum() == 1
