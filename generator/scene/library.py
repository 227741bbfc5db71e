"""The scenes and configs that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds them inside the package; a checkout has them beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SCENES = DATA / "scenes"
CONFIGS = DATA / "configs"


def scene_names() -> list[str]:
    """The benchmark's tasks."""
    return sorted(path.stem for path in SCENES.glob("*.yaml"))


def example_names() -> list[str]:
    return sorted(f"examples/{path.stem}" for path in SCENES.glob("examples/*.yaml"))
