"""From a scene to its world: motions are run, and bodies turned, scaled, posed and ordered."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.errors import Place, SceneError
from generator.base.kinds import is_shipped
from generator.base.limits import MAX_COORDINATE
from generator.base.seeds import Streams
from generator.scene.cast import Extra
from generator.scene.schema import Scene
from generator.scene.vetting import vet_sprite, vet_trajectory
from generator.world.art.drawing import Bounds
from generator.world.bodies import EFFORTS, Body, Figure, World
from generator.world.camera import Views
from generator.world.footprints import Footprints
from generator.world.looks import ChangingFigure, sprites_shown
from generator.world.motion.base import Appointment, Situation, Trajectory
from generator.world.sprites.base import Cycle, Sprite

_STILL = 1e-6  # pixels a frame
_FULL_STRIDE_SPEED = 0.012  # cycles a frame; anything slower takes smaller steps


def build_world(scene: Scene, streams: Streams) -> World:
    views = scene.camera.views(
        scene.frames, scene.size, scene.stage, scene.mirror, streams("camera")
    )
    stage = _Stage(scene, streams, views)
    fixtures = [
        Extra.model_construct(**vars(fixture))
        for fixture in scene.background.fixtures(partial(streams, "background"))
    ]
    bodies = [stage.place(fixture, None) for fixture in fixtures]
    specs = list(scene.bodies())
    placed = {
        place: stage.place(spec, place)
        for place, spec in sorted(specs, key=lambda s: bool(s[1].motion and s[1].motion.gives_way))
    }
    bodies += [placed[place] for place, _ in specs]
    return World(
        size=scene.size,
        frames=scene.frames,
        background=scene.background,
        streams=streams,
        views=views,
        bodies=tuple(bodies),
        ranks=_ranks(bodies, scene.frames),
    )


@dataclass
class _Stage:
    scene: Scene
    streams: Streams
    views: Views
    figures: dict[tuple[type, str], Figure] = field(default_factory=dict)
    traffic: list[Footprints] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.routes = {**self.scene.background.routes(), **self.scene.routes}

    def place(self, spec: Extra, place: Place | None) -> Body:
        sprite: Sprite = spec.sprite
        figure = self._figure(sprite, place)
        trajectory = self._trajectory(spec, figure, place or ())
        positions = trajectory.positions
        if trajectory.floor is None:
            ground = positions[:, 1] + sprite.origin_height * self._scales(spec, positions[:, 1])
        else:
            ground = np.full(len(positions), float(trajectory.floor))
        scales = self._scales(spec, ground)
        steps = np.diff(positions, axis=0, prepend=positions[:1])
        directions = _directions(trajectory)

        heading = spec.heading or sprite.natural_heading
        angles = np.full(len(ground), float(spec.angle))
        flipped = np.full(len(ground), spec.facing == "left")
        moving = np.hypot(*directions.T) > _STILL
        if heading == "face":
            flipped = _held(directions[:, 0] < 0, np.abs(directions[:, 0]) > _STILL, flipped) > 0
        elif heading == "turn" and moving.any():
            radians = _held(np.arctan2(directions[:, 1], directions[:, 0]), moving, angles)
            angles += np.degrees(np.unwrap(radians))
            flipped[:] = False
        elif heading == "roll":
            radius = np.ptp(figure.outline(0).hull[:, 1]) / 2
            angles += np.degrees(np.cumsum(steps[:, 0] / scales) / radius)

        footprints = None
        if sprite.footprint and trajectory.floor is None:
            forward = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
            footprints = self._footprints(spec, positions, forward, 0)
            if spec.depth == 0:
                self.traffic.append(footprints)
        poses, cycles = _poses(sprite.cycle, np.hypot(*steps.T) / scales)
        if spec.appearance or sprite.as_mirror_image() is not sprite:
            sprites, numbers = sprites_shown(sprite, spec.appearance, flipped ^ self.scene.mirror)
            looks = tuple(self._figure(each, place) for each in sprites)
            figure = ChangingFigure(sprites[0], looks=looks)
            poses += numbers * figure.poses_each
        return Body(
            name=spec.name,
            figure=figure,
            poses=poses,
            cycles=cycles,
            matrices=_matrices(positions, scales, angles, flipped, self.views),
            trajectory=trajectory,
            heading=heading,
            angles=angles,
            flipped=flipped,
            ground=ground,
            depth=spec.depth,
            footprints=footprints,
            is_fixture=place is None,
        )

    def _figure(self, sprite: Sprite, place: Place | None) -> Figure:
        figure = Figure(sprite)
        if place is not None:
            figure = self.figures.setdefault((type(sprite), repr(sprite)), figure)
        if not is_shipped(sprite):
            vet_sprite(figure, (*place, "sprite") if place else ("background",))
        return figure

    def _trajectory(self, spec: Extra, figure: Figure, place: Place) -> Trajectory:
        scene = self.scene
        if spec.motion is None:
            return Trajectory(np.broadcast_to(np.array(spec.at, float), (scene.frames, 2)))
        if spec.motion.gives_way and not spec.sprite.footprint:
            raise SceneError("a flat sprite takes up no ground, so it cannot give way", place)
        situation = Situation(
            frames=scene.frames,
            stage=scene.stage,
            routes=self.routes,
            appointments=[
                Appointment(crossing.frame, crossing.place_of(spec.name))
                for crossing in scene.crossings
                if spec.name in crossing.actors
            ],
            random=partial(self.streams, spec.name, "motion"),
            extent=partial(self._extent, spec, figure),
            footprints=partial(self._footprints, spec),
            traffic=self.traffic,
        )
        try:
            trajectory = spec.motion.trajectory(situation)
            if not is_shipped(spec.motion):
                vet_trajectory(trajectory, scene.frames, type(spec.motion).__name__)
        except SceneError as error:
            error.place = (*place, "motion", *error.place)
            raise
        if not np.abs(trajectory.positions).max() <= 100 * MAX_COORDINATE:
            raise SceneError(f"it goes past {100 * MAX_COORDINATE:,} px", (*place, "motion"))
        return trajectory

    def _scales(self, spec: Extra, ground: Floats) -> Floats:
        """Stage pixels for each unit of the sprite."""
        if spec.sprite.seen_from == "flat":
            return np.full_like(ground, spec.scale)
        if spec.pixels_per_metre is not None:
            return np.full_like(ground, spec.pixels_per_metre * spec.scale)
        return self.scene.background.pixels_per_metre(ground) * spec.scale

    def _extent(self, spec: Extra, figure: Figure, ground: float) -> Bounds:
        hull = figure.outline(0).hull * self._scales(spec, np.array([ground], float))
        turned = (hull[:, 0] + 1j * hull[:, 1]) * np.exp(1j * np.radians(spec.angle))
        return turned.real.min(), turned.imag.min(), turned.real.max(), turned.imag.max()

    def _footprints(
        self, spec: Extra, positions: Floats, forward: Floats, gap: float
    ) -> Footprints:
        length, width = spec.sprite.footprint or (0, 0)
        scales = self._scales(spec, positions[:, 1])
        turns = spec.sprite.seen_from == "top"
        columns = [
            positions[:, 0],
            positions[:, 1] / self.scene.background.foreshortening,
            (length / 2 + gap) * scales,
            (width / 2 + gap / 5) * scales,
            np.arctan2(forward[:, 1], forward[:, 0]) * turns,
        ]
        return Footprints(np.column_stack(columns))


def _directions(trajectory: Trajectory) -> Floats:
    if trajectory.directions is not None:
        return trajectory.directions
    padded = np.pad(trajectory.positions, ((1, 1), (0, 0)), "edge")
    return padded[2:] - padded[:-2]


def _held(values: Floats | Bools, known: Bools, otherwise: Floats | Bools) -> Floats:
    """Each frame's last known value; before the first, the first."""
    if not known.any():
        return otherwise.astype(float)
    latest = np.maximum.accumulate(np.where(known, np.arange(len(known)), np.argmax(known)))
    held: Floats = values[latest].astype(float)
    return held


