"""Static pages that play a bundle's clip under its tracks. See docs/guides/reviewing.md."""
