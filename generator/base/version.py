"""The package's version. Raise it whenever the same scene and seed would give other bytes."""

__version__ = "1.2.0"
