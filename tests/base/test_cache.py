import numpy as np
import pytest

from generator.base.cache import Cache


@pytest.mark.parametrize(("growth", "times"), [(0, 40), (1000, 18)])
def test_a_cache_that_may_grow_stops_making_things_again(growth, times):
    """Ten things of 100 bytes go round four times, and the budget holds two."""
    cache, made = Cache(200, growth), []
    for key in list(range(10)) * 4:
        cache.get(key, lambda: made.append(1) or np.zeros(100, np.uint8))
    assert len(made) == times
