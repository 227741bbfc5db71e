from functools import partial

import numpy as np
import pytest

from generator import generate
from generator.base.seeds import stream
from generator.render.paint import paint_picture
from generator.world.backgrounds import BACKGROUNDS
from generator.world.sprites import SPRITES
from generator.world.sprites.base import Pose
from tests.support.pixels import assert_gold_matches_pixels
from tests.support.sample_scenes import actor, line, scene

PROPS = [kind for kind, home in SPRITES.shipped.items() if home.startswith("props.")]
DRAWN = [kind for kind in BACKGROUNDS.shipped if kind not in ("plain", "photo", "video")]


def painted(kind, view, seed=0, scale=0.25):
    background = generate({"background": kind}).scene.background
    parts = background.backdrop(view, partial(stream, seed))
    size = (round((view[2] - view[0]) * scale), round((view[3] - view[1]) * scale))
    return paint_picture(parts, scale, np.array(view[:2], float), size).astype(int)


@pytest.mark.parametrize("kind", DRAWN)
def test_a_background_fills_any_view_and_looks_the_same_from_each(kind):
    wide, narrow = painted(kind, (-400, -200, 1200, 1000)), painted(kind, (400, 200, 800, 600))
    assert (wide[..., 3] >= 250).all()
    assert (np.abs(wide[102:198, 202:298] - narrow[2:-2, 2:-2]) > 40).mean() < 0.002
    assert (painted(kind, (90_000, -9000, 90_200, -8800))[..., 3] >= 250).all()
    assert (np.abs(narrow - painted(kind, (400, 200, 800, 600), seed=1)) > 4).any()


@pytest.mark.parametrize("kind", DRAWN)
def test_a_smaller_picture_shows_the_same_stage(kind):
    data = {"background": kind, "frames": 1, "actors": [actor(sprite="car", at=[150, 690])]}
    full, half = (generate(data | {"size": size}) for size in ([1280, 720], [640, 360]))
    assert half.gold["box"].boxes == pytest.approx(full.gold["box"].boxes / 2, abs=1e-3)


def test_the_backdrop_moves_with_the_camera():
    camera = {"moves": [{"frame": 4, "at": [800, 360]}]}
    frames = generate(
        {"background": "plaza", "size": [320, 180], "frames": 5, "camera": camera}
    ).frames
    assert np.abs(frames[0][:, 40:].astype(int) - frames[4][:, :-40]).max() <= 1


def test_a_fixture_in_front_of_an_actor_hides_it_in_gold():
    car = actor(sprite="car", at=["$tunnel", "$near_lane"])
    clip = generate({"background": "tunnel", "size": [320, 180], "frames": 1, "actors": [car]})
    empty = generate({"background": "tunnel", "size": [320, 180], "frames": 1})
    assert clip.gold["box"].outside[0]
    assert (clip.frames[0] == empty.frames[0]).all()


@pytest.mark.parametrize("kind", PROPS)
def test_a_props_gold_agrees_with_its_pixels(kind):
    for seed in range(3):
        prop = actor(
            sprite=kind,
            motion=line((200, 330), (210.3, 330)),
            scale=0.3 if kind == "building" else 1,
        )
        clip = generate(scene(prop, size=(400, 400), frames=2), seed)
        assert clip.scene.actors[0].sprite.draw(Pose()).silhouette.is_valid
        assert assert_gold_matches_pixels(clip, "box", [1], 1.5) == 1
