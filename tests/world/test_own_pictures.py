import json
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from generator import InputError, generate
from tests.support.pixels import assert_gold_matches_pixels

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
MOVING = {"kind": "path", "points": [{"at": [40, 40]}, {"at": [47.3, 43.6]}]}


def quarters(side=32):
    """Red and green above, blue and white below."""
    return (
        np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8).repeat(side // 2, 0).repeat(side // 2, 1)
    )


def saved(path, pixels, **options):
    Image.fromarray(pixels).save(path, **options)
    return path


def with_sprite(file, sprite=(), background="black", **body):
    place = {} if "motion" in body else {"at": [40, 40]}
    actor = {"label": "it", "sprite": {"kind": "image", "file": str(file), **dict(sprite)}}
    scene = {"size": [80, 80], "frames": 4, "background": {"kind": "plain", "color": background}}
    return generate(scene | {"actors": [actor | place | body]})


def with_photo(file, photo=(), **keys):
    background = {"kind": "photo", "file": str(file), **dict(photo)}
    return generate({"size": [80, 80], "frames": 2, "background": background, **keys})


def corners(frame):
    """The colours 8 px from the middle, clockwise from the top left."""
    return np.array([frame[32, 32], frame[32, 48], frame[48, 48], frame[48, 32]], int)


def test_the_alpha_channel_is_the_silhouette_with_its_holes_and_islands(tmp_path):
    alpha = np.zeros((30, 40), np.uint8)
    alpha[5:25, 4:24], alpha[10:20, 9:19], alpha[12:14, 30:34] = 255, 0, 255
    clip = with_sprite(
        saved(tmp_path / "a.png", np.dstack([np.full((30, 40, 3), 255, "u1"), alpha]))
    )
    assert clip.gold["it"].boxes[0].tolist() == [25, 30, 55, 50]
    expected = np.zeros((80, 80))
    expected[25:55, 21:61] = alpha
    assert (clip.frames[0][..., 0] == expected).all()


@pytest.mark.parametrize("body", [{}, {"motion": MOVING}, {"angle": 30, "scale": 1.7}])
@pytest.mark.parametrize("side", [40, 900])
def test_a_soft_edge_has_no_fringe_whatever_lies_under_it(tmp_path, body, side):
    y, x = np.mgrid[:side, :side] + 0.5 - side / 2
    alpha = np.clip(0.4 * side - np.hypot(x, y) + 0.5, 0, 1)
    colors = np.where(alpha[..., None] > 0.95, (250, 200, 0), (0, 0, 255))
    file = saved(tmp_path / "a.png", np.dstack([colors, 255 * alpha]).astype(np.uint8))
    clip = with_sprite(file, {"width": 32}, background=[250, 200, 0], **body)
    assert np.abs(np.array(clip.frames[:]) - np.array([250, 200, 0])).max() <= 3
    area = with_sprite(file, {"width": 32}, **body).frames[1][..., 0].sum() / 250
    assert area == pytest.approx(np.pi * (16 * body.get("scale", 1)) ** 2, rel=0.02)


@pytest.mark.parametrize("place", [{}, {"motion": MOVING}], ids=["still", "moving"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, [RED, GREEN, WHITE, BLUE]),
        ({"facing": "left"}, [GREEN, RED, BLUE, WHITE]),
        ({"angle": 90}, [BLUE, RED, GREEN, WHITE]),
        ({"angle": 200}, [WHITE, BLUE, RED, GREEN]),
    ],
)
def test_the_picture_turns_and_mirrors_with_its_sprite(tmp_path, place, body, expected):
    clip = with_sprite(saved(tmp_path / "a.png", quarters()), **body, **place)
    assert np.abs(corners(clip.frames[0]) - expected).max() <= 2


@pytest.mark.parametrize(
    ("sprite", "box"),
    [
        ({}, [30, 35, 50, 45]),
        ({"height": 20}, [20, 30, 60, 50]),
        ({"width": 10, "height": 30}, [35, 25, 45, 55]),
        ({"width": 10, "anchor": [0, 1]}, [40, 35, 50, 40]),
        ({"view": "side", "height": 0.5}, [20, 20, 60, 40]),  # 40 px a metre
        ({"view": "top", "width": 1}, [20, 30, 60, 50]),
    ],
)
def test_size_and_anchor_place_the_box(tmp_path, sprite, box):
    file = saved(tmp_path / "a.png", np.zeros((10, 20, 3), np.uint8))
    assert with_sprite(file, sprite).gold["it"].boxes[0].tolist() == box


@pytest.mark.parametrize("kind", ["palette", "grey", "grey16", "keyed16", "rgba16", "webp"])
def test_every_kind_of_png_gives_the_same_sprite(tmp_path, kind):
    solid = np.pad(np.ones((10, 20), np.uint8), 3)
    rgba, file = np.dstack([solid * 100] * 3 + [solid * 255]), tmp_path / "A.PNG"
    if kind == "palette":
        image = Image.fromarray(solid)
        image.putpalette([9, 9, 9, 100, 100, 100])
        image.save(file, transparency=0)
    elif kind == "grey":
        saved(file, rgba[..., 2:])
    elif kind == "grey16":
        saved(file, np.full((10, 20), 100 * 257, np.uint16))
    elif kind == "keyed16":
        saved(file, solid * np.uint16(100 * 257), transparency=0)
    elif kind == "rgba16":
        cv2.imwrite(str(file), rgba * np.uint16(257))
    else:
        file = saved(tmp_path / "a.webp", rgba, lossless=True)
    clip = with_sprite(file)
    assert clip.gold["it"].boxes[0].tolist() == [30, 35, 50, 45]
    assert (clip.frames[0][35:45, 30:50] == 100).all()


