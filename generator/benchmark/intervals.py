"""Confidence intervals for a pass rate."""

from math import sqrt

Z_95 = 1.959963984540054


def wilson(rate: float, count: float, z: float = Z_95) -> tuple[float, float]:
    """Wilson's score interval for a rate over `count` independent trials."""
    if not count:
        return 0.0, 1.0
    centre = rate + z * z / (2 * count)
    reach = z * sqrt(rate * (1 - rate) / count + z * z / (4 * count * count))
    scale = 1 + z * z / count
    return max((centre - reach) / scale, 0.0), min((centre + reach) / scale, 1.0)
