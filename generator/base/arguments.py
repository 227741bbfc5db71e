"""Public functions have pydantic check their arguments against their annotations."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from generator.base.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")


def type_checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function raise InputError for an argument of the wrong type.

    The function itself checks ranges and choices, and arguments that may be a tuple or a protocol.
    """
    signature = inspect.signature(function)
    classes = {name: _classes(each.annotation) for name, each in signature.parameters.items()}

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        for name, given in call.arguments.items():
            # Importing pydantic takes as long as scoring a small file, so the usual call avoids it.
            if not (
                given is signature.parameters[name].default or _is_one_of(given, classes[name])
            ):
                call.arguments[name] = _validated(
                    name, given, signature.parameters[name].annotation
                )
        return function(*call.args, **call.kwargs)

    return checked


def _classes(hint: Any) -> tuple[type, ...]:
    """The classes whose instances need no further look."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = [get_origin(option) or option for option in options]
    if any(
        k in (Any, tuple, inspect.Parameter.empty) or vars(k).get("_is_protocol") for k in kinds
    ):
        return (object,)
    plain = [str if kind is Literal else kind for kind in kinds if kind is not Iterable]
    return (*plain, int) if float in plain else tuple(plain)


def _is_one_of(given: object, classes: tuple[type, ...]) -> bool:
    is_flag = isinstance(given, bool)
    return isinstance(given, tuple(each for each in classes if not (is_flag and each is int)))


def _validated(name: str, given: Any, hint: Any) -> object:
    """An equal value of the annotated type. So 3.0 or numpy's 3 passes for 3, and "3" does not."""
    from pydantic import TypeAdapter, ValidationError
    from pydantic_core import SchemaError

    value = given.tolist() if type(given).__module__ == "numpy" else given
    with suppress(ValidationError, SchemaError):  # it has no schema for a dict of protocols
        value = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
        fitted = TypeAdapter(hint, config={"arbitrary_types_allowed": True}).validate_python(value)
        fitted = list(fitted) if isinstance(fitted, Iterator) else fitted
        if fitted == value and (isinstance(fitted, bool) or not isinstance(value, bool)):
            return fitted
    wanted = re.sub(r"\w+\.", "", inspect.formatannotation(hint))
    shown = type(given).__name__ if name == "password" else f"{given!r:.60}"
    raise InputError(f"{name}: must be of type {wanted}, not {shown}")
