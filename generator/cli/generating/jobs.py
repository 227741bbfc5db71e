"""One bundle to write, and what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from generator.base.drafts import clear_abandoned
from generator.base.errors import GeneratorError, OutputError
from generator.scene.library import shipped_file, short_name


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

        name = short_name(shipped_file(self.scene) or Path(self.scene))
        return self.out / bundle_name(name, self.level, self.seed)

    def run(self, progress: Callable[[float], None] | None = None) -> JobResult:
        from generator.clip.bundle.recipe import Recipe
        from generator.clip.generating import Clip
        from generator.formats.bundle import Bundle
        from generator.scene.source import load

        source = load(self.scene, self.overrides, self.level)
        recipe = Recipe.of(source, self.seed, self.video, self.also)
        clip = cache(lambda: Clip(source, self.seed, self.certify))
        try:
            clear_abandoned(self.out)
            current = not self.force and recipe.is_met_by(self.folder, self.certify, clip)
        except OSError as error:
            raise OutputError(f"{self.folder}: {error.strerror}") from None
        if not current:
            clip().save(
                self.folder, video=self.video, also=self.also, progress=progress, force=self.force
            )
        certification = Bundle.open(self.folder).certification
        problems = certification.get("problems")
        note = f"uncertified: {problems[0]}" if problems else ""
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
