"""Compare agents over repeated runs. See docs/reference/reports.md."""
