"""A scene with every value decided. docs/reference/scenes.md describes the keys."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, PlainSerializer, model_validator

from generator.base.errors import Place, SceneError, suggest
from generator.base.fields import Flag, Fraction, Model, Name, last_key, leaves, ranging
from generator.base.kinds import Deferred
from generator.base.limits import MAX_BODY_FRAMES, MAX_FRAMES, MAX_SIDE
from generator.scene.cast import Actor, Crossing, Extra, Occluder
from generator.scene.labels import LabelSpec, offered_labels
from generator.scene.mot_output import MotOutput
from generator.scene.requirements import AnyRequirement
from generator.scene.text import MAX_TEXT
from generator.tracks.corruptions import AnyCorruption
from generator.tracks.detections import Detector
from generator.tracks.gold import Gold
from generator.tracks.keyframes import Keyframes
from generator.tracks.track import Label
from generator.world.backgrounds import AnyBackground
from generator.world.backgrounds.plain import Plain
from generator.world.camera import Camera
from generator.world.light import Light
from generator.world.routes import Route

if TYPE_CHECKING:
    from generator.grading.task import Task
    from generator.scene.footage import Footage
else:  # a clip that is no task never loads the graders
    Task = Annotated[Any, Deferred("generator.grading.task", "Task")]
    Footage = Annotated[Any, Deferred("generator.scene.footage", "Footage")]

SECTIONS = ("extras", "actors", "occluders")
"""The lists of bodies, in the order that settles ties in depth: later is nearer."""
_OF_A_WORLD = (*SECTIONS, "background", "camera", "crossings", "effects", "mirror", "requires")


def _even(side: int) -> int:
    if side % 2:
        raise ValueError(f"{side} is odd, and H.264 needs even sides; use {side + 1}")
    return side


def _exact_rate(rate: float) -> float:
    """Every format that states the rate must be able to state it exactly."""
    if rate != round(rate, 3):
        raise ValueError(f"a frame rate has at most three decimals; use {round(rate, 3):g}")
    return int(rate) if rate.is_integer() else rate


FrameRate = Annotated[
    float,
    ranging(1, 240),
    AfterValidator(_exact_rate),
    PlainSerializer(lambda rate: rate),  # 25 stays 25, and does not become 25.0
]
Side = Annotated[int, ranging(16, MAX_SIDE), AfterValidator(_even)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]


class Effects(Model):
    noise: Annotated[float, ranging(0, 64)] = 0
    """Standard deviation of sensor noise, in levels out of 255."""
    blur: Fraction = 0
    """The share of a frame's time that the shutter is open, centred on the frame's instant."""
    light: Light = "day"
    caustics: Fraction = 0
    """The share of the light that ripples, as it does under water."""


class Canvas(Model):
    """The keys that are settled first, since `$names` come from them."""

    size: tuple[Side, Side] = (1280, 720)
    frames: Annotated[int, ranging(1, MAX_FRAMES)] = 100
    fps: FrameRate = 25
    background: AnyBackground = Field(default_factory=lambda: Plain(kind="plain"))
    footage: Footage | None = None

    @model_validator(mode="after")
    def _as_recorded(self) -> Self:
        """A video gives the size, the length and the rate that the scene leaves out."""
        recorded = (self.footage.video, self.footage.part) if self.footage else None
        if (recorded := recorded or self.background.recorded) is None:
            return self
        (video, part), given = recorded, self.model_fields_set
        if "fps" not in given and not 1 <= (video.fps or 0) <= 240:
            raise SceneError(f"{video.name} states no rate from 1 to 240; give `fps`", ("fps",))
        own: dict[str, object] = {"size": video.size, "frames": min(len(part), MAX_FRAMES)}
        own["fps"] = _exact_rate(round(float(video.fps or 1), 3))
        vars(self).update((key, value) for key, value in own.items() if key not in given)
        if not part or self.frames > len(part):
            cause = f"{video.name} has only {len(part):,} frames from frame {part.start} on"
            raise SceneError(cause, ("frames",))
        if self.footage and (self.size, self.frames) != (video.size, len(part)):
            cause = "footage keeps its size and length; pick a part with `start` and `end`"
            raise SceneError(cause, ("footage",))
        return self

    def recorded_checksums(self) -> list[str]:
        """Of the user's video, and of their tracks if they are its gold."""
        if self.footage:
            return [self.footage.video.checksum, self.footage.tracks_checksum()]
        return [recorded[0].checksum] if (recorded := self.background.recorded) else []

    @property
    def stage(self) -> tuple[int, int]:
        return self.background.stage or self.size


