"""Writing a clip to disk. docs/reference/bundle.md describes the result."""
