"""One bundle to write, and what came of it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

from generator.base.errors import GeneratorError, InputError, OutputError


@dataclass(frozen=True)
class JobResult:
    state: Literal["written", "current", "failed"]
    note: str = ""
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class BundleJob:
    scene: str
    seed: int
    out: Path
    overrides: Mapping[str, object]
    video: bool
    also: tuple[str, ...]
    certify: bool
    force: bool
    level: str = "standard"

    @property
    def folder(self) -> Path:
        from generator.clip.bundle.recipe import bundle_name

        stem = Path(self.scene).stem
        # A file named "..yaml" has the stem ".", which would point at `out` itself.
        name = stem if stem.strip(".") else "scene"
        return self.out / bundle_name(name, self.level, self.seed)

    def run(self, progress: Callable[[float], None] | None = None) -> JobResult:
        from generator.clip.bundle.atomic import clear_abandoned
        from generator.clip.bundle.recipe import Recipe
        from generator.clip.generating import Clip
        from generator.formats.bundle import Bundle
        from generator.scene.source import load

        source = load(self.scene, self.overrides, self.level)
        recipe = Recipe.of(source, self.seed, self.video, self.also)
        clip = cache(lambda: Clip(source, self.seed, self.certify))
        try:
            clear_abandoned(self.folder)
            current = not self.force and recipe.is_met_by(self.folder, self.certify, clip)
        except OSError as error:
            raise OutputError(f"{self.folder}: {error.strerror}") from None
        notes = []
        if not current:
            notes.append(_replacing(self.folder, clip().scene.about, recipe.listed_overrides))
            clip().save(self.folder, video=self.video, also=self.also, progress=progress)
        certification = Bundle.open(self.folder).certification
        problems = certification.get("problems")
        notes.append(f"uncertified: {problems[0]}" if problems else "")
        note = "; ".join(filter(None, notes))
        return JobResult(
            "current" if current else "written", note, certification.get("warnings", ())
        )

    def attempt(self, progress: Callable[[float], None] | None = None) -> JobResult:
        """Like `run`, but a failure is an outcome, so that the rest of a batch goes on."""
        try:
            return self.run(progress)
        except GeneratorError as error:
            return JobResult("failed", str(error))
        except Exception as error:
            return JobResult("failed", f"internal error: {error!r}; run it alone for a traceback")


def _replacing(folder: Path, about: str, overrides: Mapping[str, object]) -> str:
    """A note, if the folder holds a bundle of another scene, or one made with other overrides."""
    from generator.formats.bundle import Bundle

    try:
        bundle = Bundle.open(folder)
    except InputError:
        return ""
    before = bundle.manifest.get("overrides")
    if isinstance(before, dict) and before != overrides:
        return (
            f"it replaces a bundle made with {_spelled(before)}; this one has {_spelled(overrides)}"
        )
    # Scenes in different folders may share a name. What each says of itself tells them apart.
    if (was_about := bundle.scene.get("about", "")) != about:
        described = f'about "{was_about}"' if was_about else "with no `about`"
        return f"it replaces the bundle of a scene {described}"
    return ""


def _spelled(overrides: Mapping[str, object]) -> str:
    dump = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return " ".join(f"scene.{k}={dump(v)}" for k, v in overrides.items()) or "no overrides"
