"""Optical flow: where the point in the middle of each pixel is on another frame."""

import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Bools, Complexes
from generator.measure.collage import Runs, in_picture, within
from generator.measure.surfaces import Surfaces
from generator.world.rigs import place_in, point_at

_STILL = 1e-7  # pixels


class Step:
    """The motion of all that one frame shows, to another frame.

    Most pixels move only with the camera. The others are worked out run by run.
    """

    def __init__(self, surfaces: Surfaces, frame: int, other: int) -> None:
        self._surfaces, self._frame, self._other = surfaces, frame, other
        self._size = surfaces.world.size
        self._collage, self._runs = collage, runs = surfaces.sight(frame)
        scales, offsets = surfaces.world.views.between(frame, other)
        self._middles = [np.arange(side) + 0.5 for side in self._size]
        self._panned = [self._middles[axis] * scales[axis] + offsets[axis] for axis in (0, 1)]

        here, there, self._known = surfaces.moves(collage, frame, other)
        with_camera = here.real * scales[0] + here.imag * (1j * scales[1])
        with_camera[:, 0] += complex(*offsets)
        moves = np.zeros(len(here), bool)
        moves[collage.silhouettes[np.abs(there - with_camera).max(axis=1) > _STILL]] = True
        rows = np.flatnonzero(moves[collage.silhouettes][runs.pieces])
        self._moving = moving = Runs(runs.starts[rows], runs.lengths[rows], runs.pieces[rows])

        # Within a piece the shift is affine, so three points settle it. Flat pieces have no runs.
        corners = np.array([[0], [1], [1j]])
        with np.errstate(divide="ignore", invalid="ignore"):
            shift, right, down = point_at(there, place_in(here, here[:, 0] + corners)) - here[:, 0]
            across, down = (right - shift - 1)[moving.pieces], (down - shift - 1j)[moving.pieces]
        y, x = np.divmod(moving.starts, self._size[0])
        self._starts = x + 0.5 + 1j * (y + 0.5)
        within_piece = self._starts - here[:, 0][moving.pieces]
        self._shifts = shift[moving.pieces] + within_piece.real * across + within_piece.imag * down
        self._slopes = across
        firsts = moving.lengths.cumsum() - moving.lengths
        self._steps = np.arange(moving.lengths.sum()) - firsts.repeat(moving.lengths)
        self._pixels = moving.starts.repeat(moving.lengths) + self._steps

    def flow(self) -> NDArray[np.float32]:
        """Height × width × (dx, dy)."""
        across, down = (self._panned[axis] - self._middles[axis] for axis in (0, 1))
        if across.any() or down.any():
            flow = across.astype(np.complex64) + (1j * down[:, None]).astype(np.complex64)
        else:
            flow = np.zeros(self._size[::-1], np.complex64)
        shifts, slopes = self._shifts.astype(np.complex64), self._slopes.astype(np.complex64)
        flow.ravel()[self._pixels] = self._along_runs(shifts, slopes)
        return np.asarray(flow).view(np.float32).reshape(*flow.shape, 2)

    def shown(self, unsure_ground: Bools) -> Bools:
        """Whether each pixel's point has a known motion, and shows on the other frame.

        The background's pixels that are marked in `unsure_ground` do not count.
        """
        here = self._runs.painted(self._collage.bodies.astype(np.int16), self._size)
        # What stands still shows wherever this frame's camera would see it on the other frame.
        later = self._surfaces.collage(self._other, camera=self._frame)
        shown: Bools = later.runs().painted(later.bodies.astype(np.int16), self._size) == here
        shown &= ~(unsure_ground & (here < 0))
        shown[:, ~within(self._panned[0], self._size[0])] = False
        shown[~within(self._panned[1], self._size[1])] = False
        shown.ravel()[self._pixels] = self._moving_shown()
        if not self._known.all():
            shown &= self._runs.painted(self._known, self._size)
        return shown

    def _moving_shown(self) -> Bools:
        collage, runs = self._surfaces.sight(self._other)
        firsts = self._surfaces.first_pieces(collage)[self._collage.bodies]
        later = firsts + np.arange(len(firsts)) - self._collage.silhouettes
        # A piece that the other frame lacks is out of the picture there, or its motion is unknown.
        later = (later * (self._known & (firsts >= 0)))[self._moving.pieces]
        lowest, highest = (
            each.astype(np.int32).repeat(self._moving.lengths)
            for each in collage.leaving_seen(later)
        )
        points = self._along_runs(self._starts + self._shifts, self._slopes + 1)
        inside = in_picture(points, self._size)

        # The four pixels round a point settle it if they agree. Otherwise the edges themselves do.
        tops = runs.painted(np.arange(len(collage.bodies), dtype=np.int32), self._size).ravel()
        x, y = ((each - 0.5).astype(np.int64) for each in (points.real, points.imag))
        corners, votes = y * self._size[0] + x, np.zeros(len(points), np.uint8)
        for offset in (0, 1, self._size[0], self._size[0] + 1):
            top = tops[offset:].take(corners, mode="clip")
            votes += (lowest <= top) & (top <= highest)
        at_edge = (x >= self._size[0] - 1) | (y >= self._size[1] - 1)
        seen: Bools = inside & (votes == 4)
        split = np.flatnonzero(inside & ((votes & 3 > 0) | at_edge))
        top = collage.pieces_at(points[split])
        seen[split] = (lowest[split] <= top) & (top <= highest[split])
        return seen

    def _along_runs(self, firsts: Complexes, slopes: Complexes) -> Complexes:
        """A value for each moving pixel, from the first of its run and the change per pixel."""
        values = slopes.repeat(self._moving.lengths)
        values *= self._steps.astype(values.real.dtype)
        values += firsts.repeat(self._moving.lengths)
        return values
