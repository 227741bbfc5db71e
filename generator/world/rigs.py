"""How a body's parts move from pose to pose, found by matching their corners.

A rig cuts a sprite into pieces that each move by an affine map. Most parts are one piece. A part
that changes shape, such as a bending limb, is a strip of triangles. Piece 0 is all that stays
still beneath the others; it has no edges of its own, as the silhouette bounds it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Bools, Complexes, Floats, Ints
from generator.base.ranges import expand
from generator.world.art.drawing import Drawing, Part
from generator.world.art.outlines import limb_corners
from generator.world.art.rings import Rings
from generator.world.bodies import Body
from generator.world.camera import Views

TRAITS = np.dtype([("above", np.int64), ("solid", bool), ("wheel", bool), ("known", bool)])
"""Of a piece: how many later pieces belong to its own part or wheel, and so never hide it; whether
it adds to the silhouette; whether it turns about an axle; and whether its motion is known."""
PLAIN = (0, True, False, True)
"""The traits of a piece 0."""

_UNMOVED = np.array([0, 1, 1j])
_NOISE = 1e-9  # as a share of a part's size
_TIP = 2  # the corner in the middle of a limb's first end


@dataclass(frozen=True, eq=False)
class Rig:
    """The pieces of some poses that have the same parts, in painting order and sprite units."""

    edges: Complexes
    """(pose, edge, end)."""
    owners: Ints
    """The piece that each edge bounds."""
    axes: Complexes
    """(pose, piece, 3): an origin and two steps, in which a point of the piece keeps its place."""
    traits: np.ndarray


class Stance(NamedTuple):
    """Some pieces on some frames. Each array's first two axes are frame and piece, or broadcast."""

    axes: Complexes
    """In sprite units."""
    matrices: Floats
    turns: Floats
    """How far its wheels have turned."""
    matches: Bools
    """Whether the frame has the rig that the pieces are from."""

    def in_picture(self, wheels: Bools) -> Complexes:
        """The axes in the picture, given which of the pieces are parts of wheels."""
        axes, turns = self.axes, self.turns * wheels
        if turns.any():
            axes = axes * np.exp(2j * np.pi * turns[..., None] * (0, 1, 1))
        columns = as_complex_columns(self.matrices)
        placed: Complexes = axes.real * columns[..., :1] + axes.imag * columns[..., 1:2]
        placed[..., 0] += columns[..., 2]
        return placed


@dataclass(frozen=True, eq=False)
class Rigging:
    """A body's rig on each frame. It has several if its parts change, as when it puts on a hat."""

    rigs: list[Rig]
    numbers: Ints
    """This and the rest have a row for each frame."""
    poses: Ints
    """Within that rig."""
    matrices: Floats
    turns: Floats

    @classmethod
    def of_body(cls, body: Body) -> "Rigging":
        poses, which = np.unique(body.poses, return_inverse=True)
        groups: dict[object, list[Drawing]] = {}
        places = []
        for pose in poses.tolist():
            drawing = body.figure.drawing(body.figure.shaped_like(pose))
            kinds = tuple((part.detail, part.axle is None) for part in drawing.parts)
            groups.setdefault(kinds, []).append(drawing)
            places.append((list(groups).index(kinds), len(groups[kinds]) - 1))
        cycle, (numbers, poses) = body.figure.sprite.cycle, np.array(places)[which].T
        turns = body.cycles * (cycle.turns if cycle else 0) % 1
        return cls([_rig(each) for each in groups.values()], numbers, poses, body.matrices, turns)

    @classmethod
    def of_background(cls, views: Views) -> "Rigging":
        """One piece, which is the stage."""
        matrices = np.dstack([views.scales[:, None] * np.eye(2), views.offsets])
        zeros = np.zeros(len(matrices), np.int64)
        return cls([_rig([Drawing(())])], zeros, zeros, matrices, np.zeros(len(matrices)))

    def rig(self, frame: int) -> Rig:
        return self.rigs[int(self.numbers[frame])]

    def stance(self, frame: int, frames: Ints, pieces: Ints | slice = slice(None)) -> Stance:
        """One frame's pieces on others. Where those have another rig, a first pose stands in."""
        matches = self.numbers[frames] == self.numbers[frame]
        axes = self.rig(frame).axes[:, pieces][self.poses[frames] * matches]
        return Stance(axes, self.matrices[frames, None], self.turns[frames, None], matches[:, None])


