"""YAML as plain data: no tags that build objects, no surprises from YAML 1.1, bounded in size."""

import re
from collections.abc import Hashable
from itertools import islice
from typing import Any, ClassVar

import yaml

from generator.base.errors import InputError, Place
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES

_BARE_COLOUR = re.compile(rb"#(?=(?:[0-9a-fA-F]{3}){1,2} *[,\]}])")
_MARK = "unquoted_colour_"


class _Loader(yaml.CSafeLoader):
    # YAML 1.1 reads `no` as false, `010` as 8 and `1e3` as text. These follow YAML 1.2.
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    cause = f"the key '{key.value}' is given twice"
                    raise yaml.MarkedYAMLError(problem=cause, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]{1,30}",
    "float": r"[-+]?(\.[0-9]+|[0-9]+\.?[0-9]*)([eE][-+]?[0-9]+)?|[-+]?\.(inf|Inf)|\.(nan|NaN)",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)
_Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(node.value))


def parse_yaml(text: bytes, name: str) -> object:
    try:
        _check_colours(text)
        _check_size(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        if "cannot start any token" in cause or "tab character" in cause:
            cause += "; indent with spaces, and quote text that starts with a sign"
        if re.search(rb":\xc2\xa0", text):
            cause += "; a colon is followed by a no-break space, which YAML takes for a letter"
        raise InputError(f"{name}{line}: {cause}") from None
    except yaml.YAMLError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{name}: not UTF-8 text ({cause}); save it as UTF-8") from None


def line_of(text: bytes, place: Place) -> int:
    """The line of the value at `place`, or of the nearest thing around it that is written."""
    node, line = yaml.compose(text, _Loader), 0
    for step in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(step):
                    node, line = value, key.start_mark.line
                    break
            else:
                break
    return line + 1


def _check_colours(text: bytes) -> None:
    """Inside brackets, an unquoted #ff0000 comments out the rest of its line, brackets and all."""
    marked, count = _BARE_COLOUR.subn(_MARK.encode(), text)
    if not count:
        return
    try:  # with the sign out of the way, the parser tells which ones are in no quote or comment
        events = islice(yaml.parse(marked, _Loader), MAX_SCENE_VALUES)
        scalars = (e for e in events if isinstance(e, yaml.ScalarEvent) and not e.style)
        bare = next((e for e in scalars if re.fullmatch(_MARK + r"\w+", e.value)), None)
    except yaml.YAMLError:
        return
    if bare:
        colour = bare.value.replace(_MARK, "#")
        cause = f"the colour is empty; in YAML '#' starts a comment, so quote '{colour}'"
        raise yaml.MarkedYAMLError(problem=cause, problem_mark=bare.start_mark)  # type: ignore[arg-type]


def _check_size(text: bytes) -> None:
    """Count values as if aliases were written out, before anything is built."""
    total = 0
    open_collections: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(text, _Loader):
        cause = None
        if isinstance(event, yaml.AliasEvent):
            total += anchored.get(event.anchor, 0)
            if any(anchor == event.anchor for anchor, _ in open_collections):
                cause = f"the alias *{event.anchor} contains itself"
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            anchored[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
            if isinstance(event, yaml.CollectionStartEvent):
                open_collections.append((event.anchor, total))
            if event.tag:
                cause = f"a scene is plain data, so the tag '{event.tag}' is not allowed"
        total += 1
        if len(open_collections) > MAX_NESTING:
            cause = f"nested more than {MAX_NESTING} deep"
        if total > MAX_SCENE_VALUES:
            cause = f"more than {MAX_SCENE_VALUES:,} values, aliases included"
        if cause:
            raise yaml.MarkedYAMLError(problem=cause, problem_mark=event.start_mark)  # type: ignore[arg-type]