def test_gold_agrees_with_the_pixels_of_the_example():
    clip = generate("examples/own_pictures")
    assert assert_gold_matches_pixels(clip, "robot_2", range(0, 100, 14), 1) >= 6


def test_a_photo_is_shown_upright_as_its_exif_says_even_beside_an_odd_tag(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    exif[0x010F] = "maker"
    odd = exif.tobytes().replace(b"\x01\x0f", b"\x01\x00")  # text, where a width belongs
    clip = with_photo(saved(tmp_path / "a.jpg", quarters(160).repeat(2, 1), exif=odd))
    assert clip.scene.stage == (160, 320)
    assert np.abs(corners(clip.frames[0]) - [BLUE, RED, GREEN, WHITE]).max() <= 6


def test_a_colour_profile_is_applied_and_leaves_the_silhouette_alone(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    red = np.pad(np.full((10, 20, 4), (255, 0, 0, 255), np.uint8), ((3, 3), (3, 3), (0, 0)))
    for name, profile, shown in [("a", swapped, (0, 255, 0)), ("b", b"damaged", (255, 0, 0))]:
        clip = with_sprite(saved(tmp_path / f"{name}.png", red, icc_profile=profile))
        assert clip.gold["it"].boxes[0].tolist() == [30, 35, 50, 45]
        assert clip.frames[0][40, 40] == pytest.approx(shown, abs=1)


def test_positions_on_a_photo_are_its_own_pixels(tmp_path):
    pixels = np.zeros((320, 320, 3), np.uint8)
    pixels[40:120, 200:280] = 255
    cover = {"kind": "rectangle", "size": [80, 80], "color": "black"}
    actors = [{"label": "it", "sprite": cover, "at": [240, 80]}]
    file = saved(tmp_path / "a.png", pixels)
    assert with_photo(file, actors=actors).gold["it"].boxes[0].tolist() == [50, 10, 70, 30]
    shown = np.argwhere(with_photo(file).frames[0][..., 0] > 128)
    assert (shown.min(0).tolist(), shown.max(0).tolist()) == ([10, 50], [29, 69])


def test_a_shaking_camera_finds_no_edge_to_the_photo(tmp_path):
    file = saved(tmp_path / "a.png", np.full((40, 40, 3), RED, np.uint8))
    assert (np.array(with_photo(file, camera={"shake": 5, "zoom": 0.7}).frames[:]) == RED).all()


def test_bodies_shrink_towards_a_photos_horizon(tmp_path):
    file = saved(tmp_path / "a.png", quarters(80))
    sprite = {"kind": "image", "file": str(file), "view": "side", "height": 1}
    actors = [{"label": "it", "sprite": sprite, "at": [40, 50]}]
    clip = with_photo(file, {"scale": 40, "horizon": 20}, actors=actors)
    assert clip.gold["it"].boxes[0].tolist() == [30, 30, 50, 50]


def test_files_are_found_beside_the_scene_reread_when_changed_and_recorded_without_paths(tmp_path):
    scene = tmp_path / "mine.yaml"
    scene.write_text(
        f"frames: 1\nsize: [80, 80]\nbackground: {{kind: photo, file: '{tmp_path / 'b.png'}'}}\n"
        "actors: [{label: it, sprite: {kind: image, file: a.png}, at: [40, 40]}]"
    )
    saved(tmp_path / "b.png", quarters(80))
    fingerprints = set()
    for side in (10, 20):
        saved(tmp_path / "a.png", quarters(side))
        clip = generate(scene)
        assert clip.gold["it"].boxes[0, 0] == 40 - side / 2
        text = (clip.save(tmp_path / "out", video=False) / "manifest.json").read_text()
        assert '"a.png"' in text and '"b.png"' in text and tmp_path.name not in text
        fingerprints.add(json.loads(text)["fingerprint"])
    assert len(fingerprints) == 2


def claiming(png, side):
    """The same PNG, with a header that gives another size."""
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("use", [with_sprite, with_photo])
@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("a.png", lambda data: data[: len(data) // 2], "damaged or cut short"),
        ("a.jpg", lambda data: data[: len(data) // 2], "damaged or cut short"),
        ("a.png", lambda data: b"", "not a PNG, JPEG or WebP"),
        ("a.png", lambda data: claiming(data, 8001), "at most 64,000,000 pixels"),
        ("a.png", lambda data: claiming(data, 100_000), "at most 64,000,000 pixels"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, capfd, use, name, damage, cause):
    file = saved(tmp_path / name, np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8))
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match=rf"\.file: .*{name}: .*{cause}"):
        use(file)
    assert capfd.readouterr().err == ""


def test_other_mistakes_are_named(tmp_path):
    clear = saved(tmp_path / "clear.png", np.full((8, 8, 4), 127, np.uint8))
    speckle = np.random.default_rng(0).integers(0, 2, (600, 600, 2), np.uint8) * 255
    for file, sprite, cause in [
        (tmp_path / "claer.png", {}, "no such picture .* did you mean 'clear.png'"),
        (tmp_path / "a.gif", {}, "must name a file ending in .png"),
        (clear, {}, "no silhouette"),
        (saved(tmp_path / "n.png", speckle), {}, "over 50,000 opaque stretches"),
        (saved(tmp_path / "q.png", quarters()), {"view": "side"}, "`height`, in metres"),
    ]:
        with pytest.raises(InputError, match=cause):
            with_sprite(file, sprite)


def test_gold_without_pictures_imports_no_picture_library():
    code = "import sys, generator; generator.generate('examples/wall'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "generator.scene.schema" in loaded and not {"cv2", "PIL"} & set(loaded)
