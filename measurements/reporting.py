"""How long `report` takes on simulated agents, with a review page for every attempt.

python measurements/reporting.py [--attempts 10000] [--bundles FOLDER] [--keep FOLDER]

All 20 tasks have an equal share. An export is a zip with every frame spelled out, as CVAT writes
it, with a real event log beside it; or for Label Studio's task, its JSON.
"""

import argparse
import io
import math
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from timing import cpu_seconds, wall_seconds

from generator import generate, grade
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import required_id
from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.grading.annotator import CAREFUL, Brief, annotate
from generator.grading.bundles import graded_task
from generator.grading.filing import bundles_at
from generator.scene.library import scene_names
from generator.tracks.corruptions import corrupt

AIM = 600 / 10_000
"""Seconds an attempt, on two cores."""
AGENTS = {"careful": 4.6, "steady": 3.6, "hasty": 2.9, "lost": 1.4}
"""Each with the difficulty at which it passes half the time."""
LOG = Path(__file__).parents[1] / "tests/support/live_cvat/pole_seq.ui-honest.events.csv"


def exports_of(bundle: Bundle) -> list[bytes]:
    """First a person's right answer, then the scene's wrong ones and half the job."""
    task, gold, solution = graded_task(bundle), bundle.gold, bundle.solution
    wrong = [corrupt(gold, solution.tracks, each.corruptions)[0] for each in task.must_fail]
    careful = annotate(Brief(task, task.reference(gold, bundle.start), solution), CAREFUL)
    answers = [gold.annotation(tuple(each)) for each in (careful, *wrong, solution.tracks[1::2])]
    if task.tool == "label_studio":
        return [label_studio_json(replace(each, lead_time=60.0)).encode() for each in answers]
    files = [io.BytesIO() for _ in answers]
    for file, answer in zip(files, answers, strict=True):
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr("annotations.xml", "".join(cvat_xml(answer)))
    return [file.getvalue() for file in files]


def simulate(bundles: list[Bundle], results: Path, runs: int) -> None:
    random, log = Random(0), LOG.read_bytes()
    for bundle in bundles:
        task, (right, *wrong) = graded_task(bundle), exports_of(bundle)
        for agent, skill in AGENTS.items():
            chance = 1 / (1 + math.exp(1.5 * (task.difficulty - skill + random.gauss(0, 0.7))))
            for run in range(1, runs + 1):
                path = results / agent / str(run) / required_id(bundle)
                path.parent.mkdir(parents=True, exist_ok=True)
                export = right if random.random() < chance else random.choice(wrong)
                if random.random() < 0.05 / skill:  # it crashed
                    continue
                if task.tool == "cvat":
                    path.with_suffix(".csv").write_bytes(log)
                path.with_suffix(".zip" if task.tool == "cvat" else ".json").write_bytes(export)


def grade_alone(bundles: list[Bundle], run: Path) -> None:
    for bundle in bundles:
        log = run / f"{required_id(bundle)}.csv"
        for export in set(run.glob(f"{log.stem}.*")) - {log}:
            grade(bundle.folder, export, events=log if log.exists() else None)


def measure(folder: Path, stored: Path | None, attempts: int) -> bool:
    if stored is None:
        stored = folder / "bundles"
        for name in scene_names():
            generate(name).save(stored / name)
    bundles = bundles_at(stored)
    runs = math.ceil(attempts / len(bundles) / len(AGENTS))
    attempts = runs * len(bundles) * len(AGENTS)
    simulate(bundles, folder / "results", runs)

    command = [sys.executable, "-m", "generator", "report", stored, folder / "results"]
    command += ["--out", folder / "report", "--reviews", "all", "--workers", "2"]
    walls = []

    def report() -> None:
        walls.append(wall_seconds(lambda: subprocess.run(command, check=True, capture_output=True)))

    cpu = cpu_seconds(report)
    firsts = [folder / "results" / agent / "1" for agent in AGENTS]
    alone = cpu_seconds(lambda: [grade_alone(bundles, run) for run in firsts]) * runs
    size = sum(path.stat().st_size for path in (folder / "report").rglob("*") if path.is_file())
    print("| Attempts | Wall, s | Aim, s | CPU, s | CPU over `grade` on each | MB written |")
    print("|---|---|---|---|---|---|")
    print(
        f"| {attempts:,} | {walls[0]:.0f} | {AIM * attempts:.0f} | {cpu:.0f} | {cpu / alone:.2f} "
        f"| {size / 1e6:.0f} |"
    )
    return walls[0] <= AIM * attempts


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a report on simulated agents.")
    parser.add_argument("--attempts", type=int, default=10_000)
    parser.add_argument("--bundles", type=Path, help="use these, and generate none")
    parser.add_argument("--keep", type=Path, help="a new folder for the results and the report")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return int(not measure(options.keep or Path(folder), options.bundles, options.attempts))


if __name__ == "__main__":
    sys.exit(main())
