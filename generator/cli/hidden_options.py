"""The options that say what becomes of frames on which an object is hidden."""

import argparse
from typing import get_args

from generator.tracks.hidden import Hidden


def add_hidden_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hidden",
        choices=get_args(Hidden),
        type=str.lower,
        help="a box on a hidden object is wrong, is neither right nor wrong, or is required",
    )
    parser.add_argument(
        "--min-visibility",
        type=float,
        default=0,
        metavar="0.2",
        help="an object of which less shows counts as hidden, and by default is ignored",
    )
