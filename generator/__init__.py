"""Synthetic video with exact gold tracks, and graders for what annotation tools export.

from generator import generate, grade

clip = generate("swap_seq", seed=7)
clip.frames[10]                # an RGB array, rendered now
clip.gold.tracks[0].boxes[10]  # left, top, right, bottom
bundle = clip.save("outputs/mine")
grade(bundle, "export.zip").score
"""

from importlib import import_module
from typing import TYPE_CHECKING

from generator.base.errors import GeneratorError, InputError, OutputError, WrongToolError
from generator.base.version import __version__

if TYPE_CHECKING:
    from generator.benchmark.auditing.run import audit
    from generator.benchmark.browsing.session import Observation, Session
    from generator.benchmark.episodes import Episode, clear_episodes
    from generator.benchmark.packing import pack
    from generator.benchmark.reporting import report
    from generator.benchmark.running.runs import run
    from generator.clip.generating import Clip, generate
    from generator.datasets.joining import dataset
    from generator.formats import read_annotation
    from generator.formats.conversion import convert
    from generator.grading.attempt import Attempt, Pair
    from generator.grading.bundles import grade
    from generator.grading.conditions.base import ActorCondition, Condition, Finding
    from generator.grading.feedback import feedback
    from generator.grading.folders import grade_folder
    from generator.grading.verdict import Verdict
    from generator.grading.verification import verify
    from generator.metrics.evaluation import compare, evaluate
    from generator.metrics.motion import evaluate_flow, evaluate_points
    from generator.pages import review
    from generator.scene.source import scene_levels
    from generator.servers.private_label_studio import private_label_studio
    from generator.servers.transfer import pull, push
    from generator.tracks.detections import Detections
    from generator.tracks.gold import Event, Gold, GoldTrack
    from generator.tracks.points import Points
    from generator.tracks.track import Annotation, Key, Track
    from generator.world.art.drawing import Drawing
    from generator.world.art.sketch import Sketch
    from generator.world.backgrounds.base import Background
    from generator.world.motion.base import Motion, Situation, Trajectory
    from generator.world.sprites.base import Cycle, Pose, Sprite

__all__ = [
    "ActorCondition",
    "Annotation",
    "Attempt",
    "Background",
    "Clip",
    "Condition",
    "Cycle",
    "Detections",
    "Drawing",
    "Episode",
    "Event",
    "Finding",
    "GeneratorError",
    "Gold",
    "GoldTrack",
    "InputError",
    "Key",
    "Motion",
    "Observation",
    "OutputError",
    "Pair",
    "Points",
    "Pose",
    "Session",
    "Situation",
    "Sketch",
    "Sprite",
    "Track",
    "Trajectory",
    "Verdict",
    "WrongToolError",
    "__version__",
    "audit",
    "clear_episodes",
    "compare",
    "convert",
    "dataset",
    "evaluate",
    "evaluate_flow",
    "evaluate_points",
    "feedback",
    "generate",
    "grade",
    "grade_folder",
    "pack",
    "private_label_studio",
    "pull",
    "push",
    "read_annotation",
    "report",
    "review",
    "run",
    "scene_levels",
    "verify",
]

# Imported on first use, so that grading never loads the renderer.
_HOMES = {
    "benchmark.auditing.run": ("audit",),
    "datasets.joining": ("dataset",),
    "benchmark.browsing.session": ("Observation", "Session"),
    "benchmark.episodes": ("Episode", "clear_episodes"),
    "benchmark.packing": ("pack",),
    "benchmark.reporting": ("report",),
    "benchmark.running.runs": ("run",),
    "clip.generating": ("Clip", "generate"),
    "formats": ("read_annotation",),
    "formats.conversion": ("convert",),
    "grading.attempt": ("Attempt", "Pair"),
    "grading.bundles": ("grade",),
    "grading.conditions.base": ("ActorCondition", "Condition", "Finding"),
    "grading.feedback": ("feedback",),
    "grading.folders": ("grade_folder",),
    "grading.verdict": ("Verdict",),
    "grading.verification": ("verify",),
    "metrics.evaluation": ("compare", "evaluate"),
    "metrics.motion": ("evaluate_flow", "evaluate_points"),
    "pages": ("review",),
    "scene.source": ("scene_levels",),
    "servers.private_label_studio": ("private_label_studio",),
    "servers.transfer": ("pull", "push"),
    "tracks.detections": ("Detections",),
    "tracks.gold": ("Event", "Gold", "GoldTrack"),
    "tracks.points": ("Points",),
    "tracks.track": ("Annotation", "Key", "Track"),
    "world.art.drawing": ("Drawing",),
    "world.art.sketch": ("Sketch",),
    "world.backgrounds.base": ("Background",),
    "world.motion.base": ("Motion", "Situation", "Trajectory"),
    "world.sprites.base": ("Cycle", "Pose", "Sprite"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"generator.{module}"), name)
        raise AttributeError(f"module 'generator' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
