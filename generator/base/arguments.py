"""Public functions check their arguments against their annotations, and take numpy's numbers."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np

from generator.base.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

_MISFIT = object()
_WORDS: dict[Any, str] = {
    os.PathLike: "a path",
    str: "text",
    Literal: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    Mapping: "a dict",
    Callable: "a function",
}


def type_checked(function: Callable[P, T]) -> Callable[P, T]:
    """An argument of a wrong type raises InputError. Ranges and choices are the function's job.

    So is an argument that may be a tuple or a protocol, which has more forms than its annotation.
    """
    signature = inspect.signature(function)
    hints = {
        name: parameter.annotation
        for name, parameter in signature.parameters.items()
        if all(map(_is_plain, _options(parameter.annotation)))
    }

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        for name, given in call.arguments.items():
            if name in hints:
                call.arguments[name] = fitted = _fitted(given, hints[name])
                if fitted is _MISFIT:
                    shown = type(given).__name__ if name == "password" else f"{given!r:.60}"
                    raise InputError(f"{name}: must be {_described(hints[name])}, not {shown}")
        return function(*call.args, **call.kwargs)

    return checked


def _options(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _is_plain(option: Any) -> bool:
    kind = get_origin(option) or option
    return kind not in (Any, tuple, inspect.Parameter.empty) and not vars(kind).get("_is_protocol")


def _fitted(value: Any, hint: Any) -> Any:
    fits = (_as(value, option) for option in _options(hint))
    return next((fit for fit in fits if fit is not _MISFIT), _MISFIT)


def _as(value: Any, option: Any) -> Any:
    kind = get_origin(option) or option
    if kind is bool:
        return bool(value) if isinstance(value, Integral | np.bool_ | None) else _MISFIT
    if kind in (int, float):
        if isinstance(value, bool) or not isinstance(value, Real):
            return _MISFIT
        if isinstance(value, Integral):
            return int(value)
        number = float(value)
        return number if kind is float else int(number) if number.is_integer() else _MISFIT
    if kind is Iterable:
        if isinstance(value, str | bytes) or not np.iterable(value):
            return _MISFIT
        items = [_fitted(item, *get_args(option)) for item in value]
        return _MISFIT if any(item is _MISFIT for item in items) else items
    return value if isinstance(value, str if kind is Literal else kind) else _MISFIT


def _described(hint: Any) -> str:
    words = []
    kinds = {get_origin(option) or option: option for option in _options(hint)}
    for kind, option in kinds.items():
        if kind is Iterable:
            (item,) = get_args(option)
            words.append("a list" if item is object else f"a list, each item {_described(item)}")
        elif kind is not NoneType and not (kind is str and os.PathLike in kinds):
            words.append(_WORDS.get(kind) or f"of type {kind.__name__}")
    return " or ".join(words)
