"""The command line: picks the command, and turns failures into one message."""

import os
import sys
from importlib import import_module

from generator.base.errors import GeneratorError, InputError, suggest
from generator.base.files import is_closed_pipe
from generator.base.text import printable
from generator.base.version import __version__
from generator.cli.interrupts import interruptible

COMMANDS = {
    "run": "--model MODEL --out DIR  benchmark a model in a browser",
    "grade": "BUNDLE EXPORT       score an export against a task's checks",
    "evaluate": "GOLD PREDICTION...  ATA, SFDA, ALTA, HOTA, IDF1 and CLEAR",
    "convert": "IN OUT            between CVAT, Label Studio and MOT files",
    "verify": "BUNDLE...          check checksums, frames and certification",
    "review": "BUNDLE [EXPORT]    write a page that plays the clip with its tracks",
    "push": "BUNDLE... --url URL  load tasks into CVAT or Label Studio",
    "pull": "BUNDLE... --out DIR  fetch the work done there, with its event logs",
    "pack": "BUNDLES OUT  write what an annotator may see, under IDs",
    "seeds": "[COUNT]  draw secret seeds for a private split",
    "dataset": "BUNDLES OUT  join bundles into one MOT, COCO or YOLO data set",
    "audit": "SCENE...  try a task with blind, honest and careless answers",
    "report": "BUNDLES RESULTS  compare agents over repeated runs",
}


def main(argv: list[str]) -> int:
    """Exit status: 0 done, 1 a fail or a failed job, 2 unusable input or output, 130 Ctrl-C."""
    try:
        with interruptible():
            status = _run(argv)
            sys.stdout.flush()
            return status
    except GeneratorError as error:
        print(printable(f"error: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted; finished bundles are intact", file=sys.stderr)
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(argv: list[str]) -> int:
    if argv and argv[0] in COMMANDS:
        status: int = import_module(f"generator.cli.{argv[0]}").main(argv[1:])
        return status
    if not argv or {"-h", "--help"} & set(argv):
        from generator.cli.usage import print_usage

        print_usage(COMMANDS)
        return 0 if argv else 2
    if argv == ["--version"]:
        print(__version__)
        return 0
    word = argv[0]
    if "=" not in word and not word.startswith(("-", "~")):
        from generator.scene.library import scene_names

        if word in scene_names() or word.endswith((".yaml", ".yml")):
            raise InputError(f"'{word}' is not a command; did you mean scene={word}?")
        raise InputError(f"'{word}' is not a command; {suggest(word, COMMANDS)}")
    from generator.cli.generating.command import main as generate

    return generate(argv)
