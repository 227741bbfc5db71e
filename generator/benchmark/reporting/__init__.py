"""Compare agents over repeated runs. See docs/reference/reports.md."""

from generator.benchmark.reporting.writing import Report, report

__all__ = ["Report", "report"]
