"""The metrics against TrackEval, on real sequences and on random ones."""

from pathlib import Path

import motmetrics
import numpy as np
import pytest
from trackeval.datasets import MotChallenge2DBox

from generator import generate
from generator.formats.mot.writer import mot_text
from generator.formats.sources import read_annotation
from generator.metrics.evaluation import evaluate
from generator.metrics.scores import score
from generator.tracks.track import Annotation
from tests.metrics.cases import RULES, perfect_rows, random_case
from tests.metrics.definitions import slow_alta
from tests.oracles import trackeval_reference as reference

# Two MOT15 sequences (Andriluka, Roth and Schiele) with a tracker's output ship with motmetrics.
TUD = Path(motmetrics.__file__).parent / "data"


def assert_equal(ours, result):
    expected = reference.figures(result)
    assert {name: ours[name] for name in expected} == pytest.approx(expected, abs=1e-9, rel=0)


def lay_out(folder, name, gold, predicted):
    (folder / "gold" / name / "gt").mkdir(parents=True)
    (folder / "gold" / name / "gt" / "gt.txt").write_text(gold)
    (folder / "runs" / "run" / "data").mkdir(parents=True, exist_ok=True)
    (folder / "runs" / "run" / "data" / f"{name}.txt").write_text(predicted)


def compare_folders(folder, lengths, benchmark, preprocess=None):
    """Each program reads the files for itself."""
    config = {"GT_FOLDER": str(folder / "gold"), "TRACKERS_FOLDER": str(folder / "runs")}
    config |= {"BENCHMARK": benchmark, "SKIP_SPLIT_FOL": True, "SEQ_INFO": dict(lengths)}
    dataset = MotChallenge2DBox(config | {"PRINT_CONFIG": False})
    report = evaluate(folder / "gold", folder / "runs" / "run" / "data", preprocess=preprocess)
    results = []
    for name in lengths:
        data = dataset.get_preprocessed_seq_data(
            dataset.get_raw_seq_data("run", name), "pedestrian"
        )
        results.append({key: f.eval_sequence(data) for key, f in reference.families().items()})
        assert_equal(report["sequences"][name], results[-1])
    assert_equal(report["combined"], reference.combine(results))
    return report


def test_both_tud_sequences_alone_and_combined(tmp_path):
    lengths = {"TUD-Campus": 71, "TUD-Stadtmitte": 179}
    for name in lengths:
        lay_out(tmp_path, name, *((TUD / name / f).read_text() for f in ("gt.txt", "test.txt")))
    campus = compare_folders(tmp_path, lengths, "MOT15")["sequences"]["TUD-Campus"]
    # TrackEval has no ALTA.
    sides = [read_annotation(TUD / "TUD-Campus" / f).tracks for f in ("gt.txt", "test.txt")]
    expected = {str(horizon): slow_alta(*sides, 71, horizon) for horizon in (0, 5, 25)}
    assert campus["ALTA"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(600))
def test_random_cases_with_gaps_ties_and_empty_sides(seed):
    gold, predicted, length = random_case(seed)
    threshold = (0.5, 0.5, 0.25)[seed % 3]
    sides = reference.by_frame(gold, length), reference.by_frame(predicted, length)
    ours = score(gold, predicted, threshold=threshold)
    if sides[0][2] or sides[1][2]:
        assert_equal(ours, reference.run(*sides, threshold))
    else:  # TrackEval divides by zero here
        assert ours["ATA"] == ours["SFDA"] == ours["HOTA"] == 0


@pytest.mark.parametrize(
    ("benchmark", "preprocess"), [("MOT17", "mot17"), ("MOT20", "mot20"), ("MOT17", None)]
)
def test_random_folders_with_distractors_and_ignored_rows(tmp_path, benchmark, preprocess):
    random = np.random.default_rng(0)
    lengths = {}
    for seed in range(60):
        gold, predicted, length = random_case(seed)
        if not any(len(track.frames) for track in predicted):
            continue
        classes = random.choice([1, 1, 1, 1, 2, 3, 6, 7, 8, 12], 20)
        rows = [row.split(",") for row in "".join(mot_text(Annotation(tuple(gold)))).split()]
        flags = (classes == 1) | bool(preprocess)  # the benchmarks flag all but pedestrians
        text = "".join(
            f"{','.join(row[:6])},{int(flags[n] and random.random() > 0.1)},{classes[n]},1\n"
            for row in rows
            for n in [int(row[1])]
        )
        # A far pedestrian keeps the gold from being empty, where TrackEval's VACE would fail.
        text += "1,99,900,900,5,5,1,1,1\n"
        lay_out(tmp_path, f"s{seed}", text, "".join(mot_text(Annotation(tuple(predicted)))))
        lengths[f"s{seed}"] = length
    compare_folders(tmp_path, lengths, benchmark, preprocess)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("scene", "vars"), [("crossing", {}), ("turn_back", {"overlap": 1})])
def test_a_perfect_tracker_is_perfect_in_trackeval_in_any_order_of_rows(
    tmp_path, scene, vars, rule
):
    clip = generate(f"tiny/{scene}", vars=vars, overrides={"mot": rule})
    bundle = clip.save(tmp_path / "bundle", video=False, also=["mot"])
    frames, ids, boxes = perfect_rows(clip.gold, **rule)
    table = np.column_stack([frames + 1, ids, boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    rows = [",".join(map(str, row)) + ",1,-1,-1,-1\n" for row in table.tolist()]
    for name, ordered in (("forward", rows), ("backward", rows[::-1])):
        lay_out(tmp_path, name, (bundle / f"mot/{scene}/gt/gt.txt").read_text(), "".join(ordered))
    lengths = dict.fromkeys(("forward", "backward"), clip.gold.frames)
    total = compare_folders(tmp_path, lengths, "MOT17")["combined"]
    assert (total["MOTA"], total["IDF1"], total["HOTA"]) == pytest.approx((1, 1, 1))
