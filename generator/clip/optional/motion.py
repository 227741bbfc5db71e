"""Optical flow and point tracks as files."""

import struct
from pathlib import Path

import numpy as np

from generator.base.files import write_file
from generator.clip.dense import DenseGold
from generator.clip.optional.pictures import png

POINTS = 256
"""How many points a file holds for each clip, as in TAP-Vid's own synthetic clips."""


def write_flow(dense: DenseGold, frame: int, flow_folder: Path, valid_folder: Path) -> None:
    """The flow from this frame to the next as a Middlebury file, and where it is valid as a PNG."""
    flow = dense.flow(frame, step=1).astype("<f4", copy=False)
    header = struct.pack("<4sii", b"PIEH", flow.shape[1], flow.shape[0])
    write_file(flow_folder / f"{frame + 1:06}.flo", [header, flow.tobytes()])
    write_file(valid_folder / f"{frame + 1:06}.png", png(dense.flow_valid(frame, step=1)))


def write_points(dense: DenseGold, path: Path) -> None:
    """The fields of `Points`, as numpy's named arrays."""
    np.savez(path, **vars(dense.points(POINTS)))
