"""`python -m generator audit SCENE...`"""

import argparse
import json

from generator.base.text import printable
from generator.benchmark.auditing.outcome import Audit, Rate
from generator.benchmark.auditing.run import PRACTICE, SEARCH, SEEDS, audit
from generator.cli.progress import progress_bar
from generator.scene.source import load


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator audit",
        description="Try tasks with blind, honest and careless answers on many seeds, and report "
        "how often each kind passes. Then search for answers that are scored wrongly.",
        epilog="Exits 0 if every rate is within its scene's bounds and the search finds nothing, "
        "1 otherwise, and 2 on a scene that cannot be used.",
    )
    add = parser.add_argument
    add("scenes", nargs="+", metavar="SCENE", help="a shipped task's name, or a scene file")
    add("--level", default="standard", help="such as easy, hard or rung3 (default: standard)")
    add("--seeds", type=int, default=SEEDS, metavar="N", help=f"seeds to try (default: {SEEDS})")
    add("--first-seed", type=int, default=0, metavar="SEED", help="the first of them (default: 0)")
    add(
        "--practice",
        type=int,
        default=PRACTICE,
        metavar="N",
        help=f"the fewest other seeds that a blind learner practises on (default: {PRACTICE})",
    )
    add(
        "--search",
        type=int,
        default=SEARCH,
        metavar="N",
        help=f"mutated answers to draw on each seed, or 0 for no search (default: {SEARCH})",
    )
    add("--json", action="store_true", help="print a list with each scene's figures as JSON")
    options = vars(parser.parse_intermixed_args(argv))
    scenes, as_json = options.pop("scenes"), options.pop("json")
    for scene in scenes:  # a slip in the last name should not cost the minutes before it
        load(scene, level=options["level"])

    audits = []
    for scene in scenes:
        with progress_bar(scene) as show:
            audits.append(audit(scene, **options, progress=lambda share: show(share, 1)))
        if not as_json:
            print(*map(printable, _report(audits[-1])), "", sep="\n", flush=True)
    if as_json:
        print(json.dumps([each.as_dict() for each in audits], indent=2))
    return 0 if all(each.passed for each in audits) else 1


def _report(found: Audit) -> list[str]:
    version = "no version" if found.task_version is None else f"version {found.task_version}"
    verdict = "PASS" if found.passed else "FAIL"
    lines = [f"{found.scene} ({found.level}, {version}): {verdict} on {found.seeds} seeds"]
    lines += _family("blind", found.blind, "at most")
    lines += _family("honest", found.honest, "at least")
    lines += _family("careless", found.careless, "at most")
    if found.limits_tried or found.flaws:
        mark = "FAIL" if found.flaws else "ok  "
        lines.append(
            f"  {mark} search   limits were tried from both sides {found.limits_tried} times"
        )
        lines += [f"         {flaw}" for flaw in found.flaws]
    lines.append(f"  blind work earns a mean progress of at most {found.blind_progress:.2f}")
    if found.by_position:
        best = max(found.by_position, key=lambda trial: trial.rate)
        lines.append(
            f"  look-alikes: position alone is right on {best.passed} of {best.tried} seeds"
        )
    variety = found.variety
    lines += [
        f"  variety: two seeds' gold has a mean IoU of {variety.mean_iou:.2f}, and at most "
        f"{variety.closest_iou:.2f}",
        f"  another seed's solution passes on {variety.other_solution_passes:.1%} of seeds",
        f"  draws: {variety.redrawn:.0%} thrown away, and at most {variety.most_draws} for a seed",
    ]
    effort = found.effort
    room = "" if effort.pixels is None else f", with {effort.pixels:.1f} px of room"
    lines.append(
        f"  effort: {effort.keyframes:.1f} keyframes, {effort.edits:.1f} edits and "
        f"{effort.looks:.1f} frames to look at{room}"
    )
    return lines + [f"  warning: {warning}" for warning in found.warnings]


def _family(name: str, rate: Rate, side: str) -> list[str]:
    mark = "ok  " if rate.within_bound else "FAIL"
    interval = f"{rate.low:.1%} to {rate.high:.1%}"
    lines = [
        f"  {mark} {name:<8} {rate.rate:>6.1%} pass ({interval}); allowed {side} {rate.bound:.0%}"
    ]
    for trial in rate.trials:
        if trial.example:
            lines.append(
                f"         {trial.passed} of {trial.tried} pass: {trial.name} ({trial.example})"
            )
    return lines