def _poses(cycle: Cycle | None, steps: Floats) -> tuple[Ints, Floats]:
    """Pose numbers as `Figure` reads them, and cycles shown, from each frame's travel."""
    if cycle is None:
        return np.zeros(len(steps), np.int64), np.zeros(len(steps))
    advance = steps / cycle.distance
    shown = np.rint(np.cumsum(advance) * cycle.poses)
    step = shown.astype(np.int64) % cycle.poses
    rest = np.zeros_like(step)
    if cycle.rests:
        pace = np.append(advance[1:2], advance[1:]) if len(advance) > 1 else advance
        around = np.convolve(np.pad(pace, 2, "edge"), np.ones(5) / 5, "valid")
        rest[around < _FULL_STRIDE_SPEED / 2] = 1
        rest[(pace < _STILL) & (around > 0)] = 1
        rest[around < _STILL] = 2
        step[rest == 2] = 0
    return step * len(EFFORTS) + rest, shown / cycle.poses


def _matrices(
    positions: Floats, scales: Floats, angles: Floats, flipped: Bools, views: Views
) -> Floats:
    radians = np.radians(angles)
    # Rounding makes quarter turns exact.
    cos, sin = np.round(np.cos(radians), 14) * scales, np.round(np.sin(radians), 14) * scales
    side = np.where(flipped, -1, 1)
    on_stage = np.array([[side * cos, -sin, positions[:, 0]], [side * sin, cos, positions[:, 1]]])
    matrices: Floats = np.moveaxis(on_stage, -1, 0) * views.scales[:, :, None]
    matrices[:, :, 2] += views.offsets
    return np.ascontiguousarray(matrices)


def _ranks(bodies: list[Body], frames: int) -> Ints:
    nearness = np.empty((2, frames, len(bodies)))
    for index, body in enumerate(bodies):
        stands = body.figure.sprite.seen_from == "side"
        nearness[0, :, index] = body.ground if stands else np.inf
        nearness[1, :, index] = -body.depth
    return np.argsort(np.lexsort(nearness), axis=1)
