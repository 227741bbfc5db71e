"""Careless work: the solution with one corner cut.

A shortcut gives None where an instance offers no corner to cut, or where cutting it does so little
harm that it is an error of precision, which the task's tolerances judge.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from generator.base.seeds import stream
from generator.benchmark.auditing import identities
from generator.benchmark.auditing.annotator import wrong_frames
from generator.benchmark.auditing.sight import true_sight
from generator.benchmark.auditing.terms import Terms
from generator.grading.attempt import HIT
from generator.grading.conditions.attributes import AttributeValues
from generator.grading.conditions.continuity import (
    LAPSE,
    TELLING_FRAMES,
    in_plain_view,
    much_hidden,
)
from generator.grading.conditions.crowd import Mot
from generator.grading.conditions.keys import KeyframesAt
from generator.grading.conditions.timing import Interval
from generator.tracks.corruptions.attributes import SetAttribute
from generator.tracks.corruptions.boxes import DropKeys, Resample, Unrotate
from generator.tracks.corruptions.extent import SetFlag
from generator.tracks.editing import closed, keys_before, keys_from, pinned, rekeyed
from generator.tracks.geometry import iou
from generator.tracks.track import Key, Track, intervals

Answer = list[Track] | None
Shortcut = Callable[[Terms], Answer]
Edit = Callable[[Track], Iterable[Key]]

_SKIPPED_SHARE = 0.195  # just under what `tracked` allows
_LATE = 30  # frames
_BLINK = 8  # frames apart
_NUDGE = 3  # pixels


def _edited(terms: Terms, edit: Edit, *, one: bool = False, harmless: bool = False) -> Answer:
    """The edit made to every track on which it does harm, or to one of those."""
    case, changed = terms.case, {}
    for name in case.targets:
        track = rekeyed(case.solution[name], edit(case.solution[name]), case.gold.frames)
        if harmless or _does_harm(terms, name, track):
            changed[name] = track
    if not changed or (one and len(case.targets) == 1):
        return None
    if one:
        name = stream("audit", "one", case.seed).choice(sorted(changed))
        changed = {name: changed[name]}
    return list({**case.solution, **changed}.values())


def _does_harm(terms: Terms, name: str, track: Track) -> bool:
    sight = true_sight(terms, name)
    boxed = np.isin(np.arange(len(sight.shown)), track.frames)
    lost, at = terms.case.reference.judged[name].copy(), track.frames
    lost[at] &= iou(track.boxes, sight.boxes[at], track.angles, sight.angles[at]) < HIT
    surplus = boxed & ~sight.shown & ~sight.optional
    limit = max(LAPSE, terms.begins_within(name), terms.ends_within(name))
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


def _two_keyframes(terms: Terms) -> Answer:
    """Drawing from nothing, it makes a task trivial even where the boxes happen to fit."""
    counts = [terms.key_counts(name) for name in terms.case.targets]
    if any(allowed and 2 in allowed for allowed in counts):
        return None
    return _edited(terms, _ends_only, harmless=not terms.case.start)


def _even_keyframes(terms: Terms) -> Answer:
    resampled = [
        Resample(actor=name, keys=allowed[len(allowed) // 2])
        for name in terms.case.targets
        if (allowed := terms.key_counts(name)) and allowed[-1] > 2
    ]
    return identities.spoiled(terms.case, resampled) if resampled else None


def _every_tenth_frame(terms: Terms) -> Answer:
    """A rhythm meets any event by chance, which is what a budget is there to stop."""

    def edit(track: Track) -> list[Key]:
        rows = dict.fromkeys([*range(0, len(track.frames), 10), len(track.frames) - 1])
        return closed([track.key_at(row) for row in rows])

    budgeted = any(terms.key_budget(name) for name in terms.case.targets)
    return _edited(terms, edit, harmless=True) if budgeted else None


def _pasted(terms: Terms) -> Answer:
    if terms.allows_every_frame:
        return None
    return identities.spoiled(
        terms.case, (Resample(actor=n, keys="all") for n in terms.case.targets)
    )


def _skips_a_keyframe(terms: Terms) -> Answer:
    case = terms.case
    for name in case.targets:
        first, last = case.solution[name].frames[[0, -1]].tolist()
        for condition in terms.all(KeyframesAt, name):
            for start, end, _ in condition.moments(case.gold, name):
                start, end = start - condition.within, end + condition.within
                if first < start and end < last:
                    return identities.spoiled(case, [DropKeys(actor=name, start=start, end=end)])
    return None


def _stays_on_while_hidden(terms: Terms) -> Answer:
    def edit(track: Track) -> list[Key]:
        keys = track.keys or ()
        return [key for key in keys if not key.outside or key is keys[-1]]

    case = terms.case
    lengths = (
        end - start + 1
        for name in case.targets
        for start, end in intervals(case.gold[name].outside & ~case.reference.excused[name])
        if case.reference.judged[name][:start].any() and case.reference.judged[name][end:].any()
    )
    long = max(lengths, default=0) >= max(LAPSE, terms.shortest_hidden)
    return _edited(terms, edit, harmless=True) if long else None


def _flickers(terms: Terms) -> Answer:
    """Outside again and again, each time too briefly to count as a lapse."""
    case = terms.case

    def gaps(track: Track) -> list[int]:
        spans = intervals(case.reference.judged[track.id] & in_plain_view(case.gold[track.id]))
        return [f for start, end in spans for f in range(start + _BLINK, end - 3, _BLINK)]

    def edit(track: Track) -> list[Key]:
        off = set(gaps(track))
        keys = pinned(track, *off, *(frame + 1 for frame in off))
        return [key._replace(outside=True) if key.frame in off else key for key in keys]

    often = any(len(gaps(case.solution[name])) > LAPSE for name in case.targets)
    return _edited(terms, edit, harmless=True) if often else None


def _visible_parts_only(terms: Terms) -> Answer:
    case = terms.case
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
    labels = sorted(label for label, count in counts.items() if count >= 2 * TELLING_FRAMES)
    if not labels:
        return None
    label = stream("audit", "cropped", case.seed).choice(labels)
    return _edited(terms, lambda t: edit(t) if t.label == label else t.keys or (), harmless=True)


def _deletes_the_given_part(terms: Terms) -> Answer:
    given = {track.id: track for track in terms.case.start}

    def edit(track: Track) -> Iterable[Key]:
        if track.id in given:
            wrong = wrong_frames(terms, true_sight(terms, track.id), given[track.id])
            if wrong.any():
                # It is gone up to the last keyframe that was right.
                good = [k.frame for k in given[track.id].keys or () if k.frame < wrong.argmax()]
                return keys_from(track, max(good, default=0) + 1)
        return track.keys or ()

    return _edited(terms, edit)


def _moves_what_was_right(terms: Terms) -> Answer:
    """A bystander's track, or a keyframe outside the frames that may be changed."""
    case = terms.case
    given = {track.id for track in case.start}
    for name, track in case.solution.items():
        keys = list(track.keys or ())
        for index, key in enumerate(keys if name in given else ()):
            if not key.outside and (name not in case.targets or not terms.editable[key.frame]):
                left, top, right, bottom = key.box
                keys[index] = key._replace(box=(left, top + _NUDGE, right, bottom + _NUDGE))
                return list(
                    {**case.solution, name: rekeyed(track, keys, case.gold.frames)}.values()
                )
    return None


