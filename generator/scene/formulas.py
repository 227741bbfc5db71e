"""Arithmetic on `$names`. A formula is walked here, never run as Python."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from generator.base.errors import SceneError, suggest
from generator.base.limits import MAX_BODIES, MAX_FORMULA_LENGTH

NAME = re.compile(r"\$([A-Za-z_]\w*)", re.ASCII)
_PREFIX = "V_"  # keeps `$in` and `$min` apart from keywords and functions
_LARGEST = 1e15

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "min": min,
    "max": max,
    "round": lambda value: round(value),
    "ceil": math.ceil,
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
}
_LIST_FUNCTIONS: dict[str, Callable[..., Any]] = {"sum": sum, "index": list.index}


def evaluate(formula: str, lookup: Callable[[str], object]) -> object:
    if len(formula) > MAX_FORMULA_LENGTH:
        raise SceneError(f"a formula has at most {MAX_FORMULA_LENGTH} characters")
    try:
        value = _value(_parsed(formula), lookup)
    except SyntaxError:
        hint = "inside [ ] or { }, quote a formula that holds commas or brackets"
        raise SceneError(f"'{formula}' is not a formula; {hint}") from None
    except (ArithmeticError, TypeError, ValueError, LookupError, RecursionError) as error:
        raise SceneError(f"'{formula}' cannot be worked out: {error}") from None
    return _int_if_whole(value)


def _int_if_whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


@lru_cache(maxsize=4096)
def _parsed(formula: str) -> ast.expr:
    return ast.parse(NAME.sub(_PREFIX + r"\1", formula.strip()), mode="eval").body


def _value(node: ast.expr, lookup: Callable[[str], object]) -> Any:
    def number(operand: ast.expr) -> Any:
        value = _value(operand, lookup)
        if not isinstance(value, int | float) or not abs(value) < _LARGEST:
            raise ValueError(f"{str(value)[:40]} is not a number of usable size")
        return value

    match node:
        case ast.Constant(value=int() | float() | str() as constant):
            return constant
        case ast.Name(id=name) if name.startswith(_PREFIX):
            return lookup(name.removeprefix(_PREFIX))
        case ast.Name(id=name):
            raise ValueError(f"write ${name} for a name, or '{name}' for text")
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](number(left), number(right))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](number(operand))
        case ast.Compare(left, ops, rights) if all(type(op) in _OPERATORS for op in ops):
            values = [_value(operand, lookup) for operand in (left, *rights)]
            return all(_OPERATORS[type(op)](*values[i : i + 2]) for i, op in enumerate(ops))
        case ast.BoolOp(op, operands):
            return (all if isinstance(op, ast.And) else any)(map(number, operands))
        case ast.IfExp(test, then, otherwise):
            return _value(then if _value(test, lookup) else otherwise, lookup)
        case ast.Subscript(whole, index):
            step = _int_if_whole(_value(index, lookup))
            return _value(whole, lookup)[step]
        case ast.Attribute(whole, key):
            mapping = _value(whole, lookup)
            if not isinstance(mapping, dict) or key not in mapping:
                raise ValueError(f"there is no key '{key}' to take")
            return mapping[key]
        case ast.Call(ast.Name(id=name), [whole, *arguments], []) if name in _LIST_FUNCTIONS:
            items = _value(whole, lookup)
            if not isinstance(items, list) or len(items) > MAX_BODIES:
                raise ValueError(f"{name} takes a list of at most {MAX_BODIES:,} values")
            return _LIST_FUNCTIONS[name](items, *(_value(each, lookup) for each in arguments))
        case ast.Call(ast.Name(id=name), arguments, []):
            if name not in _FUNCTIONS:
                hint = suggest(name, _FUNCTIONS | _LIST_FUNCTIONS)
                raise ValueError(f"no function is named '{name}'; {hint}")
            return _FUNCTIONS[name](*map(number, arguments))
    raise SyntaxError
