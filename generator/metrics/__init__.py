"""Tracking metrics, from tracks to figures. docs/reference/metrics.md defines them."""
