"""The scenes and configs that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds them inside the package; a checkout has them beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SCENES = DATA / "scenes"
CONFIGS = DATA / "configs"
_PARTS = "parts"


def scene_names(folder: str = "") -> list[str]:
    """The benchmark's tasks, or the scenes in one of `scene_folders`, such as tiny/occlusion."""
    files = (SCENES / folder).glob("*.yaml")
    return sorted(path.relative_to(SCENES).with_suffix("").as_posix() for path in files)


def example_names() -> list[str]:
    return scene_names("examples")


def part_names() -> list[str]:
    """What scenes share through `defaults`. A part is no scene by itself."""
    return scene_names(_PARTS)


def scene_folders() -> list[str]:
    return sorted({path.parent.name for path in SCENES.glob("*/*.yaml")} - {_PARTS})


def shipped_names() -> list[str]:
    """Every name that `scene=` takes."""
    return [name for folder in ("", *scene_folders()) for name in scene_names(folder)]
