"""CVAT's files."""
