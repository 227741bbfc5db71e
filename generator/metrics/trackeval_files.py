"""The two files in which TrackEval leaves a tracker's results, for scripts that read those."""

from collections.abc import Mapping
from math import log10

import numpy as np

from generator.base.arrays import Floats
from generator.base.spreadsheets import csv_text
from generator.metrics.hota import THRESHOLDS
from generator.metrics.scores import Scores

_SUMMARY = (
    "HOTA DetA AssA DetRe DetPr AssRe AssPr LocA OWTA HOTA(0) LocA(0) HOTALocA(0) "
    "MOTA MOTP MODA CLR_Re CLR_Pr MTR PTR MLR CLR_TP CLR_FN CLR_FP IDSW MT PT ML Frag sMOTA "
    "IDF1 IDR IDP IDTP IDFN IDFP Dets GT_Dets IDs GT_IDs SFDA ATA"
)
Fields = dict[str, int | float | Floats]


def summary_text(combined: Scores) -> str:
    """Two lines: the names, and the figures in percent."""
    fields = _fields(combined, is_total=True)
    values = (fields[name] for name in _SUMMARY.split())
    cells = (str(v) if isinstance(v, int) else f"{100 * np.mean(v):.5g}" for v in values)
    return f"{_SUMMARY}\r\n{' '.join(cells)}\r\n"


def detailed_text(sequences: Mapping[str, Scores], combined: Scores) -> str:
    """A row for each sequence, in fractions, with HOTA's parts at each threshold."""
    rows = [_row(name, _fields(sequences[name], is_total=False)) for name in sorted(sequences)]
    rows.append(_row("COMBINED", _fields(combined, is_total=True)))
    return csv_text(list(rows[0]), rows)


def _row(name: str, fields: Fields) -> dict[str, object]:
    row: dict[str, object] = {"seq": name}
    for field, value in fields.items():
        if isinstance(value, np.ndarray):
            for threshold, each in zip(THRESHOLDS, value.tolist(), strict=True):
                row[f"{field}___{int(100 * threshold)}"] = each
            row[f"{field}___AUC"] = float(value.mean())
        else:
            row[field] = value
    return row


def _fields(scores: Scores, is_total: bool) -> Fields:
    return {**_hota(scores), **_clear(scores, is_total), **_others(scores)}


def _hota(scores: Scores) -> Fields:
    hota, matches = scores.hota.by_threshold(), scores.hota.sums[:, 0]
    lowest, located = float(hota["HOTA"][0]), float(hota["LocA"][0])
    return {
        "HOTA(0)": lowest,
        "LocA(0)": located,
        "HOTALocA(0)": lowest * located,
        **{name: hota[name] for name in _SUMMARY.split()[:8]},
        "OWTA": np.sqrt(hota["DetRe"] * hota["AssA"]),
        "HOTA_TP": matches,
        "HOTA_FN": scores.hota.gold_boxes - matches,
        "HOTA_FP": scores.hota.predicted_boxes - matches,
    }


def _clear(scores: Scores, is_total: bool) -> Fields:
    clear = scores.clear
    found, missed, false = clear.true_positives, clear.false_negatives, clear.false_positives
    switches, boxes = len(clear.switches), max(found + missed, 1)
    tracks = max(scores.vace.gold_tracks, 1)
    shares = {
        "MOTA": (found - false - switches) / boxes,
        "MOTP": clear.iou_sum / max(found, 1),
        "MODA": (found - false) / boxes,
        "CLR_Re": found / boxes,
        "CLR_Pr": found / max(found + false, 1),
        "MTR": clear.mostly_tracked / tracks,
        "PTR": clear.partly_tracked / tracks,
        "MLR": clear.mostly_lost / tracks,
        "sMOTA": (clear.iou_sum - false - switches) / boxes,
        "CLR_F1": found / max(found + (missed + false) / 2, 1),
        "FP_per_frame": false / max(scores.frames_compared, 1),
        "MOTAL": (found - false - log10(max(switches, 1))) / boxes,
        "MOTP_sum": clear.iou_sum,
    }
    if not (is_total or scores.frames_compared):  # TrackEval skips a sequence with an empty side
        shares = dict.fromkeys(shares, 0.0) | {"MLR": 1.0}
    return {
        **shares,
        "CLR_TP": found,
        "CLR_FN": missed,
        "CLR_FP": false,
        **{name: clear.figures()[name] for name in ("IDSW", "MT", "PT", "ML", "Frag")},
        "CLR_Frames": scores.frames_compared,
    }


def _others(scores: Scores) -> Fields:
    identity, vace = scores.identity.figures(), scores.vace
    return {
        **{name: identity[name] for name in ("IDF1", "IDR", "IDP", "IDTP", "IDFN", "IDFP")},
        "STDA": float(sum(pair.matched_frames / pair.frames for pair in vace.pairs)),
        "ATA": vace.figures()["ATA"],
        "FDA": vace.frame_accuracy,
        "SFDA": vace.figures()["SFDA"],
        "VACE_IDs": vace.predicted_tracks,
        "VACE_GT_IDs": vace.gold_tracks,
        "num_non_empty_timesteps": vace.frames_with_boxes,
        "Dets": scores.identity.predicted_boxes,
        "GT_Dets": scores.identity.gold_boxes,
        "IDs": vace.predicted_tracks,
        "GT_IDs": vace.gold_tracks,
    }
