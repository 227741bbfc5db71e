"""Searching for answers that a task scores wrongly. Hypothesis draws them, and shrinks a find."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
from hypothesis import HealthCheck, find, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample

from generator.base.arrays import Floats
from generator.benchmark.auditing.case import Case
from generator.benchmark.auditing.mutations import KINDS, SURPLUS, Mutation, still
from generator.grading.annotator import CAREFUL, annotate
from generator.grading.attempt import Attempt
from generator.grading.conditions.surplus import FOLLOWS
from generator.grading.reference import HIT
from generator.grading.verdict import Verdict, scored
from generator.tracks.track import Track

MOST_FOR_NOTHING = 20
_SPRAYED = 12
_PERCENT = st.integers(0, 100)
_KEYED = ("key", "middle", "cut", "least_keys", "most_keys", "keyed_share")
T = TypeVar("T")


def mutations(frames: int) -> st.SearchStrategy[Mutation]:
    lengths = st.integers(1, 15) | st.integers(1, frames)
    amounts = st.integers(-12, 12) | st.integers(-100, 100)
    return st.builds(
        Mutation, st.sampled_from(KINDS), st.integers(0, 30), _PERCENT, lengths, amounts
    )


def rises(case: Case, tries: int) -> Iterator[str]:
    """A chain of mutations of a good answer, of which the last does harm and raises the score."""
    good = annotate(case, CAREFUL)
    keyed = {
        check.name
        for check in case.task.checks
        for condition in check.conditions.values()
        if any(limit.topic in _KEYED for limit in condition.limits(case.reference))
    }

    def rise(chain: list[Mutation]) -> str | None:
        tracks, steps = good, list[tuple[Attempt, Verdict]]()
        for number, mutation in enumerate(chain):
            tracks = mutation.applied(tracks, case.gold.frames)
            steps.append((after := case.attempt(tracks), scored(case.task, after)))
            (before, old), new = steps[max(number - 1, 0)], steps[-1][1]
            # With other keyframes, an answer may well be better where keyframes are graded.
            same_keys = mutation.kind in SURPLUS or _key_frames(before) == _key_frames(after)
            if old.rejected and not same_keys:
                continue
            gain = sum(
                one.weight * (other.passed - one.passed)
                for one, other in zip(old.checks, new.checks, strict=True)
                if same_keys or one.name not in keyed or one.passed
            )
            if gain > 0 and (mutation.kind in SURPLUS or _is_worse(after, before)):
                done = ", then ".join(map(str, chain[:number]))
                return f"after {done}, {mutation} raises the score from {old.score} to {new.score}"
        return None

    yield from _found(
        st.lists(mutations(case.gold.frames), min_size=2, max_size=4), rise, case, tries
    )


def rewards_for_nothing(case: Case, others: Sequence[Case], tries: int) -> Iterator[str]:
    """Still boxes on objects that move, and the right answer among many from other seeds."""
    guesses = [track for other in others for track in other.solution.tracks]
    if guesses:
        spray = (guesses * _SPRAYED)[: _SPRAYED * len(case.solution.tracks)]
        spray = [track for track in spray if track.frames[-1] < case.gold.frames]
        score = scored(case.task, case.attempt([*case.solution.tracks, *spray])).score
        if score > MOST_FOR_NOTHING and spray:
            yield f"the right answer among {len(spray)} tracks from other seeds scores {score}"

    def reward(places: tuple[int, int, int]) -> str | None:
        (at, *span), stills = places, []
        for track in (case.solved[name] for name in case.targets):
            start, end = track.frames[np.sort(span) * (len(track.frames) - 1) // 100].tolist()
            stills.append(
                still(track, at * (len(track.frames) - 1) // 100, start, end, case.gold.frames)
            )
        attempt = case.attempt(
            [*stills, *(t for t in case.solution.tracks if t.id not in case.targets)]
        )
        follows = (attempt.matched[case.reference.counted] >= HIT).mean() >= FOLLOWS
        if (score := scored(case.task, attempt).score) <= MOST_FOR_NOTHING or follows:
            return None
        shown = f"shown from {min(span)}% to {max(span)}%"
        return f"still boxes from {at}% of each track, {shown}, score {score}"

    ends = st.sampled_from([0, 100]) | _PERCENT
    yield from _found(st.tuples(_PERCENT, ends, ends), reward, case, tries // 4)


def _found(
    strategy: st.SearchStrategy[T], flaw: Callable[[T], str | None], case: Case, tries: int
) -> Iterator[str]:
    """The simplest example with a flaw, if so many tries meet one."""
    options = settings(
        max_examples=max(tries, 1),
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    with TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)  # or it would leave a cache in the working directory
        try:
            example = find(
                strategy, lambda each: bool(flaw(each)), settings=options, random=Random(case.seed)
            )
        except NoSuchExample:
            return
        finally:
            set_hypothesis_home_dir(None)
    yield str(flaw(example))


def _is_worse(one: Attempt, other: Attempt) -> bool:
    """Nothing fits better, be it any box or an object's own track, and no surplus has gone."""
    gains = _merits(one) - _merits(other)
    return bool((gains <= 1e-9).all() and (gains < -1e-9).any())


def _merits(attempt: Attempt) -> Floats:
    def by_frame(frames: Sequence[int] | np.ndarray) -> Floats:
        return np.bincount(frames, minlength=attempt.gold.frames).astype(float)

    reference, matches = attempt.reference, attempt.matches
    drawn = by_frame(attempt.boxes.frames[attempt.counted])
    needed = by_frame(reference.boxes.frames[reference.counted])
    false = drawn - by_frame(matches.frames[matches.iou >= HIT])
    surplus = len(attempt.unpaired_tracks())
    tilt, turn = np.zeros(len(attempt.matched)), attempt.boxes.angles[matches.columns]
    tilt[matches.rows] = 90 - np.abs((turn - reference.boxes.angles[matches.rows] + 90) % 180 - 90)
    own = np.zeros((len(reference.targets), attempt.gold.frames))
    for row, pair in enumerate(map(attempt.pair, reference.targets)):
        own[row] = pair.iou - pair.surplus if pair else 0
    boxed = np.minimum(drawn, needed)
    return np.concatenate([attempt.matched, own.ravel(), tilt, boxed, -false, [-surplus]])


def _key_frames(attempt: Attempt) -> list[int]:
    tracks: Sequence[Track] = attempt.tracks
    return sorted(key.frame for track in tracks for key in track.keys or ())
