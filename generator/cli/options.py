"""The options that several commands share. Each is named as its function's keyword is."""

import argparse
import re
from pathlib import Path
from typing import get_args

from generator.tracks.hidden import Hidden


def add_clip_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the clip, where no file says").add_argument
    add("--size", type=_size, metavar="WxH", help="picture size, such as 640x360")
    add("--frames", type=int, metavar="N", help="number of frames")
    add("--fps", type=float, help="frame rate")


def add_export_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("how to read the export").add_argument
    add("--task", metavar="ID", help="the task to read, by id or name, if there are several")
    add("--annotation", metavar="ID", help="the Label Studio annotation, if there are several")
    add("--zero-based", action="store_true", help="a MOT file counts its frames from 0, not from 1")
    text = "what each column of a table holds, such as frame,-,id,x1,y1,x2,y2; - skips one"
    add("--columns", metavar="NAMES", help=text)
    # A list that begins by skipping a column would otherwise be taken for an unknown option.
    parser._negative_number_matcher = re.compile(r"-[,.\d]")


def add_log_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("CVAT's event log").add_argument
    text = "the log, or a folder of logs, if not beside EXPORT"
    add("--events", type=Path, metavar="LOG", help=text)
    add("--user", help="the annotator's name or id in the log")
    add("--job", help="the job's id in the log")


def add_hidden_options(parser: argparse.ArgumentParser) -> None:
    text = "a box on a hidden object is wrong, is neither right nor wrong, or is required"
    parser.add_argument("--hidden", choices=get_args(Hidden), type=str.lower, help=text)
    text = "an object of which less shows counts as hidden, and by default is ignored"
    parser.add_argument("--min-visibility", type=float, default=0, metavar="0.2", help=text)


def add_force(parser: argparse.ArgumentParser) -> None:
    text = "write even over a bundle's file, or over one that this command did not write"
    parser.add_argument("--force", action="store_true", help=text)


def add_public(parser: argparse.ArgumentParser) -> None:
    text = "hand over even bundles whose seeds, and so whose gold, anyone can find"
    parser.add_argument("--public", action="store_true", help=text)


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d+)\s*[xX×,]\s*(\d+)\s*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"'{text}' is not a width and a height, such as 640x360")
