"""`python -m generator scene=...`: one bundle, or with -m a batch."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict

import yaml

from generator.base.text import printable
from generator.cli.flags import Flags, parse_flags
from generator.cli.interrupts import was_interrupted
from generator.cli.jobs import BundleJob, JobResult
from generator.cli.overrides import Plan
from generator.cli.progress import progress_bar
from generator.cli.worker_output import holding_worker_output

_SAID = {"written": "wrote {}", "current": "kept {}, which is current", "failed": "FAILED {}"}


def main(argv: list[str]) -> int:
    flags = parse_flags(argv)
    plan = Plan(flags)
    if flags.show:
        print("---\n".join(map(_as_yaml, _shown(plan, flags))), end="")
        return 0
    if plan.multirun:
        return _batch(plan)
    (job,) = plan.jobs()
    with progress_bar(job.folder.name) as show:
        outcome = job.run(lambda share: show(share, 1))
    _say(job, outcome)
    return 0


def _batch(plan: Plan) -> int:
    jobs, began = plan.jobs(), time.monotonic()
    outcomes: dict[int, JobResult] = {}
    how = plan.launch()
    with (
        holding_worker_output() if how else nullcontext(),
        progress_bar("bundles") as show,
    ):

        def advance(share: float = 0) -> None:
            show(len(outcomes) + share, len(jobs))

        def report(index: int, outcome: JobResult) -> None:
            if outcome.state == "failed" and was_interrupted():
                return  # Ctrl-C reaches ffmpeg too
            outcomes[index] = outcome
            _say(jobs[index], outcome)
            advance()

        if how:
            from generator.cli.launchers import launch

            launch(jobs, how, report)
        else:
            for index, job in enumerate(jobs):
                report(index, job.attempt(advance))
    if was_interrupted():  # the last job may have taken it for a failure
        raise KeyboardInterrupt
    counts = Counter(outcome.state for outcome in outcomes.values())
    failed = [jobs[i].folder.name for i in sorted(outcomes) if outcomes[i].state == "failed"]
    print(
        f"{counts['written']} written, {counts['current']} already current, {len(failed)} failed "
        f"in {time.monotonic() - began:.1f} s" + (f": {', '.join(failed)}" if failed else "")
    )
    return 1 if failed else 0


def _say(job: BundleJob, outcome: JobResult) -> None:
    line = ": ".join(filter(None, [_SAID[outcome.state].format(job.folder), outcome.note]))
    print(printable(line), file=sys.stderr if outcome.state == "failed" else sys.stdout, flush=True)
    for warning in outcome.warnings:
        print(printable(f"warning: {job.folder}: {warning}"), file=sys.stderr)


def _shown(plan: Plan, flags: Flags) -> Iterator[object]:
    if flags.show == "job":
        yield from map(_as_drawn, plan.jobs())
        return
    hydra = {"hydra": plan.hydra_config(flags.resolve)}
    if flags.show == "hydra":
        yield hydra
        return
    for job in plan.jobs():
        options = asdict(job) | {"out": str(job.out), "scene": _as_drawn(job)}
        del options["overrides"]
        yield hydra | options


def _as_drawn(job: BundleJob) -> object:
    from generator.clip.instance import draw_instance
    from generator.scene.source import load

    scene = draw_instance(load(job.scene, job.overrides, job.level), job.seed, job.certify).scene
    return scene.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _as_yaml(data: object) -> str:
    return yaml.safe_dump(data, sort_keys=False, default_flow_style=None, allow_unicode=True)
