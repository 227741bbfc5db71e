"""How often a draw is thrown away, and how often one seed's solution fails on another.

python benchmarks/certification.py [--seeds 50] [--others 5] [SCENE ...]
"""

import argparse
import sys
from time import process_time

from generator import InputError, generate
from generator.grading.attempt import Attempt
from generator.grading.certification import certify
from generator.grading.verdict import judge
from generator.scene.library import scene_names

LEAST_FAILING = 0.95


def measure(name: str, seeds: int, others: int) -> tuple[str, bool]:
    """A row of the table, and whether the scene meets both aims."""
    instances, draws, seconds = [], [], 0.0
    for seed in range(seeds):
        try:
            clip = generate(name, seed=seed)
        except InputError as error:
            print(f"{name}, seed {seed}: {error}", file=sys.stderr)
            continue
        task = clip.scene.task
        assert task is not None, f"{name} is no task"
        began = process_time()
        certify(task, clip.gold, clip.solution, clip.start)
        seconds += process_time() - began
        instances.append((task, task.reference(clip.gold, clip.start), clip.solution))
        draws.append(clip.draws)

    outcomes = []
    for index, (task, reference, _) in enumerate(instances):
        for step in range(1, min(others + 1, len(instances))):
            solution = instances[(index + step) % len(instances)][2]
            # An export of a clip with another length is refused before it is judged.
            fits = solution.frames == reference.gold.frames
            outcomes.append(fits and judge(task, Attempt(reference, solution)).passed)
    if not outcomes:
        return f"| `{name}` | {len(draws)}/{seeds} | | | | |", False
    failing = 1 - sum(outcomes) / len(outcomes)
    cells = [
        f"`{name}`",
        f"{len(draws)}/{seeds}",
        f"{1 - len(draws) / sum(draws):.0%}",
        str(max(draws)),
        f"{failing:.1%} of {len(outcomes)}",
        f"{1000 * seconds / len(draws):.0f}",
    ]
    return f"| {' | '.join(cells)} |", len(draws) == seeds and failing >= LEAST_FAILING


def main() -> int:
    parser = argparse.ArgumentParser(description="Certify many seeds of each task.")
    parser.add_argument("scenes", nargs="*", default=scene_names())
    parser.add_argument("--seeds", type=int, default=50)
    parser.add_argument("--others", type=int, default=5, help="solutions to try on each seed")
    options = parser.parse_args()
    if options.seeds < 2 or options.others < 1:
        parser.error("pairs need at least 2 seeds and 1 other")
    print(
        "| Scene | Certified | Draws redrawn | Most draws | Other seeds' solutions fail | CPU ms |"
    )
    print("|---|---|---|---|---|---|")
    short = []
    for name in options.scenes:
        row, met = measure(name, options.seeds, options.others)
        print(row, flush=True)
        short += [] if met else [name]
    if short:
        aims = f"a seed does not certify, or under {LEAST_FAILING:.0%} of pairs fail"
        print(f"{', '.join(short)}: {aims}", file=sys.stderr)
    return int(bool(short))


if __name__ == "__main__":
    sys.exit(main())
