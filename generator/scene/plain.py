"""A caller's values as the plain data that a scene file would hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from generator.base.errors import InputError
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES


def plain(value: object) -> Any:
    """NumPy's numbers become Python's, and its arrays and ranges become lists."""
    return _Copier().copy(value, 0)


@dataclass
class _Copier:
    values: int = 0

    def copy(self, value: object, depth: int) -> object:
        self.values += value.size if isinstance(value, np.ndarray) else 1
        if self.values > MAX_SCENE_VALUES:
            raise InputError(f"scene: it holds more than {MAX_SCENE_VALUES:,} values")
        if depth > MAX_NESTING:
            raise InputError(f"scene: nested more than {MAX_NESTING} deep")
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, Mapping):
            return {key: self.copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | range):
            return [self.copy(item, depth + 1) for item in value]
        return value
