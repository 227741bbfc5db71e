"""The scenes and configs that ship with the package."""

import re
from pathlib import Path

from generator.base.files import as_utf8

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds them inside the package; a checkout has them beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SCENES = DATA / "scenes"
CONFIGS = DATA / "configs"
_PARTS = "parts"
_NAME = re.compile(r"([a-z0-9_]{1,64}/)?[a-z0-9_]{1,64}")


def scene_names(folder: str = "") -> list[str]:
    """The benchmark's tasks, or the scenes in one of `scene_folders`, such as tiny/occlusion."""
    files = (SCENES / folder).glob("*.yaml")
    return sorted(path.relative_to(SCENES).with_suffix("").as_posix() for path in files)


def part_names() -> list[str]:
    """What scenes share through `defaults`. A part is no scene by itself."""
    return scene_names(_PARTS)


def scene_folders() -> list[str]:
    return sorted({path.parent.name for path in SCENES.glob("*/*.yaml")} - {_PARTS})


def shipped_file(name: str, or_part: bool = False) -> Path | None:
    if not _NAME.fullmatch(name) or (name.startswith(f"{_PARTS}/") and not or_part):
        return None
    return path if (path := SCENES / f"{name}.yaml").is_file() else None


def short_name(file: Path) -> str:
    """What a scene's bundles are called: the file's name without its ending.

    Of two shipped scenes with one such name, the later has its folder in front: tiny_occlusion.
    """
    if file.parent.parent == SCENES and file != min(SCENES.glob(f"*/{file.name}")):
        return f"{file.parent.name}_{file.stem}"
    # A file named "..yaml" has the stem ".", which would point at the folder above.
    return as_utf8(file.stem) if file.stem.strip(".") else "scene"


def shipped_names() -> list[str]:
    """Every name that `scene=` takes."""
    return [name for folder in ("", *scene_folders()) for name in scene_names(folder)]
