"""Each metric keeps counts, which add up over sequences, and derives its figures from them."""

from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True, eq=False)
class Counts:
    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


def ratio(part: float, whole: float) -> float:
    """With nothing to count, 0."""
    return float(part / whole) if whole else 0.0
