"""The optional outputs, read by TrackEval and pycocotools."""

import numpy as np
import pytest
import trackeval
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from generator import generate
from generator.metrics.evaluation import evaluate
from tests.support.pixels import Mattes

# More labels than MOT17 has classes, and so every one that it ignores or refuses.
MANY_LABELS = {
    "size": [320, 240],
    "frames": 30,
    "actors": [
        {
            "name": "thing",
            "count": 15,
            "label": "kind $i",
            "sprite": {"kind": "rectangle", "size": [30, 20]},
            "motion": {"kind": "wander", "speed": 3},
        }
    ],
}


def test_trackeval_scores_every_label_with_its_default_preprocessing_as_evaluate_does(tmp_path):
    clip = generate(MANY_LABELS)
    gold = clip.save(tmp_path / "bundle", also=["mot"]) / "mot"
    (name,) = (gold / "seqmaps/MOT17-train.txt").read_text().split()[1:]
    # The detections become tracks, with a new id every ten frames.
    rows = np.loadtxt(gold / name / "det/det.txt", delimiter=",")
    false = clip.detections.actors == ""
    rows[:, 1] = np.unique(clip.detections.actors, return_inverse=True)[1] + rows[:, 0] // 10 * 20
    rows[false, 1] = 100 + np.arange(false.sum())
    results = tmp_path / "trackers/mine/data"
    results.mkdir(parents=True)
    np.savetxt(results / f"{name}.txt", rows, "%.10g", ",")

    folders = {"GT_FOLDER": str(gold), "TRACKERS_FOLDER": str(tmp_path / "trackers")}
    dataset = trackeval.datasets.MotChallenge2DBox({**folders, "SKIP_SPLIT_FOL": True})
    data = dataset.get_preprocessed_seq_data(dataset.get_raw_seq_data("mine", name), "pedestrian")
    assert data["num_gt_ids"] == 15
    assert data["num_gt_dets"] == sum((~track.outside).sum() for track in clip.gold.tracks)
    assert data["num_tracker_dets"] == len(rows)

    theirs = {}
    for metric in (trackeval.metrics.CLEAR, trackeval.metrics.Identity, trackeval.metrics.VACE):
        theirs |= metric().eval_sequence(data)
    assert theirs["IDSW"] > 15
    for preprocess in (None, "mot17"):
        ours = evaluate(gold, results, preprocess=preprocess)["combined"]
        for figure in ("MOTA", "IDSW", "IDF1", "ATA"):
            assert ours[figure] == pytest.approx(theirs[figure])


@pytest.mark.parametrize("kind", ["visible", "whole"])
def test_pycocotools_decodes_the_masks_into_what_is_rendered(tmp_path, kind):
    clip = generate("examples/own_pictures")
    bundle = clip.save(tmp_path / "bundle", video=False, also=["masks"])
    coco = COCO(bundle / f"gold/masks_{kind}.json")
    mattes = {track.name: Mattes(clip, track.name) for track in clip.gold.tracks}
    annotations = coco.loadAnns(coco.getAnnIds(imgIds=list(range(1, 101, 7))))
    assert len(annotations) > 25
    for each in annotations:
        mask, matte = coco.annToMask(each), mattes[each["actor"]]
        frame = coco.imgs[each["image_id"]]["frame"]
        rendered = matte.visible(frame) if kind == "visible" else matte.in_view(frame)
        assert mask[rendered > 0.95].all() and not mask[rendered < 0.05].any()
        assert mask.sum() == each["area"]
        assert coco_mask.encode(mask)["counts"].decode() == each["segmentation"]["counts"]

    found = [
        {k: each[k] for k in ("image_id", "category_id", "segmentation")}
        for each in coco.anns.values()
    ]
    scoring = COCOeval(coco, coco.loadRes([each | {"score": 1} for each in found]), "segm")
    scoring.evaluate()
    scoring.accumulate()
    scoring.summarize()
    assert scoring.stats[0] == pytest.approx(1)
