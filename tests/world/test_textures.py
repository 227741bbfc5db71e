import cv2
import numpy as np
import pytest

from generator import generate

SQUARE = {"kind": "rectangle", "size": [32, 32]}


def clip_of(sprite, **body):
    motion = {"kind": "path", "points": [{"at": [24, 32]}, {"at": [40, 32]}]}
    actor = {"label": "box", "sprite": {"color": [200, 200, 200], **sprite}, "motion": motion}
    background = {"kind": "plain", "color": "white"}
    return generate(
        {"size": [64, 64], "frames": 2, "background": background, "actors": [actor | body]}
    )


def cells(sprite, frame=0, **body):
    """The level in the middle of each of the square's 4 × 4 cells."""
    left = 8 + 16 * frame
    picture = clip_of(SQUARE | {"grain": 8} | sprite, **body).frames[frame]
    return picture[20:48:8, left + 4 : left + 32 : 8, 0].tolist()


def test_checks_and_stripes_alternate_by_the_grain_and_turn_with_the_shape():
    light, dark = [200, 90] * 2, [90, 200] * 2
    assert cells({"texture": "checks"}) == [light, dark] * 2
    assert cells({"texture": "stripes"}) == [light] * 4
    assert cells({"texture": "stripes"}, angle=90) == [[200] * 4, [90] * 4] * 2


def test_noise_travels_with_the_shape_and_differs_by_variant():
    first = cells({"texture": "noise"})
    assert len(np.unique(first)) > 2
    assert (
        cells({"texture": "noise"}, frame=1) == first != cells({"texture": "noise", "variant": 1})
    )


@pytest.mark.parametrize(
    "shape",
    [{"kind": "disc", "radius": 15}, {"kind": "polygon", "points": [[-15, 9], [0, -20], [13, 14]]}],
)
def test_a_texture_stays_inside_the_shape(shape):
    plain, textured = clip_of(shape | {"color": "black"}), clip_of(shape | {"texture": "noise"})
    assert np.array_equal(plain.gold["box"].boxes, textured.gold["box"].boxes)
    assert (textured.frames[0][plain.frames[0] == 255] == 255).all()
    assert textured.frames[0][plain.frames[0] == 0].std() > 20


@pytest.mark.parametrize(("texture", "is_followed"), [("noise", True), (None, False)])
def test_correlation_follows_a_texture_over_ground_of_the_same_colour(texture, is_followed):
    changes = {"actors.0.sprite.texture": texture, "background.color": "gold"}
    clip = generate("tiny/turn", overrides=changes)
    corners = clip.gold["box"].boxes[:, :2].round().astype(int).tolist()
    left, top = corners[0]
    patch = clip.frames[0][top : top + 32, left : left + 32]
    likeness = (cv2.matchTemplate(each, patch, cv2.TM_CCOEFF) for each in clip.frames[::10])
    assert ([list(cv2.minMaxLoc(each)[3]) for each in likeness] == corners[::10]) == is_followed


def test_a_huge_shape_gets_a_coarser_grain():
    huge = {"kind": "rectangle", "size": [10**6, 10**6], "texture": "checks", "grain": 1}
    assert clip_of(huge).frames[0].max() <= 200
