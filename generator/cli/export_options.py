"""The options of the commands that read an annotation tool's export."""

import argparse
import re
from typing import Any


def add_export_options(parser: argparse.ArgumentParser) -> None:
    clip = parser.add_argument_group("the clip, where no file says")
    clip.add_argument("--size", type=_size, metavar="WxH", help="picture size, such as 640x360")
    clip.add_argument("--frames", type=int, metavar="N", help="number of frames")
    clip.add_argument("--fps", type=float, help="frame rate")
    part = parser.add_argument_group("where the export holds several")
    part.add_argument("--task", metavar="ID", help="the task to read, by id or name")
    part.add_argument("--annotation", metavar="ID", help="the Label Studio annotation to read")
    add_zero_based(parser)
    add_columns(parser)


def add_zero_based(parser: argparse.ArgumentParser) -> None:
    text = "a MOT file counts its frames from 0, not from 1"
    parser.add_argument("--zero-based", action="store_true", help=text)


def add_columns(parser: argparse.ArgumentParser) -> None:
    text = "what each column of a table holds, such as frame,-,id,x1,y1,x2,y2; - skips one"
    parser.add_argument("--columns", metavar="NAMES", help=text)
    # A list that begins by skipping a column would otherwise be taken for an unknown option.
    parser._negative_number_matcher = re.compile(r"-[,.\d]")


def export_options(args: argparse.Namespace) -> dict[str, Any]:
    names = ("size", "frames", "fps", "task", "annotation", "zero_based", "columns")
    return {name: getattr(args, name) for name in names}


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d+)\s*[xX×,]\s*(\d+)\s*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"'{text}' is not a width and a height, such as 640x360")
