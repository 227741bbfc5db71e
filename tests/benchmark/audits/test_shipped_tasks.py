"""A few seeds of each shipped task. The manual has the figures for many more."""

import pytest

from generator import audit
from generator.scene.library import scene_names


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
@pytest.mark.parametrize("name", scene_names())
def test_it_is_within_its_bounds(name, level):
    # One split in ten can be guessed, and the odd drift, so a handful says nothing of their bounds.
    many = name == "split_seq" or (name, level) == ("drift_seq", "standard")
    found = audit(name, level=level, seeds=40 if many else 4, practice=8, search=0)
    assert found.passed, found
    assert found.warnings == ()


@pytest.mark.parametrize("rung", range(1, 9))
def test_each_rung_of_spot_is_within_its_bounds(rung):
    tool = ("cvat", "label_studio")[rung % 2]
    found = audit(
        "ladder/spot", level=f"rung{rung}", seeds=3, practice=8, overrides={"task.tool": tool}
    )
    assert found.passed, found
    assert found.warnings == ()


@pytest.mark.parametrize(("rung", "tool"), [(1, "cvat"), (2, "label_studio"), (4, "cvat")])
def test_the_lower_rungs_of_find_are_within_their_bounds(rung, tool):
    options = {"seeds": 3, "practice": 6, "search": 10, "overrides": {"task.tool": tool}}
    found = audit("ladder/find", level=f"rung{rung}", **options)
    assert found.passed and found.blind.trials and found.warnings == (), found


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
@pytest.mark.parametrize("name", scene_names())
def test_a_quick_search_finds_nothing(name, level):
    found = audit(name, level=level, seeds=1, practice=2, search=30)
    assert found.flaws == () and found.limits_tried > 10


@pytest.mark.parametrize("name", ["pole_seq", "street_seq", "drift_seq"])
def test_blind_work_earns_little_progress_where_its_boxes_are_best(name):
    assert audit(name, seeds=30, practice=20, search=0).blind_progress <= 0.1


@pytest.mark.parametrize("name", ["traffic_light", "indicator", "wrong_labels"])
def test_an_example_is_within_its_bounds(name):
    found = audit(f"examples/{name}", seeds=20, practice=8, search=10)
    assert found.passed, found