def as_complex_columns(matrices: Floats) -> Complexes:
    """Where each 2×3 matrix takes a step right, a step down, and the origin."""
    return matrices[..., 0, :] + 1j * matrices[..., 1, :]


def place_in(axes: Complexes, points: Complexes) -> Complexes:
    """Each point's coordinates along its own axes. `point_at` is the reverse."""
    origin, first, second = np.moveaxis(axes, -1, 0)
    offsets = (points - origin).conj()
    along = (offsets * second).imag - 1j * (offsets * first).imag
    return np.asarray(along / (first.conj() * second).imag)


def point_at(axes: Complexes, places: Complexes) -> Complexes:
    points: Complexes = axes[..., 0] + places.real * axes[..., 1] + places.imag * axes[..., 2]
    return points


class _Cut(NamedTuple):
    """One part as pieces, which all have as many edges."""

    edges: Complexes
    """(pose, piece, edge, end)."""
    axes: Complexes
    known: bool = True
    rigid: bool = False
    """Whether it is one piece, whose axes take it from the first pose to each."""


def _rig(drawings: Sequence[Drawing]) -> Rig:
    count = len(drawings)
    cuts = [_Cut(np.empty((count, 1, 0, 2), complex), np.tile(_UNMOVED, (count, 1, 1)))]
    traits = [PLAIN]
    wheels: dict[complex, list[int]] = {}
    for parts, cut in _joined(list(_moving_or_above(drawings))):
        cuts.append(cut)
        pieces, axle = cut.axes.shape[1], parts[0].axle
        if axle is not None:
            wheels.setdefault(np.round(axle, 9), []).append(len(traits))
        kind = not parts[0].detail, axle is not None, cut.known
        traits += [(above, *kind) for above in reversed(range(pieces))]
    table = np.array(traits, TRAITS)
    for members in wheels.values():
        table["above"][members] = members[-1] - np.array(members)
    sides = [cut.edges.shape[2] for cut in cuts for _ in range(cut.edges.shape[1])]
    return Rig(
        np.concatenate([cut.edges.reshape(count, -1, 2) for cut in cuts], axis=1),
        np.arange(len(sides)).repeat(sides),
        np.concatenate([cut.axes for cut in cuts], axis=1),
        table,
    )


def _joined(every: Sequence[Sequence[Part]]) -> Iterator[tuple[Sequence[Part], _Cut]]:
    """Each part's pieces. Parts in a row that move as one, such as a head's, become one piece."""
    groups: list[list[tuple[Sequence[Part], _Cut]]] = []
    rings = Rings.of(np.array([part.shape for parts in every for part in parts], object))
    edges, shapes = rings.edges()
    for number, parts in enumerate(every):
        ends = np.searchsorted(shapes, np.arange(len(parts) + 1) + number * len(parts))
        cut = _cut(parts, edges[ends[0] : ends[-1]], ends[1:] - ends[:-1])
        last = groups[-1][-1][1] if groups else None
        if cut.rigid and last and last.rigid and np.abs(cut.axes - last.axes).max() < _NOISE:
            groups[-1].append((parts, cut))
        else:
            groups.append([(parts, cut)])
    for group in groups:
        parts, cut = group[0]
        if len(group) > 1:
            united = shapely.union_all(shapely.make_valid([each[0].shape for each, _ in group]))
            edges = Rings.of(np.array([united], object)).edges()[0]
            cut = cut._replace(edges=point_at(cut.axes[:, :, None, None], edges))
            parts = max((each for each, _ in group), key=lambda each: each[0].detail)
        yield parts, cut


