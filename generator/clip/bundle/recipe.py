"""What a bundle was made from, which tells whether it is still current."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from generator.base.errors import InputError, suggest
from generator.base.version import __version__
from generator.formats.manifest import checksum, damaged_files, read_manifest
from generator.scene.source import Source

OPTIONAL_OUTPUTS = ("mot", "masks")


@dataclass(frozen=True)
class Recipe:
    name: str
    seed: int
    video: bool
    also: tuple[str, ...]
    fingerprint: str
    """Of the scene's data as written and overridden, the files it names, and the version."""

    @classmethod
    def of(cls, source: Source, seed: int, video: bool, also: Iterable[str]) -> "Recipe":
        wanted = sorted({also} if isinstance(also, str) else set(also))
        for name in wanted:
            if name not in OPTIONAL_OUTPUTS:
                raise InputError(
                    f"also: no output is named '{name}'; {suggest(name, OPTIONAL_OUTPUTS)}"
                )
        paths = (source.folder / name for name in _named_files(source.data))
        files = [checksum(path) for path in paths if path.is_file()]
        digest = hashlib.sha256(ascii((source.data, files, __version__)).encode()).hexdigest()
        return cls(source.name, seed, video, tuple(wanted), digest)

    def is_met_by(self, bundle: Path, certified_only: bool) -> bool:
        """Whether the folder is a whole bundle that holds all that this recipe would make."""
        try:
            manifest = read_manifest(bundle)
        except InputError:
            return False
        uncertified = (manifest.get("certification") or {}).get("certified") is False
        return (
            (manifest.get("fingerprint"), manifest["seed"]) == (self.fingerprint, self.seed)
            and (manifest.get("video", False) or not self.video)
            and set(self.also) <= set(manifest.get("also", ()))
            and not (uncertified and certified_only)
            and not damaged_files(bundle, manifest)
        )


def _named_files(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if len(value) < 250 and value.lower().endswith((".png", ".jpg", ".jpeg", ".webp")):
            yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _named_files(item)
