"""The public surface, one line for each thing that a user's program or file may rely on.

python -m tests.released.surface > tests/released/surface.txt     after adding to it
"""

import contextlib
import dataclasses
import inspect
import io
import re
from importlib import import_module

import yaml

import generator
from generator.cli import COMMANDS
from generator.scene.library import example_names, scene_names
from generator.scene.schema import Scene
from tests.support.command_line import ROOT


def surface():
    schema = Scene.model_json_schema()
    return sorted({*_python(), *_command_line(), *_keys(schema, "scene", schema["$defs"], set())})


def _python():
    for name in generator.__all__:
        thing = getattr(generator, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from _arguments(name, thing)
        elif inspect.isclass(thing) and not issubclass(thing, Exception):
            if thing is generator.Clip:  # only `generate` makes one
                thing = generator.generate({"frames": 1})
            else:
                yield from _arguments(name, thing)
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            for member in {*dir(thing), *(field.name for field in fields)} - {*dir(tuple)}:
                if not member.startswith("_"):
                    yield f"python {name}.{member}"
                    if inspect.isroutine(method := getattr(thing, member, None)):
                        yield from _arguments(f"{name}.{member}", method)


def _arguments(name, function):
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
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
