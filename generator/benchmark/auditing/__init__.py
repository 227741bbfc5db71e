"""Trying a task with blind, honest and careless answers. docs/guides/auditing.md is the manual.

No module here knows a particular scene.
"""
