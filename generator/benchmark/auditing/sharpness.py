"""Trying each stated limit from both sides, with answers made from gold by arithmetic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import floor, inf

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.benchmark.auditing import identities
from generator.benchmark.auditing.case import Case
from generator.grading.conditions.following import edge_tolerance
from generator.grading.limits import Limit, Topic
from generator.grading.reference import in_plain_view
from generator.tracks.editing import rekeyed
from generator.tracks.track import Track, intervals

Answer = list[Track] | None
Probe = Callable[[Case, Limit, str, bool], Answer]
"""For a limit on an actor: an answer just inside it, or if told so just beyond. None if the clip
has no room for one."""

_HAIR = 0.005
_WIDEST = 0.4  # IoU
_ACTORS = 3  # of a crowd, for each limit


def blunt_limits(case: Case) -> Iterator[tuple[Topic, str | None]]:
    """For each pair of answers that was tried: its topic, and what is wrong, if anything."""
    for check in case.task.checks:
        for key, condition in check.conditions.items():
            for limit in condition.limits(case.reference):
                for pair in _pairs(case, limit):
                    inside, beyond = (condition.find(case.attempt(each)) for each in pair)
                    named = f"its limit on {limit.topic}, which is {limit.amount:g}"
                    if not inside.passed:
                        yield limit.topic, f"`{key}` fails within {named}: {inside.message}"
                    else:
                        yield (
                            limit.topic,
                            f"`{key}` holds beyond {named}" if beyond.passed else None,
                        )


def _pairs(case: Case, limit: Limit) -> Iterator[tuple[list[Track], list[Track]]]:
    for name in case.targets[:_ACTORS] if limit.actor is None else [limit.actor]:
        for probe in _PROBES[limit.topic]:
            inside, beyond = (probe(case, limit, name, side) for side in (False, True))
            if inside is not None and beyond is not None:
                yield inside, beyond


def _drawn(
    case: Case, name: str, shown: Bools | None = None, area: Floats | float = 1, turn: float = 0
) -> Track:
    """Gold's boxes on these frames, narrowed to this share of their area, which is their IoU."""
    sight = case.sight(name)
    frames = np.flatnonzero(sight.shown if shown is None else shown)
    boxes, trim = sight.boxes.copy(), (sight.boxes[:, 2] - sight.boxes[:, 0]) * (1 - area) / 2
    boxes[:, 0], boxes[:, 2] = boxes[:, 0] + trim, boxes[:, 2] - trim
    angles = (sight.angles[frames] + turn) % 360
    return Track(name, sight.label, frames, boxes[frames], angles, np.zeros(len(frames), bool))


def _answer(case: Case, *tracks: Track) -> list[Track]:
    """These tracks, and gold's for the other actors."""
    changed = {track.id for track in tracks}
    rest = [_drawn(case, name) for name in case.targets if name not in changed]
    return case.having(*rest, *tracks)


def _spoilt(case: Case, name: str, frames: Ints | None, iou: float | None = None) -> Answer:
    """On these frames the box has this IoU, or is missing."""
    if frames is None:
        return None
    there = np.isin(np.arange(case.gold.frames), frames)
    if iou is None:
        return _answer(case, _drawn(case, name, case.sight(name).shown & ~there))
    # A task may allow a tight box, so it is made too wide if that takes little room.
    area = 1 / iou if iou > _WIDEST else iou
    return _answer(case, _drawn(case, name, area=np.where(there, area, 1)))


def _inner(case: Case, name: str, count: float, step: int = 1) -> Ints | None:
    """So many frames, `step` apart, in the longest stretch with the actor in plain view."""
    clear = case.reference.beyond_doubt(name) & in_plain_view(case.gold[name])
    start, end = max(intervals(clear), key=lambda span: span[1] - span[0], default=(0, 0))
    # Where an object comes or goes, another tolerance holds.
    margin = edge_tolerance(case.limits) + 1
    frames = np.arange(start + margin, end + 1 - margin, step)
    return frames[: int(count)] if len(frames) >= count else None


