"""Random faults, and the condition that counts them as they are mended."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from generator import Annotation, generate
from generator.benchmark.auditing.case import Case
from generator.benchmark.auditing.tidying import Tidier
from generator.grading.attempt import Attempt
from generator.grading.verdict import judge
from generator.tracks.corruptions.faults.kinds import KINDS
from generator.tracks.editing import rekeyed
from generator.tracks.geometry import iou
from tests.support.sample_scenes import actor, line, rectangle, scene

FRAMES = 120


def crates(corruptions, rows=6):
    """Rows of two crates of 30×30, which move right at 3 px a frame. The first leaves on 100."""
    actors = [
        actor(f"crate{n}_{x}", rectangle(30, 30), motion=line((x, y), (x + 357, y)))
        for n in range(rows)
        for x in (30, 355)
        for y in [40 + 70 * n]
    ]
    keys = scene(*actors, frames=FRAMES, size=(640, 80 + 70 * rows), corruptions=corruptions)
    return keys | {"defaults": ["/parts/mending"], "vars": {"faults": 1}, "salt": "crates"}


def faulty(count, seed=0, **keys):
    return generate(crates({"=": [{"kind": "faults", "count": count, **keys}]}), seed)


def verdict(clip, tracks):
    reference = clip.scene.task.reference(clip.gold, clip.start)
    return judge(clip.scene.task, Attempt(reference, Annotation(tuple(tracks))))


def boxes_on(tracks, frame):
    return np.array([t.boxes[t.frames == frame][0] for t in tracks if frame in t.frames])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_fails_until_it_is_mended_and_is_pointed_at(kind, seed):
    clip = faulty(1, seed, kinds=[kind])
    (fault,) = clip.gold.events_of("fault")
    start = verdict(clip, clip.start.tracks)
    assert (fault.details["kind"], start.passed, start.progress) == (kind, False, 0)
    assert fault.start <= start.checks[0].frame <= fault.end
    assert verdict(clip, clip.solution.tracks).progress == 1
    # Away from the fault every frame holds the right boxes, in whichever tracks.
    for frame in {*range(FRAMES)} - {*range(fault.start, fault.end + 1)}:
        right, given = (boxes_on(each.tracks, frame) for each in (clip.solution, clip.start))
        assert sorted(given.round(6).tolist()) == sorted(right.round(6).tolist()), frame


@pytest.mark.parametrize("kind", ["drift", "jump", "missed", "early_end"])
def test_an_object_that_loses_its_box_has_nothing_near_it_for_eight_frames(kind):
    clip = faulty(1, kinds=[kind])
    (fault,) = clip.gold.events_of("fault")
    true = clip.gold[fault.actors[0]].boxes
    best = [
        iou(true[f], boxes_on(clip.start.tracks, f)).max()
        for f in range(fault.start, fault.end + 1)
    ]
    assert (np.array(best) < 0.2).sum() >= 8


def test_progress_counts_the_faults_mended_less_the_harm():
    clip = faulty(4, kinds=["ghost"])
    real = [t for t in clip.start.tracks if "(" not in t.id]
    ghosts = [t for t in clip.start.tracks if "(" in t.id]
    assert [verdict(clip, real + ghosts[n:]).progress for n in range(5)] == [0, 0.25, 0.5, 0.75, 1]
    assert verdict(clip, real[1:] + ghosts[3:]).progress == 0.5
    assert verdict(clip, []).progress == 0


@pytest.mark.parametrize(
    ("frames", "passes"), [([50, 51, 52, 53], True), ([50, 51, 52, 54, 56], False)]
)
def test_four_wrong_frames_pass_and_five_close_together_do_not(frames, passes):
    clip = faulty(1)
    first, *rest = clip.gold.annotation().tracks
    boxes = first.boxes.copy()
    boxes[frames] += 20
    assert verdict(clip, [replace(first, boxes=boxes), *rest]).passed == passes


def test_one_track_may_not_serve_two_objects_in_turn():
    late = actor("late", rectangle(30, 30), motion=line((-320, 40), (37, 40)))
    keys = crates({"=": [{"kind": "faults", "count": 1, "kinds": ["ghost"]}]})
    clip = generate(keys | {"actors": [*keys["actors"], late]})
    tracks = {track.id: track for track in clip.solution.tracks}
    early, later = tracks.pop("crate0_355"), tracks.pop("late")
    assert early.frames[-1] < later.frames[0]
    joined = rekeyed(early, [*early.keys, *later.keys], FRAMES)
    assert "passes to the car" in verdict(clip, [joined, *tracks.values()]).checks[0].message


@cache
def rung(seed):
    return generate("ladder/find", seed, level="rung3")


def test_keyframes_are_as_dense_in_faults_as_elsewhere_and_tracks_come_by_first_frame():
    keyed, frames = Counter(), Counter()
    for clip in map(rung, range(6)):
        firsts = [track.frames[0] for track in clip.start.tracks]
        assert firsts == sorted(firsts)
        faults = [e for e in clip.gold.events_of("fault") if e.details["kind"] != "ghost"]
        for track in clip.start.tracks:
            own = [e for e in faults if track.id.partition(" ")[0] in e.actors]
            for frame in track.frames.tolist():
                in_fault = any(e.start <= frame <= e.end for e in own)
                frames[in_fault] += 1
                keyed[in_fault] += any(key.frame == frame for key in track.keys)
    assert keyed[True] / frames[True] == pytest.approx(keyed[False] / frames[False], abs=0.04)


def test_the_blind_tidier_finds_faults_that_keyframes_and_order_do_show():
    def case(seed):
        frame = {"between": [30, 70]}
        clip = generate(
            crates({"=": [{"kind": "fragment", "actor": "crate1_30", "frame": frame}]}), seed
        )
        return Case.of(clip._instance, clip.scene.task, seed)

    *practice, new = map(case, range(4))
    assert new.fault(new.start) and new.fault(Tidier(practice).answer(new)) is None
