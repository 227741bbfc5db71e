"""The vocabulary of checks. `check.py` gives each condition its key."""
