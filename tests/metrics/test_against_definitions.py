"""The sparse shortcuts against slow, dense readings of the definitions."""

import numpy as np
import pytest

from generator.base import ranges
from generator.metrics import frame_matching
from generator.metrics.assignment import best_matching
from generator.metrics.overlaps import Overlaps
from generator.metrics.scores import score
from generator.tracks.geometry import iou
from tests.metrics.cases import random_case, track
from tests.metrics.definitions import best_total, slow_alta


@pytest.mark.parametrize("seed", range(14))
def test_alta_equals_one_assignment_for_each_window(seed, monkeypatch):
    monkeypatch.setattr(ranges, "BATCH", 16)
    gold, predicted, length = random_case(seed)
    found = score(gold, predicted, horizons=(0, 2, 9), frames=length)["ALTA"]
    expected = {str(h): slow_alta(gold, predicted, length, h) for h in (0, 2, 9)}
    assert found == pytest.approx(expected, abs=1e-12)


def test_the_sparse_matching_is_one_to_one_and_as_heavy_as_scipys():
    random = np.random.default_rng(0)
    for case in range(400):
        shape = random.integers(1, 14, 2)
        weights = random.integers(1, 4, shape) if case % 2 else random.random(shape)
        weights = weights * (random.random(shape) < random.random()) * 1.0
        rows, columns = np.nonzero(weights)
        chosen = best_matching(rows, columns, weights[rows, columns])
        assert len(set(rows[chosen])) == len(set(columns[chosen])) == chosen.sum()
        assert weights[rows, columns][chosen].sum() == pytest.approx(best_total(weights))


def test_the_sweep_finds_every_overlap_of_rotated_boxes(monkeypatch):
    monkeypatch.setattr(ranges, "BATCH", 16)
    random = np.random.default_rng(1)
    corners = random.integers(-30, 30, (2, 40, 2))
    boxes = np.concatenate([corners, corners + random.integers(0, 30, (2, 40, 2))], axis=2) * 1.0
    angles = random.choice([0.0, 30, 100], (2, 40))
    found = Overlaps.of(
        *([track(n, [7], boxes[s, n], angle=angles[s, n]) for n in range(40)] for s in (0, 1))
    )
    dense = np.zeros((40, 40))
    np.add.at(dense, (found.rows, found.columns), found.iou)
    expected = iou(boxes[0, :, None], boxes[1], angles[0, :, None], angles[1])
    assert dense == pytest.approx(expected)


def test_large_jobs_take_another_route_to_the_same_figures(monkeypatch):
    cases = [random_case(seed)[:2] for seed in range(40)]
    small = [score(*case) for case in cases]
    monkeypatch.setattr(frame_matching, "FEW_PAIRS", 0)
    for case, expected in zip(cases, small, strict=True):
        assert score(*case) | {"ALTA": 0} == pytest.approx(expected | {"ALTA": 0})
    monkeypatch.setattr(frame_matching, "MAX_MATRIX", 0)
    assert [score(*case)["SFDA"] for case in cases] == pytest.approx([s["SFDA"] for s in small])
