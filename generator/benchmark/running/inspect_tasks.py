"""What Inspect loads from this package's entry point: `inspect eval generator/tracking`."""

import atexit
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from inspect_ai import Task, task

from generator.benchmark.running.evaluation import Assignment, Evaluation
from generator.benchmark.running.preparing import checked_tool, serving
from generator.benchmark.running.selection import generated, named
from generator.scene.library import DATA

# Inspect puts the package's name before the task's, but not for an editable install like ours.
_NAME = "tracking" if DATA.name == "data" else "generator/tracking"


@task(name=_NAME)
def tracking(
    bundles: str | None = None,
    url: str | None = None,
    scenes: str | list[str] | None = None,
    levels: str | list[str] | None = None,
    private: str = "results-private",
    results: str | None = None,
) -> Task:
    """The episodes of `python -m generator run`, whose options these are.

    Generated bundles are kept in `private`. With `results`, each epoch's attempts are kept in a
    numbered folder there, for `report`.
    """
    tell = partial(print, file=sys.stderr)
    tool = checked_tool(url)
    if bundles:
        selection = named(Path(bundles), tool)
    else:
        selection = generated(Path(private), tool, _listed(scenes), _listed(levels), tell)
    for name, cause in selection.left_out.items():
        tell(f"left out: {name}: {cause}")
    stack = ExitStack()
    atexit.register(stack.close)  # Inspect tells a task of no moment at which it has ended
    address = stack.enter_context(serving(url, tell))
    evaluation = Evaluation(address, results=Path(results).absolute() if results else None)
    return evaluation.task(Assignment(id, bundle) for id, bundle in selection.bundles.items())


def _listed(names: str | list[str] | None) -> list[str] | None:
    return [names] if isinstance(names, str) else names
