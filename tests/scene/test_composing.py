"""Levels, `defaults`, `ranges` and `texts`."""

import numpy as np
import pytest

from generator import InputError, generate
from generator.scene.source import load, scene_levels
from tests.support.command_line import write_scene
from tests.support.sample_scenes import actor, behind_wall, scene

DRAWN = {"between": [0.0, 100.0]}


def at_hard(base, changes):
    return load(base | {"levels": {"hard": changes}}, level="hard").data


@pytest.mark.parametrize(
    ("under", "over", "whole"),
    [
        ({"a": 1, "b": {"c": 2, "d": 3}}, {"b": {"c": 4}}, {"a": 1, "b": {"c": 4, "d": 3}}),
        ({"a": 1, "b": 2}, {"a": None}, {"b": 2}),
        ({"a": 1}, {"=": {"b": 2}}, {"b": 2}),
        ([1, 2], [3], [3]),
        ({"between": [1, 2]}, {"choice": [3]}, {"choice": [3]}),
        ({"choice": [{"a": 1}]}, {"b": 2}, {"b": 2}),
        ({"kind": "a", "b": 1}, {"kind": "c"}, {"kind": "c"}),
        ({"sprite": "dog"}, {"sprite": {"size": 2}}, {"sprite": {"kind": "dog", "size": 2}}),
        ({}, {"a": {"+": [1]}}, {"a": [1]}),
        (
            [{"name": "a"}, {"label": "b", "x": 1}, {"kind": "c"}, {"x": 2}],
            {"+": [{"name": "e"}], "a": None, "b": {"y": 3}, "c": {"y": 4}, 3: {"x": 5}},
            [{"label": "b", "x": 1, "y": 3}, {"kind": "c", "y": 4}, {"x": 5}, {"name": "e"}],
        ),
    ],
)
def test_how_one_value_is_laid_over_another(under, over, whole):
    assert at_hard({"key": under}, {"key": over}) == {"key": whole}


def test_levels_draw_apart_and_leave_the_standard_one_as_it_was():
    plain = scene(actor(at=[DRAWN, 50]), frames=1)
    levelled = plain | {"levels": {"hard": {}, "own": {}, "easy": {}}}

    def lefts(data, level):
        return [generate(data, s, level=level).gold["box"].boxes[0, 2] for s in range(4)]

    assert scene_levels(levelled) == ("easy", "standard", "hard", "own")
    assert lefts(levelled, "standard") == lefts(plain, "standard")
    assert len({x for level in ("easy", "standard", "hard") for x in lefts(levelled, level)}) == 12


def test_overrides_and_vars_come_after_the_level():
    data = scene(frames="$n", vars={"n": 1}, levels={"hard": {"vars": {"n": 2}, "fps": 3}})
    clip = generate(data, level="hard", vars={"n": np.int64(4)}, overrides={"fps": np.float32(5)})
    assert (clip.level, clip.scene.frames, clip.scene.fps) == ("hard", 4, 5)
    with pytest.raises(InputError, match="set the key itself"):
        generate(data, overrides={"levels.hard.fps": 4})


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.yaml").write_text(text)

    return write


def test_defaults_are_laid_in_order_and_levels_after_them_all(files):
    files(
        root="extras: {+: [1]}\nlevels: {hard: {fps: 1, frames: 1}}",
        left="defaults: [root]\nextras: {+: [2]}\nsalt: left",
        right="defaults: [root.yaml]\nextras: {+: [3]}\nabout: right",
        dusk="mirror: true",
        top="defaults: [left, _self_, right]\nsalt: top\nabout: top\nfps: 9\n"
        "levels: {hard: {defaults: [dusk], frames: 2}}",
    )
    base = {"extras": [1, 2, 3], "salt": "top", "about": "right"}
    assert load("top.yaml").data == base | {"fps": 9}
    assert load("top.yaml", level="hard").data == base | {"fps": 1, "frames": 2, "mirror": True}


def test_a_scene_builds_on_a_shipped_one_of_its_own_name_and_finds_its_pictures(files):
    files(swap_seq="defaults: [swap_seq, _self_]", mine="defaults: [examples/own_pictures]")
    assert load("swap_seq.yaml").data == load("swap_seq").data
    mine, shipped = (
        generate(name).gold.tracks[0] for name in ("mine.yaml", "examples/own_pictures")
    )
    np.testing.assert_array_equal(mine.boxes, shipped.boxes)


PARENT = "frames: 5\nextras:\n- {name: a, sprite: disc, at: [1, 1]}\n- {name: b, sprite: dogg}"


