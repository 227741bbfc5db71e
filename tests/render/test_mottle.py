"""A mottle moves with what wears it, fades as it is told to, and shows no seam."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from generator import generate

GREY = 128
BLOCK = {"kind": "rectangle", "size": [90, 60], "color": [GREY] * 3}


def scene(*sprites, ground=None, frames=4, **keys):
    """The sprites go rightwards from the middle, at 3.3 px a frame."""
    motion = {"kind": "route", "route": {"points": [[160, 120], [400, 150]]}, "speed": 3.3}
    return {
        "size": [320, 240],
        "frames": frames,
        "background": {"kind": "plain", "color": [GREY] * 3, "mottle": ground},
        "actors": [
            {"name": f"n{n}", "label": "thing", "sprite": sprite, "motion": motion}
            for n, sprite in enumerate(sprites)
        ],
        **keys,
    }


def green(clip, frame):
    return clip.frames[frame][..., 1].astype(np.float32)


def correlation(first, second):
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


@pytest.mark.parametrize(("grain", "zoom"), [(1, 1), (3, 1), (1, 2.5)])
def test_contrast_is_the_deviation_as_a_share_of_the_brightness(grain, zoom):
    mottle = {"contrast": 0.2, "grain": grain}
    picture = green(generate(scene(ground=mottle, size=[640, 480], camera={"zoom": zoom})), 0)
    assert picture.mean() == pytest.approx(GREY, abs=2)
    assert picture.std() == pytest.approx(0.2 * GREY, rel=0.06)


@pytest.mark.parametrize("kept", [0, 0.25, 0.6, 0.9, 1])
def test_each_frame_replaces_the_same_share_of_the_first_frames_grains(kept):
    clip = generate(scene(ground={"kept": kept}, frames=9, size=[640, 480]))
    for first, lag in ((0, 1), (3, 1), (6, 1), (2, 2), (3, 5)):
        found = correlation(green(clip, first), green(clip, first + lag))
        assert found == pytest.approx(max(1 - lag * (1 - kept), 0), abs=0.03)


HIDDEN = {"mottle": {"camouflage": 1}}
CURVE = {
    "kind": "route",
    "route": {"points": [[160, 120], [190, 120], [190, 150]], "radius": 30},
    "speed": 3,
}
WALK = {"kind": "route", "route": {"points": [[160, 235], [400, 235]]}, "speed": 8}


@pytest.mark.parametrize(
    "body",
    [
        {"sprite": BLOCK | HIDDEN, "motion": CURVE, "heading": "turn"},
        {"sprite": {"kind": "person"} | HIDDEN, "motion": WALK, "pixels_per_metre": 125},
        {"sprite": {"kind": "car"} | HIDDEN, "motion": WALK, "pixels_per_metre": 70},
    ],
    ids=["turning", "walking", "rolling"],
)
def test_the_grains_go_where_the_flow_says(body):
    camera = {"moves": [{"frame": 3, "at": [166, 124], "zoom": 1.03}]}
    actors = [{"label": "thing"} | body]
    clip = generate(scene(ground={}, actors=actors, camera=camera, mirror=True))
    flow, valid = clip.flow[1], clip.flow_valid[1]
    places = np.moveaxis(np.indices(valid.shape, np.float32)[::-1], 0, -1) + flow
    fetched, here = cv2.remap(green(clip, 2), places, None, cv2.INTER_CUBIC), green(clip, 1)
    on_body = clip.masks[1] == 1
    # Legs and wheels, which move otherwise than the rest.
    lowest = np.arange(240)[:, None] > np.quantile(np.nonzero(on_body)[0], 0.8)
    for where, least in ((~on_body, 0.97), (on_body, 0.85), (on_body & lowest, 0.75)):
        assert correlation(here[where & valid], fetched[where & valid]) > least


def rim_against_ground(grain):
    """The variance and the squared slope on a hidden block's outline, over those far from it."""
    mottle = {"kept": 0, "camouflage": 1, "grain": grain}
    still = {"label": "thing", "sprite": BLOCK | {"mottle": mottle}, "at": [160, 120], "angle": 20}
    clip = generate(scene(ground={"kept": 0}, frames=60, actors=[still]))
    mask = clip.masks[0].astype(np.uint8)
    rim = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((2, 2))) > 0
    pictures = np.array([green(clip, frame) for frame in range(60)])
    slopes = np.square(np.gradient(pictures, axis=(1, 2))).mean(axis=(0, 1))
    return [each[rim].mean() / each[10:50, 10:-10].mean() for each in (pictures.var(0), slopes)]


