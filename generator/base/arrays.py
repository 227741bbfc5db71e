"""Names for the array types in use."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Pixels = NDArray[np.uint8]
Complexes = NDArray[np.complex128]
"""Points, as `x + y * 1j`."""
Shapes = NDArray[np.object_]
"""Shapely geometries."""
