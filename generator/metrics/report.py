"""What `evaluate` and `compare` return: plain dicts that can also show and write themselves."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath, write_whole
from generator.base.spreadsheets import csv_text
from generator.base.tables import TextTable
from generator.metrics.causes import FIGURES
from generator.metrics.scores import Scores
from generator.metrics.trackeval_files import detailed_text, summary_text

HEADLINE = ("HOTA", "DetA", "AssA", "IDF1", "MOTA", "ATA", "SFDA", "IDSW", "FN", "FP", "Frag")
_MOST_SHOWN = 20  # errors, in a notebook
Figures = dict[str, Any]


class Scorecard(dict[str, Any]):
    """One tracker's report. docs/reference/metrics.md lists its keys."""

    _sequences: Mapping[str, Scores]
    _combined: Scores

    def as_csv(self) -> str:
        """A row for each sequence and for all together, and under each a row for each label."""
        rows = list(_csv_rows(self))
        return csv_text(list(rows[0]), rows)

    @type_checked
    def write_trackeval(self, folder: AnyPath) -> None:
        """Write TrackEval's pedestrian_summary.txt and pedestrian_detailed.csv."""
        detailed = detailed_text(self._sequences, self._combined)
        write_whole(Path(folder, "pedestrian_summary.txt"), summary_text(self._combined))
        write_whole(Path(folder, "pedestrian_detailed.csv"), detailed)

    def _repr_html_(self) -> str:
        parts = [figure_table("", HEADLINE, score_rows(self, "label: ")).html()]
        if causes := self["combined"].get("causes"):
            parts.append(figure_table("cause", FIGURES.values(), causes.items()).html())
        lines = [
            f"{name}: {error_line(error)}"
            for name, sequence in self["sequences"].items()
            for error in sequence.get("errors", ())
        ]
        if more := lines[_MOST_SHOWN:]:
            lines[_MOST_SHOWN:] = [f"and {len(more):,} more"]
        return "".join(parts) + _html_list([*lines, *notes(self)])


class Scorecards(dict[str, Scorecard]):
    """Each tracker's report, by its name."""

    def as_csv(self) -> str:
        """The rows of each report, after a column for the tracker."""
        rows = [{"tracker": name} | row for name, each in self.items() for row in _csv_rows(each)]
        return csv_text(list(rows[0]), rows)

    @type_checked
    def write_trackeval(self, folder: AnyPath) -> None:
        """Write each tracker's files in a folder of its name."""
        for name in self:
            if name in ("", "..") or Path(name).name != name:
                raise InputError(f"the tracker '{name}' cannot give its name to a folder")
        for name, report in self.items():
            report.write_trackeval(Path(folder, name))

    def _repr_html_(self) -> str:
        scores = ((name, each["combined"]) for name, each in self.items())
        table = figure_table("", HEADLINE, scores).html()
        if causes := list(cause_rows(self)):
            table += figure_table("cause: tracker", FIGURES.values(), causes).html()
        return table + _html_list(tracker_notes(self))


def new_report(data: Figures, sequences: Mapping[str, Scores], combined: Scores) -> Scorecard:
    report = Scorecard(data)
    report._sequences, report._combined = sequences, combined
    if yaml := sys.modules.get("yaml"):  # its dumpers know dicts by their exact type
        for dumper in (yaml.SafeDumper, yaml.Dumper):
            dumper.add_representer(Scorecard, dumper.represent_dict)
    return report


def score_rows(report: Scorecard, label_mark: str = "  ") -> Iterator[tuple[str, Figures]]:
    """The sequences, their total if there are several, and its labels if there are several."""
    sequences = report["sequences"]
    yield from sequences.items()
    if len(sequences) == 1:
        (total,) = sequences.values()
    else:
        total = report["combined"]
        yield "combined", total
    if len(total["labels"]) > 1:
        for label, part in total["labels"].items():
            yield label_mark + (label or "(no label)"), part


def cause_rows(reports: Scorecards) -> Iterator[tuple[str, Figures]]:
    """Under each cause, every tracker's errors."""
    causes = {name: report["combined"].get("causes", {}) for name, report in reports.items()}
    for cause in dict.fromkeys(cause for own in causes.values() for cause in own):
        for name, own in causes.items():
            yield f"{cause}: {name}", own.get(cause, dict.fromkeys(FIGURES.values(), 0))


def flat(figures: Figures) -> Figures:
    """The numbers alone, with one for each of ALTA's horizons."""
    numbers = {name: value for name, value in figures.items() if isinstance(value, int | float)}
    return numbers | {f"ALTA {h}": value for h, value in figures.get("ALTA", {}).items()}


def notes(report: Scorecard) -> list[str]:
    own = [f"{name}: {n}" for name, part in report["sequences"].items() for n in part["notes"]]
    return [*own, *report["combined"]["notes"]]


def tracker_notes(reports: Scorecards) -> list[str]:
    return [f"{name}: {note}" for name, report in reports.items() for note in notes(report)]


def error_line(error: Figures) -> str:
    sides = (f"{side} {error[side]}" for side in ("gold", "predicted") if error[side] is not None)
    return f"{error['text']} ({', '.join(sides)})"


def _cell(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4f}"


def _csv_rows(report: Scorecard) -> Iterator[Figures]:
    for name, figures in (*report["sequences"].items(), ("COMBINED", report["combined"])):
        for label, part in (("", figures), *figures["labels"].items()):
            if label or part is figures:
                yield {"sequence": name, "label": label} | flat(part)


def _html_list(lines: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>" if items else ""


def figure_table(
    corner: str, columns: Iterable[str], rows: Iterable[tuple[str, Figures]]
) -> TextTable:
    """These columns of each named row of figures."""
    header = [corner, *columns]
    numbers = ((name, flat(figures)) for name, figures in rows)
    return TextTable(
        "", header, [[name, *(_cell(row[c]) for c in header[1:])] for name, row in numbers]
    )
