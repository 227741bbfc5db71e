"""The scene files of version 1.0.0 still give that version's gold, which is kept as digests."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from generator import generate

SCENES = Path(__file__).with_name("scenes_1.0.0")
DIGESTS = json.loads((SCENES / "gold_of_seed_5.json").read_text())


@pytest.mark.parametrize("name", DIGESTS)
def test_boxes_flags_and_event_frames_are_the_same(name):
    gold, digest = generate(SCENES / f"{name}.yaml", seed=5).gold, hashlib.sha256()
    for track in gold.tracks:
        boxes = np.nan_to_num(track.boxes.round(2)).ravel()
        digest.update(np.concatenate([boxes, track.occluded, track.outside]).tobytes())
    digest.update(repr([(e.kind, e.actors, e.start, e.end) for e in gold.events]).encode())
    assert digest.hexdigest()[:16] == DIGESTS[name]
