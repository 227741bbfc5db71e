"""A mask as the one polygon that YOLO allows an object."""

import cv2
import numpy as np
from scipy.spatial import KDTree

from generator.base.arrays import Bools, Ints


def outline(mask: Bools) -> Ints:
    """Rows of (column, row), through the outermost pixels of a mask that is not empty.

    Holes and separate pieces are joined on by the shortest way there and back.
    """
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    whole, *others = sorted((each[:, 0].astype(np.int64) for each in contours), key=len)[::-1]
    for ring in others:
        distances, nearest = KDTree(ring).query(whole)
        at = int(np.argmin(distances))
        ring = np.roll(ring, -np.asarray(nearest)[at], axis=0)
        whole = np.concatenate([whole[: at + 1], ring, ring[:1], whole[at:]])
    return np.resize(whole, (max(len(whole), 3), 2))
