"""A clip's composition redone in MoviePy: the same backdrop, sprites, positions and encoder.

MoviePy gets the easier job. Its pictures are ready beforehand, and it has one pose for each
sprite, whole-pixel positions, no shadows and no gold.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from moviepy import CompositeVideoClip, ImageClip

from generator import Clip
from generator.formats.video import x264_options
from generator.render.backdrop import Backdrop
from generator.render.tiles import exact_tile


def prepared(clip: Clip, path: Path) -> Callable[[], None]:
    world, fps = clip._instance.world, clip.scene.fps
    backdrop = Backdrop(world).picture(0, world.views.scales[0], world.views.offsets[0])[..., :3]
    sprites = []
    for index in np.argsort(world.ranks[0]):
        body = world.bodies[index]
        bounds = body.bounds(np.arange(world.frames))
        seen = np.flatnonzero(world.in_picture(bounds))
        if len(seen):
            matrix = body.matrices[seen[0]].copy()
            matrix[:, 2] -= bounds[seen[0], :2]
            drawing = body.figure.drawing(0)
            tile = exact_tile(drawing, drawing.silhouette, tuple(matrix.ravel()), (4096, 4096))
            rgba = np.dstack([tile.color[..., :3], 255 - tile.kept[..., 0]])
            sprites.append((rgba, bounds[:, :2].astype(int).tolist(), seen[0], len(seen)))

    settings = x264_options(clip.frames.tuning, fps)  # these come last, so they win

    def compose() -> None:
        layers = [ImageClip(backdrop, duration=world.frames / fps)]
        for rgba, corners, first, count in sprites:
            layer = ImageClip(rgba, duration=count / fps).with_start(first / fps)
            layers.append(layer.with_position(lambda t, c=corners[first:]: c[round(t * fps)]))
        movie = CompositeVideoClip(layers, use_bgclip=True).with_duration(world.frames / fps)
        movie.write_videofile(path, fps, "libx264", ffmpeg_params=settings, logger=None)

    return compose
