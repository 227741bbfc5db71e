"""Where pages may go."""

import os
from pathlib import Path

from generator.base.errors import InputError, OutputError
from generator.formats.bundle import has_manifest
from generator.pages.pages import SIGNATURE


def page_name(bundle_name: str) -> str:
    return f"{bundle_name}.review.html"


def chosen_file(out: Path, default_name: str) -> Path:
    """`out` is the file itself if it ends in .html, and otherwise its folder."""
    is_file = out.suffix.lower() in (".html", ".htm") and not out.is_dir()
    return out if is_file else out / default_name


def check_place(page: Path) -> None:
    real = Path(os.path.realpath(page.parent), page.name)
    for folder in (*real.parents, *Path(os.path.realpath(page)).parents):
        if folder.name.lower() == "task" and has_manifest(folder.parent):
            raise InputError(
                f"{page}: is inside {folder}, which the annotator sees, and a page shows the "
                "answer; choose another place with --out"
            )
    if page.exists() and not _is_page(page):
        raise OutputError(
            f"{page}: exists and is not a review page; move it, or choose another place with --out"
        )


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(500)