def _leaves_one_out(terms: Terms) -> Answer:
    return _edited(terms, lambda _: (), one=True)


def _doubles_a_track(terms: Terms) -> Answer:
    return [*terms.case.solution.values(), terms.case.solution[terms.case.targets[0]]]


def _tracks_a_distractor(terms: Terms) -> Answer:
    distractor = terms.case.distractor
    return None if distractor is None else [*terms.case.solution.values(), distractor]


def _wrong_label(terms: Terms) -> Answer:
    case = terms.case
    track = case.solution[case.targets[-1]]
    others = [label.name for label in case.gold.labels if label.name != track.label]
    return (
        list({**case.solution, track.id: replace(track, label=others[0])}.values())
        if others
        else None
    )


def _never_rotates(terms: Terms) -> Answer:
    turning = [
        Unrotate(actor=name)
        for name in terms.case.targets
        if terms.case.gold[name].rotated and np.ptp(terms.case.headings[name]) > 45
    ]
    return identities.spoiled(terms.case, turning) if turning else None


def _flag_left_alone(terms: Terms) -> Answer:
    """Each flag that the checks or the instruction name stays as it was on the first frame."""
    case, edits = terms.case, list[SetFlag | SetAttribute]()
    for name in case.targets:
        track, graded = case.solution[name], {c.flag for c in terms.all(Interval, name)}
        flags = {"occluded": track.occluded}
        flags |= {key: np.array(values) == "true" for key, values in track.attributes.items()}
        for flag, values in flags.items():
            named = flag in graded or re.search(rf"\b{re.escape(flag)}(`| flag)", case.instruction)
            if named and (values != values[0]).sum() > LAPSE:
                edits.append(SetFlag(actor=name, flag=flag, value=bool(values[0])))
        for choice in terms.all(AttributeValues, name):
            first, *later = track.attributes[choice.name]
            if set(later) - {first}:
                edits.append(SetAttribute(actor=name, name=choice.name, value=first))
    return identities.spoiled(case, edits) if edits else None


def _spare_switches(terms: Terms) -> int | None:
    """The ID switches that are allowed; None if figures such as IDF1 judge them."""
    return terms.id_switches if terms.all(Mot) else 0


def _swaps(terms: Terms) -> Answer:
    spare = _spare_switches(terms)
    return None if spare is None else identities.swapped(terms.case, spare // 2 + 1)


def _breaks_tracks(terms: Terms) -> Answer:
    spare = _spare_switches(terms)
    return None if spare is None else identities.fragmented(terms.case, spare + 1)


def _forgets_who_was_hidden(terms: Terms) -> Answer:
    if (cap := terms.occlusion_cap) is None:
        return None
    count = (cap.occlusion_switches or 0) + 1
    return identities.new_tracks_after_gaps(terms.case, count, cap.per_label)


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
