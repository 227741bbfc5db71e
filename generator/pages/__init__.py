"""Static pages that play a bundle's clip under its tracks. See docs/guides/reviewing.md."""

from generator.pages.site import review

__all__ = ["review"]
