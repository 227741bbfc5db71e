"""Feedback names the mistake that was made, and gives nothing of gold away."""

import json
import re
import sys
from dataclasses import replace

import numpy as np
import pytest

from generator import ActorCondition, Condition, Finding
from generator.cli import grade as grade_command
from generator.formats.cvat.writer import cvat_xml
from generator.grading.advice import Advice
from generator.grading.conditions.check import CONDITIONS
from generator.grading.conditions.overlap import MeanIou
from generator.grading.feedback import feedback, feedback_on
from generator.grading.task import Task
from tests.grading.build import actor, event, gold_of, keyed, solved, verdict_on, write_bundle
from tests.support.recorded import LIVE_CVAT, unpack_bundles

# No word of a phrase is one of these actors' names.
ACROSS, BACK = [(0, 100, 300), (99, 1090, 300)], [(0, 1090, 500), (99, 100, 500)]
ONE = gold_of(actor("zed", 100, ACROSS, occluded=[(40, 59)]))
TWO = gold_of(actor("zed", 100, ACROSS), actor("yan", 100, BACK))
LABELS = gold_of(actor("zed", 100, ACROSS), labels=["bus"])
BENDS = gold_of(
    actor("zed", 100, [(0, 100, 100), (50, 600, 600), (99, 1090, 100)]),
    events=[event("bounce", "zed", 50)],
)
LEAVES = gold_of(actor("zed", 100, ACROSS, outside=[(60, 99)]))
ENTERS = gold_of(actor("zed", 100, ACROSS, outside=[(0, 39)]))
HIDES = gold_of(actor("zed", 100, ACROSS, outside=[(30, 69)]))
RELAY = gold_of(
    actor("zed", 100, ACROSS, outside=[(45, 99)]), actor("yan", 100, ACROSS, outside=[(0, 54)])
)
CUT = gold_of(
    actor("zed", 100, [(0, 100, 300), (49, 200, 300), (50, 900, 300), (99, 1000, 300)]),
    events=[event("cut", "", 50)],
)
TURNS = gold_of(actor("zed", 100, ACROSS, angles=np.linspace(0, 80, 100)))
PARKS = gold_of(actor("zed", 100, ACROSS, attributes={"moving": ("true",) * 50 + ("false",) * 50}))
_HALF = ONE["zed"].boxes - [0, 0, 60, 0]
COVERED = gold_of(replace(ONE["zed"], visible_boxes=_HALF))


def whole(gold, name="zed", **keys):
    return keyed(gold, name, [0, 99], **keys)


def resized(track, right):
    keys = [key._replace(box=tuple(np.add(key.box, [0, 0, right, 0]))) for key in track.keys]
    return track.from_keys(track.id, track.label, keys, 100)


SWAPPED = solved(TWO, {"kind": "swap", "actors": ["zed", "yan"], "frame": 60})
PIECES = [keyed(ONE, "zed", [0, 59], end=60), keyed(ONE, "zed", [60, 99])]
_OFF = {"kind": "set_flag", "actor": "zed", "flag": "outside", "value": True}
BLINKS = solved(ONE, _OFF | {"start": 40, "end": 41})
FIRST_HALF = [keyed(ONE, "zed", [0, 49], end=50)]
RELABELLED = [replace(whole(LABELS), label="bus")]
MOVING = {"flag": "moving", "value": False}

