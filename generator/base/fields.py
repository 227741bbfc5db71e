"""The base of everything a scene file can describe, and its field types."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    model_validator,
)
from pydantic_core import PydanticCustomError

from generator.base.colors import RGB, rgb, to_hex
from generator.base.errors import Place, suggest
from generator.base.limits import MAX_COORDINATE, MAX_FRAMES


class Model(BaseModel):
    """Frozen settings that refuse unknown keys, NaN and infinity."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
    also_known: ClassVar[tuple[str, ...]] = ()
    """Keys that a file may have here, which are used up before validation. Hints offer them."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if isinstance(data, dict):
            fields = cls.__pydantic_fields__
            known = [*fields, *(field.alias for field in fields.values() if field.alias)]
            for key in data:
                if key not in known:
                    raise unknown_key(key, [*known, *cls.also_known])
        return data


def unknown_key(key: object, known: Iterable[str], advice: str = "") -> PydanticCustomError:
    context = {"key": key, "hint": suggest(key, known) + advice}
    return PydanticCustomError("unknown_key", "unknown key; {hint}", context)


def leaves(
    value: object, skips: Callable[[Place, object], bool] | None = None, place: Place = ()
) -> Iterator[tuple[Place, object]]:
    """Every plain value within models, dicts and lists, and its place."""
    if skips and skips(place, value):
        return
    if isinstance(value, BaseModel | dict):
        for key, item in value.items() if isinstance(value, dict) else value:
            yield from leaves(item, skips, (*place, key))
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from leaves(item, skips, (*place, index))
    else:
        yield place, value


def last_key(place: Place) -> str:
    return next((step for step in reversed(place) if isinstance(step, str)), "")


def is_one_line(text: str) -> bool:
    """Printable, but for the joiners and the wide space that Persian, Hindi and Japanese need."""
    shown = text.translate({0x200C: None, 0x200D: None, 0x3000: " "})
    return bool(shown) and shown.isprintable()


def _printable(text: str) -> str:
    if not is_one_line(text) or text != text.strip():
        raise ValueError("must be printable text on one line, with no space at either end")
    return text


def ranging(low: float, high: float) -> object:
    """For `Annotated`: a number within both ends, which no text or flag can stand for."""
    return Field(strict=True, ge=low, le=high)


Color = Annotated[RGB, BeforeValidator(rgb), PlainSerializer(to_hex, when_used="json")]
Number = Annotated[float, ranging(-MAX_COORDINATE, MAX_COORDINATE)]
Positive = Annotated[float, ranging(1e-3, MAX_COORDINATE)]
NonNegative = Annotated[float, ranging(0, MAX_COORDINATE)]
Fraction = Annotated[float, ranging(0, 1)]
Count = Annotated[int, ranging(0, MAX_COORDINATE)]
Frame = Annotated[int, ranging(0, MAX_FRAMES)]
Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, Field(min_length=1, max_length=64), AfterValidator(_printable)]
Point = tuple[Number, Number]
