"""Check a stored bundle again: its checksums, its video's length and its certification."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from generator.base.errors import GeneratorError, InputError
from generator.formats import read_annotation
from generator.formats.manifest import damaged_files, read_manifest
from generator.grading.bundles import read_task
from generator.grading.certification import certify

VIDEO = "task/video.mp4"
_ALWAYS = ("gold/tracks.json", "gold/events.json", "gold/solution.xml", "gold/start.xml")


@dataclass(frozen=True)
class Verification:
    bundle: str
    problems: tuple[str, ...]
    checked: tuple[str, ...]
    """Of `checksums`, `frames` and `certification`, those that the bundle allowed."""

    @property
    def passed(self) -> bool:
        return not self.problems


def verify(bundle: str | os.PathLike[str]) -> Verification:
    """Raises InputError only if the folder is no bundle at all."""
    folder = Path(bundle)
    manifest = read_manifest(folder)
    has_video = manifest.get("video", True)
    for name in manifest["checksums"]:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise InputError(f"{folder}: its manifest lists {name}, which is outside the bundle")
    try:
        damaged = damaged_files(folder, manifest)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror})") from None
    problems = [f"{n} {'has changed' if (folder / n).exists() else 'is missing'}" for n in damaged]
    needed = (*_ALWAYS, VIDEO) if has_video else _ALWAYS
    problems += [f"{name} has no checksum" for name in needed if name not in manifest["checksums"]]
    # A copy of the answer left in task/ would reach the annotator.
    files = (p.relative_to(folder).as_posix() for p in folder.glob("task/**/[!.]*") if p.is_file())
    problems += [f"{n} does not belong" for n in sorted(files) if n not in manifest["checksums"]]

    steps = {}
    if has_video and VIDEO not in damaged:
        steps["frames"] = _frame_count
    if manifest["scene"].get("task") is not None and not set(_ALWAYS) & set(damaged):
        steps["certification"] = _certification
    for step in steps.values():
        try:
            problems += step(folder, manifest)
        except GeneratorError as error:
            problems.append(str(error))
    return Verification(str(bundle), tuple(problems), ("checksums", *steps))


def _frame_count(folder: Path, manifest: dict[str, Any]) -> list[str]:
    from generator.formats.video import (
        count_frames,  # brings in ffmpeg, which nothing else here needs
    )

    decoded, expected = count_frames(folder / VIDEO), manifest["scene"].get("frames")
    return [] if decoded == expected else [f"{VIDEO} has {decoded} frames, not {expected}"]


def _certification(folder: Path, manifest: dict[str, Any]) -> list[str]:
    stored = read_task(folder)
    gold = stored.gold
    solution = read_annotation(folder / "gold" / "solution.xml", size=gold.size, frames=gold.frames)
    # The file keeps no names, but it keeps gold's order.
    names = [track.id for track in gold.annotation().tracks]
    if len(names) != len(solution.tracks):
        return [f"gold/solution.xml has {len(solution.tracks)} tracks for {len(names)} actors"]
    tracks = tuple(replace(t, id=name) for t, name in zip(solution.tracks, names, strict=True))
    return list(certify(stored.task, gold, gold.annotation(tracks), stored.start).problems)
