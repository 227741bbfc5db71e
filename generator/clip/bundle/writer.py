"""The files of a bundle."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import count
from pathlib import Path

import orjson

from generator.base.drafts import replacing
from generator.base.errors import OutputError
from generator.base.files import Content, write_file
from generator.base.kinds import installed_plugins
from generator.base.opencv import require_opencv
from generator.base.outputs import BUNDLE_FORMAT, MANIFEST, check_private
from generator.base.version import __version__
from generator.clip.bundle.recipe import Recipe, bundle_name
from generator.clip.frames import AnyFrames
from generator.clip.instance import Instance
from generator.formats.bundle import FORMAT_VERSION, checksum, seal
from generator.formats.cvat.writer import cvat_labels, cvat_xml
from generator.formats.gold_json import events_json, tracks_json
from generator.formats.label_studio.writer import label_studio_config, label_studio_json
from generator.formats.mot.writer import mot_text

Progress = Callable[[float], None]
_LIBRARIES = ("numpy", "opencv-python-headless", "shapely", "pillow", "imageio-ffmpeg")
_DEFAULT_INSTRUCTION = (
    "Track every object that has one of the offered labels, one track each. Boxes cover hidden "
    "parts too. Set a track outside while nothing of its object shows."
)


def write_bundle(
    instance: Instance,
    frames: AnyFrames,
    recipe: Recipe,
    target: Path,
    progress: Progress | None,
    force: bool = False,
) -> None:
    check_private(target)
    try:
        with replacing(target, lambda: recipe.files_to_replace(target, force), force) as folder:
            for name, content in _annotations(instance):
                write_file(folder / name, content)
            every_frame = _passes(instance.scene.frames, recipe, progress)
            _write_optional(instance, frames, recipe, folder, every_frame)
            if recipe.video:
                require_opencv()
                from generator.clip.bundle.video import write_video  # gold alone needs no ffmpeg

                write_video(instance, frames, folder, target, every_frame())
            write_file(folder / MANIFEST, _manifest(instance, frames, recipe, folder, target))
    except OSError as error:
        raise OutputError(f"{target}: not written: {error.strerror or error}") from None
    except OutputError as error:
        raise OutputError(f"{target}: not written: {error}") from None


def _passes(frames: int, recipe: Recipe, progress: Progress | None) -> Callable[[], Iterator[int]]:
    """A function that gives the frames' numbers for one pass, and tells the share of all passes."""
    passes = recipe.video * (1 + ("mot" in recipe.also)) + len({"masks", "flow"} & {*recipe.also})
    done = count(1)

    def every_frame() -> Iterator[int]:
        for frame in range(frames):
            yield frame
            if progress:
                progress(next(done) / (passes * frames))

    return every_frame


def _annotations(instance: Instance) -> Iterator[tuple[str, Content]]:
    gold, start = instance.gold, instance.answers.start
    exact = gold.annotation()
    start_xml = "".join(cvat_xml(start, keys_only=True))
    yield "task/instruction.md", (instance.scene.instruction.strip() or _DEFAULT_INSTRUCTION) + "\n"
    yield "task/labels.json", cvat_labels(gold.labels)
    yield "task/start.xml", start_xml
    yield "task/label_studio.xml", label_studio_config(gold.labels, gold.fps)
    yield "task/start.json", label_studio_json(start, prediction=True)
    yield "gold/tracks.json", tracks_json(gold)
    yield "gold/events.json", events_json(gold.events)
    yield "gold/circumstances.json", events_json(gold.circumstances())
    yield "gold/cvat.xml", cvat_xml(exact)
    yield "gold/label_studio.json", label_studio_json(exact)
    yield "gold/gt.txt", mot_text(replace(exact, tracks=exact.tracks + gold.ignored))
    yield "gold/solution.xml", cvat_xml(instance.answers.solution, keys_only=True)
    yield "gold/start.xml", start_xml


def _write_optional(
    instance: Instance,
    frames: AnyFrames,
    recipe: Recipe,
    folder: Path,
    every_frame: Callable[[], Iterator[int]],
) -> None:
    if not recipe.also:
        return
    from generator.clip.dense import dense_gold
    from generator.clip.optional.masks import write_masks
    from generator.clip.optional.mot_sequence import write_mot_sequence
    from generator.clip.optional.motion import write_flow, write_points

    gold = folder / "gold"
    if set(recipe.also) != {"mot"}:
        dense = dense_gold(instance, frames)
    if "mot" in recipe.also:
        name = bundle_name(recipe.name, recipe.level, recipe.seed)
        pictures = (frames[frame] for frame in every_frame()) if recipe.video else None
        write_mot_sequence(instance, pictures, name, folder)
    if "masks" in recipe.also:
        write_masks(dense, every_frame(), folder)
    if "flow" in recipe.also:
        for frame in every_frame():
            if frame:
                write_flow(dense, frame - 1, gold / "flow", gold / "flow_valid")
    if "points" in recipe.also:
        write_points(dense, gold / "points.npz")


def _manifest(
    instance: Instance, frames: AnyFrames, recipe: Recipe, folder: Path, target: Path
) -> bytes:
    files = sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )
    task = instance.scene.task
    manifest = {
        "format": BUNDLE_FORMAT,
        "format_version": FORMAT_VERSION,
        "name": recipe.name,
        "source": recipe.scene_file(target),
        "level": recipe.level,
        "task_version": task.version if task else None,
        "seed": recipe.seed,
        "overrides": recipe.listed_overrides,
        "draws": instance.draws,
        "fingerprint": recipe.fingerprint(instance),
        "video": recipe.video,
        "footage": frames.fingerprint,
        "also": recipe.also,
        "versions": _versions(),
        "certification": instance.certification,
        "effort": instance.effort,
        "checksums": {name: checksum(folder / name) for name in files},
        "scene": instance.scene.model_dump(mode="json", by_alias=True),
    }
    manifest["seal"] = seal(manifest)
    return orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


@cache
def _versions() -> dict[str, str]:
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"generator": __version__} | libraries | installed_plugins()
