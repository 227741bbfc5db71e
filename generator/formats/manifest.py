"""A bundle's manifest.json; docs/bundle.md lists its keys."""

import hashlib
from pathlib import Path
from typing import Any

import orjson

from generator.base.errors import InputError

FORMAT = "gold-track-bundle"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"


def read_manifest(bundle: Path) -> dict[str, Any]:
    """The manifest of a bundle whose format this version can read."""
    path = bundle / MANIFEST
    try:
        manifest = orjson.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{bundle}: not a bundle ({MANIFEST}: {error.strerror})") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON ({error})") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{bundle}: not a bundle ({MANIFEST} is some other program's)")
    if manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path}: format_version is {manifest.get('format_version')}, and this version "
            f"reads {FORMAT_VERSION}; upgrade the generator"
        )
    for key, kind in {"name": str, "seed": int, "scene": dict, "checksums": dict}.items():
        if not isinstance(manifest.get(key), kind):
            raise InputError(f"{path}: '{key}' is missing or damaged; generate the bundle again")
    return manifest


def is_bundle(folder: Path) -> bool:
    try:
        read_manifest(folder)
    except InputError:
        return False
    return True


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def damaged_files(bundle: Path, manifest: dict[str, Any]) -> list[str]:
    """The listed files that are missing or have changed."""
    return [
        name
        for name, expected in manifest["checksums"].items()
        if not (bundle / name).is_file() or checksum(bundle / name) != expected
    ]
