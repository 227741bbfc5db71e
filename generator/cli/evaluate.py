"""Score predicted tracks against gold with ATA, SFDA, ALTA, HOTA, IDF1 and CLEAR."""

import argparse
import json
import re
from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.table import Column, Table

from generator.base.text import printable
from generator.cli.export_options import add_export_options, export_options
from generator.metrics.distractors import DISTRACTORS
from generator.metrics.evaluation import HORIZONS, evaluate

Figures = dict[str, Any]
_WIDEST_VIEW = 7


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m generator evaluate", description=__doc__)
    parser.add_argument("gold", metavar="GOLD", help="a bundle, an export, or a folder of them")
    parser.add_argument("prediction", metavar="PREDICTION", help="the same; folders pair by name")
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
        choices=DISTRACTORS,
        type=str.lower,
        help="apply that benchmark's rules on distractors",
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_export_options(parser)
    gold = parser.add_argument_group("the same for the gold")
    gold.add_argument("--gold-task", metavar="ID", help="as --task")
    gold.add_argument("--gold-annotation", metavar="ID", help="as --annotation")
    gold.add_argument("--gold-zero-based", action="store_true", help="as --zero-based")
    args = parser.parse_args(argv)
    report = evaluate(
        args.gold,
        args.prediction,
        horizons=args.horizons,
        threshold=args.threshold,
        preprocess=args.preprocess,
        gold_task=args.gold_task,
        gold_annotation=args.gold_annotation,
        gold_zero_based=args.gold_zero_based,
        **export_options(args),
    )
    if args.json:
        print(json.dumps(report, indent=2))
    else:
        _show(report)
    return 0


def _horizons(text: str) -> list[float]:
    try:
        return [float(word) for word in re.findall(r"[^,;\s]+", text)]
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not a list such as 0,5,25,inf") from None


def _show(report: dict[str, Any]) -> None:
    """The lists can be long, so they come first and the scores stay in view."""
    console = Console(markup=False, emoji=False, highlight=False)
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
        _list(console, f"{name}: track pairs that ATA chose", pairs)
        _list(console, f"{name}: ID switches", switches)

    rows = list(_rows(report))
    for view in _views(report["protocol"]["horizons"]):
        columns = (Column(name, justify="right", no_wrap=True) for name in view)
        table = Table(
            Column(overflow="fold"), *columns, box=None, pad_edge=False, padding=(0, 0, 0, 2)
        )
        for name, figures in rows:
            values = figures | {f"ALTA {h}": value for h, value in figures["ALTA"].items()}
            table.add_row(printable(name), *(_cell(values[column]) for column in view))
        console.print(table, "")

    protocol = Table(Column("Protocol", no_wrap=True), "", box=None, pad_edge=False)
    for key, value in report["protocol"].items():
        text = ", ".join(value) if isinstance(value, list) else str(value)
        protocol.add_row("  " + key.replace("_", " "), text)
    console.print(protocol)
    notes = [f"{name}: {n}" for name, part in report["sequences"].items() for n in part["notes"]]
    if notes := notes + report["combined"]["notes"]:
        console.print()
        _list(console, "Notes", notes)


def _rows(report: dict[str, Any]) -> Iterator[tuple[str, Figures]]:
    sequences = report["sequences"]
    yield from sequences.items()
    if len(sequences) == 1:
        (total,) = sequences.values()
    else:
        total = report["combined"]
        yield "combined", total
    if len(total["labels"]) > 1:
        yield from ((f"  {label or '(no label)'}", part) for label, part in total["labels"].items())


def _views(horizons: list[str]) -> Iterator[list[str]]:
    vace = ["ATA", "ATR", "ATP", "SFDA", *(f"ALTA {horizon}" for horizon in horizons)]
    yield from (vace[start : start + _WIDEST_VIEW] for start in range(0, len(vace), _WIDEST_VIEW))
    yield ["HOTA", "DetA", "AssA", "LocA", "IDF1", "IDP", "IDR"]
    yield ["MOTA", "MOTP", "FP", "FN", "IDSW", "Frag", "MT", "PT", "ML"]


def _cell(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4f}"


def _list(console: Console, title: str, lines: list[str]) -> None:
    console.out(printable(title), style="bold")
    console.out("".join(f"  {printable(line)}\n" for line in lines or ["none"]))
