"""A review page for each attempt. These show gold, so they have a folder to themselves."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from generator.base.errors import InputError, OutputError
from generator.base.files import write_whole
from generator.benchmark.reporting.runs import Run
from generator.formats.bundle import Bundle
from generator.grading.verdict import Verdict
from generator.pages.pages import linked_page, shared_files
from generator.pages.subject import Subject, read_subject, with_submission
from generator.tracks.track import Annotation

Which = Literal["all", "failed", "none"]
PAGE = "index.html"
_FOLDER = "reviews"
_SHARED = "shared"


@dataclass
class Reviews:
    """Writes ID/AGENT/RUN.html, and once for each bundle what its pages share, such as the clip."""

    folder: Path
    which: Which
    _subject: Subject | None = None

    def write(
        self, bundle: Bundle, id: str, run: Run, export: Annotation, verdict: Verdict
    ) -> str | None:
        """The page's path from the report's folder; None if it gets no page."""
        if self.which == "none" or (self.which == "failed" and verdict.passed):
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

    def _about(self, bundle: Bundle, id: str) -> Subject:
        if self._subject is None or self._subject.name != id:
            self._subject = replace(read_subject(bundle, id), seed=None)
            if not (self.folder / id).exists():  # or another process has seen to it
                for name, content in shared_files(self._subject).items():
                    write_whole(self.folder / _SHARED / name, content)
        return self._subject


@contextmanager
def replacing_reviews(out: Path, which: Which) -> Iterator[Reviews]:
    """An earlier report's pages go only once the new one is whole, but they do go."""
    draft = out / f".partial-{secrets.token_hex(6)}"
    try:
        yield Reviews(draft / "new", which)
        try:
            draft.mkdir(exist_ok=True)
            if (out / _FOLDER).exists():
                (out / _FOLDER).rename(draft / "old")
            if (draft / "new").exists():
                (draft / "new").rename(out / _FOLDER)
        except OSError as error:
            raise OutputError(f"{out / _FOLDER}: cannot be written ({error.strerror})") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
