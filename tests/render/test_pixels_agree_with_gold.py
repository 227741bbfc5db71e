import math
from random import Random

import numpy as np
import pytest

from generator import generate
from tests.support.pixels import Mattes, assert_gold_matches_pixels, centroid, edges
from tests.support.sample_scenes import actor, line, rectangle, scene

SIZE, FRAMES = (240, 180), 12


def random_sprite(random):
    kind = random.choice(["rectangle", "disc", "polygon"])
    if kind == "rectangle":
        return rectangle(random.uniform(24, 60), random.uniform(24, 60))
    if kind == "disc":
        return {"kind": "disc", "radius": random.uniform(12, 30)}
    corners = random.randint(4, 8)
    turns = [math.tau * (index + random.uniform(-0.1, 0.1)) / corners for index in range(corners)]
    radii = [random.uniform(22, 32) for _ in turns]
    points = [[r * math.cos(a), r * math.sin(a)] for r, a in zip(radii, turns, strict=True)]
    return {"kind": "polygon", "points": points}


def random_scene(seed):
    random = Random(seed)

    def point(margin):
        return [random.uniform(-margin, side + margin) for side in SIZE]

    def body(name):
        path = {"kind": "path", "smooth": True, "points": [{"at": point(20)} for _ in range(3)]}
        return {
            "name": name,
            "sprite": random_sprite(random),
            "depth": random.randint(-1, 1),
            "heading": random.choice(["fixed", "fixed", "turn", "face"]),
            "angle": random.choice([0, 0, random.uniform(0, 360)]),
        } | random.choice([{"motion": path}] * 4 + [{"at": point(0)}])

    actors = [
        body(f"a{index}") | {"label": "thing", "box": random.choice(["upright"] * 3 + ["rotated"])}
        for index in range(4)
    ]
    camera = {
        "moves": [{"frame": 5, "at": point(-70), "zoom": random.uniform(0.8, 2.5)}],
        "cuts": [{"frame": 7, "at": point(-70), "zoom": random.uniform(0.8, 1.6)}],
        "shake": random.choice([0, 2]),
    }
    return scene(
        *actors,
        frames=FRAMES,
        size=SIZE,
        occluders=[body("wall")],
        mirror=random.random() < 0.5,
        camera=camera if seed % 4 else {},
    )


@pytest.mark.parametrize("seed", range(16))
def test_gold_agrees_with_pixels_on_random_scenes(seed):
    clip = generate(random_scene(seed))
    shown = 0
    for spec in clip.scene.actors:
        upright = spec.sprite.kind == "rectangle" and spec.heading != "turn" and not spec.angle
        tolerance = 0.5 if upright or spec.sprite.kind == "disc" else 1.5
        shown += assert_gold_matches_pixels(clip, spec.name, range(FRAMES), tolerance)
    assert shown >= 8


def test_the_comparison_notices_gold_that_is_one_pixel_off():
    clip = generate(scene(actor(motion=line((30, 60), (100, 60)))))
    clip.gold["box"].boxes[:, 0] += 1
    with pytest.raises(AssertionError):
        assert_gold_matches_pixels(clip, "box", [3], 0.5)


def test_a_disc_under_zoom_is_where_arithmetic_puts_it():
    disc = actor(sprite={"kind": "disc", "radius": 6}, at=[84.3, 57.1])
    clip = generate(scene(disc, frames=9, camera={"moves": [{"frame": 8, "zoom": 6}]}))
    for frame, picture in enumerate(clip.frames):
        zoom, coverage = 6 ** (frame / 8), picture[..., 0] / 255
        assert centroid(coverage) == pytest.approx([80 + 4.3 * zoom, 60 - 2.9 * zoom], abs=0.25)
        assert coverage.sum() == pytest.approx(
            math.pi * (6 * zoom) ** 2, abs=0.1 * math.tau * 6 * zoom
        )


def test_edges_stay_sharp_at_the_end_of_a_zoom():
    box = actor(sprite=rectangle(10, 10), at=[80.02, 60])
    clip = generate(scene(box, frames=9, camera={"moves": [{"frame": 8, "zoom": 8}]}))
    row = clip.frames[8][60, :, 0]
    assert ((row > 10) & (row < 245)).sum() <= 4


def test_whole_pixel_positions_give_exact_pixels():
    clip = generate(scene(actor(motion=line((20, 60), (115, 60)))))
    expected = np.zeros((120, 160, 3), np.uint8)
    expected[55:65, 25:45] = 255
    assert (clip.frames[3] == expected).all()


def test_a_sprite_larger_than_the_picture_is_drawn_where_gold_says():
    wall = actor(sprite=rectangle(5000, 5000), motion=line((-2480.5, 60), (-2385.5, 60)))
    clip = generate(scene(wall))
    assert edges(Mattes(clip, "box").in_view(2)) == pytest.approx([0, 0, 29.5, 120], abs=0.01)
    assert clip.gold["box"].boxes[2].tolist() == [0, 0, 29.5, 120]


def test_shadows_darken_the_ground_but_are_not_in_the_box():
    car = actor(sprite={"kind": "car"}, at=[120, 90])
    keys = {"size": (240, 120), "background": {"kind": "plain", "color": "white"}}
    shaded, bare = (generate(scene(car, shadows=on, **keys)) for on in (True, False))
    assert shaded.gold["box"].boxes[0, 3] == pytest.approx(90, abs=0.1)
    assert shaded.frames[0][93, 120, 0] < 220
    assert bare.frames[0][93, 120, 0] == 255


def test_motion_blur_is_centred_on_the_gold_box():
    box = actor(motion=line((20, 60), (140, 60)))
    clip = generate(scene(box, frames=11, effects={"blur": 1}))
    for frame in (0, 5, 10):
        coverage = clip.frames[frame][..., 0] / 255
        assert centroid(coverage) == pytest.approx([20 + 12 * frame, 60], abs=0.25)
        assert coverage.sum() == pytest.approx(200, abs=6)
        assert (coverage[60] > 0).sum() >= 20 + 10
    assert clip.gold["box"].boxes[5].tolist() == [70, 55, 90, 65]


def test_motion_blur_never_smears_across_a_cut():
    camera = {"cuts": [{"frame": 5, "at": [120, 60]}]}
    sharp, blurred = (
        generate(scene(actor(at=[80, 60]), camera=camera, effects={"blur": blur}))
        for blur in (0, 1)
    )
    assert all((sharp.frames[frame] == blurred.frames[frame]).all() for frame in (4, 5))


def test_noise_has_the_stated_strength_and_differs_on_each_frame():
    grey = {"kind": "plain", "color": [128, 128, 128]}
    clip = generate(scene(background=grey, effects={"noise": 6}))
    first, second = (clip.frames[frame].astype(float) - 128 for frame in (0, 1))
    assert (first.mean(), first.std()) == pytest.approx((0, 6), abs=0.2)
    assert abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 0.05
    assert (clip.frames[0] == first + 128).all()
