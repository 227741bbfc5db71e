import numpy as np
import pytest
import shapely

from generator.render.coverage import coverage
from generator.render.paint import paint_picture
from generator.world.art.drawing import Part

ORIGIN = np.zeros(2)


@pytest.mark.parametrize("seed", range(10))
def test_coverage_is_the_area_of_the_shape_in_each_pixel(seed):
    random = np.random.default_rng(seed)
    blobs = [shapely.MultiPoint(random.uniform(0, 12, (4, 2))).convex_hull for _ in range(3)]
    shape = shapely.union_all([*blobs, shapely.box(0, 1, 12, 2.5)]) - shapely.box(5, 1.25, 6.5, 2)
    x, y = np.meshgrid(np.arange(12), np.arange(12))
    expected = shapely.area(shapely.intersection(shape, shapely.box(x, y, x + 1, y + 1)))
    assert coverage([shape], 1, ORIGIN[None], (12, 12))[0] == pytest.approx(expected, abs=1e-5)


def test_a_tall_picture_has_no_seams_between_its_strips():
    ground = Part(shapely.box(-1e6, -1e6, 1e6, 1e6), (0, 0, 0))
    bar = Part(shapely.box(100, -50, 200, 900), (255, 0, 0))
    haze = Part(shapely.box(400, -50, 600, 900), (0, 255, 0), opacity=0.5, blur=4)
    picture = paint_picture([ground, bar, haze], 1, ORIGIN, (1000, 800)).astype(int)
    assert np.abs(picture - picture[0]).max() <= 1
    assert picture[400, [50, 150, 500], :3].ravel() == pytest.approx(
        [0, 0, 0, 255, 0, 0, 0, 128, 0], abs=1
    )
