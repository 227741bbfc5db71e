"""Validation failures, reworded as one message about one place."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from generator.base.errors import Place, SceneError, suggest
from generator.scene.values import DRAWS

_M = TypeVar("_M", bound=BaseModel)
_SHAPES = {
    "tuple_type": "must be a list",
    "model_type": "must be keys and values",
    "model_attributes_type": "must be keys and values",
    "dict_type": "must be keys and values",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
}


def validated(model: type[_M], data: Mapping[str, Any], folder: Path = Path()) -> _M:
    try:
        return model.model_validate(data, context={"folder": folder})
    except ValidationError as error:
        # Where a value may take several forms, the one that got furthest was meant.
        problems = [(_place(problem, data), problem) for problem in error.errors()]
        first = problems[0][0]
        place, problem = max(
            (pair for pair in problems if pair[0][: len(first)] == first), key=lambda p: len(p[0])
        )
        raise SceneError(_cause(problem), place) from None


def spelled(place: Place) -> str:
    keys = (step for step in place if step != "=")  # `=` is a word of merging, and no key
    return "".join(f"[{k}]" if isinstance(k, int) else f".{k}" for k in keys).removeprefix(".")


def _place(problem: ErrorDetails, data: Any) -> Place:
    """The location without the names that pydantic gives to the members of a union."""
    place: list[str | int] = []
    for step in problem["loc"]:
        in_mapping = isinstance(data, dict) and step in data
        if in_mapping or (isinstance(data, list) and isinstance(step, int) and step < len(data)):
            place.append(step)
            data = data[step]
    if problem["type"] == "unknown_key":
        place.append(str(problem["ctx"]["key"]))
    return tuple(place)


def _cause(problem: ErrorDetails) -> str:
    kind, given, context = problem["type"], problem["input"], problem.get("ctx", {})
    if kind == "missing":
        lacking = problem["loc"][-1]
        return f"`{lacking}` is missing" if isinstance(lacking, str) else "the list is too short"
    if kind == "literal_error" and isinstance(given, str):
        known = re.findall(r"'([^']*)'", context["expected"])
        return f"'{given}' is not allowed; {suggest(given, known)}"
    if kind in ("value_error", "unknown_key"):
        return problem["msg"].removeprefix("Value error, ")
    if isinstance(given, dict) and len(given) == 1 and kind in _SHAPES:
        word = next(iter(given))
        return f"`{word}` is no way to draw a value; {suggest(word, DRAWS)}"
    wanted = _SHAPES.get(kind) or problem["msg"].replace("Input should", "must")
    wanted = re.sub(r"^Tuple should| after validation", lambda m: "must" * (m.start() == 0), wanted)
    if isinstance(given, dict | list):
        return wanted
    return f"{wanted}, not {'empty' if given is None else repr(given)[:60]}"
