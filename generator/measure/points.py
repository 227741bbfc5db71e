"""Point tracks: where a point of a surface is on every frame, and whether it shows."""

from random import Random

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.ranges import expand, groups
from generator.measure.collage import in_picture
from generator.measure.surfaces import Surfaces
from generator.tracks.points import Points
from generator.world.rigs import place_in, point_at


def follow(surfaces: Surfaces, queries: Floats, numbers: Ints) -> Points:
    """The tracks of the points at rows of (frame, x, y). `numbers` has each body's, and then 0."""
    world, count = surfaces.world, len(queries)
    frames, spots = queries[:, 0].astype(np.int64), queries[:, 1] + 1j * queries[:, 2]
    bodies, pieces = np.zeros((2, count), np.int64)
    for rows in groups(frames):
        collage = surfaces.collage(int(frames[rows[0]]), parts=True)
        top = collage.pieces_at(spots[rows])
        bodies[rows], pieces[rows] = collage.bodies[top], top - collage.silhouettes[top]

    xy, valid = np.empty((count, world.frames), complex), np.empty((count, world.frames), bool)
    for own in groups(bodies):
        rigging = surfaces.rigging(int(bodies[own[0]]))
        for rows in (own[some] for some in groups(rigging.numbers[frames[own]])):
            frame = int(frames[rows[0]])
            traits = rigging.rig(frame).traits[pieces[rows]]
            stance = rigging.stance(frame, np.arange(world.frames), pieces[rows])
            axes = stance.in_picture(traits["wheel"])
            places = place_in(axes[frames[rows], np.arange(len(rows))], spots[rows])
            xy[rows], valid[rows] = point_at(axes, places).T, (stance.matches & traits["known"]).T
    if world.background.recorded:  # nothing says how the things in a video move
        valid[bodies < 0] = False
    picked = np.arange(count), frames
    xy[picked], valid[picked] = spots, True

    visible = valid & in_picture(xy, world.size)
    for frame in np.flatnonzero(visible.any(axis=0)).tolist():
        collage = surfaces.collage(frame, parts=True)
        rows = np.flatnonzero(visible[:, frame])
        firsts = surfaces.first_pieces(collage)[bodies[rows]]
        lowest, highest = collage.leaving_seen((firsts + pieces[rows]) * (firsts >= 0))
        top = collage.pieces_at(xy[rows, frame])
        visible[rows, frame] = (firsts >= 0) & (lowest <= top) & (top <= highest)
    pairs = xy.view(np.float64).reshape(count, world.frames, 2)
    return Points(queries, pairs, visible, valid, numbers[bodies], world.size)


def sample(surfaces: Surfaces, count: int, shown: dict[int, Bools], random: Random) -> Floats:
    """Queries at pixels' middles. Every second one is on an actor, and the actors take turns.

    `shown` gives the frames on which each actor's body shows.
    """
    world, dice = surfaces.world, np.random.default_rng(random.getrandbits(128))
    frames, bodies = dice.integers(world.frames, size=count), np.full(count, -1)
    pixels = dice.integers(world.size[0] * world.size[1], size=count)
    actors = dice.permutation([body for body, own in shown.items() if own.any()]).tolist()
    for turn, body in enumerate(actors):
        rows = np.arange(2 * turn, count, 2 * len(actors))
        frames[rows], bodies[rows] = dice.choice(np.flatnonzero(shown[body]), len(rows)), body
    on_actors = np.flatnonzero(bodies >= 0)
    for rows in (on_actors[some] for some in groups(frames[on_actors])):
        collage = surfaces.collage(int(frames[rows[0]]))
        starts, lengths, pieces = collage.runs()
        for own in (rows[some] for some in groups(bodies[rows])):
            its = collage.bodies[pieces] == bodies[own[0]]
            if its.any():  # a sliver may hold no pixel's middle
                pixels[own] = dice.choice(expand(starts[its], (starts + lengths)[its])[1], len(own))
    y, x = np.divmod(pixels, world.size[0])
    return np.column_stack([frames, x + 0.5, y + 0.5])