# The condition, its keys, gold, the work, and the mistakes in it.
CASES = [
    ("tracked", {}, ONE, [], "no_track"),
    ("tracked", {}, ONE, [whole(TWO, "yan")], "no_track extra_track"),
    ("tracked", {}, LABELS, RELABELLED, "wrong_label"),
    ("tracked", {}, ONE, PIECES, "in_pieces"),
    ("tracked", {}, ONE, [whole(ONE), whole(ONE)], "extra_track"),
    ("tracked", {}, TWO, [whole(TWO)], "no_track"),
    ("covered", {}, ONE, FIRST_HALF, "unboxed"),
    ("followed", {}, ONE, FIRST_HALF, "unboxed"),
    ("unbroken", {"gaps": 0}, ONE, BLINKS, "unboxed"),
    ("own_object", {}, TWO, SWAPPED, "swapped"),
    ("upright", {}, ONE, [replace(whole(ONE), angles=np.full(100, 9.0))], "tilted"),
    ("followed", {}, BENDS, [whole(BENDS)], "drifts"),
    ("mean_iou", {}, BENDS, [whole(BENDS)], "drifts"),
    ("mean_iou", {}, ONE, [whole(ONE, shift=30)], "loose"),
    ("mean_iou", {"at_least": 0.8}, LEAVES, [whole(LEAVES)], "box_after"),
    ("mean_iou", {"at_least": 0.8}, ENTERS, [whole(ENTERS)], "box_before"),
    ("mean_iou", {"at_least": 0.8}, HIDES, [whole(HIDES)], "box_while_away"),
    ("mean_iou", {"at_least": 0.8}, TWO, SWAPPED, "swapped"),
    ("min_iou", {}, BENDS, [whole(BENDS)], "drifts"),
    ("improved", {"by": 0.9}, ONE, [whole(ONE, shift=30)], "loose"),
    ("matched_iou", {}, TWO, [whole(TWO, shift=40), whole(TWO, "yan", shift=40)], "loose"),
    ("matched_iou", {}, TWO, [whole(TWO), whole(TWO, "yan"), whole(TWO)], "extra_track"),
    ("mot", {"id_switches": 0}, TWO, SWAPPED, "swapped"),
    ("mot", {"id_switches": 0}, ONE, PIECES, "in_pieces"),
    ("mot", {"mota": 0.8}, TWO, [whole(TWO)], "no_track"),
    ("area", {"frame": 50}, ONE, [resized(whole(ONE), 40)], "size"),
    ("angle", {}, TURNS, [whole(ONE)], "angle"),
    ("begins", {}, ENTERS, [keyed(ENTERS, "zed", [50, 99])], "beginning"),
    ("ends", {}, LEAVES, [whole(LEAVES)], "box_after"),
    ("ends", {}, LEAVES, [keyed(LEAVES, "zed", [0, 40], end=41)], "ending"),
    ("gone", {}, LEAVES, [whole(LEAVES)], "box_after"),
    ("closed", {}, LEAVES, [whole(LEAVES)], "box_after"),
    ("closed", {}, ONE, [whole(ONE), whole(TWO, "yan")], "extra_track"),
    ("parted", {"actors": ["zed", "yan"]}, RELAY, [whole(RELAY)], "joined"),
    (
        "parted",
        {"actors": ["zed", "yan"]},
        RELAY,
        [keyed(RELAY, "zed", [0, 29], end=30), keyed(RELAY, "yan", [30, 99])],
        "parting",
    ),
    ("hidden", {}, HIDES, [whole(HIDES)], "hiding"),
    (
        "hidden",
        {},
        HIDES,
        [keyed(HIDES, "zed", [0, 29], end=30), keyed(HIDES, "zed", [70, 99])],
        "in_pieces",
    ),
    ("hidden_parts", {}, COVERED, [resized(whole(ONE), -60)], "cropped"),
    ("interval", {}, ONE, [whole(ONE)], "occluded"),
    ("interval", MOVING, PARKS, [whole(PARKS)], "attribute"),
    ("attribute", {"name": "moving"}, PARKS, [whole(PARKS)], "attribute"),
    ("keyframes_at", {"events": ["bounce"]}, BENDS, [whole(BENDS)], "keyframe_missing"),
    ("keyframes_at", {"frames": [0], "iou": 0.9}, ONE, [whole(ONE, shift=20)], "loose"),
    ("keyframes_at", {"frames": [0]}, ONE, [keyed(ONE, "zed", range(100))], "many_keyframes"),
    ("keyframes_at", {"frames": [0]}, ONE, [replace(whole(ONE), keys=None)], "no_keyframes"),
    ("keyframe_count", {"at_least": 3, "at_most": 4}, ONE, [whole(ONE)], "few_keyframes"),
    ("keyframe_count", {"at_most": 1}, ONE, [whole(ONE)], "many_keyframes"),
    ("keyframes_at_cuts", {}, CUT, [whole(CUT)], "cut"),
    ("clean_cuts", {}, CUT, [whole(CUT)], "cut"),
    ("unchanged", {}, ONE, [whole(ONE)], "moved"),
    ("on_time", {}, ENTERS, [keyed(ENTERS, "zed", [50, 99])], "beginning"),
    ("on_time", {}, LEAVES, [whole(LEAVES)], "box_after"),
    ("attempted", {}, ONE, [keyed(ONE, "zed", [0, 29], end=30)], "unboxed"),
    ("one_track_each", {"switches": 0}, TWO, SWAPPED, "swapped"),
    ("one_track_each", {}, ONE, PIECES, "in_pieces"),
    ("one_track_each", {}, RELAY, [whole(RELAY)], "joined"),
    ("mended", {}, TWO, SWAPPED, "swapped"),
    ("mended", {}, ONE, PIECES, "in_pieces"),
    ("mended", {}, ONE, FIRST_HALF, "unboxed"),
    ("mended", {}, ONE, [whole(ONE), whole(TWO, "yan")], "extra_track"),
]


