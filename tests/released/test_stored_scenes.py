"""Stored scene files still give the gold that they gave, which is kept as digests."""

import json
from pathlib import Path

import pytest

from generator import generate, grade, verify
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


def test_a_scene_that_changes_entries_of_a_shipped_one_keeps_its_gold_and_verdicts():
    stored = Path(__file__).with_name("version_1.1.0_built_on")
    standard, hard = (generate(stored / "scene.yaml", 3, level=x) for x in ("standard", "hard"))
    assert (digest(standard.gold), digest(hard.gold)) == ("2605918ebc427fed", "607c7e8745413305")
    assert [fault.details["keys_around"] for fault in hard.gold.events_of("fault")] == [12, 14]

    bundle = stored / "bundle"
    assert verify(bundle).problems == ()
    answers = ("gold/solution.xml", "gold/cvat.xml", "task/start.xml")
    assert [grade(bundle, bundle / answer).score for answer in answers] == [100, 100, 0]
