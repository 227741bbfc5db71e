"""A stored bundle. Each of its files is checked against the manifest when it is read."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, Self

import orjson

from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.base.outputs import BUNDLE_FORMAT
from generator.base.outputs import MANIFEST as MANIFEST
from generator.formats.cvat.reader import read_cvat
from generator.formats.gold_json import parse_events, parse_tracks
from generator.formats.reading import Request
from generator.tracks.gold import Event, Gold
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation

FORMAT_VERSION = 1

VIDEO = "task/video.mp4"
INSTRUCTION = "task/instruction.md"
TRACKS = "gold/tracks.json"
EVENTS = "gold/events.json"
CIRCUMSTANCES = "gold/circumstances.json"
START = "gold/start.xml"
SOLUTION = "gold/solution.xml"

AGAIN = "generate the bundle again, with force=true"
_TEXT = (".json", ".xml", ".md", ".txt", ".ini")


@dataclass(frozen=True, eq=False)
class Bundle:
    """Opening one reads the manifest alone, so a file that nobody asks for may be missing."""

    folder: Path
    manifest: Mapping[str, Any]

    @classmethod
    def open(cls, folder: AnyPath) -> Self:
        return cls(Path(folder), _read_manifest(Path(folder)))

    @property
    def name(self) -> str:
        """The scene's name, which the folder need not have."""
        return str(self.manifest["name"])

    @property
    def seed(self) -> int:
        return int(self.manifest["seed"])

    @property
    def scene(self) -> Mapping[str, Any]:
        """The scene as it was drawn, as plain data. Its `task` holds the frozen checks."""
        return self.manifest["scene"]  # type: ignore[no-any-return]

    @property
    def certification(self) -> Mapping[str, Any]:
        return self.manifest.get("certification") or {}

    @property
    def checksums(self) -> Mapping[str, str]:
        return self.manifest["checksums"]  # type: ignore[no-any-return]

    @cached_property
    def gold(self) -> Gold:
        gold = parse_tracks(self.read(TRACKS), self.folder / TRACKS)
        events = parse_events(self.read(EVENTS), self.folder / EVENTS)
        rule = HiddenRule(**self.scene.get("mot", {}))
        return replace(gold, events=events, circumstances=self._circumstances, hidden_rule=rule)

    @cached_property
    def start(self) -> Annotation:
        """Its ids count the tracks from 0, in the order in which the annotator gets them."""
        return self._annotation(START)

    @cached_property
    def solution(self) -> Annotation:
        """Its ids are the actors' names."""
        tracks = self._annotation(SOLUTION).tracks
        # The file keeps no names, but it keeps gold's order.
        names = [actor.name for actor in self.gold.tracks if not actor.outside.all()]
        if len(names) != len(tracks):
            cause = f"has {len(tracks)} tracks for {len(names)} actors"
            raise InputError(f"{self.folder / SOLUTION}: {cause}; {AGAIN}")
        named = (replace(track, id=name) for track, name in zip(tracks, names, strict=True))
        return self.gold.annotation(tuple(named))

    def file(self, name: str) -> Path:
        """The path of a file that is as it was written."""
        if not self.is_intact(name):
            raise InputError(f"{self.folder / name}: missing or changed; {AGAIN}")
        return self.folder / name

    def read(self, name: str) -> bytes:
        return self.file(name).read_bytes()

    def text(self, name: str) -> str:
        return self.file(name).read_text("utf-8")

    def is_intact(self, name: str) -> bool:
        path, expected = self.folder / name, self.checksums.get(name)
        try:
            if expected is None or not path.is_file():
                return False
            if checksum(path) == expected:
                return True
            if path.suffix not in _TEXT:
                return False
            # On Windows, git gives text files other line ends as it checks them out.
            as_written = path.read_bytes().replace(b"\r\n", b"\n")
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror})") from None
        return hashlib.sha256(as_written).hexdigest() == expected

    def damaged_files(self) -> list[str]:
        """Of all that the manifest lists, those that are missing or have changed."""
        for name in self.checksums:
            if PurePath(name).is_absolute() or ".." in PurePath(name).parts:
                cause = f"its manifest lists {name}, which is outside the bundle"
                raise InputError(f"{self.folder}: {cause}")
        return [name for name in self.checksums if not self.is_intact(name)]

    def edited_files(self) -> list[str]:
        """The files that are there but have changed since they were written, the manifest too."""
        edited = [name for name in self.damaged_files() if (self.folder / name).exists()]
        expected = seal(self.manifest)
        return edited + [MANIFEST] * (self.manifest.get("seal", expected) != expected)

    def _circumstances(self) -> tuple[Event, ...]:
        if CIRCUMSTANCES not in self.checksums:  # as in a bundle of version 1.0.0
            return ()
        return parse_events(self.read(CIRCUMSTANCES), self.folder / CIRCUMSTANCES)

    def _annotation(self, name: str) -> Annotation:
        request = Request(str(self.folder / name), self.gold.size, self.gold.frames)
        return read_cvat(self.read(name), request)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def seal(manifest: Mapping[str, Any]) -> str:
    """A checksum of all else that the manifest holds."""
    rest = {key: value for key, value in manifest.items() if key != "seal"}
    return hashlib.sha256(orjson.dumps(rest)).hexdigest()


def has_manifest(folder: Path) -> bool:
    """Whether the folder is meant as a bundle, be it sound or not."""
    return (folder / MANIFEST).exists()


def is_foreign(folder: Path) -> bool:
    """Whether its manifest is whole, and some other program's."""
    try:
        Bundle.open(folder)
    except InputError as error:
        return isinstance(error, _ForeignError)
    return False


class _ForeignError(InputError):
    pass


def is_bundle(folder: Path) -> bool:
    try:
        Bundle.open(folder)
    except InputError:
        return False
    return True


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = orjson.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{folder}: not a bundle ({MANIFEST}: {error.strerror})") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None
    if not isinstance(manifest, dict) or manifest.get("format") != BUNDLE_FORMAT:
        raise _ForeignError(f"{folder}: not a bundle ({MANIFEST} is some other program's)")
    if manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path}: format_version is {manifest.get('format_version')}, and this version "
            f"reads {FORMAT_VERSION}; upgrade the generator"
        )
    for key, kind in {"name": str, "seed": int, "scene": dict, "checksums": dict}.items():
        if not isinstance(manifest.get(key), kind):
            raise InputError(f"{path}: '{key}' is missing or damaged; {AGAIN}")
    return manifest
