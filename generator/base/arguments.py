"""Public functions have pydantic check their arguments against their annotations."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from generator.base.errors import InputError, suggest

P = ParamSpec("P")
T = TypeVar("T")


def type_checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function raise InputError for an argument of the wrong type, or an unknown choice.

    The function itself checks ranges, and arguments that may be a tuple or a protocol.
    """
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        for name, given in call.arguments.items():
            hint = signature.parameters[name].annotation
            if not _needs_no_check(given, hint):
                call.arguments[name] = _validated(name, given, hint)
        return function(*call.args, **call.kwargs)

    return checked


def _needs_no_check(given: object, hint: Any) -> bool:
    """Whether the value has the type already. Importing pydantic slows `evaluate` by a third."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_needs_no_check(given, option) for option in inner)
    if kind is Iterable:
        return isinstance(given, list | tuple) and all(_needs_no_check(x, *inner) for x in given)
    if kind in (Any, tuple, inspect.Parameter.empty) or vars(kind).get("_is_protocol"):
        return True
    if kind in (int, float):
        return type(given) in (int, kind)
    return isinstance(given, str) and given in inner if kind is Literal else isinstance(given, kind)


def _validated(name: str, given: Any, hint: Any) -> object:
    """An equal value of the annotated type. So 3.0 or numpy's 3 passes for 3, and "3" does not."""
    from pydantic import TypeAdapter, ValidationError
    from pydantic_core import SchemaError

    options = get_args(hint) if get_origin(hint) is Union else [hint]
    choices = [word for each in options if get_origin(each) is Literal for word in get_args(each)]
    if choices and isinstance(given, str):
        raise InputError(f"{name} cannot be {given!r:.40}; {suggest(given, choices)}")
    value = given.tolist() if type(given).__module__ == "numpy" else given
    with suppress(ValidationError, SchemaError):  # it has no schema for a dict of protocols
        value = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
        # Inside a tuple, since a dataclass on its own takes no config.
        adapter = TypeAdapter(tuple[hint], config={"arbitrary_types_allowed": True})
        (fitted,) = adapter.validate_python((value,))
        fitted = list(fitted) if isinstance(fitted, Iterator) else fitted
        if fitted == value and (isinstance(fitted, bool) or not isinstance(value, bool)):
            return fitted
    wanted = re.sub(r"\w+\.", "", inspect.formatannotation(hint))
    shown = type(given).__name__ if name == "password" else f"{given!r:.60}"
    raise InputError(f"{name}: must be of type {wanted}, not {shown}")
