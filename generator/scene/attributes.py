"""An actor's attributes over time."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, Discriminator, Field, PlainValidator, Tag

from generator.base.arrays import Bools
from generator.base.errors import suggest
from generator.base.fields import Frame, Model, Name, is_one_line


def _constant(value: object) -> bool | str:
    if isinstance(value, bool) or (isinstance(value, str) and value and is_one_line(value)):
        return value
    raise ValueError("an attribute's value is true, false or a line of text; quote numbers")


Constant = Annotated[bool | str, PlainValidator(_constant)]


class ValueStep(Model):
    frame: Frame
    value: Constant


class Measured(Model):
    """A checkbox that follows the actor's motion."""

    also_known: ClassVar = ("follows",)

    when: Literal["moving", "stopped"]


class Follows(Model):
    """The value of one key of the actor's sprite, which its `appearance` changes."""

    follows: Name

    def steps(self, looks: Mapping[int, BaseModel]) -> tuple[ValueStep, ...]:
        steps = []
        for frame, sprite in looks.items():
            keys = sprite.model_dump(mode="json")
            known = [key for key, value in keys.items() if isinstance(value, bool | str)]
            if self.follows not in known:
                cause = f"the sprite has no key '{self.follows}' that is text, true or false"
                raise ValueError(f"{cause}; {suggest(self.follows, known)}")
            steps.append(ValueStep(frame=frame, value=keys[self.follows]))
        return tuple(steps)


def _in_order(steps: tuple[ValueStep, ...]) -> tuple[ValueStep, ...]:
    if steps[0].frame != 0 or any(b.frame <= a.frame for a, b in pairwise(steps)):
        raise ValueError("the steps must start on frame 0 and rise")
    return steps


def _form(value: object) -> str:
    if isinstance(value, list | tuple):
        return "steps"
    if isinstance(value, Follows) or (isinstance(value, dict) and "follows" in value):
        return "followed"
    return "measured" if isinstance(value, dict | Measured) else "constant"


AttributeValue = Annotated[
    Annotated[Constant, Tag("constant")]
    | Annotated[tuple[ValueStep, ...], Field(min_length=1), AfterValidator(_in_order), Tag("steps")]
    | Annotated[Measured, Tag("measured")]
    | Annotated[Follows, Tag("followed")],
    Discriminator(_form),
]


def as_text(value: bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else value


def possible_values(attribute: AttributeValue) -> list[bool | str]:
    assert not isinstance(attribute, Follows)  # an actor holds its steps
    if isinstance(attribute, Measured):
        return [False, True]
    return [step.value for step in attribute] if isinstance(attribute, tuple) else [attribute]


def per_frame(attribute: AttributeValue, stopped: Bools) -> tuple[str, ...]:
    assert not isinstance(attribute, Follows)
    if isinstance(attribute, Measured):
        ticked = stopped if attribute.when == "stopped" else ~stopped
        return tuple("true" if tick else "false" for tick in ticked.tolist())
    if not isinstance(attribute, tuple):
        return (as_text(attribute),) * len(stopped)
    values: list[str] = []
    ends = [*(step.frame for step in attribute[1:]), len(stopped)]
    for step, end in zip(attribute, ends, strict=True):
        values += [as_text(step.value)] * (end - step.frame)
    return tuple(values)
