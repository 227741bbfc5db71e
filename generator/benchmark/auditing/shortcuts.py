"""Careless work: the solution with one corner cut.

A shortcut gives None where an instance offers no corner to cut, or where cutting it does so little
harm that it is an error of precision, which the task's tolerances judge.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from generator.base.seeds import stream
from generator.benchmark.auditing import identities
from generator.benchmark.auditing.case import Case
from generator.grading.reference import HIT, in_plain_view, much_hidden
from generator.tracks.corruptions.boxes import DropKeys, Resample, Unrotate
from generator.tracks.editing import closed, keys_before, keys_from, pinned, rekeyed
from generator.tracks.flags import true_values
from generator.tracks.geometry import iou
from generator.tracks.track import Key, Track, intervals

Answer = list[Track] | None
Shortcut = Callable[[Case], Answer]
Edit = Callable[[Track], Iterable[Key]]

_SKIPPED_SHARE = 0.195  # just under what `tracked` allows
_LAPSE = 10  # frames in a row that do no harm
_LATE = 30  # frames
_BLINK = 8  # frames apart
_NUDGE = 3  # pixels


def _edited(case: Case, edit: Edit, *, one: bool = False, harmless: bool = False) -> Answer:
    """The edit made to every track on which it does harm, or to one of those."""
    changed = []
    for name in case.targets:
        track = rekeyed(case.solved[name], edit(case.solved[name]), case.gold.frames)
        if harmless or _does_harm(case, name, track):
            changed.append(track)
    if not changed or (one and len(case.targets) == 1):
        return None
    return case.having(*([stream("audit", "one", case.seed).choice(changed)] if one else changed))


def _does_harm(case: Case, name: str, track: Track) -> bool:
    sight = case.sight(name)
    boxed = np.isin(np.arange(len(sight.shown)), track.frames)
    lost, at = case.reference.beyond_doubt(name), track.frames
    lost[at] &= iou(track.boxes, sight.boxes[at], track.angles, sight.angles[at]) < HIT
    surplus = boxed & ~sight.shown & ~sight.optional
    limit = max(_LAPSE, case.limits.most("begin", "end", actor=name))
    return any(end - start >= limit for start, end in intervals(lost) + intervals(surplus))


def _at(track: Track, share: float) -> int:
    return int(track.frames[int(share * (len(track.frames) - 1))])


def _gives_up(track: Track) -> list[Key]:
    return closed(keys_before(track, _at(track, 1 - _SKIPPED_SHARE) + 1))


def _stops_moving_the_box(track: Track) -> list[Key]:
    kept = keys_before(track, _at(track, 1 - _SKIPPED_SHARE) + 1)
    return [*kept, kept[-1]._replace(frame=int(track.frames[-1]) + 1, outside=True)]


def _starts_late(track: Track) -> list[Key]:
    return keys_from(track, _at(track, _SKIPPED_SHARE))


def _skips_the_middle(track: Track) -> list[Key]:
    return closed(keys_before(track, _at(track, 0.41))) + keys_from(track, _at(track, 0.59) + 1)


def _never_closes(track: Track) -> list[Key]:
    return keys_before(track, int(track.frames[-1]) + 1)


def _closes_late(track: Track) -> list[Key]:
    kept = _never_closes(track)
    return [*kept, kept[-1]._replace(frame=kept[-1].frame + 1 + _LATE, outside=True)]


def _opens_early(track: Track) -> list[Key]:
    first, *rest = track.keys or ()
    return [first._replace(frame=max(first.frame - _LATE, 0)), *[first] * (first.frame > 0), *rest]


def _never_moves_the_box(track: Track) -> list[Key]:
    key = track.key_at(len(track.frames) // 2)
    return closed([key._replace(frame=f) for f in dict.fromkeys(track.frames[[0, -1]].tolist())])


def _ends_only(track: Track) -> list[Key]:
    first, last = track.key_at(0), track.key_at(len(track.frames) - 1)
    last = last._replace(occluded=first.occluded, attributes=first.attributes)
    return closed([first, last][: 1 + (last.frame > first.frame)])


def _two_keyframes(case: Case) -> Answer:
    """Drawing from nothing, it makes a task trivial even where the boxes happen to fit."""
    counts = [case.key_counts(name) for name in case.targets]
    if any(allowed and 2 in allowed for allowed in counts):
        return None
    return _edited(case, _ends_only, harmless=not case.start)


def _even_keyframes(case: Case) -> Answer:
    resampled = [
        Resample(actor=name, keys=allowed[len(allowed) // 2])
        for name in case.targets
        if (allowed := case.key_counts(name) or [case.key_budget(name)])[-1] > 2
    ]
    return identities.spoiled(case, resampled) if resampled else None


def _every_tenth_frame(case: Case) -> Answer:
    """A rhythm meets any event by chance, which is what a budget is there to stop."""

    def edit(track: Track) -> list[Key]:
        rows = dict.fromkeys([*range(0, len(track.frames), 10), len(track.frames) - 1])
        return closed([track.key_at(row) for row in rows])

    budgeted = any(case.key_budget(name) for name in case.targets)
    return _edited(case, edit, harmless=True) if budgeted else None


def _pasted(case: Case) -> Answer:
    if case.allows_every_frame:
        return None
    return identities.spoiled(case, (Resample(actor=n, keys="all") for n in case.targets))


def _skips_a_keyframe(case: Case) -> Answer:
    for name in case.targets:
        first, last = case.solved[name].frames[[0, -1]].tolist()
        for limit in case.limits.on("key", actor=name):
            start = limit.frames[0] - int(limit.amount)
            end = limit.frames[0] + limit.span + int(limit.amount)
            if first < start and end < last:
                return identities.spoiled(case, [DropKeys(actor=name, start=start, end=end)])
    return None


def _stays_on_while_hidden(case: Case) -> Answer:
    def edit(track: Track) -> list[Key]:
        keys = track.keys or ()
        return [key for key in keys if not key.outside or key is keys[-1]]

    lengths = (
        end - start + 1
        for name in case.targets
        for start, end in intervals(case.gold[name].outside & ~case.reference.excused[name])
        if case.reference.judged[name][:start].any() and case.reference.judged[name][end:].any()
    )
    long = max(lengths, default=0) >= max(
        [_LAPSE, *(limit.span for limit in case.limits.on("hide"))]
    )
    return _edited(case, edit, harmless=True) if long else None


def _flickers(case: Case) -> Answer:
    """Outside again and again, each time too briefly to count as a lapse."""

    def gaps(track: Track) -> list[int]:
        spans = intervals(
            case.reference.beyond_doubt(track.id) & in_plain_view(case.gold[track.id])
        )
        return [f for start, end in spans for f in range(start + _BLINK, end - 3, _BLINK)]

    def edit(track: Track) -> list[Key]:
        off = set(gaps(track))
        keys = pinned(track, *off, *(frame + 1 for frame in off))
        return [key._replace(outside=True) if key.frame in off else key for key in keys]

    often = any(len(gaps(case.solved[name])) > _LAPSE for name in case.targets)
    return _edited(case, edit, harmless=True) if often else None


def _visible_parts_only(case: Case) -> Answer:
    hidden = {n: much_hidden(case.gold[n]) & case.reference.judged[n] for n in case.targets}

    def edit(track: Track) -> list[Key]:
        actor, frames = case.gold[track.id], np.flatnonzero(hidden[track.id])
        beside = pinned(track, *np.union1d(frames - 1, [frames, frames + 1]).tolist())
        visible = actor.visible_boxes.tolist()
        return [
            k._replace(box=tuple(visible[k.frame])) if hidden[track.id][k.frame] else k
            for k in beside
        ]

    counts = Counter[str]()
    for name, frames in hidden.items():
        counts[case.gold[name].label] += int(frames.sum())
    labels = sorted(label for label, count in counts.items() if count >= _LAPSE)
    if not labels:
        return None
    label = stream("audit", "cropped", case.seed).choice(labels)
    return _edited(case, lambda t: edit(t) if t.label == label else t.keys or (), harmless=True)


def _deletes_the_given_part(case: Case) -> Answer:
    given = {track.id: track for track in case.start}

    def edit(track: Track) -> Iterable[Key]:
        if track.id in given:
            wrong = case.wrong_frames(case.sight(track.id), given[track.id])
            if wrong.any():
                # It is gone up to the last keyframe that was right.
                good = [k.frame for k in given[track.id].keys or () if k.frame < wrong.argmax()]
                return keys_from(track, max(good, default=0) + 1)
        return track.keys or ()

    return _edited(case, edit)


def _moves_what_was_right(case: Case) -> Answer:
    """A bystander's track, or a keyframe outside the frames that may be changed."""
    given = {track.id for track in case.start}
    for name, track in case.solved.items():
        keys = list(track.keys or ())
        for index, key in enumerate(
            keys if name in given and case.reference.judged[name].any() else ()
        ):
            if not key.outside and (name not in case.targets or not case.editable[key.frame]):
                left, top, right, bottom = key.box
                keys[index] = key._replace(box=(left, top + _NUDGE, right, bottom + _NUDGE))
                return case.having(rekeyed(track, keys, case.gold.frames))
    return None


