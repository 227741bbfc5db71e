"""Tracks for tests: literal ones, and seeded random ones that are full of gaps and ties."""

import numpy as np

from generator.tracks.track import Track


def track(id, frames, boxes, label="thing", angle=0.0):
    frames = np.array(frames, np.int64)
    count = len(frames)
    boxes = np.broadcast_to(np.array(boxes, float), (count, 4)).copy()
    return Track(str(id), label, frames, boxes, np.full(count, angle), np.zeros(count, bool))


def random_case(seed):
    """Gold, prediction and clip length. Odd seeds use a coarse grid, so that IoUs tie exactly."""
    random = np.random.default_rng(seed)
    length, coarse = int(random.integers(1, 30)), seed % 2
    field = random.choice([3, 8, 30])

    def wander():
        corner = random.uniform(0, field, 2) + random.normal(0, 0.5, (length, 2)).cumsum(axis=0)
        return np.hstack([corner, corner + random.uniform(2, 6, 2)])

    def with_gaps(id, boxes):
        start, stop = sorted(random.integers(-length, 2 * length, 2))
        frames = np.arange(length)
        keep = (
            (frames >= start)
            & (frames <= stop)
            & (random.random(length) < random.uniform(0.5, 1.3))
        )
        return track(id, frames[keep], (np.round(boxes) if coarse else boxes)[keep])

    paths = [wander() for _ in range(random.integers(0, 12))]
    guesses = []
    for _ in range(random.integers(0, 14)):
        guess = wander()
        if paths and random.random() < 0.85:
            first, second = random.integers(len(paths), size=2)
            cut = random.integers(length + 1)
            guess = np.vstack([paths[first][:cut], paths[second][cut:]])
            guess += np.tile(random.normal(0, random.choice([0, 0.3, 1]), (length, 2)), 2)
        guesses += [guess] * random.choice([1, 1, 1, 2])
    gold = [with_gaps(n, path) for n, path in enumerate(paths, 1)]
    return gold, [with_gaps(n, path) for n, path in enumerate(guesses, 1)], length


RULES = [
    {},
    {"hidden": "drop"},
    {"hidden": "ignore"},
    {"hidden": "keep"},
    {"min_visibility": 0.4},
    {"hidden": "drop", "min_visibility": 0.4},
]


def perfect_rows(gold, hidden=None, min_visibility=0):
    """Frames, ids and upright boxes, on hidden frames too unless the rule makes those wrong."""
    rows = []
    for number, actor in enumerate(gold.tracks):
        wanted = ~np.isnan(actor.boxes[:, 0])
        if hidden == "drop" or not (hidden or min_visibility):
            wanted &= ~actor.outside & (actor.visible_fraction >= min_visibility)
        sides, turn = actor.boxes[:, 2:] - actor.boxes[:, :2], np.radians(actor.angles)[:, None]
        grown = (sides * np.abs(np.cos(turn)) + sides[:, ::-1] * np.abs(np.sin(turn)) - sides) / 2
        boxes = actor.boxes + np.hstack([-grown, grown])
        rows.append((np.flatnonzero(wanted), np.full(wanted.sum(), number), boxes[wanted]))
    return tuple(map(np.concatenate, zip(*rows, strict=True)))
