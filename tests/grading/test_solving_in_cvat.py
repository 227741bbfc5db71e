"""The five repair tasks, solved from start.xml with nothing but CVAT's own edits."""

import pytest

from generator.grading.bundles import grade
from tests.grading.cvat_editor import Job
from tests.grading.shipped import clip_of, subject


def track_of(job, clip, actor):
    return job.objects[[track.id for track in clip.start.tracks].index(actor)]


def continue_and_flag(job, clip):
    person = subject(clip)
    track, left = (
        track_of(job, clip, person.name),
        clip.gold.events_of("exit", person.name)[0].start,
    )
    for frame in range(max(track["keys"]) + 6, left, 6):
        job.drag(track, frame, person.boxes[frame].round())
    job.set_outside(track, left + 1)


def redraw_the_window(job, clip):
    target = subject(clip)
    track = track_of(job, clip, target.name)
    wrong = [frame for frame in track["keys"] if 120 <= frame <= 150]
    assert 1 <= len(wrong) <= 4 and {119, 151} <= set(track["keys"])
    for frame in sorted({*wrong, 127, 135, 143}):
        job.drag(track, frame, target.boxes[frame].round())


def split_in_the_gap(job, clip):
    (fault,) = (event for event in clip.gold.events if event.details.get("kind") == "join")
    job.split(track_of(job, clip, fault.actors[0]), (fault.start + fault.end) // 2)


def merge_3_and_7(job, clip):
    assert len(job.objects) == 7
    job.merge(job.objects[2], job.objects[6])


def split_both_and_merge_across(job, clip):
    (fault,) = clip.gold.events_of("fault")
    tracks = [track_of(job, clip, actor) for actor in fault.actors]
    (head, tail), (other_head, other_tail) = (job.split(track, fault.start) for track in tracks)
    job.merge(head, other_tail)
    job.merge(other_head, tail)


@pytest.mark.parametrize(
    ("name", "solve"),
    [
        ("exit_seq", continue_and_flag),
        ("drift_seq", redraw_the_window),
        ("split_seq", split_in_the_gap),
        ("merge_seq", merge_3_and_7),
        ("swap_seq", split_both_and_merge_across),
    ],
)
def test_the_start_scores_0_and_the_repair_100(name, solve, tmp_path):
    clip = clip_of(name)
    bundle = clip.save(tmp_path / name, video=False)
    job = Job(bundle / "task" / "start.xml")
    assert grade(bundle, job.export(tmp_path / "before.xml")).score == 0
    solve(job, clip)
    verdict = grade(bundle, job.export(tmp_path / "after.xml"))
    assert [check.message for check in verdict.checks if not check.passed] == []