def test_two_mottles_of_one_grain_join_without_a_seam():
    assert rim_against_ground(grain=1) == pytest.approx([1, 1], abs=0.04)
    assert rim_against_ground(grain=1.001)[0] < 0.9


def test_full_camouflage_leaves_no_paint_no_shadow_and_no_rounded_edge():
    faint = {"contrast": 1e-4}
    car = {"kind": "car", "view": "top", "mottle": faint | {"camouflage": 1}}
    ground = {"background": {"kind": "seabed", "mottle": faint}}
    hidden, empty = generate(scene(car) | ground), generate(scene() | ground)
    assert hidden.masks[2].any()
    assert np.array_equal(hidden.frames[2], empty.frames[2])


def test_a_camouflaged_body_still_hides_what_gold_says_it_hides():
    disc = {"kind": "disc", "radius": 20, "color": "red"}
    clip = generate(scene(disc, BLOCK | {"mottle": {"camouflage": 1, "contrast": 1e-4}}))
    assert clip.gold["n0"].visible_fraction[1] == 0
    assert (clip.frames[1] == GREY).all()


def test_half_camouflage_is_half_way_to_the_ground():
    white = BLOCK | {"color": "white", "mottle": {"camouflage": 0.5, "contrast": 1e-4}}
    assert green(generate(scene(white)), 0)[120, 160] == pytest.approx((255 + GREY) / 2, abs=1)


def test_a_mottle_stays_on_its_wearer_and_changes_no_gold():
    bare = generate(scene(BLOCK))
    box = bare.gold["n0"].boxes[0].astype(int)
    inside = np.zeros((240, 320), bool)
    inside[box[1] : box[3], box[0] : box[2]] = True
    for worn, where in (
        (scene(BLOCK | {"mottle": {}}), inside),
        (scene(BLOCK, ground={}), ~inside),
    ):
        clip = generate(worn)
        assert (green(clip, 0)[~where] == GREY).all() and green(clip, 0)[where].std() > 10
        assert np.array_equal(clip.gold["n0"].boxes, bare.gold["n0"].boxes)
        assert np.array_equal(clip.masks[1], bare.masks[1])
        assert np.array_equal(clip.flow[1], bare.flow[1])


@pytest.mark.parametrize("blur", [0, 0.5])
def test_a_frame_is_the_same_in_any_order_in_threads_and_for_the_encoder(blur):
    fish = {"kind": "flatfish", "length": 2, "mottle": {"kept": 0.6, "camouflage": 0.5}}
    data = scene(fish, ground={"kept": 0.6}, frames=6, effects={"caustics": 0.2, "blur": blur})
    planes = [each.copy() for each in generate(data)._frames.i420()]
    with ThreadPoolExecutor(3) as pool:
        backwards = list(pool.map(generate(data).frames.__getitem__, range(5, -1, -1)))
    for own, picture in zip(planes, backwards[::-1], strict=True):
        assert np.array_equal(own, cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420))


def test_with_a_hidden_body_a_decoded_frame_owes_nothing_to_the_one_before(tmp_path):
    def last_decoded(name, light):
        lamp = {"sprite": BLOCK | {"color": light}, "at": [160, 120]}
        lamp["appearance"] = [{"frame": 3, "sprite": {"color": "teal", "size": [4, 4]}}]
        bundle = generate(scene(BLOCK | HIDDEN, ground={}, extras=[lamp])).save(tmp_path / name)
        video = cv2.VideoCapture(str(bundle / "task/video.mp4"))
        return [video.read()[1] for _ in range(4)][-1]

    assert np.array_equal(last_decoded("a", "white"), last_decoded("b", "black"))


def test_grains_too_fine_to_show_are_not_drawn():
    assert (generate(scene(ground={}, camera={"zoom": 0.1})).frames[0] == GREY).all()


def test_caustics_move_the_light_about_and_go_with_the_camera():
    lit = {"effects": {"caustics": 0.2}, "size": [640, 480], "frames": 30}
    clip, panned = generate(scene(**lit)), generate(scene(**lit, camera={"at": [350, 240]}))
    first = green(clip, 0)
    assert first.mean() == pytest.approx(GREY, rel=0.03) and first.max() > 1.3 * GREY
    assert correlation(first, green(clip, 1)) > 0.9 > 0.4 > correlation(first, green(clip, 29))
    assert np.abs(first[:, 50:-20] - green(panned, 0)[:, 20:-50]).max() <= 2
