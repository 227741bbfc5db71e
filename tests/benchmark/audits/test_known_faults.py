"""An audit that finds nothing proves nothing, so it must find the faults of the first release."""

from pathlib import Path

import pytest

from generator import audit
from generator.grading.conditions.check import RULES

SCENES = Path(__file__).parents[2] / "released" / "scenes_1.0.0"
AS_THEY_WERE = {"task.waives": list(RULES)}


@pytest.mark.parametrize(
    ("name", "family", "wrong_verdicts"),
    [
        ("drift_seq", "blind", {"regression": 0.8}),
        ("exit_seq", "blind", {"the start, carried on level, at its mean speed": 0.8}),
        ("split_seq", "blind", {"split and merged by the start's keyframes": 0.8}),
        ("short_seq", "careless", {"even_keyframes": 0.8}),
        ("swap_seq", "honest", {"a frame or two early": 0.8}),
        ("class_seq", "honest", {"as few as will do": 0.5}),
        ("mot_full", "honest", {"a new track after an occlusion": 0.8}),
        ("ped_seq", "careless", {"two_keyframes": 0.8, "gives_up": 0.8}),
        ("mot_dense", "careless", {"never_closes": 0.5, "closes_late": 0.8}),
        ("cross_seq", "careless", {"never looks at the cue: the nearest box": 0.8}),
    ],
)
def test_it_is_found(name, family, wrong_verdicts):
    seeds = 8 if name == "cross_seq" else 5
    options = {"practice": 20 if family == "blind" else 2, "search": 0, "overrides": AS_THEY_WERE}
    found = audit(SCENES / f"{name}.yaml", seeds=seeds, **options)
    assert not getattr(found, family).within_bound
    rates = {trial.name: trial.rate for trial in getattr(found, family).trials}
    for trial, least in wrong_verdicts.items():
        assert (1 - rates[trial] if family == "honest" else rates[trial]) >= least, trial


@pytest.mark.parametrize(
    ("name", "flaw"), [("park_seq", "from other seeds"), ("street_seq", "from other seeds")]
)
def test_the_search_finds_points_for_following_nothing(name, flaw):
    found = audit(SCENES / f"{name}.yaml", seeds=2, practice=2, search=200, overrides=AS_THEY_WERE)
    assert any(flaw in each for each in found.flaws)
