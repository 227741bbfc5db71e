"""Point tracks as data."""

from dataclasses import dataclass

from generator.base.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    """N points, followed through the T frames of a clip. A pixel's middle is at (0.5, 0.5)."""

    queries: Floats
    """(N, 3): the frame, x and y at which each point was picked."""
    xy: Floats
    """(N, T, 2): where it is, even while it is hidden or out of the picture."""
    visible: Bools
    """(N, T): whether it shows there."""
    valid: Bools
    """(N, T): whether its place is known. Where it is not, it does not count as visible."""
    bodies: Ints
    """(N,): the number of the body that it is on, as in the masks, or 0 for the background."""
    size: tuple[int, int]
    """The picture's width and height."""

    def __repr__(self) -> str:
        return "<Points: {} over {} frames>".format(*self.visible.shape)
