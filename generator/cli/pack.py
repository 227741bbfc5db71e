"""`python -m generator pack BUNDLES OUT`"""

import argparse
import sys
from pathlib import Path

from generator.base.text import printable
from generator.benchmark.packing import BACKUP, pack
from generator.cli.options import add_force, add_public
from generator.cli.progress import progress_bar


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator pack",
        description="Write what an annotator may see of each bundle to OUT/ID, under an ID that "
        f'does not tell the seed. A CVAT task also gets {BACKUP}, for "Create from backup".',
        epilog="Exits 0 once all are written, and 2 on input that cannot be used.",
    )
    add = parser.add_argument
    add("bundles", nargs="+", type=Path, metavar="BUNDLES", help="a bundle, or a folder of bundles")
    add("out", type=Path, metavar="OUT", help="the folder to hand over")
    add_public(parser)
    add_force(parser)
    options = parser.parse_args(argv)

    with progress_bar("bundles") as progress:
        packed = pack(**vars(options), progress=progress)
    for one in packed:
        print(printable(one.folder))
        for note in one.notes:
            print(printable(f"note: {one.id} {note}"), file=sys.stderr)
    return 0
