"""How progress along a leg is spread over its frames."""

from typing import Literal

import numpy as np

from generator.base.arrays import Floats

Ease = Literal["linear", "in", "out", "in_out"]


def eased(share: Floats, ease: Ease) -> Floats:
    """`in` starts from rest, `out` comes to rest, and `in_out` does both."""
    match ease:
        case "linear":
            return share
        case "in":
            return np.square(share)
        case "out":
            return share * (2 - share)
        case "in_out":
            return np.square(share) * (3 - 2 * share)
