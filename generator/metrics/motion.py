"""Scores for point tracks, by TAP-Vid's measures, and for optical flow, by end-point error."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arguments import type_checked
from generator.base.arrays import Bools
from generator.base.errors import InputError
from generator.tracks.box_rows import glimpse
from generator.tracks.points import Points

Mode = Literal["first", "strided"]
_SIDE = 256  # TAP-Vid scores as if the picture were this wide and this high
_THRESHOLDS = (1, 2, 4, 8, 16)


@type_checked
def evaluate_points(
    gold: Points, xy: Any, visible: Any, *, mode: Mode = "first"
) -> dict[str, float]:
    """TAP-Vid's measures for a tracker's `xy` (N, T, 2) in pixels and its `visible` (N, T).

    Each point is judged on the frames after its query, or with `mode="strided"` on all but that.
    """
    places, claimed = (
        _array(xy, "xy", gold.xy.shape),
        _flags(visible, "visible", gold.visible.shape),
    )
    later = np.arange(gold.xy.shape[1]) - gold.queries[:, :1]
    judged = gold.valid & (later > 0 if mode == "first" else later != 0)
    shown, claimed = gold.visible[judged], claimed[judged]
    if not shown.any():
        raise InputError("gold: no point shows on a frame that is judged, so there is no score")
    misses = np.hypot(*((places - gold.xy)[judged] * _SIDE / gold.size).T)
    within, jaccard = {}, {}
    for threshold in _THRESHOLDS:
        right = shown & (misses < threshold)
        within[f"pts_within_{threshold}"] = float(right.sum() / shown.sum())
        wrong_claims = (claimed & ~right).sum()
        jaccard[f"jaccard_{threshold}"] = float(
            (claimed & right).sum() / (shown.sum() + wrong_claims)
        )
    return {
        "average_jaccard": sum(jaccard.values()) / len(jaccard),
        "average_pts_within_thresh": sum(within.values()) / len(within),
        "occlusion_accuracy": float((shown == claimed).mean()),
        **within,
        **jaccard,
    }


def evaluate_flow(
    gold: Sequence[ArrayLike], prediction: Iterable[ArrayLike], valid: Sequence[ArrayLike]
) -> dict[str, float]:
    """The mean end-point error over the `valid` pixels of all frames, and the share of outliers.

    Each argument has an array for each frame, though `prediction` may leave out the last frame if
    nothing on it is valid. As in KITTI, an outlier is off by over 3 px and over 5% of its length.
    """
    for name, frames in (("gold", gold), ("prediction", prediction), ("valid", valid)):
        if not hasattr(frames, "__iter__" if name == "prediction" else "__len__"):
            raise InputError(f"{name}: must be an array for each frame, not {glimpse(frames)}")
    if len(gold) != len(valid):
        raise InputError(f"gold has {len(gold)} frames, but valid has {len(valid)}")
    total, outliers, pixels, count = 0.0, 0, 0, 0
    for count, guess in enumerate(prediction, 1):
        if (frame := count - 1) == len(gold):
            raise InputError(f"prediction: has more frames than gold's {len(gold)}")
        shape = np.shape(true := gold[frame])
        if len(shape) != 3 or shape[2] != 2:
            raise InputError(f"gold[{frame}]: must be height × width × 2, not {shape}")
        true = _array(true, f"gold[{frame}]", shape, np.float32).view(np.complex64)[..., 0]
        found = _array(guess, f"prediction[{frame}]", shape, np.float32).view(np.complex64)[..., 0]
        judged = _flags(valid[frame], f"valid[{frame}]", shape[:2])
        with np.errstate(invalid="ignore"):
            errors = np.abs(found - true)
        total += float(errors[judged].sum(dtype=np.float64))
        if not np.isfinite(total):
            raise InputError(f"frame {frame}: the flow is NaN or infinite on a valid pixel")
        far = judged & (errors > 3)
        outliers += int((errors[far] > 0.05 * np.abs(true[far])).sum())
        pixels += int(np.count_nonzero(judged))
    if count < len(gold) - 1 or (count < len(gold) and np.any(valid[count])):
        raise InputError(f"prediction: has {count} frames, and gold has {len(gold)}")
    if not pixels:
        raise InputError("valid: no pixel is valid, so there is no score")
    return {"epe": total / pixels, "outliers": outliers / pixels, "pixels": pixels}


def _array(values: ArrayLike, name: str, shape: tuple[int, ...], kind: type = float) -> np.ndarray:
    try:
        found: np.ndarray = np.ascontiguousarray(values, kind)
    except (TypeError, ValueError, RuntimeError):
        raise InputError(f"{name}: must be an array of numbers, not {glimpse(values)}") from None
    if found.shape != shape:
        raise InputError(f"{name}: must have the shape {shape}, not {found.shape}")
    return found


def _flags(values: ArrayLike, name: str, shape: tuple[int, ...]) -> Bools:
    """Flags may come as 0 and 1, or as 0 and 255 from a picture, but not as chances."""
    if getattr(values, "dtype", None) == np.bool_:
        return _array(values, name, shape, bool)
    found = _array(values, name, shape)
    if not ((found == 0) | (found == 1) | (found == 255)).all():
        raise InputError(f"{name}: must hold only True and False; put a threshold on scores")
    return found > 0
