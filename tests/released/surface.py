"""The public surface, one line for each thing that a user's program or file may rely on.

python -m tests.released.surface > tests/released/surface.txt     after adding to it
"""

import contextlib
import inspect
import io
import re
import shutil
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import yaml
from pydantic import BaseModel

import generator
from generator.cli import COMMANDS
from generator.scene.library import example_names, scene_names
from generator.scene.schema import Scene
from tests.support.command_line import ROOT

STORED = ROOT / "tests/released/format_1/bundle"
# Users are handed these, and may rely on a part of them only.
PARTLY_PUBLIC = {
    "ActorCondition": {"find", "measure", "actor"},
    "Attempt": {"gold", "tracks", "pair"},
    "Condition": {"find"},
    "Frames": set(),  # promised only as a sequence
    "Player": set(),
    "Report": {"as_csv", "write_trackeval"},
    "Reports": {"as_csv", "write_trackeval"},
    "Situation": {"frames", "stage", "random"},
}
INTERNAL = {"Gold": ("circumstances",), "Detections": ("writable",)}
NAMED_BY_USERS = ("sequences", "labels", "ALTA", "by_task", "by_difficulty", "conditions", "causes")


def surface():
    return sorted({*_python(), *_reports(), *_command_line(), *_scene()})


def _python():
    seen = set()
    for name in generator.__all__:
        thing = getattr(generator, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from _arguments(name, thing)
            yield from _types_in(_result_of(thing), seen)
        elif inspect.isclass(thing) and not issubclass(thing, Exception):
            # Users build none of the first kind, and the keys of the second are the scene's.
            if name not in ("Clip", *PARTLY_PUBLIC) and not issubclass(thing, BaseModel):
                yield from _arguments(name, thing)
            yield from _types_in(thing, seen)


def _types_in(hint, seen):
    """The members of each of our types that a hint names, and of the types that those lead to."""
    for part in typing.get_args(hint):
        yield from _types_in(part, seen)
    if not inspect.isclass(hint) or not hint.__module__.startswith("generator.") or hint in seen:
        return
    seen.add(hint)
    name = hint.__name__
    if issubclass(hint, BaseModel) and name not in generator.__all__:
        # A drawn scene is data. `_scene` has what lies deeper.
        yield from (f"python {name}.{field}" for field in hint.model_fields if hint is Scene)
        return
    for member, value in _members(hint).items():
        yield f"python {name}.{member}"
        if inspect.isroutine(method := getattr(hint, member, None)) and callable(method):
            yield from _arguments(f"{name}.{member}", method)
        yield from _types_in(value, seen)


def _members(kind):
    """Each public field, property and method, with the type that it gives."""
    found = {name: _result_of(getattr(kind, name, None)) for name in dir(kind) if name[0] != "_"}
    if issubclass(kind, BaseModel):
        found |= {name: field.annotation for name, field in kind.model_fields.items()}
    elif kind is generator.Clip:  # its fields are set as it is made
        found |= {
            name: type(value) for name, value in vars(generator.generate({"frames": 1})).items()
        }
    else:
        found |= typing.get_type_hints(kind)
    if kind.__name__ in PARTLY_PUBLIC:
        return {name: found.get(name) for name in PARTLY_PUBLIC[kind.__name__]}
    for name in INTERNAL.get(kind.__name__, ()):
        del found[name]
    inherited = dir(BaseModel if issubclass(kind, BaseModel) else tuple)
    return {name: hint for name, hint in found.items() if name[0] != "_" and name not in inherited}


def _result_of(member):
    function = getattr(member, "fget", getattr(member, "func", member))
    hint = (
        getattr(function, "__annotations__", {}).get("return")
        if inspect.isroutine(function)
        else None
    )
    return getattr(inspect.getmodule(function), hint, None) if isinstance(hint, str) else hint


def _reports():
    """The keys of what comes back as plain data, which the commands print as JSON or CSV."""
    start = STORED / "task/start.xml"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(start, Path(folder, "bundle.xml"))
        results = generator.grade_folder(STORED.parent, folder)
    yield from _paths("evaluate", generator.evaluate(STORED, start))
    yield from _paths("Verdict.as_dict", generator.grade(STORED, start).as_dict())
    yield from _paths("Results.as_dict", results.as_dict())
    yield from _paths("Results.as_csv", dict.fromkeys(results.as_csv().split()[0].split(",")))


def _paths(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if path.rpartition('.')[2] in NAMED_BY_USERS else key}"
            yield f"report {inner}"
            yield from _paths(inner, item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(f"{path}[]", item)


def _scene():
    """A key is also an attribute of `clip.scene`, unless Python has another name for it."""
    keys, attributes = (
        set(_keys(schema, "scene", schema["$defs"], set()))
        for schema in (Scene.model_json_schema(), Scene.model_json_schema(by_alias=False))
    )
    return keys | {line.replace("key", "attribute", 1) for line in attributes - keys}


def _arguments(name, function):
    unnamed = ("self", *INTERNAL.get(name, ()))
    given = [p for p in inspect.signature(function).parameters.values() if p.name not in unnamed]
    for position, each in enumerate(given):
        place = "*" if each.kind is each.KEYWORD_ONLY else position
        yield f"python {name}({place}: {each.replace(annotation=each.empty)})"


def _command_line():
    settings = yaml.safe_load((ROOT / "configs/config.yaml").read_text())
    yield from (f"command {key}=" for key in settings.keys() - {"defaults", "hydra"})
    yield from (f"command launcher={path.stem}" for path in ROOT.glob("configs/launcher/*.yaml"))
    yield from (f"command scene={name}" for name in (*scene_names(), *example_names()))
    for command in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            import_module(f"generator.cli.{command}").main(["--help"])
        usage = text.getvalue().split("\n\n")[0]
        yield from (f"command {command} {flag}" for flag in re.findall(r"--[\w-]+", usage))


def _keys(node, owner, definitions, seen):
    """Keys and their allowed words, named after the key that holds them and their `kind`."""
    if isinstance(node, list):
        for item in node:
            yield from _keys(item, owner, definitions, seen)
    elif isinstance(node, dict):
        if (reference := node.get("$ref")) and (owner, reference) not in seen:
            seen.add((owner, reference))
            yield from _keys(definitions[reference.split("/")[-1]], owner, definitions, seen)
        properties = node.get("properties", {})
        kind = properties.get("kind", {})
        kinds = "|".join(kind.get("enum", [kind.get("const", "")]))
        for key, value in properties.items():
            words = [word for each in value.get("anyOf", [value]) for word in each.get("enum", ())]
            for one in kinds.split("|"):
                line = f"key {owner}{f'[{one}]' if one else ''}.{key}"
                yield from (line, *(f"{line}: {word}" for word in words if key != "kind"))
            yield from _keys(value, key, definitions, seen)
        for inner in ("anyOf", "oneOf", "items", "prefixItems", "additionalProperties"):
            yield from _keys(node.get(inner), owner, definitions, seen)


if __name__ == "__main__":
    print(*surface(), sep="\n")