def _overlap(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    iou = min(limit.amount + (-_HAIR if beyond else _HAIR), 1)
    return _answer(
        case, *(_drawn(case, n, area=iou) for n in ([name] if limit.actor else case.targets))
    )


def _share(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    spare = floor((1 - limit.amount) * case.reference.judged[name].sum() + 1e-9)
    return _spoilt(
        case, name, _inner(case, name, spare + beyond), limit.iou - _HAIR if limit.iou else None
    )


def _run(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    """So many bad frames: in a row, or for a limit on their number every other one."""
    frames = _inner(case, name, limit.amount + beyond, 2 if limit.topic in ("lost", "gaps") else 1)
    iou = {"lapse": limit.iou - _HAIR, "lost": limit.iou - _HAIR, "surplus": 0.01}.get(limit.topic)
    return _spoilt(case, name, frames, iou)


def _depth(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    """A lapse that is too long, with a box just good enough or just not."""
    iou = limit.iou + (-_HAIR if beyond else _HAIR)
    return _spoilt(case, name, _inner(case, name, limit.amount + 1), iou)


def _figure(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    """MOTA loses a box for each that is left out, and IDF1 for each that goes to a second track."""
    if limit.topic == "idf1" and case.limits.least("switches", "occlusion_switches") < inf:
        return None
    names = [
        n
        for n in case.targets
        if not limit.per_label or case.gold[n].label == case.gold[name].label
    ]
    judged = np.array([case.reference.judged[n] for n in names])
    # The first frames of every object go first, so that none loses more than half.
    order = np.argsort((np.cumsum(judged, 1) / judged.sum(1, keepdims=True))[judged], kind="stable")
    lost = np.zeros(judged.sum(), bool)
    lost[order[: floor((1 - limit.amount) * len(lost) + 1e-9) + beyond]] = True
    cut = np.zeros_like(judged)
    cut[judged] = lost
    if limit.topic == "idf1" and limit.amount <= 0.55:
        return None
    kept = [_drawn(case, n, own & ~gone) for n, own, gone in zip(names, judged, cut, strict=True)]
    pieces = [
        _drawn(case, n, gone) for n, gone in zip(names, cut, strict=True) if limit.topic == "idf1"
    ]
    return [*_answer(case, *kept), *pieces]


def _switches(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    if limit.amount == inf or (limit.per_label and limit.amount and limit.topic == "switches"):
        return None
    if not (count := int(limit.amount) + beyond):
        return case.having()
    if limit.topic == "switches":
        return identities.fragmented(case, count)
    return identities.new_tracks_after_gaps(case, count, limit.per_label)


def _astray(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    other, frames = case.targets[-1], _inner(case, name, limit.amount + beyond)
    if other == name or frames is None or not case.reference.judged[other][frames].all():
        return None
    track = _drawn(case, name)
    track.boxes[np.isin(track.frames, frames)] = case.gold[other].boxes[frames]
    return _answer(case, track)


def _shape(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    error = limit.amount + (_HAIR if beyond else -_HAIR)
    area, turn = (1 + error, 0.0) if limit.topic == "area" else (1, error)
    return _answer(case, _drawn(case, name, area=area, turn=turn))


def _unmoved(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    track = case.solved[name]
    shift = (limit.amount + (0.02 if beyond else -0.02)) * ~case.editable[track.frames]
    return case.having(replace(track, boxes=track.boxes + shift[:, None]))


def _edge(way: int) -> Probe:
    """A track begins or ends early, or with a `way` of 1 late."""

    def probe(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
        shown, time = case.sight(name).shown, np.arange(case.gold.frames)
        if not limit.frames or (limit.topic == "gone" and way < 0):
            return None
        true = limit.frames[way < 0 and limit.topic == "hide"]
        edge = true + way * int(limit.amount + beyond)
        between = (time >= min(edge, true)) & (time < max(edge, true))
        grows = limit.topic == "hide" or (way < 0) == (limit.topic == "begin")
        fits = 0 <= edge < case.gold.frames and (shown[between] != grows).all()
        # Cut off at the very end of a glimpse, a track would end where the next one does.
        fits = fits and (grows or shown[edge - (way < 0)])
        return _answer(case, _drawn(case, name, shown ^ between)) if fits else None

    return probe


def _parted(way: int) -> Probe:
    def probe(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
        before = np.arange(case.gold.frames) < limit.frames[way > 0] + way * (limit.amount + beyond)
        firsts = {n: not case.gold[n].outside[limit.frames[0] - 1] for n in case.targets}
        return (
            [_drawn(case, n, before == first) for n, first in firsts.items()]
            if len(firsts) == 2
            else None
        )

    return probe


def _flag(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    """The first change comes late."""
    track, late = _drawn(case, name), int(limit.amount + beyond)
    change, until, *_ = (*(f for f in limit.frames if f > track.frames[0]), *[case.gold.frames] * 2)
    if (
        change + late >= until
        or not case.reference.judged[name][change - 1 : change + late + 1].all()
    ):
        return None
    source = np.where(
        (track.frames >= change) & (track.frames < change + late), change - 1, track.frames
    )
    actor = case.gold[name]
    values = {key: tuple(held[f] for f in source) for key, held in actor.attributes.items()}
    return _answer(case, replace(track, occluded=actor.occluded[source], attributes=values))


def _windows(case: Case, name: str) -> Iterator[tuple[Limit, int, int]]:
    """Where a keyframe is asked for."""
    for limit in case.limits.on("key", "middle", "cut", actor=name):
        slack, first = int(limit.amount), limit.frames[0]
        if limit.topic == "cut":
            for cut in limit.frames:
                yield from ((limit, cut - 1 - slack, cut - 1), (limit, cut, cut + slack))
        else:
            yield limit, first - slack, limit.frames[-1] + limit.span + slack


def _keyed(case: Case, name: str, frames: Iterable[int], area: float = 1) -> Answer:
    exact = _drawn(case, name, np.ones(case.gold.frames, bool), area)
    return _answer(case, rekeyed(exact, map(exact.key_at, set(frames)), case.gold.frames))


def _asked(case: Case, name: str) -> list[int]:
    """A frame in each window."""
    frames = (
        low + high + 1 if limit.topic == "cut" and high in limit.frames else low + high
        for limit, low, high in _windows(case, name)
    )
    return [min(max(frame // 2, 0), case.gold.frames - 1) for frame in frames]


def _moment(way: int) -> Probe:
    """The keyframe for a moment lies early, or with a `way` of 1 late."""

    def probe(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
        own = [(low, high) for each, low, high in _windows(case, name) if each == limit]
        low, high = own[0 if way < 0 else -1]
        frame = (low if way < 0 else high) + way * beyond
        rest = [f for f in _asked(case, name) if not low <= f <= high]
        shared = any(
            each != limit and each.topic != "cut" and low <= (a + b) // 2 <= high
            for each, a, b in _windows(case, name)
        )
        if shared or not 0 <= frame < case.gold.frames or not case.sight(name).shown[frame]:
            return None
        return _keyed(case, name, [*rest, frame])

    return probe


def _key_fit(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    return _keyed(case, name, _asked(case, name), min(limit.iou + (-_HAIR if beyond else _HAIR), 1))


def _key_count(case: Case, limit: Limit, name: str, beyond: bool) -> Answer:
    shown = np.flatnonzero(case.sight(name).shown).tolist()
    count = int(limit.amount) + beyond * (1 if limit.topic == "most_keys" else -1)
    frames = shown
    if limit.topic == "keyed_share":
        count, frames = int(limit.amount * len(shown)) + beyond, [*_asked(case, name), *shown]
        if case.limits.on("most_keys", actor=name):
            return None
    frames = list(dict.fromkeys(frames))
    return _keyed(case, name, frames[:count]) if 0 < count <= len(frames) else None


_EDGES, _MOMENTS = (_edge(-1), _edge(1)), (_moment(-1), _moment(1))
_PROBES: dict[Topic, tuple[Probe, ...]] = {
    **dict.fromkeys(("mean_iou", "min_iou"), (_overlap,)),
    **dict.fromkeys(("boxed", "found"), (_share,)),
    **dict.fromkeys(("mota", "idf1"), (_figure,)),
    **dict.fromkeys(("area", "angle", "tilt"), (_shape,)),
    **dict.fromkeys(("missing", "surplus", "lost", "gaps"), (_run,)),
    **dict.fromkeys(("switches", "occlusion_switches"), (_switches,)),
    **dict.fromkeys(("begin", "end", "gone", "hide"), _EDGES),
    **dict.fromkeys(("least_keys", "most_keys", "keyed_share"), (_key_count,)),
    **dict.fromkeys(("key", "middle"), (*_MOMENTS, _key_fit)),
    "cut": _MOMENTS,
    "lapse": (_run, _depth),
    "astray": (_astray,),
    "parted": (_parted(-1), _parted(1)),
    "flag": (_flag,),
    "unmoved": (_unmoved,),
}
