"""Small words of the scene language."""

import numpy as np
import pytest

from generator import InputError, generate
from tests.support.sample_scenes import actor, scene


def drawn(value, seeds=30, **keys):
    data = scene(frames=1, vars={"lo": 1.0, "hi": 3.0, "x": value}, about="$x") | keys
    return {generate(data, seed).scene.about for seed in range(seeds)}


def test_between_gives_whole_or_real_numbers_as_asked():
    assert drawn({"between": ["$lo", "$hi"]}) == {"1", "2", "3"}
    assert drawn({"between": [0.5, 3.5], "as": "whole"}) == {"1", "2", "3"}
    assert drawn({"between": ["$lo", "$hi"], "as": "real"}) == drawn({"between": [1.0, 3.0]})
    with pytest.raises(InputError, match="no whole number lies between"):
        drawn({"between": [0.2, 0.8], "as": "whole"})


def test_px_is_picture_pixels_for_each_stage_pixel_unless_the_scene_has_its_own():
    street = {"background": "street", "size": [3840, 2160]}
    assert drawn("5 * $px", 1, **street) == {"15"}
    assert drawn(0, 1, **street, vars={"px": 7}, about="$px") == {"7"}


def test_a_label_picks_from_a_list():
    group = actor(count=2, at=[50, 50], label="$kinds[$at[$at[$i]]]")
    gold = generate(scene(group, vars={"kinds": ["car", "bus"], "at": [1, 0]})).gold
    assert [track.label for track in gold.tracks] == ["car", "bus"]


def test_a_group_without_a_name_picks_its_labels_too():
    group = {"count": 2, "sprite": "dog", "at": [50, 50], "label": "$kinds[$i + $first]"}
    gold = generate(scene(group, vars={"kinds": ["van", "car", "bus"], "first": 1.0})).gold
    assert [track.label for track in gold.tracks] == ["car", "bus"]


def test_a_whole_list_is_no_label():
    with pytest.raises(InputError, match=r"label: \$kinds holds several values; pick one"):
        generate(scene(actor(at=[50, 50], label="$kinds"), vars={"kinds": ["car", "bus"]}))


@pytest.mark.parametrize("label", ["خط\u200cکشی", "大型\u3000車"])
def test_labels_that_persian_and_japanese_need_survive_the_tools(label):
    for tool in ("cvat", "label_studio"):
        task = {"tool": tool, "checks": [{"name": "all", "weight": 100, "tracked": {}}]}
        # Certification grades the solution after a trip through the tool's file.
        clip = generate(scene(actor(label=label, at=[50, 50]), task=task))
        assert clip.gold["box"].label == label


@pytest.mark.parametrize("label", ["\u200c", "a\u3000", "a\u202eb", "a\nb"])
def test_labels_that_cannot_be_read_are_refused(label):
    with pytest.raises(InputError, match="printable text"):
        generate(scene(actor(label=label, at=[50, 50])))


@pytest.mark.parametrize(
    "value", ["{kind: plain, color: #ff0000}", "[#ff0000, red]", "[red, #ff0000,\n  blue]"]
)
def test_an_unquoted_colour_in_brackets_is_told_about_comments(tmp_path, value):
    path = tmp_path / "a.yaml"
    path.write_text(f"about: '[#00ff00]' # and #0000ff, too\nbackground: {value}\nframes: 1")
    with pytest.raises(InputError, match=r"a.yaml:2: .*starts a comment, so quote '#ff0000'"):
        generate(path)


def test_through_passes_its_crossing_at_its_pace():
    motion = {"kind": "through", "pace": 3, "slant": 10, "bow": -4}
    actors = actor("a", motion=motion), actor("b", motion=motion | {"reverse": True})
    crossing = {"actors": ["a", "b"], "frame": 8, "at": [80, 60]}
    gold = generate(scene(*actors, frames=21, crossings=[crossing])).gold
    a, b = ((gold[name].boxes[:, :2] + gold[name].boxes[:, 2:]) / 2 for name in "ab")
    np.testing.assert_allclose(a[:, 0], 80 + 3 * (np.arange(21) - 8), atol=1e-3)
    np.testing.assert_allclose(b[:, 0], 160 - a[:, 0], atol=1e-3)
    assert a[[0, 8, 20], 1].tolist() == [66, 60, 46]
    with pytest.raises(InputError, match="exactly one entry in `crossings`"):
        generate(scene(*actors))


def test_pixels_per_metre_replaces_perspective():
    sign = {"kind": "sign", "face": "dead_end", "size": 1, "post": False}
    signs = actor(sprite=sign, count=2, at=[600, "400 + 250 * $i"], pixels_per_metre=50)
    gold = generate({"frames": 1, "background": "plaza", "actors": [signs]}).gold
    assert [np.ptp(track.boxes[0, ::2]) for track in gold.tracks] == [50, 50]


def test_a_no_break_space_after_a_key_is_named(tmp_path):
    (tmp_path / "a.yaml").write_bytes("fps: 5\nframes:\xa05\nsalt: a".encode())
    with pytest.raises(InputError, match="no-break space"):
        generate(tmp_path / "a.yaml")


def test_a_noun_follows_its_number():
    def about(count):
        return generate(
            scene(frames=1, vars={"n": count}, about="$n ID key(s), box(s)")
        ).scene.about

    assert [about(n) for n in (0, 1, 2)] == [
        "0 ID keys, box(s)",
        "1 ID key, box(s)",
        "2 ID keys, box(s)",
    ]


@pytest.mark.parametrize(("ranges", "about"), [({"vars": {"n": [1, 9]}}, "3"), ({}, "2")])
def test_a_key_that_holds_a_name_with_a_range_sets_that_name(ranges, about):
    data = scene(actor(count="$n", at=[50, 50]), frames=1, vars={"n": 2}, about="$n", ranges=ranges)
    clip = generate(data, overrides={"actors.0.count": 3})
    assert (len(clip.gold.tracks), clip.scene.about) == (3, about)
