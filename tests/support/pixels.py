"""Measuring actors in rendered pixels, with no help from the gold code.

A matte is the real renderer's picture of the real world, with one body painted white and
everything else black.
"""

from dataclasses import replace

import numpy as np

from generator.render.renderer import Renderer
from generator.world.art.drawing import Drawing
from generator.world.backgrounds.plain import Plain
from generator.world.bodies import Figure

BLACK = Plain(kind="plain", color="black")


class _Painted(Figure):
    def __init__(self, figure, color):
        super().__init__(figure.sprite)
        self.original, self.color, self.made = figure, color, {}

    def drawing(self, pose):
        if pose not in self.made:
            parts = self.original.drawing(pose).parts
            flat = {"color": self.color, "fade_to": None, "texture": None}
            self.made[pose] = Drawing(tuple(replace(part, **flat) for part in parts))
        return self.made[pose]

    def outline(self, pose):
        return self.original.outline(pose)


class Mattes:
    def __init__(self, clip, actor):
        world = clip._instance.world
        self.body = next(b for b in world.bodies if b.name == actor and not b.is_fixture)
        white = replace(self.body, figure=_Painted(self.body.figure, (255, 255, 255)))
        bodies = [
            white if b is self.body else replace(b, figure=_Painted(b.figure, (0, 0, 0)))
            for b in world.bodies
        ]
        self._alone = replace(world, background=BLACK, bodies=(white,), ranks=world.ranks[:, :1])
        self._in_view = Renderer(self._alone, shadows=False)
        self._visible = Renderer(replace(world, background=BLACK, bodies=bodies), shadows=False)

    def visible(self, frame):
        return self._visible.rgb(frame)[..., 0] / 255

    def in_view(self, frame):
        return self._in_view.rgb(frame)[..., 0] / 255

    def whole(self, frame):
        """The uncut coverage, and where its top-left pixel lies in the picture."""
        (white,) = self._alone.bodies
        bounds = white.loose_bounds[frame]
        corner = np.floor(bounds[:2]) - 4
        size = tuple(int(side) for side in bounds[2:] - corner + 4)
        matrices = white.matrices.copy()
        matrices[:, :, 2] -= corner
        world = replace(self._alone, size=size, bodies=(replace(white, matrices=matrices),))
        return Renderer(world, shadows=False).rgb(frame)[..., 0] / 255, corner


def centroid(coverage):
    columns, rows = coverage.sum(axis=0), coverage.sum(axis=1)
    return np.array([np.average(np.arange(len(a)) + 0.5, weights=a) for a in (columns, rows)])


def edges(coverage):
    """Left, top, right and bottom, to a fraction of a pixel."""
    low, high = [], []
    for peaks in (coverage.max(axis=0), coverage.max(axis=1)):
        first, last = np.flatnonzero(peaks >= 0.1)[[0, -1]]
        low.append(first + 1 - peaks[first])
        high.append(last + peaks[last])
    return np.array(low + high)


def extent_along(coverage, corner, degrees):
    """How far the covered pixels reach along turned axes: low x, low y, high x, high y."""
    rows, columns = np.nonzero(coverage >= 0.4)
    turned = (columns + 0.5 + corner[0] + 1j * (rows + 0.5 + corner[1])) * np.exp(
        -1j * np.radians(degrees)
    )
    return np.array([turned.real.min(), turned.imag.min(), turned.real.max(), turned.imag.max()])


def assert_gold_matches_pixels(clip, actor, frames, edge_tolerance):
    """Returns how many of the frames showed the actor."""
    track, mattes, shown = clip.gold[actor], Mattes(clip, actor), 0
    for frame in frames:
        where = f"{actor} on frame {frame}"
        visible, in_view = mattes.visible(frame), mattes.in_view(frame)
        whole, corner = mattes.whole(frame)
        (shape,) = mattes.body.silhouettes(np.array([frame]))
        assert abs(whole.sum() - shape.area) <= 0.1 * shape.length, where
        assert np.hypot(*(centroid(whole) + corner - shape.centroid.coords[0])) <= 0.25, where
        assert abs(visible.sum() / whole.sum() - track.visible_fraction[frame]) <= 0.02, where

        # Antialiased edges overlap a little where shapes do not, so flags are judged by pixels
        # that are wholly or mostly affected.
        hidden = in_view - visible
        if track.outside[frame]:
            assert (visible > 0.75).sum() <= 1, where
            continue
        shown += 1
        assert visible.sum() > 0.3, where
        assert hidden.sum() > 0.3 if track.occluded[frame] else (hidden > 0.75).sum() <= 1, where
        box = track.boxes[frame]
        if track.rotated:
            angle = track.angles[frame]
            centre = complex(*(box[:2] + box[2:]) / 2) * np.exp(-1j * np.radians(angle))
            half = (box[2:] - box[:2]) / 2
            wanted = np.tile([centre.real, centre.imag], 2) + np.append(-half, half)
            assert np.abs(extent_along(whole, corner, angle) - wanted).max() <= 1.5, where
        elif in_view.sum() > 0.999 * whole.sum():
            assert np.abs(edges(in_view) - box).max() <= edge_tolerance, where
        elif in_view.max() == 1:  # the picture's edge makes sharp corners of its own
            _assert_tight(in_view, box, where)
        if visible.max() == 1:
            _assert_tight(visible, track.visible_boxes[frame], where)
    return shown


def _assert_tight(coverage, box, where):
    """Nothing solid lies beyond the box, and something lies within 1.5 px of each side."""
    for peaks, low, high in zip((coverage.max(0), coverage.max(1)), box[:2], box[2:], strict=True):
        solid, faint = np.flatnonzero(peaks > 0.6), np.flatnonzero(peaks > 0)
        assert low - 0.5 <= solid[0] + 0.5 and solid[-1] + 0.5 <= high + 0.5, where
        assert faint[0] <= low + 1.5 and faint[-1] + 1 >= high - 1.5, where
