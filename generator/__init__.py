"""Synthetic video with exact gold tracks, and graders for what annotation tools export.

from generator import generate, grade

clip = generate("swap_seq", seed=7)
clip.frames[10]                # an RGB array, rendered now
clip.gold.tracks[0].boxes[10]  # left, top, right, bottom
bundle = clip.save("outputs/mine")
grade(bundle, "export.zip").score
"""

import lazy_loader

# Each name in __init__.pyi is imported on first use, so that grading never loads the renderer.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
