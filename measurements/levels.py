"""Audit every level of the 20 tasks, and print a table of soundness and one of effort.

python measurements/levels.py FOLDER [LEVEL...] [--seeds N]

Each audit is kept in FOLDER, so a second run does only what is missing. It exits with 1 if an audit
fails, or if a task does not get harder from level to level.
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from generator import audit
from generator.scene.library import scene_names

LEVELS = ["easy", "standard", "hard"]
FIRST_SEED, SEARCH = 60_000, 20
RISING, FALLING = ("keyframes", "edits", "looks"), ("pixels", "frames")
Found = dict[str, Any]


def audited(folder: Path, name: str, level: str, seeds: int) -> Found:
    file = folder / f"{name}-{level}-{seeds}.json"
    if not file.exists():
        found = audit(name, level=level, seeds=seeds, first_seed=FIRST_SEED, search=SEARCH)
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
        f"{found['blind_progress']:.2f}",
        passes("honest"),
        passes("careless"),
        str(len(found["flaws"])),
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


def main(folder: Path, levels: list[str], seeds: int) -> int:
    folder.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        keys = product(scene_names(), levels)
        jobs = {key: pool.submit(audited, folder, *key, seeds) for key in keys}
    tasks = [[jobs[name, level].result() for level in levels] for name in scene_names()]
    print(
        "| Task | Level | Blind passes | Blind progress | Honest passes | Careless passes", end=" "
    )
    print("| Flaws | IoU of two seeds | Draws thrown away |")
    print(*(soundness(found) for task in tasks for found in task), "", sep="\n")
    print("| Task | Keyframes | Edits | Looks | Room in pixels | Room in frames |")
    print(*map(effort, tasks), "", sep="\n")
    faults = [f"{f['scene']} fails at {f['level']}" for t in tasks for f in t if not f["passed"]]
    faults += [f"{task[0]['scene']} gets no harder" for task in tasks if not gets_harder(task)]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("levels", nargs="*", default=LEVELS)
    parser.add_argument("--seeds", type=int, default=20)
    sys.exit(main(**vars(parser.parse_args())))
