"""Tasks so small that a bundle with its video takes a moment."""

import json

from generator import generate
from tests.support.command_line import write_scene
from tests.support.sample_scenes import actor, rectangle, scene

SECRET = 7_391_846_205_118_364_927
CHECKS = [
    {"name": "present", "weight": 40, "tracked": {}},
    {"name": "fit", "weight": 60, "mean_iou": {"at_least": 0.7}},
]


def tiny_task(**task):
    """A box 60 px wide crosses the picture, at a height that the seed decides."""
    points = [{"at": [40, {"between": [30, 90]}]}, {"at": [120, 60]}]
    box = actor(sprite=rectangle(60, 40), motion={"kind": "path", "points": points})
    return scene(box, frames=10, instruction="Track the `car`.", task={"checks": CHECKS} | task)


def with_levels(**task):
    """`easy` is shorter, and `hard` has a check of its own and no other change."""
    tight = [{"name": "tight", "weight": 100, "mean_iou": {"at_least": 0.9}}]
    levels = {"hard": {"task": {"checks": tight}}, "easy": {"frames": 6}}
    return tiny_task(**task) | {"levels": levels}


def saved(folder, name, seed, data=None, *, level="standard", video=True):
    """The bundle folder/NAME-SEED or folder/NAME-LEVEL-SEED, as the command line names it."""
    folder.mkdir(parents=True, exist_ok=True)
    path = write_scene(folder.parent / f"{name}.yaml", data or tiny_task())
    stem = name if level == "standard" else f"{name}-{level}"
    return generate(path, seed, level=level).save(folder / f"{stem}-{seed}", video=video)


def edit_manifest(bundle, **keys):
    path = bundle / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def everything_in(folder):
    """The names and the bytes of all that lies below a folder."""
    paths = sorted(folder.rglob("*"))
    names = [path.relative_to(folder).as_posix().encode() for path in paths]
    return b"\n".join([*names, *(path.read_bytes() for path in paths if path.is_file())])
