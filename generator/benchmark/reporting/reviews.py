"""A review page for each attempt. These show gold, so they have a folder to themselves."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from generator.base.drafts import replacing
from generator.base.errors import InputError, OutputError
from generator.base.files import write_whole
from generator.base.outputs import check_private
from generator.benchmark.records import EpisodeRecord, picture_path
from generator.benchmark.reporting.rendering import rendered
from generator.benchmark.reporting.runs import Run
from generator.formats.bundle import Bundle
from generator.grading.verdict import Verdict
from generator.pages.pages import SIGNATURE, linked_page, shared_files
from generator.pages.subject import Subject, read_subject, with_submission
from generator.tracks.track import Annotation

Which = Literal["all", "failed", "none"]
PAGE = "index.html"
_FOLDER = "reviews"
_SHARED = "shared"
_STEPS = ".steps"


@dataclass
class Reviews:
    """Writes ID/AGENT/RUN.html, and once for each bundle what its pages share, such as the clip."""

    folder: Path
    which: Which
    _subject: Subject | None = None

    def wants(self, has_passed: bool) -> bool:
        return self.which == "all" or (self.which == "failed" and not has_passed)

    def write(
        self, bundle: Bundle, id: str, run: Run, export: Annotation, verdict: Verdict
    ) -> str | None:
        """The page's path from the report's folder; None if it gets no page."""
        if not self.wants(verdict.passed):
            return None
        try:
            subject = with_submission(self._about(bundle, id), export)
        except InputError:  # it has more boxes than a page holds
            return None
        title = f"{run.agent}, run {run.name}"
        subject = replace(subject, export_name=title, verdict=verdict, metrics=verdict.metrics)
        page = linked_page(subject, f"../../{_SHARED}/", (f"../../../{PAGE}#attempts", "Report"))
        path = f"{id}/{run.agent}/{run.name}.html"
        write_whole(self.folder / path, page)
        return f"{_FOLDER}/{path}"

    def write_steps(self, id: str, run: Run, record: EpisodeRecord) -> str:
        """ID/AGENT/RUN.steps/, with the trajectory's page and pictures. Gives the page's path."""
        place = f"{id}/{run.agent}/{run.name}{_STEPS}"
        pictures = [picture_path(run.folder, id, step) for step in range(len(record.trajectory))]
        title = f"{id}: {run.agent}, run {run.name}"
        page = rendered("steps.html", title=title, record=record, pictures=pictures)
        write_whole(self.folder / place / PAGE, page)
        for picture in filter(Path.is_file, pictures):
            shutil.copyfile(picture, self.folder / place / picture.name)
        return f"{_FOLDER}/{place}/{PAGE}"

    def _about(self, bundle: Bundle, id: str) -> Subject:
        if self._subject is None or self._subject.name != id:
            self._subject = replace(read_subject(bundle, id), seed=None)
            if not any(self.folder.glob(f"{id}/*/*.html")):  # or another process has seen to it
                for name, content in shared_files(self._subject).items():
                    write_whole(self.folder / _SHARED / name, content)
        return self._subject


@contextmanager
def replacing_reviews(out: Path, which: Which, force: bool) -> Iterator[Reviews]:
    """An earlier report's pages go only once the new one is whole. The user's own files stay."""
    folder = out / _FOLDER
    if which != "none":
        check_private(folder)
    try:
        with replacing(folder, lambda: set(_earlier_pages(folder)), force) as draft:
            yield Reviews(draft, which)
    except OSError as error:
        raise OutputError(f"{folder}: cannot be written ({error.strerror})") from None
    with suppress(OSError):
        folder.rmdir()


def _earlier_pages(folder: Path) -> Iterator[str]:
    for path in folder.glob(f"{_SHARED}/*"):
        if re.fullmatch(r"review\.(css|js)|.+\.bundle\.js", path.name):
            yield f"{_SHARED}/{path.name}"
    for path in folder.glob(f"*/*/*{_STEPS}/*"):
        if re.fullmatch(rf"\d+\.jpg|{PAGE}", path.name):
            yield path.relative_to(folder).as_posix()
    for path in filter(Path.is_file, folder.glob("*/*/*.html")):
        with path.open("rb") as file:
            top = file.read(2000)
        if SIGNATURE.encode() in top and f"../../{_SHARED}/".encode() in top:
            yield path.relative_to(folder).as_posix()
