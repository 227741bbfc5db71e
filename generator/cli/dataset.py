"""Join bundles into one data set of boxes, masks, points or flow, split by clip."""

import argparse
import sys
import warnings
from typing import get_args

from generator.base.text import printable
from generator.cli.options import add_force, add_hidden_options
from generator.cli.progress import progress_bar
from generator.datasets.joining import ClassSource, Extras, dataset
from generator.datasets.layouts import LAYOUTS


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m generator dataset", description=__doc__)
    add = parser.add_argument
    add("bundles", nargs="+", metavar="BUNDLES", help="a bundle, or a folder of bundles")
    add("out", metavar="OUT", help="a new or empty folder")
    add("--format", required=True, choices=LAYOUTS, type=str.lower, help="the layout to write")
    add("--val", type=float, default=0.2, metavar="0.2", help="the share of clips for validation")
    add("--test", type=float, default=0, metavar="0", help="the share of clips for testing")
    add(
        "--extras",
        choices=get_args(Extras),
        default="label",
        type=str.lower,
        help="what to do with people, vehicles and animals that are no actors",
    )
    add(
        "--classes",
        choices=get_args(ClassSource),
        type=str.lower,
        help="name objects by their scenes' labels, or by their sprites "
        "(default: by labels where the clips agree on them)",
    )
    add("--every", type=int, default=1, metavar="N", help="keep one frame in N")
    add_hidden_options(parser)
    add("--points", type=int, metavar="N", help="for tapvid, points in each clip (default: 256)")
    add("--pictures", metavar="FOLDER", help="where the scenes' own picture files are")
    add_force(parser)
    options = vars(parser.parse_intermixed_args(argv))
    with progress_bar("clips") as progress, warnings.catch_warnings(record=True) as caught:
        written = dataset(**options, progress=progress)
    for warning in caught:
        print(printable(f"warning: {warning.message}"), file=sys.stderr)
    print(printable(f"wrote {written.folder}"))
    print(printable(f"classes: {', '.join(written.classes)}"))
    for split, names in written.splits.items():
        print(f"{split}: {len(names)} clip{'s' * (len(names) != 1)}")
    for split in ("val", "test"):
        if options[split] and split not in written.splits:
            print(f"note: too few different clips for a {split} split", file=sys.stderr)
    return 0
