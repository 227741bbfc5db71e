"""Every gold file of every scene, against the bundle that it came from."""

from dataclasses import replace

import numpy as np
import pytest

from generator import evaluate, generate, read_annotation
from generator.scene.library import scene_names
from generator.tracks.geometry import upright_bounds


def upright(annotation):
    tracks = (
        replace(t, boxes=upright_bounds(t.boxes, t.angles), angles=np.zeros_like(t.angles))
        for t in annotation.tracks
    )
    return replace(annotation, tracks=tuple(tracks))


@pytest.mark.parametrize("scene", scene_names() + scene_names("examples"))
def test_each_gold_file_scores_one_as_far_as_its_format_can_hold_the_gold(scene, tmp_path):
    bundle = generate(scene).save(tmp_path / "bundle", video=False)
    gold = read_annotation(bundle)
    for name, reference in {
        "cvat.xml": bundle,
        "label_studio.json": gold,
        "gt.txt": upright(gold),
    }.items():
        total = evaluate(reference, bundle / "gold" / name, horizons=[5])["combined"]
        assert set(total["labels"]) == {track.label for track in gold.tracks}, name
        for figures in (total, *total["labels"].values()):
            exact = [figures[key] for key in ("ATA", "HOTA", "IDF1", "MOTA")]
            assert [*exact, figures["ALTA"]["5"]] == pytest.approx([1] * 5, abs=1e-12), name
            assert figures["SFDA"] == pytest.approx(1, abs=1e-4), name  # files keep four decimals

    written = read_annotation(bundle / "gold" / "cvat.xml")
    for ours, theirs in zip(gold.tracks, written.tracks, strict=True):
        assert theirs.occluded.tolist() == ours.occluded.tolist()
        assert theirs.attributes == ours.attributes
