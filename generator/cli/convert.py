"""Rewrite an export, or a bundle's gold, in another tool's format."""

import argparse
import sys

from generator.base.text import printable
from generator.cli.options import add_clip_options, add_export_options, add_force
from generator.formats.conversion import convert


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m generator convert", description=__doc__)
    parser.add_argument(
        "source", metavar="IN", help="a CVAT, Label Studio or MOT export, or a bundle"
    )
    parser.add_argument(
        "target", metavar="OUT", help=".xml for CVAT, .txt for MOT, .json for Label Studio"
    )
    add_clip_options(parser)
    add_export_options(parser)
    add_force(parser)
    args = parser.parse_args(argv)
    for warning in convert(**vars(args)):
        print(printable(f"warning: {warning}"), file=sys.stderr)
    print(printable(f"wrote {args.target}"))
    return 0
