"""One instance of a scene: drawing it, its frames, and writing its bundle."""
