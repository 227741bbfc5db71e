"""Which episodes are due: a ladder's higher rungs wait for a pass on the lower ones."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from generator.benchmark.episodes import attempt_in
from generator.benchmark.ladders import climbed, rung_of
from generator.formats.bundle_ids import level_of
from generator.grading.bundles import GradeOptions
from generator.grading.folder_grader import FolderGrader

if TYPE_CHECKING:
    from generator.benchmark.running.evaluation import Assignment


class Climb:
    """It goes by the exports in the agent's folder, so a rerun climbs on from where they end."""

    def __init__(self, folder: Path, wanted: Sequence["Assignment"]) -> None:
        self._folder, self._wanted = folder, wanted
        self._has_passed = cache(self._grade)

    def unfinished(self) -> list["Assignment"]:
        return [each for each in self._wanted if not self._is_done(each)]

    def due(self) -> list["Assignment"]:
        ladders: dict[str, dict[int, bool]] = {}
        for number, each in enumerate(self._wanted):
            if rung := _rung(each):
                rungs = ladders.setdefault(each.bundle.name, {})
                rungs[rung] = rungs.get(rung) or (self._is_done(each) and self._has_passed(number))
        within_reach = {
            (name, rung)
            for name, rungs in ladders.items()
            for rung in climbed(rungs, [rung for rung, passed in rungs.items() if passed])
        }
        return [
            each
            for each in self.unfinished()
            if not _rung(each) or (each.bundle.name, _rung(each)) in within_reach
        ]

    def _is_done(self, each: "Assignment") -> bool:
        return attempt_in(self._folder / str(each.run), each.id) is not None

    def _grade(self, number: int) -> bool:
        each = self._wanted[number]
        graded = FolderGrader.at(self._folder / str(each.run), GradeOptions()).grade(each.bundle)
        return graded.verdict is not None and graded.verdict.passed


def _rung(assignment: "Assignment") -> int | None:
    return rung_of(level_of(assignment.bundle))
