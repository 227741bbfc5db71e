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

from generator.errors import GeneratorError, InputError, OutputError
from generator.version import __version__

if TYPE_CHECKING:
    from generator.clip import Clip, generate
    from generator.conversion import convert
    from generator.detections import Detections
    from generator.evaluation import evaluate
    from generator.formats import read_annotation
    from generator.grading.bundles import grade
    from generator.grading.folders import grade_folder
    from generator.grading.verdict import Verdict
    from generator.pushing import push
    from generator.reviewing import review
    from generator.tracks import Annotation, Key, Track
    from generator.truth import Event, Gold, GoldTrack
    from generator.verification import verify

__all__ = [
    "Annotation",
    "Clip",
    "Detections",
    "Event",
    "GeneratorError",
    "Gold",
    "GoldTrack",
    "InputError",
    "Key",
    "OutputError",
    "Track",
    "Verdict",
    "__version__",
    "convert",
    "evaluate",
    "generate",
    "grade",
    "grade_folder",
    "push",
    "read_annotation",
    "review",
    "verify",
]

# Imported on first use, so that grading never loads the renderer.
_HOMES = {
    "clip": ("Clip", "generate"),
    "conversion": ("convert",),
    "detections": ("Detections",),
    "evaluation": ("evaluate",),
    "formats": ("read_annotation",),
    "grading.bundles": ("grade",),
    "grading.folders": ("grade_folder",),
    "grading.verdict": ("Verdict",),
    "pushing": ("push",),
    "reviewing": ("review",),
    "tracks": ("Annotation", "Key", "Track"),
    "truth": ("Event", "Gold", "GoldTrack"),
    "verification": ("verify",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"generator.{module}"), name)
        raise AttributeError(f"module 'generator' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
