"""Synthetic video with exact gold tracks.

from generator import generate

clip = generate("swap_seq", seed=7)
clip.frames[10]                # an RGB array, rendered now
clip.gold.tracks[0].boxes[10]  # left, top, right, bottom
clip.save("outputs/mine")      # the whole bundle
"""

from importlib import import_module
from typing import TYPE_CHECKING

from generator.errors import GeneratorError, InputError, OutputError
from generator.version import __version__

if TYPE_CHECKING:
    from generator.clip import Clip, generate
    from generator.tracks import Annotation, Key, Track
    from generator.truth import Event, Gold, GoldTrack

__all__ = [
    "Annotation",
    "Clip",
    "Event",
    "GeneratorError",
    "Gold",
    "GoldTrack",
    "InputError",
    "Key",
    "OutputError",
    "Track",
    "__version__",
    "generate",
]

# Imported on first use, so that grading never loads the renderer, nor generating the metrics.
_HOMES = {
    "clip": ("Clip", "generate"),
    "tracks": ("Annotation", "Key", "Track"),
    "truth": ("Event", "Gold", "GoldTrack"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"generator.{module}"), name)
        raise AttributeError(f"module 'generator' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
