"""On the frame that a failure points to, the answer and gold differ as its message says."""

import re
from random import Random

import numpy as np
import pytest

from generator.benchmark.auditing.mutations import KINDS, Mutation
from generator.scene.library import scene_names
from generator.tracks.editing import pinned, rekeyed, row_of
from generator.tracks.geometry import box_area, iou
from tests.grading.build import actor, checked, corrupted, gold_of, solved
from tests.grading.shipped import clip_of, graded

ANSWERS = 25


def spoilt(clip, random):
    frames, tracks = clip.gold.frames, list(clip.solution.tracks)
    for _ in range(random.randint(1, 2)):
        length = random.choice([random.randint(1, 15), random.randint(1, frames)])
        amount = random.choice([random.randint(-12, 12), random.randint(-100, 100)])
        where = random.randrange(30), random.randint(0, 100)
        tracks = Mutation(random.choice(KINDS), *where, length, amount).applied(tracks, frames)
    if tracks and random.random() < 0.4:  # a flag is the other way round for a while
        start = random.randrange(frames)
        end, track = start + random.randint(1, 40), tracks.pop(random.randrange(len(tracks)))
        other = {"true": "false", "false": "true"}
        keys = [
            key._replace(
                occluded=not key.occluded,
                attributes={name: other[value] for name, value in key.attributes.items()},
            )
            if start <= key.frame < end
            else key
            for key in pinned(track, start, end)
        ]
        tracks.append(rekeyed(track, keys, frames))
    return tracks


def fit(track, true, frame):
    row = row_of(track, frame)
    if row is None or true.outside[frame]:
        return 0
    return float(iou(track.boxes[row], true.boxes[frame], track.angles[row], true.angles[frame]))


def is_as_told(finding, tracks, clip):
    fault, frame, message = finding.fault, finding.frame, finding.message
    kind, true = fault.advice.kind, fault.actor and clip.gold[fault.actor]
    track = fault.tracks[0] if fault.tracks else None
    key = track and (row := row_of(track, frame)) is not None and track.key_at(row)
    shows = bool(true) and not true.outside[frame]
    others = [each for each in clip.gold.tracks if each is not true]

    if "passes to" in message:
        old, new = fault.tracks if "leaves it" in fault.given.words else fault.tracks[::-1]
        was_its = max(fit(old, true, earlier) for earlier in range(frame)) >= 0.5
        return was_its and fit(new, true, frame) > fit(old, true, frame)
    if told := re.search(r"has IoU ([\d.]+) on frame", message):
        return key and shows and abs(fit(track, true, frame) - float(told[1])) < 0.006
    if "is on another object" in message:
        return max(fit(track, each, frame) for each in others) > fit(track, true, frame)
    if told := re.search(r"has (\w+) = (\w+) on frame \d+, where it should be (\w+)", message):
        flag, drawn, wanted = told.groups()
        if flag == "occluded":
            return (drawn, wanted) == (str(key.occluded).lower(), str(true.occluded[frame]).lower())
        return key.attributes[flag] == drawn != wanted == true.attributes[flag][frame]
    if kind in ("unboxed", "in_pieces"):
        return shows and not key
    if kind in ("box_before", "box_after", "box_while_away"):
        return key and not shows
    if kind in ("beginning", "ending", "hiding", "parting"):
        return bool(key) != shows
    if kind == "no_track":
        return shows and not any(fit(each, true, frame) > 0.9 for each in tracks)
    if kind in ("extra_track", "joined", "many_keyframes", "few_keyframes"):
        return key
    if kind in ("keyframe_missing", "cut"):
        return frame not in [each.frame for each in track.keys if not each.outside]
    if told := re.search(r"long side is (\d+)° off", message):
        boxes = (key.box, key.angle), (true.boxes[frame], true.angles[frame])
        drawn, wanted = (angle + 90 * (b[3] - b[1] > b[2] - b[0]) for b, angle in boxes)
        return abs(abs((drawn - wanted + 90) % 180 - 90) - int(told[1])) <= 0.5
    if kind == "wrong_label":
        return fit(track, true, frame) >= 0.5 and track.label != true.label
    if kind == "tilted":
        return abs((key.angle - true.angles[frame] + 90) % 180 - 90) > 5
    if kind == "size":
        return abs(box_area(np.array(key.box)) / box_area(true.boxes[frame]) - 1) > 0.15
    if kind == "cropped":
        return true.visible_fraction[frame] < 1 and fit(track, true, frame) < 0.8
    assert kind in ("moved", "others_changed"), kind

    def held(work):
        rows = ((each, row_of(each, frame)) for each in work)
        keys = (each.key_at(row) for each, row in rows if row is not None)
        return sorted((*np.round(key.box, 1), key.angle, key.occluded) for key in keys)

    if kind == "others_changed":
        return held(fault.tracks) != held(fault.start_tracks)
    return held(tracks) != held(clip.start.tracks)


@pytest.mark.parametrize("name", scene_names())
def test_a_failure_is_true_of_its_frame_and_names_no_actor(name):
    clip, random, failures = clip_of(name), Random(name), 0
    secret = {track.name for track in clip.gold.tracks} - {"first", "second", "other"}
    secret -= {label.name for label in clip.gold.labels}
    for tracks in [clip.start.tracks, *(spoilt(clip, random) for _ in range(ANSWERS))]:
        for check in graded(clip, tracks).checks:
            for key, finding in check.conditions.items():
                assert secret.isdisjoint(re.findall(r"\w+", finding.message)), finding.message
                if not finding.passed:
                    failures += 1
                    assert is_as_told(finding, tracks, clip), (key, finding)
    assert failures > ANSWERS / 2


@pytest.mark.parametrize("name", ["swap_seq", "cross_seq"])
@pytest.mark.parametrize("offset", [-3, 0, 4])
def test_a_swap_is_shown_where_it_happens_and_on_the_object_that_was_left(name, offset):
    clip = clip_of(name)
    first, second = (track.name for track in clip.gold.tracks)
    crossing = clip.gold.events_of("crossing")[0]
    frame = (crossing.start + crossing.end) // 2 + offset
    swap = {"kind": "swap", "actors": [first, second], "frame": frame}
    check = graded(clip, corrupted(clip.gold, clip.solution.tracks, swap))["identity"]
    # Where the two boxes are all but the same, the very frame cannot be told.
    assert abs(check.frame - frame) <= 1
    assert check.fault.tracks[0].id == check.actor


def test_tracks_keep_the_starts_numbers_and_a_new_one_gets_the_next():
    gold = gold_of(*(actor(name, 50, [(0, 100, 100 * row)]) for row, name in enumerate("abc", 1)))
    a, b, c = solved(gold)
    (short,) = corrupted(gold, [b], {"kind": "truncate", "actor": "b", "end": 9})
    assert (
        "car track 2 is set outside"
        in checked(gold, [c, a, short], start=[a, b], followed={}).message
    )
    assert (
        "car track 3 is set outside"
        in checked(gold, [short, a, c], start=[a, c], followed={}).message
    )
