from itertools import combinations

import numpy as np
import pytest

from generator.measure.pairs import overlapping


@pytest.mark.parametrize("seed", range(6))
def test_pairs_are_those_that_trying_every_pair_finds(seed):
    random = np.random.default_rng(seed)
    frames, corners = random.integers(3, 6, 60), random.integers(-10, 10, (60, 2))
    bounds = np.hstack([corners, corners + random.integers(1, 9, (60, 2))]).astype(float)
    among = random.random(60) < 0.2 if seed % 2 else None
    expected = [
        (a, b)
        for a, b in combinations(range(60), 2)
        if frames[a] == frames[b]
        and (
            np.minimum(bounds[a, 2:], bounds[b, 2:]) > np.maximum(bounds[a, :2], bounds[b, :2])
        ).all()
        and (among is None or among[a] or among[b])
    ]
    pairs = np.sort(overlapping(frames, bounds, among), axis=0)
    assert sorted(map(tuple, pairs.T.tolist())) == expected
