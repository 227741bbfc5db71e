"""What a bundle was made from, which tells whether it is current and what may replace it."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pydantic_core import to_jsonable_python

from generator.base.errors import InputError, OutputError, suggest
from generator.base.fields import leaves
from generator.base.files import as_utf8
from generator.base.kinds import installed_plugins
from generator.base.outputs import MANIFEST
from generator.base.version import __version__
from generator.formats.bundle import Bundle, has_manifest, is_foreign
from generator.formats.bundle_ids import level_of
from generator.scene.composing import STANDARD
from generator.scene.library import SCENES, short_name
from generator.scene.schema import Scene
from generator.scene.source import Source
from generator.world.art.pictures import Picture

OPTIONAL_OUTPUTS = ("mot", "masks", "flow", "points")
_WAYS_OUT = "choose another `out`, or replace it with force=true"


def bundle_name(scene: str, level: str, seed: int) -> str:
    return "-".join([scene, *[level] * (level != STANDARD), *[str(seed)] * (seed != 0)])


class Drawn(Protocol):
    """The draw of a scene that a seed settles on."""

    @property
    def scene(self) -> Scene: ...

    @property
    def draws(self) -> int: ...


@dataclass(frozen=True)
class Recipe:
    source: Source
    seed: int
    video: bool
    also: tuple[str, ...]

    @classmethod
    def of(cls, source: Source, seed: int, video: bool, also: Iterable[str]) -> "Recipe":
        wanted = sorted({also} if isinstance(also, str) else set(also))
        for name in wanted:
            if name not in OPTIONAL_OUTPUTS:
                raise InputError(
                    f"also: no output is named '{name}'; {suggest(name, OPTIONAL_OUTPUTS)}"
                )
        return cls(source, seed, video, tuple(wanted))

    @property
    def name(self) -> str:
        path = self.source.document.path
        return short_name(path) if path else self.source.name

    @property
    def level(self) -> str:
        return self.source.level

    def written(self, version: str | None = None) -> str:
        """A hash of the scene's data as written and overridden, and of the code's versions."""
        return _hash(self.source.data, self.level, version or __version__, installed_plugins())

    def scene_file(self, folder: Path) -> str | None:
        """A shipped scene's name, or the way from the bundle to the file. None for a dict."""
        if (path := self.source.document.path) is None:
            return None
        if (path := path.resolve()).is_relative_to(SCENES):
            return path.relative_to(SCENES).with_suffix("").as_posix()
        with suppress(ValueError):  # on Windows, there is no way to another drive
            path = Path(os.path.relpath(path, folder.resolve()))
        return as_utf8(path.as_posix())

    @property
    def listed_overrides(self) -> dict[str, object]:
        """As plain JSON values, whatever a caller passed."""
        listed: dict[str, object] = to_jsonable_python(
            dict(self.source.overrides), fallback=str, inf_nan_mode="strings"
        )
        return listed

    def fingerprint(self, drawn: Drawn) -> str:
        """Covers the user's files too. Those can decide which draw holds, so its number counts."""
        pictures = [each.checksum for _, each in leaves(drawn.scene) if isinstance(each, Picture)]
        pictures += drawn.scene.recorded_checksums()
        return _hash(self.written(), drawn.draws, pictures) if pictures else self.written()

    def is_met_by(self, folder: Path, certified_only: bool, draw: Callable[[], Drawn]) -> bool:
        """Whether the folder is a whole bundle that holds all that this recipe would make.

        Only a draw can tell which files a formula names, so a scene with pictures is drawn.
        """
        try:
            bundle = Bundle.open(folder)
            if bundle.damaged_files():
                return False
        except InputError:
            return False
        manifest = bundle.manifest
        stored = manifest.get("fingerprint")
        return (
            bundle.seed == self.seed
            and (manifest.get("video", False) or not self.video)
            and set(self.also) <= set(manifest.get("also", ()))
            and not (bundle.certification.get("certified") is False and certified_only)
            and (stored == self.written() or stored == self.fingerprint(draw()))
        )

    def files_to_replace(self, folder: Path, force: bool) -> set[str]:
        """The files of the bundle that this one replaces. Raises OutputError if it must stay.

        Unless forced, that must be of the same scene file, level and seed, and unedited.
        """
        if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
            return set()
        if not has_manifest(folder) or is_foreign(folder):
            raise OutputError("it exists and is not a bundle; move it, or choose another `out`")
        try:
            old = Bundle.open(folder)
            if not force:
                self._check_successor_of(old)
        except InputError as error:
            if not force:
                raise OutputError(f"its manifest cannot be used: {error}; {_WAYS_OUT}") from None
            return set()
        return {MANIFEST, *old.checksums}

    def _check_successor_of(self, old: Bundle) -> None:
        if not self._is_of_my_scene(old):
            other = old.manifest.get("source") or old.name
            cause = f"it holds a bundle of another scene file ({other})"
        elif (level_of(old), old.seed) != (self.level, self.seed):
            cause = "it holds a bundle of another level or seed"
        elif edited := old.edited_files():
            cause = f"its {edited[0]} has been edited"
        else:
            return
        raise OutputError(f"{cause}; {_WAYS_OUT}")

    def _is_of_my_scene(self, old: Bundle) -> bool:
        if "source" in old.manifest:
            return bool(old.manifest["source"] == self.scene_file(old.folder))
        # A bundle from before version 1.2 does not name its file, so its content has to tell.
        path = self.source.document.path
        if path and path.is_relative_to(SCENES):
            return (old.name, old.scene.get("about")) == (self.name, self.source.data.get("about"))
        version = old.manifest.get("versions", {}).get("generator")
        return old.manifest.get("fingerprint") == self.written(version)


def _hash(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