def _moving_or_above(drawings: Sequence[Drawing]) -> Iterator[tuple[Part, ...]]:
    """Each part in all the poses, from the first part that moves."""
    moved = False
    for parts in zip(*(drawing.parts for drawing in drawings), strict=True):
        first = parts[0]
        if moved := (
            moved
            or first.axle is not None
            or any(part.shape is not first.shape and part.shape != first.shape for part in parts)
        ):
            yield parts


def _cut(parts: Sequence[Part], edges: Complexes, counts: Ints) -> _Cut:
    """One part's pieces, given its edges in all the poses and how many each pose has."""
    numbers = [limb_corners(p.bends, n) for p, n in zip(parts, counts.tolist(), strict=True)]
    if parts[0].axle is not None or not counts.all() or len(set(map(len, numbers))) > 1:
        return _unmatched(parts, edges, counts)
    corners = edges[(counts.cumsum() - counts)[:, None] + np.array(numbers), 0]
    size = np.abs(corners[0] - corners[0, 0]).max()
    with np.errstate(divide="ignore", invalid="ignore"):  # a part of no area fits nothing
        fitted = _fitted(corners)[:, None]
        if np.abs(point_at(fitted, corners[0]) - corners).max() <= _NOISE * size:
            return _Cut(point_at(fitted[:, :, None, None], edges[: counts[0]]), fitted, rigid=True)

    triangles = corners[:, _strip(corners.shape[1])]
    steps = triangles[..., 1:] - triangles[..., :1]
    areas = (steps[..., 0].conj() * steps[..., 1]).imag
    # A limb's strip follows its bones. Any other must at least lie flat on its one outline.
    lies_flat = (np.abs(areas).sum(axis=1) - np.abs(areas.sum(axis=1)) <= _NOISE * size**2).all()
    is_one_ring = (edges[1 : counts[0], 0] == edges[: counts[0] - 1, 1]).all()
    if not parts[0].bends and not (lies_flat and is_one_ring):
        return _unmatched(parts, edges, counts)
    kept = np.abs(areas).max(axis=0) > _NOISE * size**2
    triangles, steps = triangles[:, kept], steps[:, kept]
    return _Cut(triangles[..., [[0, 1], [1, 2], [2, 0]]], np.dstack([triangles[..., :1], steps]))


def _fitted(corners: Complexes) -> Complexes:
    """For each pose, the axes that take the first pose's corners nearest to its own."""
    middle = corners[0].mean()
    x, y = (corners[0] - middle).real, (corners[0] - middle).imag
    xx, xy, yy = x @ x, x @ y, y @ y
    inverse = np.array([[yy, -xy], [-xy, xx]]) / (xx * yy - xy * xy)
    right, down = inverse @ [corners @ x, corners @ y]
    return np.array(
        [corners.mean(axis=1) - right * middle.real - down * middle.imag, right, down]
    ).T


def _unmatched(parts: Sequence[Part], edges: Complexes, counts: Ints) -> _Cut:
    """One piece with no corners to follow. Its motion is known only if it is part of a wheel."""
    # A pose with fewer edges than the others is padded with edges of no length.
    padded = np.zeros((len(parts), 1, counts.max(), 2), complex)
    poses, numbers = expand(np.zeros_like(counts), counts)
    padded[poses, 0, numbers] = edges
    axes = np.tile(_UNMOVED, (len(parts), 1, 1))
    axes[:, 0, 0] = [part.axle or 0 for part in parts]
    return _Cut(padded, axes, known=parts[0].axle is not None)


def _strip(count: int) -> Ints:
    """Triangles that zigzag between the two sides of a ring from its tip, all wound one way."""
    turns = np.arange(count)
    order = (_TIP + (turns + 1) // 2 * np.where(turns % 2, 1, -1)) % count
    triangles = np.column_stack([order[:-2], order[1:-1], order[2:]])
    triangles[1::2] = triangles[1::2, ::-1]
    return triangles
