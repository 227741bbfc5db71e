"""Benchmarking an agent with one command, on Inspect. See docs/guides/benchmarking.md."""
