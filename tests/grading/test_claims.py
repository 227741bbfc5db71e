"""An instruction that contradicts its task is refused."""

import warnings

import pytest

from generator import InputError, generate
from tests.support.command_line import run, write_scene

BOX = {"kind": "rectangle", "size": [40, 40], "color": "red"}


def scene(instruction, version=1, within=2, **more):
    """Two boxes. The first comes in on frame 21, when its right edge passes 0."""
    path = {"kind": "path", "points": [{"at": [-120, 50]}, {"frame": 59, "at": [175, 50]}]}
    checks = [
        {"name": "entry", "weight": 50, "begins": {"actor": "late", "within": within}},
        {"name": "fit", "weight": 50, "mean_iou": {}, "keyframe_count": {"at_most": 9}},
    ]
    return {
        "size": [320, 180],
        "frames": 60,
        "instruction": instruction,
        "actors": [
            {"name": "late", "label": "car", "sprite": BOX, "motion": path},
            {"name": "still", "label": "car", "sprite": BOX, "at": [200, 130]},
        ],
        "task": {"checks": checks, **({"version": version} if version else {})},
        **more,
    }


@pytest.mark.parametrize(
    ("said", "truth"),
    [
        ("Begin to within 5\nframes.", "a check allows 2"),
        ("Begin to within five frames.", "a check allows 2"),
        ("Track them over frames 0 to 49.", "the last frame is 59"),
        ("Look at frames 40-80.", "the last frame is 59"),
        ("One enters around frame 50.", "the nearest event is on frame 21"),
        ("Use at most 12 keyframes.", "a check allows 9"),
        ("Reach a mean IoU of at least 0.5.", "a check needs 0.6"),
        ("Three cars drive by.", "there are 2"),
        ("Two `car` tracks are already drawn.", "the start has 0"),
    ],
)
def test_a_contradiction_is_refused(said, truth):
    with pytest.raises(InputError, match=f"the instruction is stale: .* but {truth}"):
        generate(scene(said))


@pytest.mark.parametrize(
    "said",
    [
        "Two cars drive by, over frames 0 to 59. One enters around frame 28.",
        "Begin to within 2 frames, or better within 1 frame. Use at most 8 keyframes.",
        "Reach a mean IoU of 0.6, or better a mean IoU of at least 0.9.",
        "Five minutes will do. The red rectangle is labelled `car`.",
        "Verfolge beide Autos, auf 5 Bilder genau.",
    ],
)
def test_what_is_true_or_not_understood_passes(said):
    with warnings.catch_warnings(action="error"):
        assert generate(scene(said)).draws == 1


def test_a_task_without_a_version_keeps_its_draw_and_is_warned():
    with pytest.warns(UserWarning, match="says 'Three cars', but there are 2"):
        assert generate(scene("Three cars drive by.", version=None)).draws == 1


@pytest.mark.parametrize(
    ("said", "warning"),
    [
        ("Track the blue rectangle.", "none has that colour"),
        ("Draw tracks labelled `bus`.", "the labels are car"),
    ],
)
def test_a_doubtful_word_is_a_warning(said, warning):
    with pytest.warns(UserWarning, match=warning):
        generate(scene(said))


def test_a_window_must_hold_the_fault():
    drift = {"kind": "drift", "actor": "still", "start": 20, "end": 40, "offset": [60, 0]}
    check = {"name": "fit", "weight": 100, "min_iou": {"actor": "still"}}
    more = {"corruptions": [drift], "task": {"version": 1, "checks": [check]}}
    assert generate(scene("It drifts in frames 18 to 45.", **more)).draws == 1
    with pytest.raises(InputError, match="the fault is in frames 20 to 40"):
        generate(scene("It drifts in frames 30 to 50.", **more))


def test_the_command_line_prints_the_warning(tmp_path):
    write_scene(tmp_path / "cars.yaml", scene("Three cars drive by.", version=None))
    done = run(tmp_path, "scene=cars.yaml", "video=false")
    assert done.returncode == 0 and "warning: " in done.stderr and "'Three cars'" in done.stderr
