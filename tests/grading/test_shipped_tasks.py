"""Wrong, lazy and merely different answers to each of the shipped tasks."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.formats.mot.writer import mot_text
from generator.formats.sources import parse_annotation
from generator.grading.bundles import grade
from generator.grading.verification import verify
from generator.scene.library import scene_names
from generator.tracks.track import Key, Track
from tests.grading.build import careful, corrupted
from tests.grading.shipped import clip_of, graded, subject

every_task = pytest.mark.parametrize("name", scene_names())


def at(event, offset=0, edge="start"):
    return {"event": event, "offset": offset, "edge": edge}


def flag(name, value, **window):
    return {"kind": "set_flag", "flag": name, "value": value, **window}


def resample(keys):
    return {"kind": "resample", "keys": keys}


def nudge(frame):
    return {"kind": "drift", "start": frame, "end": frame, "offset": [1, 1]}


# The scene, a corruption of its subject's solution, and the weights of the checks that it earns.
@pytest.mark.parametrize(
    ("name", "corruption", "earned"),
    [
        ("street_seq", resample("all"), []),
        ("exit_seq", {"kind": "retime", "end": at("exit", 5)}, []),
        ("exit_seq", {"kind": "retime", "end": at("exit", 4)}, [60, 40]),
        ("exit_seq", {"kind": "truncate", "end": at("exit", -7)}, [40]),
        ("exit_seq", flag("outside", False, start=at("exit", 10), end=at("exit", 12)), [60]),
        ("drift_seq", nudge(100), [50, 30]),
        ("split_seq", {"kind": "delete"}, []),
        ("slow_seq", resample(3), [50]),
        ("ped_seq", {"kind": "delete"}, [30]),
        (
            "ball_seq",
            {"kind": "drop_keys", "start": at("bounce", -3), "end": at("bounce", 3)},
            [40, 30],
        ),
        ("ball_seq", resample("all"), [40, 30, 30]),
        ("pole_seq", flag("occluded", False), [40]),
        ("pole_seq", flag("occluded", True, start=at("occluded", -4), end=at("occluded")), [40]),
        ("enter_seq", {"kind": "retime", "start": 0}, [60]),
        ("swap_seq", nudge(at("crossing", -10)), [60]),
        ("short_seq", resample("all"), [50]),
        ("park_seq", flag("moving", True), [40]),
        ("park_seq", flag("moving", False, start=at("stop", -6), end=at("stop")), [40]),
        ("class_seq", {"kind": "relabel", "label": "car"}, []),
    ],
)
def test_what_a_known_mistake_earns(name, corruption, earned):
    clip = clip_of(name)
    tracks = corrupted(clip.gold, clip.solution.tracks, {"actor": subject(clip).name, **corruption})
    assert [check.weight for check in graded(clip, tracks).checks if check.passed] == earned


def test_another_car_scores_0():
    clip = clip_of("street_seq")
    (car,) = clip.solution.tracks
    next_lane = (car.boxes[:, 3] - car.boxes[:, 1]).max() * 0.7
    beside = replace(car, boxes=car.boxes + next_lane * np.array([0, 1, 0, 1]))
    assert graded(clip, [beside]).score == 0


def test_two_regions_fail_the_first_check():
    clip = clip_of("class_seq")
    halves = {"kind": "fragment", "frame": at("clip", edge="middle")}
    assert not graded(clip, corrupted(clip.gold, clip.solution.tracks, halves)).checks[0].passed


def test_eight_of_twelve_are_not_all_tracked():
    clip = clip_of("mot_dense")
    assert len(clip.solution.tracks) == 12
    assert not graded(clip, clip.solution.tracks[:8]).checks[0].passed


def test_one_label_for_all_fails_per_label():
    clip = clip_of("mot_full")
    tracks = [replace(track, label="vehicle") for track in clip.solution.tracks]
    first, *_, last = graded(clip, tracks).checks
    assert not first.passed and not last.passed


@pytest.mark.parametrize(("lead_time", "score"), [(95.0, 100), (0.0, 0)])
def test_the_label_studio_task_needs_a_lead_time(lead_time, score, tmp_path):
    clip = clip_of("class_seq")
    (tmp_path / "a.json").write_text(label_studio_json(replace(clip.solution, lead_time=lead_time)))
    assert grade(clip.save(tmp_path / "bundle", video=False), tmp_path / "a.json").score == score


@every_task
def test_a_stored_bundle_verifies_and_its_solution_passes(name, tmp_path):
    clip = clip_of(name)
    bundle = clip.save(tmp_path / name, video=False)
    assert verify(bundle).problems == ()
    assert grade(bundle, bundle / "gold" / "solution.xml").score == 100
    if name in ("ped_seq", "cross_seq", "mot_dense", "mot_full"):
        (tmp_path / "gt.txt").write_text("".join(mot_text(clip.solution)))
        assert grade(bundle, tmp_path / "gt.txt").score == 100


def static(clip, label, box):
    return Track.from_keys("", label, [Key(0, tuple(box))], clip.gold.frames)


@every_task
def test_huge_static_and_sprayed_boxes_score_0(name):
    clip = clip_of(name)
    (width, height), true = clip.gold.size, clip.solution.tracks
    label, some = subject(clip).label, subject(clip).as_track().boxes
    side = (some[:, 2:] - some[:, :2]).mean(axis=0)
    corners = product(range(0, width, width // 10), range(0, height, height // 6))
    lazy = {
        "huge": [static(clip, track.label, (0, 0, width, height)) for track in true],
        "sprayed": [static(clip, label, (x, y, x + side[0], y + side[1])) for x, y in corners],
    }
    for where, share in {"first": 0, "middle": 0.5, "last": 0.999}.items():
        rows = ((track, int(share * len(track.frames))) for track in true)
        lazy[where] = [static(clip, track.label, track.boxes[row]) for track, row in rows]
    assert {key: graded(clip, tracks).score for key, tracks in lazy.items()} == dict.fromkeys(
        lazy, 0
    )


@every_task
def test_a_barely_touched_start_scores_0(name):
    clip = clip_of(name)
    track = subject(clip).as_track()
    middle = track.key_at(len(track.frames) // 3)
    keys = [middle, middle._replace(frame=middle.frame + 1, outside=True)]
    answers = [[*clip.start.tracks, Track.from_keys("", track.label, keys, clip.gold.frames)]]
    if clip.start.tracks:
        first, *rest = clip.start.tracks
        answers.append([replace(first, boxes=first.boxes + 1), *rest])
    assert {graded(clip, tracks).score for tracks in answers} == {0}


@every_task
def test_doubled_tracks_and_flickering_outside_flags_fail(name):
    clip = clip_of(name)
    true = clip.solution.tracks
    assert not graded(clip, true * 2).passed
    flickering = []
    for track in true:
        keys = [
            track.key_at(row)._replace(outside=row % 2 == 1) for row in range(len(track.frames))
        ]
        flickering.append(Track.from_keys("", track.label, keys, clip.gold.frames))
    verdict = graded(clip, flickering)
    assert not verdict.passed
    for check in verdict.checks:
        assert check.passed or 0 <= check.frame < clip.gold.frames


@every_task
def test_ids_order_and_written_out_frames_change_nothing(name):
    clip = clip_of(name)
    rough = careful(clip.gold, clip.solution, clip.start, clip.scene.task)
    tracks = (*rough, replace(rough[0], id="double"))
    verdicts = []
    for order, keys_only in [(tracks, True), (tracks[::-1], False)]:
        text = "".join(cvat_xml(clip.gold.annotation(order), keys_only=keys_only))
        text = text if keys_only else text.replace('<track id="', '<track id="90')
        verdicts.append(graded(clip, parse_annotation(text.encode(), "a.xml").tracks))
    # Only the numbers that tracks are called by follow the file's order.
    first, second = (re.sub(r"track \d+", "track", str(each.as_dict())) for each in verdicts)
    assert first == second
