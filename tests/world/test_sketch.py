import math

import numpy as np
import pytest
import shapely

from generator.world.art.sketch import Sketch

RED, BLUE = (255, 0, 0), (0, 0, 255)


def drawn(method, *arguments, **options):
    art = Sketch()
    getattr(art, method)(RED, *arguments, **options)
    (part,) = art.parts
    return part.shape


@pytest.mark.parametrize(
    ("method", "arguments", "bounds", "area"),
    [
        ("box", (1, 2, 4, 6), (1, 2, 4, 6), 12),
        ("box", (0, 0, 4, 6, 1), (0, 0, 4, 6), 20 + math.pi),
        ("box", (4, 6, 0, 0, 1), (0, 0, 4, 6), 20 + math.pi),
        ("oval", ((1, 2), 3), (-2, -1, 4, 5), 9 * math.pi),
        ("oval", (1 + 2j, 3, 1), (-2, 1, 4, 3), 3 * math.pi),
        ("polygon", ((0, 0), (4, 0), 3j), (0, 0, 4, 3), 6),
        ("line", (2, (0, 0), (20, 0)), (-1, -1, 21, 1), 40 + math.pi),
        ("line", (2, (0, 0), (20, 0), (0, 0)), (-1, -1, 21, 1), 40 + math.pi),
        ("limb", ((4, 2), (0, 0), (0, 30)), (-2, -2, 2, 31), 90 + 2.5 * math.pi),
        ("boxes", ([0, 5], 0, [1, 7], 3), (0, 0, 7, 3), 9),
        ("stamps", ([(0, 0), (1, 0), (0, 1)], [0, 5], 1, [2, 4]), (0, 1, 9, 5), 10),
    ],
)
def test_a_shape_has_the_bounds_and_area_asked_for(method, arguments, bounds, area):
    shape = drawn(method, *arguments)
    assert shape.is_valid
    assert shape.bounds == pytest.approx(bounds)
    assert shape.area == pytest.approx(area, rel=0.01)


def test_a_corner_can_keep_its_point_while_the_others_are_rounded():
    square = drawn("polygon", (0, 0, 0), (4, 0), (4, 4), (0, 4), rounding=1)
    touched = shapely.intersects_xy(square, [0, 4, 4, 0], [0, 0, 4, 4])
    assert touched.tolist() == [True, False, False, False]


def test_parts_keep_their_order_however_they_were_drawn():
    art = Sketch()
    art.box("red", 0, 0, 1, 1)
    art.fill("#00f", shapely.box(0, 0, 2, 1))
    art.boxes(RED, [], 0, [], 1)
    art.detail.boxes(RED, [0, 5], 0, [1, 7], 1)
    art.styled(opacity=0.5, fade_to="red").box(BLUE, 0, 0, 4, 1)
    assert [(p.shape.area, p.color, p.detail, p.opacity, p.fade_to) for p in art.parts] == [
        (1, RED, False, 1, None),
        (2, BLUE, False, 1, None),
        (3, RED, True, 1, None),
        (4, BLUE, False, 0.5, RED),
    ]


def test_a_detail_adds_nothing_to_the_silhouette_even_if_it_is_placed():
    art, stripe = Sketch(), Sketch()
    stripe.box(BLUE, -9, 0, 9, 1)
    art.box(RED, 0, 0, 2, 2)
    art.detail.box(BLUE, 0, -9, 1, 9)
    art.detail.place(stripe)
    art.detail.place(stripe.drawing())
    drawing = art.drawing()
    assert len(drawing.parts) == 4
    assert drawing.silhouette.equals(shapely.box(0, 0, 2, 2))
    assert np.ptp(drawing.hull, axis=0).tolist() == [2, 2]


@pytest.mark.parametrize("finished", [False, True])
def test_placing_mirrors_then_scales_then_turns_clockwise_then_moves(finished):
    art, flag = Sketch(), Sketch()
    flag.styled(blur=1).box(RED, 0, 0, 3, 1)
    art.place(flag.drawing() if finished else flag, (10, 20), scale=2, angle=90, flip=True)
    (part,) = art.parts
    assert part.shape.bounds == pytest.approx((8, 14, 10, 20))
    assert part.blur == 2
    assert flag.parts[0].shape.bounds == (0, 0, 3, 1)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("polygon", ((0, 0), (1, 1)), "three corners"),
        ("line", (1, (0, 0)), "two points"),
        ("limb", ((1, 1), (0, 0), (1, 0), (2, 0)), "a width for each"),
        ("limb", ((1, 1), (0, 0), (0, 0)), "repeat a joint"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(method, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        drawn(method, *arguments)
