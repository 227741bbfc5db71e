"""Gold, computed from the world's geometry alone."""
