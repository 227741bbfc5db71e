"""A world's bodies as pieces of surface: where they are on each frame, and how they move."""

from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Complexes, Ints
from generator.base.cache import Cache
from generator.measure.collage import NUDGE, Collage, Runs
from generator.world.bodies import World
from generator.world.rigs import PLAIN, TRAITS, Rigging, Stance, as_complex_columns

_PLAIN = np.array([PLAIN], TRAITS)
_CACHE_BYTES = 4_000_000  # a few frames, as flow and its validity use the same ones


class ShownPieces(NamedTuple):
    """A frame's pieces, and the pixels that each one shows on."""

    collage: Collage
    runs: Runs

    @property
    def nbytes(self) -> int:
        return 2 * self.collage.edges.nbytes + 3 * self.runs.starts.nbytes + 1000


class Surfaces:
    def __init__(self, world: World) -> None:
        self.world = world
        seen = [world.in_picture(world.bounds_near_picture(body)) for body in world.bodies]
        self._near = np.array(seen, bool).reshape(-1, world.frames).T
        self._riggings = {-1: Rigging.of_background(world.views)}
        self._sights = Cache(_CACHE_BYTES)

    def rigging(self, body: int) -> Rigging:
        """Of the body with this index in the world, or of the background for -1."""
        if body not in self._riggings:
            self._riggings[body] = Rigging.of_body(self.world.bodies[body])
        return self._riggings[body]

    def sight(self, frame: int) -> ShownPieces:
        def made() -> ShownPieces:
            collage = self.collage(frame, parts=True)
            return ShownPieces(collage, collage.runs())

        return self._sights.get(frame, made)

    def sight_of_bodies(self, frame: int) -> ShownPieces:
        """The pixels that each body shows on, by part only if the parts are worked out anyway."""
        if len(self._riggings) > 1:
            return self.sight(frame)
        collage = self.collage(frame)
        return ShownPieces(collage, collage.runs())

    def collage(self, frame: int, *, parts: bool = False, camera: int | None = None) -> Collage:
        """The frame's silhouettes and, if asked, their `parts`, seen by any frame's `camera`."""
        world = self.world
        indices = world.back_to_front(frame, self._near[frame])
        edges, owners, traits = [np.empty((0, 2), complex)], [np.empty(0, np.int64)], [_PLAIN]
        matrices, counts, first = [np.zeros((2, 3))], [0], 1
        for index in indices:
            body = world.bodies[index]
            rim = body.figure.outline(int(body.poses[frame])).rim
            edges.append(rim)
            owners.append(np.full(len(rim), first))
            traits.append(_PLAIN)
            counts.append(len(rim))
            matrices.append(body.matrices[frame])
            if parts:
                rigging = self.rigging(index)
                rig = rigging.rig(frame)
                edges.append(rig.edges[rigging.poses[frame]])
                owners.append(rig.owners + first)
                traits[-1] = rig.traits
                counts[-1] += len(rig.owners)
            first += len(traits[-1])

        maps = np.array(matrices)
        if camera is not None:
            scales, offsets = world.views.between(frame, camera)
            maps *= scales[:, None]
            maps[:, :, 2] += offsets
        right, down, origin = (as_complex_columns(maps) - (0, 0, NUDGE)).T.repeat(counts, axis=1)
        ends, pieces = np.concatenate(edges).T.copy(), np.array([len(each) for each in traits])
        return Collage(
            world.size,
            ends.real * right + ends.imag * down + origin,
            np.concatenate(owners),
            (pieces.cumsum() - pieces).repeat(pieces),
            np.array([-1, *indices]).repeat(pieces),
            np.concatenate(traits, dtype=TRAITS),
        )

    def moves(self, collage: Collage, frame: int, other: int) -> tuple[Complexes, Complexes, Bools]:
        """For each piece of a frame: its axes there and on the other, and if both are known."""
        firsts = np.flatnonzero(collage.silhouettes == np.arange(len(collage.silhouettes)))
        counts, both = np.diff(firsts, append=len(collage.silhouettes)), np.array([frame, other])
        stances = (
            self.rigging(body).stance(frame, both) for body in collage.bodies[firsts].tolist()
        )
        axes, *others = (np.concatenate(each, axis=1) for each in zip(*stances, strict=True))
        stance = Stance(axes, *(each.repeat(counts, axis=1) for each in others))
        here, there = stance.in_picture(collage.traits["wheel"])
        return here, there, collage.traits["known"] & stance.matches[1]

    def first_pieces(self, collage: Collage) -> Ints:
        """Each body's silhouette in a collage, or -1. The last item is the background's."""
        firsts = np.full(len(self.world.bodies) + 1, -1)
        firsts[collage.bodies] = collage.silhouettes
        return firsts
