"""`python -m generator run [BUNDLES] --model PROVIDER/MODEL --out RESULTS`"""

import argparse
import sys
from pathlib import Path
from typing import get_args

from generator.base.errors import InputError
from generator.base.text import printable
from generator.benchmark.reporting.runs import REPORT
from generator.benchmark.running.runs import RunProgress, Scripted, run
from generator.cli.progress import progress_bar
from generator.cli.report import add_reviews, show
from generator.servers.tools import LOGINS


def main(argv: list[str]) -> int:
    known, unknown = _parser().parse_known_args(argv)
    if unknown:  # argparse would print them all, and with them the value of a --key
        raise InputError(
            "an argument is unknown (see --help); keys and logins go in the environment"
        )
    with progress_bar("episodes") as bar:

        def progress(now: RunProgress) -> None:
            bar(now.graded, now.episodes, f"{now.passed:,} passed, {now.tokens:,} tokens")

        made = run(**vars(known), tell=_tell, progress=progress)
    show(made, known.out / REPORT)
    return 0


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m generator run",
        description="Let a model do the tasks in a browser, and write a report. The same command "
        "again takes up what is not yet done. Exits 0 once every episode is graded.",
        epilog=f"The login for --url is read from the environment: {LOGINS}.",
    )
    add = parser.add_argument
    add(
        "bundles",
        nargs="?",
        type=Path,
        metavar="BUNDLES",
        help="a folder of bundles (default: the tasks on secret seeds, kept in RESULTS-private)",
    )
    add(
        "--out", type=Path, required=True, metavar="RESULTS", help="for the attempts and the report"
    )
    add("--model", metavar="PROVIDER/MODEL", help="as Inspect names it")
    add(
        "--agent",
        choices=get_args(Scripted),
        help="a script in place of a model, to prove a set-up",
    )
    add("--url", help="your own CVAT or Label Studio (default: a private Label Studio is started)")
    add("--scenes", type=_names, metavar="A,B", help="the tasks to generate (default: all 20)")
    add("--levels", type=_names, metavar="A,B", help="their levels (default: standard)")
    add("--runs", type=int, default=1, metavar="N", help="attempts at each instance (default: 1)")
    add("--parallel", type=int, default=4, metavar="N", help="episodes at once (default: 4)")
    add("--name", help="the agent's folder and its name in the report (default: the model's)")
    add_reviews(parser)
    return parser


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
