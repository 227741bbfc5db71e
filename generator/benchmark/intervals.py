"""The confidence interval for a pass rate."""


def wilson(rate: float, count: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval. The rate is rounded to a whole number of the `count` trials."""
    from scipy.stats import binomtest  # slow to import

    if not count:
        return 0.0, 1.0
    low, high = binomtest(round(rate * count), count).proportion_ci(confidence, "wilson")
    return float(low), float(high)
