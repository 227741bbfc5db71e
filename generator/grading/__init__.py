"""Tasks, their checks, and the verdict on an export. docs/guides/grading.md is the manual."""