def told(gold, tracks, conditions, *, start=(), format="cvat", **task):
    task = Task(checks=[{"name": "only", "weight": 100, **conditions}], **task)
    work = replace(gold.annotation(tuple(tracks)), format=format)
    verdict = verdict_on(gold, tracks, task, start)
    return feedback_on(task, gold, gold.annotation(tuple(start)), work, verdict)


def kinds(outcome):
    return " ".join(mistake.kind for mistake in outcome.mistakes)


@pytest.mark.parametrize(("key", "keys", "gold", "tracks", "expected"), CASES)
def test_a_mistake_is_named_without_a_figure_or_an_actor(key, keys, gold, tracks, expected):
    for format in ("cvat", "label_studio"):
        outcome = told(gold, tracks, {key: keys}, format=format)
        assert kinds(outcome) == expected
        words = " ".join(f"{mistake.what} {mistake.remedy}" for mistake in outcome.mistakes)
        assert not re.search(r"\d|zed|yan|[{}]", words)


def test_every_condition_of_a_check_has_a_case():
    assert {case[0] for case in CASES} == set(CONDITIONS.shipped)


def test_no_phrase_has_a_number_or_a_direction_in_the_picture():
    places = r"(?i)\d|\b(leftwards?|rightwards?|higher|lower|up|down|too (early|late|big|small))\b"
    modules = [module for name, module in sys.modules.items() if "generator.grading" in name]
    known = {each for m in modules for each in vars(m).values() if isinstance(each, Advice)}
    assert len({advice.kind for advice in known}) == len(known) > 30
    for advice in known:
        assert not re.search(places, " ".join(filter(None, advice[1:]))), advice


def test_too_early_and_too_late_read_the_same_so_that_tries_cannot_close_in():
    def ending(frame):
        return told(LEAVES, [keyed(LEAVES, "zed", [0, frame - 1], end=frame)], {"ends": {}})

    def beginning(frame):
        return told(ENTERS, [keyed(ENTERS, "zed", [frame, 99])], {"begins": {}})

    assert ending(20) == ending(54) == ending(66) == ending(90) != ending(60)
    assert beginning(5) == beginning(34) == beginning(46) == beginning(80) != beginning(40)


def test_which_object_of_a_crowd_is_missing_is_not_told():
    assert told(TWO, [whole(TWO)], {"tracked": {}}) == told(
        TWO, [whole(TWO, "yan")], {"tracked": {}}
    )


