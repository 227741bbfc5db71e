"""Stored scene files still give the gold that they gave, which is kept as digests."""

import json
from pathlib import Path

import pytest

from generator import generate
from tests.released.digests import SHIPPED, built_on, digest, shipped

SCENES = Path(__file__).with_name("scenes_1.0.0")
DIGESTS = json.loads((SCENES / "gold_of_seed_5.json").read_text())
BUILT_ON = json.loads(SHIPPED.read_text())


@pytest.mark.parametrize("name", DIGESTS)
def test_boxes_flags_and_event_frames_are_the_same(name):
    assert digest(generate(SCENES / f"{name}.yaml", seed=5).gold) == DIGESTS[name]


@pytest.mark.parametrize("entry", BUILT_ON)
def test_a_scene_that_builds_on_a_shipped_one_keeps_its_gold(entry):
    assert built_on(entry) == BUILT_ON[entry]


def test_every_shipped_scene_and_level_is_recorded():
    assert sorted(set(shipped()) - set(BUILT_ON)) == [], "run python -m tests.released.digests"
