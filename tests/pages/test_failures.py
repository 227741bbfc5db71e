"""Where each kind of check points when it fails. attempts.py describes the clip."""

import json

import pytest

from generator import grade
from tests.grading.build import checked, solved
from tests.pages.attempts import GOLD, KEYS, WRONG, write_export, write_task

SHOWN = ((10, 39), (55, 79))


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    bundle = write_task(tmp_path_factory.mktemp("bundle"))
    assert grade(bundle, GOLD.annotation(tuple(solved(GOLD)))).passed
    folder = tmp_path_factory.mktemp("exports")
    exports = {name: write_export(folder / f"{name}.xml", tracks) for name, tracks in WRONG.items()}
    return {name: grade(bundle, export) for name, export in exports.items()}


@pytest.mark.parametrize("key", KEYS)
def test_every_failure_has_a_frame_an_object_and_both_sides(verdicts, key):
    failed = {name: verdict[key] for name, verdict in verdicts.items() if not verdict[key].passed}
    assert failed, "add an answer to WRONG that fails this condition"
    for name, check in failed.items():
        fault = check.fault
        assert fault and fault.wanted != fault.given, name
        assert 0 <= check.frame < GOLD.frames, name
        if name == "strays":
            assert (check.actor, check.frame, fault.tracks[0].id) == (None, 60, "3")
        elif name not in ("joined", "empty"):
            assert check.actor == ("other" if name == "tampered" else "first"), name
        assert fault.tracks or name in ("deleted", "tampered", "empty"), name


@pytest.mark.parametrize(
    ("answer", "key", "frame", "wanted", "given"),
    [
        ("joined", "parted", 80, [(88, 99)], [(10, 39), (55, 99)]),
        ("joined", "one_track_each", 80, [(88, 99)], [(10, 39), (55, 99)]),
        ("joined", "ends", 80, SHOWN, [(10, 39), (55, 99)]),
        ("broken", "one_track_each", 25, SHOWN, [(25, 25)]),
        ("broken", "covered", 25, SHOWN, [(25, 25)]),
        ("broken", "improved", 25, SHOWN, [(25, 25)]),
        ("broken", "mot", 25, SHOWN, [(25, 25)]),
        ("misflagged", "interval", 36, [(15, 24)], [(15, 36)]),
        (
            "misflagged",
            "attribute",
            36,
            [(10, 14), (25, 39), (55, 79)],
            [(10, 14), (37, 39), (55, 79)],
        ),
        ("late", "begins", 25, SHOWN, [(26, 39), (55, 79)]),
        ("short", "parted", 65, [(77, 91)], [(65, 65)]),
        ("short", "followed", 65, SHOWN, [(65, 79)]),
        ("short", "unchanged", 65, [(65, 79)], [(65, 79)]),
        ("unclosed", "gone", 85, [(0, 9), (40, 54), (80, 99)], [(85, 99)]),
        ("unclosed", "hidden", 47, [(40, 54)], []),
        ("sparse", "clean_cuts", 70, [(69, 70)], [(56, 78)]),
        ("shrunk", "hidden_parts", 30, [(30, 39)], [(30, 39)]),
    ],
)
def test_a_failure_points_at_its_cause(verdicts, answer, key, frame, wanted, given):
    check = verdicts[answer][key]
    assert check.frame == frame
    assert (check.fault.wanted.spans, check.fault.given.spans) == (
        tuple(wanted),
        tuple(given),
    )


def test_a_track_that_nobody_asked_for_is_pointed_at():
    check = checked(GOLD, solved(GOLD), task={"actors": ["first", "second"]}, one_track_each={})
    assert (check.frame, check.actor, check.fault.tracks[0].id) == (0, "other", "other")


def test_a_check_that_falls_with_another_points_where_that_does(tmp_path):
    checks = {"name": "fit", "covered": {}}, {"name": "flags", "begins": {}, "needs": ["fit"]}
    verdict = grade(write_task(tmp_path, *checks), GOLD.annotation(tuple(WRONG["short"])))
    assert (verdict["flags"].frame, verdict["flags"].fault) == (65, verdict["fit"].fault)


def test_a_rejection_of_pasted_work_points_at_the_track(tmp_path):
    bundle = write_task(tmp_path, {"name": "fit", "begins": {}}, rejects_pasted=True)
    check = grade(bundle, GOLD.annotation(tuple(WRONG["pasted"])))["fit"]
    assert (check.frame, check.fault.given.words) == (10, "55 keyframes")


def test_the_printed_verdict_leaves_out_what_is_only_for_drawing(verdicts):
    assert '"fault"' not in json.dumps(verdicts["joined"].as_dict())
