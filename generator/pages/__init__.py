"""Static pages that play a bundle's clip under its tracks. docs/review.md is the manual."""

from generator.pages.site import review

__all__ = ["review"]
