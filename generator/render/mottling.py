"""The mottles of one frame, as a gain for each pixel's brightness.

Every surface gives the grains that lie where it shows. Grains of one size are then blurred
together, whoever wears them, so that an outline between two such surfaces leaves no seam.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Complexes, Floats, Pixels
from generator.render.specks import Field, as_gain, in_picture, summed
from generator.render.tiles import Tile, mixed
from generator.world.bodies import World
from generator.world.mottle import DENSITY, Grains, Mottle
from generator.world.rigs import Rigging, as_complex_columns, place_in, point_at

_SIZES = {1: 0.94, 2.5: 0.34}
"""The radii of a mottle's grains, in its `grain`, and their contrasts, whose squares sum to 1."""
_FAINT, _SHARP = 0.25, 0.5  # pixels; a grain between these radii fades, as it is too fine to show
_TINT = (1, 1, 1.1)  # dark grains are a little browner, and light ones whiter
_SHIFT = 4  # bits of subpixel position given to OpenCV
_GROUND = 0
_UNMOVED = np.array([0, 1, 1j])


class Shown(NamedTuple):
    """A body in the picture."""

    body: int
    """Its index in the world."""
    matrix: Floats
    tile: Tile


class _Surface(NamedTuple):
    """Something that wears a mottle, as pieces that each move by an affine map."""

    name: tuple[str, ...]
    mottle: Mottle
    bounds: Floats
    """What may show of it, in stage pixels on the surface itself."""
    pieces: dict[int, Complexes]
    """By its number in the map of owners, each piece's axes in the picture."""