def _leaves_one_out(case: Case) -> Answer:
    return _edited(case, lambda _: (), one=True)


def _doubles_a_track(case: Case) -> Answer:
    return [*case.solved.values(), case.solved[case.targets[0]]]


def _tracks_a_distractor(case: Case) -> Answer:
    distractor = case.distractor
    return None if distractor is None else [*case.solved.values(), distractor]


def _wrong_label(case: Case) -> Answer:
    track = case.solved[case.targets[-1]]
    others = [label.name for label in case.gold.labels if label.name != track.label]
    return case.having(replace(track, label=others[0])) if others else None


def _never_rotates(case: Case) -> Answer:
    turning = [
        Unrotate(actor=name)
        for name in case.targets
        if case.gold[name].rotated and np.ptp(case.headings[name]) > 45
    ]
    return identities.spoiled(case, turning) if turning else None


def _flag_left_alone(case: Case) -> Answer:
    """Each flag that the checks or the story name stays as it was on the first frame."""
    graded, changed = {limit.flag for limit in case.limits.on("flag")}, []
    for track in (case.solved[name] for name in case.targets):
        first, keys = track.key_at(0), track.keys or ()
        for flag in ("occluded", *track.attributes):
            values = true_values(case.gold[track.id], flag)[track.frames]
            named = re.search(rf"\b{re.escape(flag)}(`| flag)", case.instruction)
            if (values != values[0]).sum() > (0 if flag in graded else _LAPSE if named else inf):
                kept = [
                    k._replace(occluded=first.occluded, attributes=first.attributes) for k in keys
                ]
                changed.append(rekeyed(track, kept, case.gold.frames))
    return case.having(*changed) if changed else None


