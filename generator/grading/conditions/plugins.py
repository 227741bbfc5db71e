"""Conditions from outside the package, and how a stored bundle finds them again."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import SerializationInfo, ValidationError

from generator.base.kinds import Kinds, dumped
from generator.grading.conditions.base import Condition

CHECKS = Kinds[Condition](Condition, __name__, {}, "checks")
_CLASS = "class"


def revived(key: str, value: object) -> Condition | None:
    """The condition that a check's key stands for; None if nothing is known by that key."""
    if isinstance(value, Condition):
        return value
    if isinstance(value, type) and issubclass(value, Condition):
        raise ValueError(f"give an instance, as in {value.__name__}(), and not the class")
    if isinstance(value, Mapping) and _CLASS in value:
        keys = dict(value)
        return _defined(str(keys.pop(_CLASS))).model_validate(keys)
    model = CHECKS.model(key)
    try:
        return None if model is None else model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(": ".join(map(str, [key, *first["loc"], first["msg"]]))) from None


def stored(key: str, condition: Condition, info: SerializationInfo) -> dict[str, Any]:
    """Unless a plugin registers the class under this key, its name is stored too."""
    keys = dumped(condition, info)
    model = type(condition)
    return keys if CHECKS.kind_of(model) == key else {_CLASS: model.__name__, **keys}


def _defined(name: str) -> type[Condition]:
    """Among the classes that the running program has loaded. A name never causes an import."""
    # A notebook that runs a cell again defines the class again, and the last one counts.
    found = {(m.__module__, m.__qualname__): m for m in _below(Condition) if m.__name__ == name}
    own = [model for (module, _), model in found.items() if not module.startswith("generator.")]
    if len(own) == 1:
        return own[0]
    if own:
        raise ValueError(f"several loaded classes are named {name}; rename all but one")
    raise ValueError(f"the condition {name} is not loaded; import its class, and grade from Python")


def _below(model: type[Any]) -> Iterator[type[Condition]]:
    for subclass in model.__subclasses__():
        yield subclass
        yield from _below(subclass)
