"""Audit every level of the 20 tasks, and print the manual's tables of soundness and of effort.

python measurements/levels.py FOLDER [LEVEL...]

Each audit is kept in FOLDER, so a second run does only what is missing. It exits with 1 if an audit
fails, or if a task does not get harder from level to level.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from generator import audit
from generator.scene.library import scene_names

SEEDS = {"easy": 50, "standard": 200, "hard": 100}
FIRST_SEED = 60_000
RISING, FALLING = ("keyframes", "edits", "looks"), ("pixels", "frames")
Found = dict[str, Any]


def audited(folder: Path, name: str, level: str) -> Found:
    file = folder / f"{name}-{level}.json"
    if not file.exists():
        found = audit(name, level=level, seeds=SEEDS[level], first_seed=FIRST_SEED)
        file.write_text(json.dumps(found.as_dict()))
    return dict(json.loads(file.read_text()))


def soundness(found: Found) -> str:
    def passes(family: str) -> str:
        trials = found[family]["trials"]
        return " of ".join(f"{sum(t[key] for t in trials):,}" for key in ("passed", "tried"))

    blind, variety = found["blind"], found["variety"]
    cells = [
        f"`{found['scene']}`",
        found["level"],
        f"{blind['rate']:.1%} ({100 * blind['low']:.1f}–{100 * blind['high']:.1f})",
        passes("honest"),
        passes("careless"),
        f"{variety['mean_iou']:.2f}",
        f"{variety['redrawn']:.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def effort(levels: list[Found]) -> str:
    def cell(key: str) -> str:
        values = [found["effort"][key] for found in levels]
        digits = 0 if key in ("looks", "frames") else 1
        return " / ".join(f"{value:.{digits}f}" for value in values) if None not in values else "–"

    return f"| `{levels[0]['scene']}` | {' | '.join(map(cell, RISING + FALLING))} |"


def gets_harder(levels: list[Found]) -> bool:
    """From each level to the next, no figure eases and at least one tightens."""
    for below, above in pairwise(found["effort"] for found in levels):
        steps = [above[key] - below[key] for key in RISING]
        steps += [
            below[key] - above[key] for key in FALLING if None not in (below[key], above[key])
        ]
        if min(steps) < 0 or max(steps) == 0:
            return False
    return True


def main(folder: Path, levels: list[str]) -> int:
    folder.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        jobs = {key: pool.submit(audited, folder, *key) for key in product(scene_names(), levels)}
    tasks = [[jobs[name, level].result() for level in levels] for name in scene_names()]
    print(*(soundness(found) for task in tasks for found in task), "", sep="\n")
    print(*map(effort, tasks), "", sep="\n")
    faults = [f"{f['scene']} fails at {f['level']}" for t in tasks for f in t if not f["passed"]]
    faults += [f"{task[0]['scene']} gets no harder" for task in tasks if not gets_harder(task)]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:] or list(SEEDS)))
