"""An actor's attributes over time."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator, Field, PlainValidator, Tag

from generator.base.arrays import Bools
from generator.base.fields import Frame, Model


def _constant(value: object) -> bool | str:
    if isinstance(value, bool) or (isinstance(value, str) and value and value.isprintable()):
        return value
    raise ValueError("an attribute's value is true, false or a line of text; quote numbers")


Constant = Annotated[bool | str, PlainValidator(_constant)]


class Step(Model):
    frame: Frame
    value: Constant


class Measured(Model):
    """A checkbox that follows the actor's motion."""

    when: Literal["moving", "stopped"]


def _in_order(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if steps[0].frame != 0 or any(b.frame <= a.frame for a, b in pairwise(steps)):
        raise ValueError("the steps must start on frame 0 and rise")
    return steps


def _form(value: object) -> str:
    if isinstance(value, list | tuple):
        return "steps"
    return "measured" if isinstance(value, dict | Measured) else "constant"


AttributeValue = Annotated[
    Annotated[Constant, Tag("constant")]
    | Annotated[tuple[Step, ...], Field(min_length=1), AfterValidator(_in_order), Tag("steps")]
    | Annotated[Measured, Tag("measured")],
    Discriminator(_form),
]


def as_text(value: bool | str) -> str:
    return str(value).lower() if isinstance(value, bool) else value


def possible_values(attribute: AttributeValue) -> list[bool | str]:
    if isinstance(attribute, Measured):
        return [False, True]
    return [step.value for step in attribute] if isinstance(attribute, tuple) else [attribute]


def per_frame(attribute: AttributeValue, stopped: Bools) -> tuple[str, ...]:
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
