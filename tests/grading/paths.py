"""Ways in which right work is added, step by step, from the start to the solution."""

from dataclasses import replace

from generator.grading.regrouping import true_legs
from generator.tracks.editing import closed, keys_before, rekeyed
from generator.tracks.editor import Job


def key_by_key(clip, tracks=None):
    """One object after another. The last box hangs on, as it does in the tool."""
    done = []
    for track in tracks or clip.solution.tracks:
        for count in range(1, len(track.keys) + 1):
            yield [*done, rekeyed(track, track.keys[:count], clip.gold.frames)]
        done.append(track)


def frame_by_frame(clip, steps=20):
    """All objects together, each closed where the work has got to."""
    for step in range(1, steps + 1):
        until = clip.gold.frames * step // steps
        kept = ((track, closed(keys_before(track, until))) for track in clip.solution.tracks)
        yield [rekeyed(track, keys, clip.gold.frames) for track, keys in kept]


def boxes_then_flags(clip):
    (track,) = clip.solution.tracks
    first = track.keys[0]
    bare = [key._replace(occluded=False, attributes=first.attributes) for key in track.keys]
    yield from key_by_key(clip, [replace(track, keys=tuple(bare))])
    for count in range(1, len(bare) + 1):
        yield [rekeyed(track, [*track.keys[:count], *bare[count:]], clip.gold.frames)]


def mending(clip):
    """From the first frame on, the solution's keyframes take the place of the start's."""
    (given,), (right,) = clip.start.tracks, clip.solution.tracks
    for key in (key for key in right.keys if key not in given.keys):
        keys = [k for k in right.keys if k.frame <= key.frame]
        keys += [k for k in given.keys if k.frame > key.frame]
        yield [rekeyed(right, keys, clip.gold.frames)]
    yield [right]


def splitting_and_merging(clip):
    job, pieces = Job(clip.start.tracks, clip.gold.size, clip.gold.frames), {}
    legs = true_legs(clip.scene.task.reference(clip.gold, clip.start))
    for item, own in zip(list(job.objects), legs, strict=True):
        for index, leg in enumerate(own):
            if index:
                item = job.split(item, leg.latest)
                yield job.tracks()
            pieces.setdefault(leg.actor, []).append(item)
    for first, *others in pieces.values():
        for other in others:
            assert job.merge(first, other)
            yield job.tracks()


def paths_of(clip):
    if clip.name in ("split_seq", "merge_seq", "swap_seq"):
        return [splitting_and_merging]
    if clip.start.tracks:
        return [mending]
    flagged = clip.name in ("pole_seq", "park_seq")
    return [key_by_key, frame_by_frame, *[boxes_then_flags] * flagged]