@pytest.mark.parametrize(
    ("child", "message"),
    [
        ("defaults: [parent]\nextras: {a: null}", r"parent.yaml:4: extras\[1\].sprite: .*'dog'"),
        ("defaults: [parent]\nextras: []\nframes: 0", "child.yaml:3: frames: must be greater"),
        ("defaults: [parent]\nextras:\n  c: {}", "child.yaml:3: extras.c: the list has no entry"),
        ("defaults: [parent]\nframe: null", "child.yaml:2: frame: .* did you mean 'frames'"),
        ("defaults: [parent]\nframes: {+: [1]}", "child.yaml:2: frames: `\\+` adds to a list"),
        ("defaults: [parnet]", r"child.yaml:1: defaults\[0\]: .* did you mean 'parent'"),
        ("defaults: parent", "child.yaml:1: defaults: must be a list"),
        ("defaults: [parent, parent]", "listed twice"),
        ("defaults: [loop]", "loop.yaml:1: .*'child' builds on this file in turn"),
        ("defaults: [override hydra/callbacks: x]", "no shipped one, is named"),
        ("defaults: ['${oc.env:HOME}']", r"is named '\$\{oc.env:HOME\}'"),
        ("levels: [hard]", "child.yaml:1: levels: must be keys and values"),
        ("levels: {../up: {}}", "one word in lower case"),
        ("levels:\n  standard:\n    fps: 0", "child.yaml:3: levels.standard.fps: must be greater"),
    ],
)
def test_a_fault_names_the_file_and_line_where_it_is_written(files, child, message):
    files(parent=PARENT, child=child, loop="defaults: [child]")
    with pytest.raises(InputError, match=message):
        generate("child.yaml")


def test_a_fault_of_a_merged_value_names_the_scenes_own_file():
    with pytest.raises(
        InputError, match=r"^scenes/swap_seq.yaml:\d+: task: the empty answer earns"
    ):
        generate(
            "swap_seq",
            level="easy",
            overrides={
                "task.checks": [{"name": "idle", "weight": 100, "closed": {}}],
                "task.must_fail": [],
            },
        )


def test_a_long_chain_of_files_is_refused(files):
    files(**{f"f{n}": f"defaults: [f{n + 1}]" for n in range(40)})
    with pytest.raises(InputError, match="32 deep"):
        load("f0.yaml")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"frames": 31}, "frames: 31 is outside this scene's range, which is 10 to 30"),
        ({"size": [160, 242]}, "160×242 is outside .* 80×60 to 320×240"),
        ({"vars.turn": 20}, "vars.turn: 20 is outside .* 0 to 19"),
        ({"vars.turn": "5"}, "vars.turn: must be a number from 0 to 19, not '5'"),
        ({"vars.count": 2.5}, "vars.count: must be a whole number from 1 to 4, not 2.5"),
        ({"ranges.frames": [10, 30, "even"]}, r"a range is .*\[low, high, whole\]"),
        ({"vars.coat": "blue"}, "blue is outside .* red, green"),
        ({"ranges.frames": 3}, r"ranges.frames: a range is \[low, high\]"),
    ],
)
def test_a_setting_outside_its_range_is_told_the_range(overrides, message):
    ranges = {"frames": [10, 30], "size": [[80, 60], [320, 240]]}
    ranges["vars"] = {"turn": [0, "$last"], "coat": {"one_of": ["red", "green"]}}
    ranges["vars"]["count"] = [1, 4, "whole"]
    data = behind_wall(vars={"turn": 18.5, "coat": "red", "count": 4}, ranges=ranges)
    assert generate(data).draws == generate(data, overrides=overrides, certify=False).draws == 1
    with pytest.raises(InputError, match=message):
        generate(data, overrides=overrides)


def test_texts_hold_names_and_other_texts(tmp_path):
    texts = {"box": "Box $count.\n", "count": "$words[$n - 1] at $$5", "unused": "$missing"}
    names = {"n": 2, "words": ["one", "two"]}
    data = scene(texts=texts | {"long": "x" * 2000}, vars=names, instruction="$box Go. $long")
    clip = generate(write_scene(tmp_path / "a.yaml", data))
    assert clip.scene.instruction == "Box two at $5. Go. " + "x" * 2000


def test_texts_cannot_grow_without_bound():
    texts = {f"t{n}": f"$t{n + 1} " * 9 for n in range(20)} | {"t20": "x"}
    with pytest.raises(InputError, match="grows past 20,000 characters"):
        generate(scene(texts=texts, instruction="$t0"))
