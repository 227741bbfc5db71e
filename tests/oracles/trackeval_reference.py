"""TrackEval's four metric families, run on plain arrays, under this project's names."""

import numpy as np
from trackeval.datasets._base_dataset import _BaseDataset
from trackeval.metrics import CLEAR, HOTA, VACE, Identity

NAMES = {
    "VACE": ["ATA", "SFDA"],
    "HOTA": ["HOTA", "DetA", "AssA", "LocA", "DetRe", "DetPr", "AssRe", "AssPr"],
    "Identity": ["IDF1", "IDP", "IDR", "IDTP", "IDFP", "IDFN"],
    "CLEAR": ["MOTA", "MOTP", "CLR_TP", "CLR_FP", "CLR_FN", "IDSW", "Frag", "MT", "PT", "ML"],
}


def families(threshold=0.5):
    config = {"THRESHOLD": threshold, "PRINT_CONFIG": False}
    vace = VACE()
    vace.threshold = threshold
    return {"VACE": vace, "HOTA": HOTA(), "Identity": Identity(config), "CLEAR": CLEAR(config)}


def by_frame(tracks, length):
    """The ids and the boxes on each frame, and the number of tracks."""
    tracks = [track for track in tracks if len(track.frames)]
    ids, boxes = [[] for _ in range(length)], [[] for _ in range(length)]
    for number, track in enumerate(tracks):
        for frame, box in zip(track.frames, track.boxes, strict=True):
            ids[frame].append(number)
            boxes[frame].append(box)
    return [np.array(i, int) for i in ids], [np.reshape(b, (-1, 4)) for b in boxes], len(tracks)


def run(gold, predicted, threshold=0.5):
    """Each family's result, from two values of `by_frame`."""
    data = {"num_timesteps": len(gold[0])}
    for side, (ids, _, count) in {"gt": gold, "tracker": predicted}.items():
        data |= {f"{side}_ids": ids, f"num_{side}_ids": count}
        data[f"num_{side}_dets"] = sum(map(len, ids))
    data["similarity_scores"] = [
        _BaseDataset._calculate_box_ious(first, second, "x0y0x1y1")
        for first, second in zip(gold[1], predicted[1], strict=True)
    ]
    return {name: family.eval_sequence(data) for name, family in families(threshold).items()}


def combine(results):
    return {
        name: family.combine_sequences({n: result[name] for n, result in enumerate(results)})
        for name, family in families().items()
    }


def figures(result):
    return {
        name.removeprefix("CLR_"): float(np.mean(result[family][name]))
        for family, names in NAMES.items()
        for name in names
    }
