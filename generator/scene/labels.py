"""The labels offered to the annotator: those declared, or else those that the actors use."""

from collections.abc import Sequence
from itertools import cycle
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from generator.base.colors import to_hex
from generator.base.errors import SceneError, suggest
from generator.base.fields import Color, Model, Name
from generator.scene.attributes import as_text, possible_values
from generator.scene.cast import Actor
from generator.tracks.track import Attribute, Label

COLORS = ("#00b8ff", "#ff9f1c", "#c45bff", "#12d18e", "#ff5c8a", "#ffe03d", "#5c7cff", "#a3e635")


class _LabelSpec(Model):
    name: Name
    color: Color | None = None
    attributes: dict[
        Name, Annotated[tuple[Name, ...], Field(min_length=1)] | Literal["checkbox"]
    ] = Field(default_factory=dict)


LabelSpec = Annotated[
    _LabelSpec, BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)
]


def offered_labels(declared: Sequence[LabelSpec], actors: Sequence[Actor]) -> tuple[Label, ...]:
    specs = {spec.name: spec for spec in declared}
    if len(specs) < len(declared):
        raise SceneError("a label is listed twice", ("labels",))
    used: dict[str, dict[str, list[bool | str]]] = {name: {} for name in specs}
    for index, actor in enumerate(actors):
        if declared and actor.label not in specs:
            cause = f"'{actor.label}' is not among `labels`; {suggest(actor.label, specs)}"
            raise SceneError(cause, ("actors", index, "label"))
        values = used.setdefault(actor.label, {})
        for name, attribute in actor.attributes.items():
            values.setdefault(name, []).extend(possible_values(attribute))
    return tuple(
        _label(specs.get(name) or _LabelSpec(name=name), values, color)
        for (name, values), color in zip(used.items(), cycle(COLORS))
    )


def _label(spec: _LabelSpec, used: dict[str, list[bool | str]], color: str) -> Label:
    attributes = []
    for name in {**spec.attributes, **used}:
        values = used.get(name, [])
        texts = tuple(sorted(set(map(as_text, values))))
        all_flags = all(isinstance(value, bool) for value in values)
        offered = spec.attributes.get(name, "checkbox" if all_flags else texts)
        if not (all_flags if offered == "checkbox" else set(texts) <= set(offered)):
            cause = f"'{spec.name}' does not offer every value that actors give '{name}'"
            raise SceneError(f"{cause}: {', '.join(texts)}", ("labels",))
        if offered == "checkbox":
            attributes.append(Attribute(name, "checkbox", ("false",), "false"))
        else:
            attributes.append(Attribute(name, "select", offered, offered[0]))
    return Label(spec.name, to_hex(spec.color) if spec.color else color, tuple(attributes))
