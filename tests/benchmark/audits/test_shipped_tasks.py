"""A few seeds of each shipped task. The manual has the figures for 200."""

import pytest

from generator import audit
from generator.scene.library import scene_names


@pytest.mark.parametrize("name", scene_names())
def test_it_is_within_its_bounds(name):
    found = audit(name, seeds=4, practice=8)
    assert found.passed, found
    assert found.warnings == ()
