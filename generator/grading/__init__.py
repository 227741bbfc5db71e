"""Tasks, their checks, and the verdict on an export. docs/tasks.md is the manual."""
