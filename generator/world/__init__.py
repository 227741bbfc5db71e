"""Everything on the stage on every frame: bodies, their motion and art, and the camera."""
