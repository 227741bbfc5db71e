"""The CPU time of reading large exports, over an older commit's. Linux only.

python measurements/reading.py [--against COMMIT] [--rounds N]

Each time is that of a whole process, with its start-up. Both commits must read the same tracks.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from older import Comparison
from timing import cpu_seconds, in_turns, report

from generator import Annotation, Track
from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json

RELEASE = "e8818f7"  # version 1.1.0
SIZE = (1920, 1080)
READ = f"import sys, generator; found = generator.read_annotation(sys.argv[1], size={SIZE})"
DIGEST = f"""{READ}; import hashlib
for t in found.tracks:
    keys = [(*key[:5], dict(key.attributes)) for key in t.keys]
    rows = [column.tolist() for column in (t.frames, t.boxes, t.angles, t.occluded)]
    print(hashlib.sha256(repr((t.id, t.label, rows, t.attributes, keys)).encode()).hexdigest())
"""


def walkers(count: int, frames: int, every: int = 1, **attributes: str) -> Annotation:
    """Boxes that wander, with a keyframe on one frame in `every`."""
    random = np.random.default_rng(0)
    steps = random.normal(0, 1, (count, frames, 2)).cumsum(1)
    corners = (random.uniform(200, 800, (count, 1, 2)) + steps).reshape(-1, 2)
    ids, at = np.divmod(np.arange(count * frames), frames)
    tracks = []
    for track in Annotation.from_rows(at, ids, np.hstack([corners, corners + 40])).tracks:
        keys = (
            track.key_at(row)._replace(attributes=attributes) for row in range(0, frames, every)
        )
        tracks.append(Track.from_keys(track.id, "person", keys, frames))
    return Annotation(tuple(tracks), SIZE, frames, 25)


def exports() -> Iterator[tuple[str, str]]:
    dense, short = walkers(100, 2000), walkers(20_000, 10)
    yield "CVAT, all keyframes", "".join(cvat_xml(dense))
    yield "CVAT, a keyframe in ten", "".join(cvat_xml(walkers(100, 2000, 10)))
    yield "CVAT, two attributes", "".join(cvat_xml(walkers(100, 2000, 10, pose="walk", bag="no")))
    yield "CVAT, tracks of ten frames", "".join(cvat_xml(short))
    yield "Label Studio, all keyframes", (text := label_studio_json(dense))
    yield "Label Studio, tracks of ten frames", label_studio_json(short)
    regions = [result["value"] for result in json.loads(text)[0]["annotations"][0]["result"]]
    yield "Label Studio, JSON-MIN", json.dumps([{"id": 1, "box": regions}])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(arguments.against, Path(folder))
        versions, path = (comparison.now, comparison.then), Path(folder, "export")
        for kind, text in exports():
            path.write_text(text)
            same = len({version.python("-c", DIGEST, path) for version in versions}) == 1
            reads = (partial(cpu_seconds, partial(v.python, "-c", READ, path)) for v in versions)
            now, then = in_turns(*reads, rounds=arguments.rounds)
            title = f"200,000 boxes: {kind}"
            report(title, now, then, "s", "the same tracks" if same else "OTHER TRACKS")


if __name__ == "__main__":
    main()
