"""Optical flow: where the point in the middle of each pixel is on another frame."""

import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Bools, Complexes, Ints
from generator.measure.collage import in_picture, within
from generator.measure.surfaces import Surfaces
from generator.world.rigs import place_in, point_at

_STILL = 1e-7  # pixels


class FlowStep:
    """The motion of all that one frame shows, to another frame. It is worked out run by run."""

    def __init__(self, surfaces: Surfaces, frame: int, other: int) -> None:
        self._surfaces, self._frame, self._other = surfaces, frame, other
        self._size = surfaces.world.size
        self._collage, self._runs = collage, runs = surfaces.sight(frame)
        self._here, self._there, self._known = here, there, _ = surfaces.moves(
            collage, frame, other
        )

        # A piece's shift is affine, so three points settle it. Pieces of no area have no runs.
        origins, corners = here[:, 0], np.array([[0], [1], [1j]])
        with np.errstate(divide="ignore", invalid="ignore"):
            shift, right, below = point_at(there, place_in(here, origins + corners)) - origins
            across, down = (right - shift - 1)[runs.pieces], (below - shift - 1j)[runs.pieces]
        y, x = np.divmod(runs.starts, self._size[0])
        self._starts = x + 0.5 + 1j * (y + 0.5)
        offsets = self._starts - origins[runs.pieces]
        self._shifts = shift[runs.pieces] + offsets.real * across + offsets.imag * down
        self._slopes = across

    def flow(self) -> NDArray[np.float32]:
        """Height × width × (dx, dy)."""
        width, height = self._size
        # A zoom stretches every row alike. Apart from that, most runs move as one.
        stretch = self._surfaces.world.views.between(self._frame, self._other)[0][0] - 1
        shifts = (self._shifts - stretch * self._starts.real).astype(np.complex64)
        flow, slopes = shifts.repeat(self._runs.lengths), self._slopes - stretch
        uneven = np.flatnonzero(np.abs(slopes) > _STILL / 10)
        pixels, own = self._along_runs(uneven, shifts, slopes.astype(np.complex64))
        flow[pixels] = own
        flow = flow.reshape(height, width)
        if stretch:
            flow += (stretch * (np.arange(width) + 0.5)).astype(np.complex64)
        return np.asarray(flow).view(np.float32).reshape(height, width, 2)

    def shown(self, unsure_ground: Bools) -> Bools:
        """Whether each pixel's point has a known motion, and shows on the other frame.

        The background's pixels that are marked in `unsure_ground` do not count.
        """
        collage, (width, height) = self._collage, self._size
        here = self._runs.painted(collage.bodies.astype(np.int16), self._size)
        # What stands still shows wherever this frame's camera would see it on the other frame.
        later = self._surfaces.collage(self._other, camera=self._frame)
        shown: Bools = later.runs().painted(later.bodies.astype(np.int16), self._size) == here
        shown &= ~(unsure_ground & (here < 0))
        scales, offsets = self._surfaces.world.views.between(self._frame, self._other)
        shown[:, ~within((np.arange(width) + 0.5) * scales[0] + offsets[0], width)] = False
        shown[~within((np.arange(height) + 0.5) * scales[1] + offsets[1], height)] = False

        with_camera = self._here.real * scales[0] + self._here.imag * (1j * scales[1])
        with_camera[:, 0] += complex(*offsets)
        moves = np.zeros(len(with_camera), bool)
        moves[collage.silhouettes[np.abs(self._there - with_camera).max(axis=1) > _STILL]] = True
        moving = np.flatnonzero(moves[collage.silhouettes][self._runs.pieces])
        pixels, points = self._along_runs(moving, self._starts + self._shifts, self._slopes + 1)
        shown.ravel()[pixels] = self._arrive(moving, points)
        if not self._known.all():
            shown &= self._runs.painted(self._known, self._size)
        return shown

    def _arrive(self, moving: Ints, points: Complexes) -> Bools:
        """Whether the pixels of these runs, which go to these points, show there."""
        (collage, runs), (width, height) = self._surfaces.sight(self._other), self._size
        firsts = self._surfaces.first_pieces(collage)[self._collage.bodies]
        later = firsts + np.arange(len(firsts)) - self._collage.silhouettes
        # A piece that the other frame lacks is out of the picture there, or its motion is unknown.
        later = (later * (self._known & (firsts >= 0)))[self._runs.pieces[moving]]
        limits = np.array(collage.leaving_seen(later), np.int32)
        lowest, highest = limits.repeat(self._runs.lengths[moving], axis=1)
        inside = in_picture(points, self._size)

        # The four pixels round a point settle it if they agree. Otherwise the edges themselves do.
        tops = runs.painted(np.arange(len(collage.bodies), dtype=np.int32), self._size).ravel()
        x, y = ((each - 0.5).astype(np.int64) for each in (points.real, points.imag))
        corners, votes = y * width + x, np.zeros(len(points), np.uint8)
        for offset in (0, 1, width, width + 1):
            top = tops[offset:].take(corners, mode="clip")
            votes += (lowest <= top) & (top <= highest)
        seen: Bools = inside & (votes == 4)
        split = np.flatnonzero(inside & ((votes & 3 > 0) | (x >= width - 1) | (y >= height - 1)))
        top = collage.pieces_at(points[split])
        seen[split] = (lowest[split] <= top) & (top <= highest[split])
        return seen

    def _along_runs(
        self, some: Ints, firsts: np.ndarray, slopes: np.ndarray
    ) -> tuple[Ints, np.ndarray]:
        """The pixels of some runs and a value for each, from each run's first and its change."""
        lengths = self._runs.lengths[some]
        steps = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
        values = slopes[some].repeat(lengths)
        values *= steps.astype(values.real.dtype)
        values += firsts[some].repeat(lengths)
        return self._runs.starts[some].repeat(lengths) + steps, values
