"""Honest work: each habit, and each thing that the task allows outright."""

from collections.abc import Iterator
from dataclasses import replace
from math import isfinite

from generator.benchmark.auditing.case import Case
from generator.benchmark.auditing.identities import fragmented, new_tracks_after_gaps, swapped
from generator.grading.annotator import Habit, annotate
from generator.tracks.track import Track

_ANYWHERE = Habit("", first=None, last=None)
HABITS = (
    Habit("every fifth frame", every=5, shake=1.5, quarter_turns=2),
    replace(
        _ANYWHERE, name="every tenth frame", every=10, fit=0.6, keys_last_frame=False, thrift=0.5
    ),
    Habit("every frame", every=1, shake=1, deletes_wrong_keys=False),
    Habit("as few as will do", fit=0.6, turn_seen_at=10, thrift=1),
    Habit("early", first=-1, last=-1, boxes_through=True, thrift=0.5),
    Habit("a frame or two early", every=15, first=-0.3, last=-0.3, turn_seen_at=5),
    Habit("late", first=1, last=1, turn_seen_at=5, keys_last_frame=False, deletes_wrong_keys=False),
    Habit("generous", every=8, margin=2, shake=1, first=-1, last=1, quarter_turns=1),
    Habit("sparing", margin=-1, shake=1, first=1, last=-1, turn_seen_at=7.5, quarter_turns=3),
    replace(_ANYWHERE, name="unsteady", every=7, shake=3, boxes_through=True, turn_seen_at=5),
)


def honest_answers(case: Case) -> Iterator[tuple[str, list[Track] | None]]:
    """By name; None where this instance gives no occasion for it."""
    needed = case.limits.most("mean_iou", "min_iou", otherwise=0.5) + 0.05
    for habit in HABITS:
        yield habit.name, annotate(case, replace(habit, fit=max(habit.fit, needed)), case.seed)

    switches = case.limits.least("switches")
    if switches and isfinite(switches):
        yield "the new tracks that are allowed", fragmented(case, int(switches))
        yield (
            "the swaps that are allowed",
            swapped(case, int(switches // 2)) if switches > 1 else None,
        )
    for cap in case.limits.on("occlusion_switches")[:1]:
        if cap.amount:
            allowed = int(min(cap.amount, switches))
            yield (
                "a new track after an occlusion",
                new_tracks_after_gaps(case, allowed, cap.per_label),
            )
