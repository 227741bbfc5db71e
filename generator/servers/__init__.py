"""Annotation tools over HTTP."""