class Scene(Canvas):
    """One draw of a scene file: plain values, with no ranges, names or groups left."""

    also_known: ClassVar = ("vars", "texts", "ranges", "levels", "defaults")

    about: Text = ""
    instruction: Text = ""
    salt: Name | None = None
    labels: Annotated[tuple[LabelSpec, ...], Field(max_length=200)] = ()
    mirror: Flag = False
    shadows: Flag = True
    # Validating these defaults would build each model's schema twice.
    effects: Effects = Effects.model_construct()
    camera: Camera = Camera.model_construct()
    routes: dict[Name, Route] = Field(default_factory=dict)
    actors: tuple[Actor, ...] = ()
    extras: tuple[Extra, ...] = ()
    occluders: tuple[Occluder, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    requires: tuple[AnyRequirement, ...] = ()
    keyframes: Keyframes = Keyframes.model_construct()
    corruptions: Annotated[tuple[AnyCorruption, ...], Field(max_length=2000)] = ()
    task: Task | None = None
    detector: Detector = Detector.model_construct()
    mot: MotOutput = MotOutput.model_construct()

    def bodies(self) -> Iterator[tuple[Place, Extra]]:
        for section in SECTIONS:
            for index, body in enumerate(getattr(self, section)):
                yield (section, index), body

    @cached_property
    def offered_labels(self) -> tuple[Label, ...]:
        return offered_labels(self.labels, self.actors)

    @cached_property
    def footage_gold(self) -> Gold:
        assert self.footage is not None
        return self.footage.gold(self.fps, self.offered_labels)

    @model_validator(mode="after")
    def _consistent(self) -> "Scene":
        bodies: dict[str, Extra] = {}
        for place, body in self.bodies():
            if bodies.setdefault(body.name, body) is not body:
                raise SceneError(f"the name '{body.name}' is taken; give it its own `name`", place)
        if len(bodies) * self.frames > MAX_BODY_FRAMES:
            cause = f"{len(bodies):,} bodies × {self.frames:,} frames is over {MAX_BODY_FRAMES:,}"
            raise SceneError(cause, ("frames",))
        for index, crossing in enumerate(self.crossings):
            _check_crossing(crossing, bodies, ("crossings", index))
        actors = {actor.name for actor in self.actors}
        if self.footage:
            for key in sorted(self.model_fields_set.intersection(_OF_A_WORLD)):
                if getattr(self, key):
                    raise SceneError("footage takes the place of this key; leave it out", (key,))
            actors = {track.name for track in self.footage_gold.tracks}
        for place, value in leaves(self, _names_no_frame_or_actor):
            key = last_key(place)
            is_miss = place[:2] == ("detector", "misses")
            names_frame = is_miss or (key in ("frame", "frames", "start", "end") and len(place) > 1)
            if names_frame and isinstance(value, int) and value >= self.frames:
                cause = f"frame {value} is past the end; the last frame is {self.frames - 1}"
                raise SceneError(cause, place)
            if key in ("actor", "actors") and place[0] in ("corruptions", "task"):
                _check_actor(value, actors, place)
        for name in self.detector.misses:
            _check_actor(name, actors, ("detector", "misses"))
        _ = self.offered_labels
        return self


def _check_actor(name: object, known: Collection[str], place: Place) -> None:
    if isinstance(name, str) and name not in known:
        raise SceneError(f"no actor is named '{name}'; {suggest(name, known)}", place)


def _check_crossing(crossing: Crossing, bodies: dict[str, Extra], place: Place) -> None:
    if crossing.actors[0] == crossing.actors[1]:
        raise SceneError("a crossing needs two different actors", place)
    for name in crossing.actors:
        _check_actor(name, bodies, place)
        motion = bodies[name].motion
        if motion is None or not motion.keeps_appointments:
            raise SceneError(f"'{name}' needs a path or a route to meet anyone", place)


def _names_no_frame_or_actor(place: Place, value: object) -> bool:
    is_apart = bool(place) and place[-1] in ("sprite", "background", "passes", "footage")
    return is_apart or value is None or isinstance(value, Route | list)
