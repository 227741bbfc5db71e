"""`python -m generator seeds [COUNT]`"""

import argparse

from generator.base.errors import InputError
from generator.base.limits import MAX_JOBS
from generator.base.seeds import strong_seed


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m generator seeds",
        description="Print seeds that nobody can guess, with commas between them as seed= takes "
        "them. Keep them as you would a password: a seed gives its gold away.",
    )
    parser.add_argument("count", type=int, nargs="?", default=1, metavar="COUNT", help="default: 1")
    count = parser.parse_args(argv).count
    if not 1 <= count <= MAX_JOBS:
        raise InputError(f"COUNT: must be from 1 to {MAX_JOBS:,}, not {count}")
    print(",".join(str(strong_seed()) for _ in range(count)))
    return 0
