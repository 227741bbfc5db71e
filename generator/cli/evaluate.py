"""Score predicted tracks against gold with ATA, SFDA, ALTA, HOTA, IDF1 and CLEAR."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from generator.base.files import write_whole
from generator.base.outputs import check_not_input
from generator.base.tables import TextTable
from generator.base.text import printable
from generator.cli.options import (
    add_clip_options,
    add_export_options,
    add_force,
    add_hidden_options,
)
from generator.metrics.causes import FIGURES
from generator.metrics.evaluation import HORIZONS, compare, evaluate
from generator.metrics.exclusions import Preprocessing
from generator.metrics.report import (
    Figures,
    Scorecard,
    Scorecards,
    cause_rows,
    error_line,
    figure_table,
    notes,
    score_rows,
    tracker_notes,
)

_Rows = list[tuple[str, Figures]]
_MOST_ERRORS = 30
_WIDEST_VIEW = 7
_NOT_KEYWORDS = ("gold", "predictions", "csv", "trackeval", "json", "force")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m generator evaluate", description=__doc__)
    parser.add_argument("gold", metavar="GOLD", help="a bundle, an export, or a folder of them")
    parser.add_argument(
        "predictions",
        metavar="PREDICTION",
        nargs="+",
        help="the same; folders pair by name, and several trackers are shown side by side",
    )
    parser.add_argument(
        "--horizons",
        type=_horizons,
        default=HORIZONS,
        metavar="0,5,25",
        help="ALTA's horizons in frames; inf is the whole clip",
    )
    parser.add_argument(
        "--threshold", type=float, default=0.5, metavar="0.5", help="the least IoU of a match"
    )
    parser.add_argument(
        "--preprocess",
        choices=get_args(Preprocessing),
        type=str.lower,
        help="that benchmark's rules on distractors, or none; by default, gold's flags decide",
    )
    parser.add_argument("--seqmap", metavar="FILE", help="score only the sequences that it lists")
    add_hidden_options(parser)
    parser.add_argument("--csv", metavar="FILE", type=Path, help="also write the figures as CSV")
    parser.add_argument(
        "--trackeval", metavar="FOLDER", help="also write TrackEval's summary and detailed files"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_force(parser)
    add_clip_options(parser)
    add_export_options(parser)
    gold = parser.add_argument_group("the same for the gold")
    gold.add_argument("--gold-task", metavar="ID", help="as --task")
    gold.add_argument("--gold-annotation", metavar="ID", help="as --annotation")
    gold.add_argument("--gold-zero-based", action="store_true", help="as --zero-based")
    gold.add_argument("--gold-columns", metavar="NAMES", help="as --columns")
    args = parser.parse_intermixed_args(argv)
    options = {name: value for name, value in vars(args).items() if name not in _NOT_KEYWORDS}
    if args.csv:
        check_not_input(args.csv, [args.gold, *args.predictions, args.seqmap])
    result: Scorecard | Scorecards
    if len(args.predictions) == 1:
        result = evaluate(args.gold, args.predictions[0], **options)
    else:
        result = compare(args.gold, _trackers(args.predictions), **options)
    if args.csv:
        write_whole(args.csv, result.as_csv(), args.force)
    if args.trackeval:
        result.write_trackeval(args.trackeval)
    if args.json:
        print(json.dumps(result, indent=2))
    elif isinstance(result, Scorecard):
        _show_lists(result)  # they can be long, so they come first and the scores stay in view
        causes = list(result["combined"].get("causes", {}).items())
        _show(result["protocol"], causes, list(score_rows(result)), notes(result))
    else:
        protocol = next(iter(result.values()))["protocol"]
        scores = [(name, each["combined"]) for name, each in result.items()]
        _show(protocol, list(cause_rows(result)), scores, tracker_notes(result))
    return 0


def _trackers(paths: list[str]) -> dict[str, str]:
    """Each is named by the last part of its path that tells them all apart."""
    parts = [Path(path).absolute().parts[::-1] for path in paths]
    for names in zip(*parts, strict=False):
        for spelling in (
            [Path(n).stem if Path(n).suffix[1:].isalpha() else n for n in names],
            names,
        ):
            if len(set(spelling)) == len(paths):
                return dict(zip(spelling, paths, strict=True))
    return {f"{number}-{Path(path).stem}": path for number, path in enumerate(paths, 1)}


def _horizons(text: str) -> list[float]:
    try:
        return [float(word) for word in re.findall(r"[^,;\s]+", text)]
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a list such as 0,5,25,inf") from None


def _show_lists(report: Scorecard) -> None:
    for name, sequence in report["sequences"].items():
        pairs = [
            f"gold {p['gold']} with predicted {p['predicted']}: "
            f"agree on {p['matched_frames']} of {p['frames']} frames"
            for p in sequence["pairs"]
        ]
        switches = [
            "frame {frame}: gold {gold} passes from predicted {before} to {after}".format(**switch)
            for switch in sequence["switches"]
        ]
        _list(f"{name}: track pairs that ATA chose", pairs)
        _list(f"{name}: ID switches", switches)
        if errors := sequence.get("errors"):
            _list(f"{name}: errors and their causes", _worst(errors))


def _worst(errors: list[Figures]) -> list[str]:
    """Every switch, and the longest of the rest, in the order of their frames."""
    others = sorted((e for e in errors if e["kind"] != "switch"), key=lambda e: -e["count"])
    left_out = set(map(id, others[_MOST_ERRORS:]))
    lines = [error_line(error) for error in errors if id(error) not in left_out]
    return lines + [f"and {len(left_out):,} shorter ones, which --json lists"] * bool(left_out)


def _show(protocol: Figures, causes: _Rows, scores: _Rows, remarks: list[str]) -> None:
    views = (figure_table("", view, scores) for view in _views(protocol["horizons"]))
    for table in (figure_table("Cause", FIGURES.values(), causes), *views):
        if table.rows:
            table.print()
            print()
    rows = [
        ["  " + key.replace("_", " "), ", ".join(value) if isinstance(value, list) else str(value)]
        for key, value in protocol.items()
    ]
    TextTable("Protocol", ["", ""], rows, is_prose=True).print()
    if remarks:
        print()
        _list("Notes", remarks)


def _views(horizons: list[str]) -> Iterator[list[str]]:
    vace = ["ATA", "ATR", "ATP", "SFDA", *(f"ALTA {horizon}" for horizon in horizons)]
    yield from (vace[start : start + _WIDEST_VIEW] for start in range(0, len(vace), _WIDEST_VIEW))
    yield ["HOTA", "DetA", "AssA", "LocA", "IDF1", "IDP", "IDR"]
    yield ["MOTA", "MOTP", "FP", "FN", "IDSW", "Frag", "MT", "PT", "ML"]


def _list(title: str, lines: list[str]) -> None:
    print(printable(title), *(f"  {printable(line)}" for line in lines or ["none"]), "", sep="\n")