class Mottling:
    def __init__(self, world: World) -> None:
        self._world = world
        self._riggings: dict[int, Rigging] = {}

    @classmethod
    def of(cls, world: World) -> "Mottling | None":
        """None if nothing in the world wears a mottle."""
        worn = world.background.mottle or any(body.figure.sprite.mottle for body in world.bodies)
        return cls(world) if worn else None

    def camouflaged(
        self,
        backdrop: Pixels,
        bodies: Sequence[int],
        shadows: Sequence[Tile | None],
        tiles: Sequence[Tile | None],
    ) -> tuple[list[Tile | None], list[Tile | None]]:
        """The bodies' shadows and tiles, as far as their camouflage leaves them."""
        shares = [self._world.bodies[index].figure.sprite.camouflaged for index in bodies]
        faint = [_faded(t, n) if t and n else t for t, n in zip(shadows, shares, strict=True)]
        ground = backdrop.copy()
        for shadow in filter(None, faint):
            shadow.blend_into(ground, (0, 0, *self._world.size))
        pairs = zip(tiles, shares, strict=True)
        return faint, [_like(ground, tile, n) if tile and n else tile for tile, n in pairs]

    def gain(self, frame: int, scales: Floats, offsets: Floats, shown: Sequence[Shown]) -> Pixels:
        """For the camera at these scales and offsets, and these bodies from back to front."""
        world = self._world
        owners = np.full(world.size[::-1], _GROUND, np.int32)
        surfaces = []
        if mottle := world.background.mottle:
            corners = (np.array([(0, 0), world.size]) - offsets) / scales
            axes = np.array([complex(*offsets), scales[0], 1j * scales[1]])
            bounds = np.sort(corners, axis=0).ravel()
            surfaces.append(_Surface(("background",), mottle, bounds, {_GROUND: axes}))
        first = _GROUND + 1
        for each in shown:
            count, surface = self._claim(each, frame, owners, first)
            surfaces += [surface] if surface else []
            first += count

        alike = defaultdict(list)
        for surface in surfaces:
            alike[surface.mottle.grain].append(surface)
        changes = np.zeros(owners.shape, np.float32)
        for grain, wearers in alike.items():
            cover = self._cover(grain, shown)
            for size, contrast in _SIZES.items():
                radius = grain * size * scales[1]
                strength = min((radius - _FAINT) / (_SHARP - _FAINT), 1) * contrast
                if strength <= 0:
                    continue
                found = [g for one in wearers for g in self._grains(one, size, frame, owners)]
                places, tones = (np.concatenate(column) for column in zip(*found, strict=True))
                tones *= strength * radius**2 * math.sqrt(4 * math.pi / DENSITY)
                cv2.accumulateProduct(summed(places, tones, radius, world.size), cover, changes)
        return as_gain(changes, _TINT)

    def _claim(
        self, shown: Shown, frame: int, owners: NDArray[np.int32], first: int
    ) -> tuple[int, _Surface | None]:
        """Mark a body's pixels with numbers from `first` on. Returns how many it takes."""
        body = self._world.bodies[shown.body]
        left, top, right, bottom = shown.tile.rect
        own, inside = owners[top:bottom, left:right], shown.tile.kept[..., 0] < 128
        if (mottle := body.figure.sprite.mottle) is None or not inside.any():
            own[inside] = first
            return 1, None
        if shown.body not in self._riggings:
            self._riggings[shown.body] = Rigging.of_body(body)
        rigging = self._riggings[shown.body]
        rig, (across, down, origin) = rigging.rig(frame), as_complex_columns(shown.matrix)

        pieces = np.zeros(own.shape, np.int32)
        edges = rig.edges[rigging.poses[frame]]
        edges = edges.real * across + edges.imag * down + origin - complex(left + 0.5, top + 0.5)
        for piece in range(1, len(rig.traits)):
            cv2.fillPoly(pieces, _rings(edges[rig.owners == piece]), (piece,), shift=_SHIFT)
        own[inside] = pieces[inside] + first
        seen = np.unique(pieces[inside]).astype(np.int64)

        # The grains are laid on each piece in the pose where it is largest, at the usual scale.
        areas = np.abs((rig.axes[:, seen, 1].conj() * rig.axes[:, seen, 2]).imag)
        unit = float(
            np.median(np.hypot(*body.matrices[:, :, 1].T) / self._world.views.scales[:, 1])
        )
        laid = rig.axes[areas.argmax(axis=0), seen, None] * unit
        stance = rigging.stance(frame, np.array([frame]), seen)
        now = stance._replace(matrices=shown.matrix).in_picture(rig.traits["wheel"][seen])[0]
        axes = point_at(now[:, None], place_in(laid, _UNMOVED))
        axes[:, 1:] -= axes[:, :1]

        corners = (np.array([[left], [right]]) + 1j * np.array([top, bottom])).ravel()
        with np.errstate(divide="ignore", invalid="ignore"):  # a piece may be flat in this pose
            spots = np.nan_to_num(place_in(axes[:, None], corners)).reshape(-1, 1).view(float)
        reach = (body.figure.reach * unit).reshape(2, 2) + np.array([[-2], [2]])
        bounds = np.clip([spots.min(axis=0), spots.max(axis=0)], *reach).ravel()
        numbered = dict(zip((seen + first).tolist(), axes, strict=True))
        return len(rig.traits), _Surface(("body", body.name), mottle, bounds, numbered)

    def _grains(
        self, surface: _Surface, size: float, frame: int, owners: NDArray[np.int32]
    ) -> Iterator[Grains]:
        """Those of one size that show, in the picture."""
        mottle, radius = surface.mottle, surface.mottle.grain * size
        streams = partial(self._world.streams, "mottle", *surface.name, size)
        places, tones = mottle.grains(surface.bounds / radius, frame, streams)
        for number, axes in surface.pieces.items():
            moved = point_at(axes * (1, radius, radius), places)
            rows = in_picture(moved, self._world.size)
            spots = moved[rows]
            rows = rows[owners[spots.imag.astype(np.intp), spots.real.astype(np.intp)] == number]
            yield Grains(moved[rows], tones[rows] * mottle.contrast)

    def _cover(self, grain: float, shown: Sequence[Shown]) -> Field:
        """The share of each pixel that shows a surface with grains of this size."""

        def wears(mottle: Mottle | None) -> bool:
            return mottle is not None and mottle.grain == grain

        world = self._world
        cover = np.full(world.size[::-1], wears(world.background.mottle), np.float32)
        for body, _, tile in shown:
            left, top, right, bottom = tile.rect
            own = cover[top:bottom, left:right]
            opacity = 1 - tile.kept[..., 0] / np.float32(255)
            own += (wears(world.bodies[body].figure.sprite.mottle) - own) * opacity
        return cover


def _faded(shadow: Tile, share: float) -> Tile:
    return shadow._replace(kept=mixed(shadow.kept, np.full_like(shadow.kept, 255), share))


def _like(ground: Pixels, tile: Tile, share: float) -> Tile:
    """The tile, repainted by this share in the ground's colours. It still hides other bodies."""
    assert tile.color is not None
    left, top, right, bottom = tile.rect
    under = ground[top:bottom, left:right]
    # Just what blending takes away, so that rounding leaves no trace of the outline.
    taken = np.subtract(under, cv2.multiply(under, tile.kept, scale=1 / 255))
    return tile._replace(color=mixed(tile.color, taken, share))


def _rings(edges: Complexes) -> list[NDArray[np.int32]]:
    """A piece's edges as closed outlines, in OpenCV's fixed point."""
    corners = np.rint(edges[:, :1].copy().view(float) * (1 << _SHIFT)).astype(np.int32)
    return np.split(corners, np.flatnonzero(edges[1:, 0] != edges[:-1, 1]) + 1)