def test_the_label_is_used_only_if_there_is_no_other_to_choose():
    assert told(ONE, [], {"tracked": {}}).mistakes[0].what == "There is no track on the car."
    for tracks in ([], RELABELLED):
        assert not re.search(r"\b(car|bus)\b", str(told(LABELS, tracks, {"tracked": {}})))


def test_the_gesture_is_that_of_the_tool_that_was_used():
    def remedy(**keys):
        return told(LEAVES, [whole(LEAVES)], {"gone": {}}, **keys).mistakes[0].remedy

    assert "press O on the first frame without it" in remedy(tool="label_studio")
    assert "on the last frame with it, and press Toggle Keypoint" in remedy(format="label_studio")
    assert remedy(format="mot", tool="label_studio") == remedy(format="label_studio")


def test_a_bystander_that_was_moved_is_told_apart():
    start, tracks = [whole(TWO, "yan")], [whole(TWO), whole(TWO, "yan", shift=5)]
    outcome = told(TWO, tracks, {"one_track_each": {}}, start=start, actors=["zed"])
    assert kinds(outcome) == "others_changed"


def test_pasted_work_is_told_only_that():
    dense = [keyed(ONE, "zed", range(100), shift=50)]
    assert kinds(told(ONE, dense, {"tracked": {}}, rejects_pasted=True)) == "many_keyframes"


class Telltale(Condition):
    def find(self, attempt):
        return Finding(False, 42, "42", "zed is at 42", 42, "zed")


class TelltaleOfOne(ActorCondition):
    def measure(self, pair, attempt):
        return Finding(False, 42, "42", "zed is at 42", 42)


class StrictIou(MeanIou):
    at_least: float = 0.95


@pytest.mark.parametrize("condition", [Telltale(), TelltaleOfOne()])
def test_a_plugins_condition_is_named_by_its_check_and_not_in_its_own_words(condition):
    outcome = told(ONE, [whole(ONE)], {"own": condition})
    assert [mistake.what for mistake in outcome.mistakes] == ["The check 'only' does not hold."]
    assert not re.search("42|zed", str(outcome))


def test_a_plugins_condition_is_explained_as_far_as_its_base_allows():
    assert kinds(told(ONE, [], {"own": TelltaleOfOne()})) == "no_track"
    assert kinds(told(ONE, [whole(ONE, shift=5)], {"own": StrictIou()})) == "loose"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pole_seq.ui-honest", ""),
        ("pole_seq.cheat-import", "not_in_ui"),
        ("slow_seq.ui-shape-mode", "shapes"),
        ("swap_seq.ui-split-at-76", "moved"),
    ],
)
def test_work_done_in_a_real_cvat(name, expected, tmp_path):
    bundle = unpack_bundles(tmp_path)[name.partition(".")[0]]
    log = LIVE_CVAT / f"{name}.events.csv"
    assert kinds(feedback(bundle, LIVE_CVAT / f"{name}.zip", events=log)) == expected


def test_the_command_prints_feedback_alone_for_one_export_or_a_folder(tmp_path, capsys):
    task = {"checks": [{"name": "at_60", "weight": 100, "ends": {}, "gone": {}}]}
    bundle = write_bundle(tmp_path / "bundles/exit-777", LEAVES, task, name="exit")
    (export := tmp_path / "exit-777.xml").write_text(
        "".join(cvat_xml(LEAVES.annotation((whole(LEAVES),))))
    )
    for paths in ((bundle, export), (bundle.parent, tmp_path)):
        assert grade_command.main([*map(str, paths), "--feedback"]) == 1
        first, second, *rest = capsys.readouterr().out.splitlines()
        assert (first, second) == ("exit: FAIL 0/100", "  The box goes on after the car left.")
        assert not re.search(r"\d|zed", " ".join(rest))

    grade_command.main([str(bundle), str(export), "--feedback", "--json"])
    printed = capsys.readouterr().out
    assert [mistake["kind"] for mistake in json.loads(printed)["mistakes"]] == ["box_after"]
    assert re.findall(r"\d+", printed) == ["0"]
