"""`python -m generator review BUNDLE [EXPORT]`, or a folder of each."""

import argparse
from pathlib import Path

from generator.base.text import printable
from generator.cli.options import add_export_options, add_force, add_log_options
from generator.cli.progress import progress_bar
from generator.pages.site import review


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator review",
        description="Write a page that plays a bundle's clip under its tracks, and print its path. "
        "Given a folder of bundles, write a page for each and a gallery.",
        epilog="Exits 0 once the page is written, whatever the verdict, and 2 if it is not.",
    )
    add = parser.add_argument
    add("bundle", type=Path, metavar="BUNDLE", help="a bundle, or a folder of bundles")
    add("export", type=Path, metavar="EXPORT", nargs="?", help="an export, or a folder of them")
    add("--out", type=Path, help="an .html file or a folder (default: beside the bundle)")
    add_log_options(parser)
    add_export_options(parser)
    add_force(parser)
    options = vars(parser.parse_intermixed_args(argv))
    with progress_bar("pages") as progress:
        page = review(**options, progress=progress)
    print(printable(page))
    return 0
