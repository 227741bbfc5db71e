import numpy as np
import pytest

from generator import generate
from generator.render.tiles import Painting
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.bus import Bus
from tests.support.pixels import centroid
from tests.support.sample_scenes import actor, line, rectangle, scene

PICTURE = (0, 0, 40, 30)


def shown(tile):
    picture = np.full((30, 40, 4), 90, np.uint8)
    if tile:
        tile.blend_into(picture, PICTURE)
    return picture[..., :3].astype(int)


@pytest.mark.parametrize("side", [1, -1])
def test_shifting_a_raster_gives_what_warping_it_gives(side):
    art = Sketch()
    art.polygon("orange", (-3, -2), (4, -1), (1, 3))
    art.detail.oval("navy", (0, 0), 1)
    raster = Painting.of_each([drawing := art.drawing()], 3)[0].raster(drawing)
    places = [(20, 15), (20.5, 15.5), *np.random.default_rng(0).uniform(-15, 50, (60, 2)).tolist()]
    for x, y in places:
        shifted = raster.placed((3 * side, 0, x, 0, 3, y), PICTURE)
        warped = raster.placed((3 * side, 1e-12, x, 0, 3, y), PICTURE)
        assert np.abs(shown(shifted) - shown(warped)).max() <= 4


def test_a_shadow_keeps_pace_with_its_body_between_pixels():
    walker = actor(sprite={"kind": "ball"}, motion=line((40, 60), (40 + 19 * 3.3, 60)))
    keys = {"background": {"kind": "plain", "color": "white"}}
    shaded, bare = (generate(scene(walker, shadows=on, **keys)).frames for on in (True, False))
    shades = [(b.astype(float) - a)[..., 1] for a, b in zip(shaded, bare, strict=True)]
    lags = [centroid(shade)[0] - 3.3 * frame for frame, shade in enumerate(shades)]
    assert np.ptp(lags) < 0.25


def test_a_level_pan_moves_the_backdrop_as_far_as_a_still_body():
    post = actor(sprite=rectangle(4, 4), at=[640, 360])
    camera = {"at": [640, 360], "moves": [{"frame": 4, "at": [645, 360]}]}
    clip = generate(scene(post, size=(1280, 720), frames=5, background="track", camera=camera))
    moved = clip.gold["box"].boxes[0, 0] - clip.gold["box"].boxes[:, 0]
    first = clip.frames[0][:300, :, 1].astype(float)
    for frame in (1, 2, 4):
        whole, share = int(moved[frame]), moved[frame] % 1
        expected = (1 - share) * first[:, whole:][:, :1200] + share * first[:, whole + 1 :][
            :, :1200
        ]
        assert np.abs(clip.frames[frame][:300, :1200, 1] - expected).max() <= 1


def test_a_pose_that_is_only_touched_up_looks_as_if_painted_whole():
    bus = Bus(kind="bus")
    first, later = bus.draw(Pose(0)), bus.draw(Pose(0.4))
    whole = Painting.of_each([later], 20)[0].raster(later).pixels.astype(int)
    painting = Painting.of_each([first], 20)[0]
    assert np.abs(painting.raster(later).pixels - whole).max() <= 24  # one sample of 16, at a tie
    assert np.abs(painting.raster(first).pixels - whole).max() > 60
