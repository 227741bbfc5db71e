"""What a bundle was made from, which tells whether it is still current."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pydantic_core import to_jsonable_python

from generator.base.errors import InputError, suggest
from generator.base.kinds import installed_plugins
from generator.base.version import __version__
from generator.formats.bundle import Bundle
from generator.scene.composing import STANDARD
from generator.scene.schema import Scene
from generator.scene.source import Source
from generator.world.art.pictures import pictures_in

OPTIONAL_OUTPUTS = ("mot", "masks")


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
    name: str
    level: str
    seed: int
    overrides: Mapping[str, object]
    video: bool
    also: tuple[str, ...]
    written: str
    """A hash of the scene's data as written and overridden, and of the code's versions."""

    @classmethod
    def of(cls, source: Source, seed: int, video: bool, also: Iterable[str]) -> "Recipe":
        wanted = sorted({also} if isinstance(also, str) else set(also))
        for name in wanted:
            if name not in OPTIONAL_OUTPUTS:
                raise InputError(
                    f"also: no output is named '{name}'; {suggest(name, OPTIONAL_OUTPUTS)}"
                )
        written = _hash(source.data, source.level, __version__, installed_plugins())
        return cls(source.name, source.level, seed, source.overrides, video, tuple(wanted), written)

    @property
    def listed_overrides(self) -> dict[str, object]:
        """As plain JSON values, whatever a caller passed."""
        listed: dict[str, object] = to_jsonable_python(
            dict(self.overrides), fallback=str, inf_nan_mode="strings"
        )
        return listed

    def fingerprint(self, drawn: Drawn) -> str:
        """Covers the pictures too. Those can decide which draw holds, so its number counts."""
        pictures = [picture.checksum for picture in pictures_in(drawn.scene)]
        return _hash(self.written, drawn.draws, pictures) if pictures else self.written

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
            and (stored == self.written or stored == self.fingerprint(draw()))
        )


def _hash(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()