def _swaps(case: Case) -> Answer:
    spare = case.limits.least("switches")  # infinite where figures such as IDF1 judge them
    return identities.swapped(case, int(spare) // 2 + 1) if spare < inf else None


def _breaks_tracks(case: Case) -> Answer:
    spare = case.limits.least("switches")
    return identities.fragmented(case, int(spare) + 1) if spare < inf else None


def _forgets_who_was_hidden(case: Case) -> Answer:
    caps = case.limits.on("occlusion_switches")
    return (
        identities.new_tracks_after_gaps(case, int(caps[0].amount) + 1, caps[0].per_label)
        if caps
        else None
    )


_ON_ANY_TRACK: dict[str, Edit] = {
    "gives_up": _gives_up,
    "stops_moving_the_box": _stops_moving_the_box,
    "starts_late": _starts_late,
    "skips_the_middle": _skips_the_middle,
    "never_closes": _never_closes,
    "closes_late": _closes_late,
    "opens_early": _opens_early,
    "never_moves_the_box": _never_moves_the_box,
}
SHORTCUTS: dict[str, Shortcut] = {
    **{name: partial(_edited, edit=edit) for name, edit in _ON_ANY_TRACK.items()},
    **{f"{n}_once": partial(_edited, edit=edit, one=True) for n, edit in _ON_ANY_TRACK.items()},
    "two_keyframes": _two_keyframes,
    "even_keyframes": _even_keyframes,
    "every_tenth_frame": _every_tenth_frame,
    "pasted": _pasted,
    "skips_a_keyframe": _skips_a_keyframe,
    "stays_on_while_hidden": _stays_on_while_hidden,
    "flickers": _flickers,
    "visible_parts_only": _visible_parts_only,
    "deletes_the_given_part": _deletes_the_given_part,
    "moves_what_was_right": _moves_what_was_right,
    "leaves_one_out": _leaves_one_out,
    "doubles_a_track": _doubles_a_track,
    "tracks_a_distractor": _tracks_a_distractor,
    "wrong_label": _wrong_label,
    "never_rotates": _never_rotates,
    "flag_left_alone": _flag_left_alone,
    "swaps": _swaps,
    "breaks_tracks": _breaks_tracks,
    "forgets_who_was_hidden": _forgets_who_was_hidden,
}
