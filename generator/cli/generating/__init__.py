"""`python -m generator scene=...`, which is a Hydra application."""
