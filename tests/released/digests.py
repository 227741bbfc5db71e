"""Digests of gold. Run as a module, it records those of new shipped scenes and levels."""

import hashlib
import json
from pathlib import Path

import numpy as np

from generator import generate
from generator.scene.library import shipped_names
from generator.scene.source import scene_levels

SHIPPED = Path(__file__).with_name("shipped_gold_of_seed_0.json")


def digest(gold):
    """Of the boxes, the flags and the events' frames."""
    whole = hashlib.sha256()
    for track in gold.tracks:
        boxes = np.nan_to_num(track.boxes.round(2)).ravel()
        whole.update(np.concatenate([boxes, track.occluded, track.outside]).tobytes())
    whole.update(repr([(e.kind, e.actors, e.start, e.end) for e in gold.events]).encode())
    return whole.hexdigest()[:16]


def shipped():
    drawn = (name for name in shipped_names() if name != "repair/own")  # it needs your files
    return [f"{name} {level}" for name in drawn for level in scene_levels(name)]


def built_on(entry):
    """The digest for a user's scene that only names a shipped one."""
    name, level = entry.split()
    return digest(generate({"defaults": [f"/{name}"]}, level=level).gold)


if __name__ == "__main__":
    recorded = json.loads(SHIPPED.read_text())
    recorded |= {entry: built_on(entry) for entry in shipped() if entry not in recorded}
    SHIPPED.write_text(json.dumps(recorded, indent=1, sort_keys=True) + "\n")
