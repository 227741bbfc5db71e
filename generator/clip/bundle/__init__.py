"""Writing a clip to disk. docs/bundle.md describes the result."""
