"""`python -m generator scene=...`: one bundle, or with -m a batch."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict

import yaml
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from generator.base.text import printable
from generator.cli.flags import Flags, parse_flags
from generator.cli.interrupts import was_interrupted
from generator.cli.jobs import BundleJob, JobResult
from generator.cli.overrides import Plan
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
    with _progress_bar(job.folder.name, 1) as bar:
        outcome = job.run(lambda share: bar.update(bar.task_ids[0], completed=share))
    _say(job, outcome)
    return 0


def _batch(plan: Plan) -> int:
    jobs, began = plan.jobs(), time.monotonic()
    outcomes: dict[int, JobResult] = {}
    how = plan.launch()
    with (
        holding_worker_output() if how else nullcontext(),
        _progress_bar(f"0 of {len(jobs)}", len(jobs)) as bar,
    ):

        def advance(share: float = 0) -> None:
            done = len(outcomes)
            bar.update(
                bar.task_ids[0], completed=done + share, description=f"{done} of {len(jobs)}"
            )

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


@contextmanager
def _progress_bar(title: str, total: int) -> Iterator[Progress]:
    console = Console(stderr=True, soft_wrap=True)
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(
        TextColumn("{task.description}", markup=False),
        *columns,
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as bar:
        bar.add_task(title, total=total)
        yield bar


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
