"""Where pages may go, and writing them whole."""

import os
from pathlib import Path

from generator.base.errors import InputError, OutputError
from generator.formats.manifest import MANIFEST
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
        if folder.name.lower() == "task" and (folder.parent / MANIFEST).exists():
            raise InputError(
                f"{page}: is inside {folder}, which the annotator sees, and a page shows the "
                "answer; choose another place with --out"
            )
    if page.exists() and not _is_page(page):
        raise OutputError(
            f"{page}: exists and is not a review page; move it, or choose another place with --out"
        )


def write_page(page: Path, html: str) -> None:
    partial = page.with_name(f".review-{os.getpid()}.partial")
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_text(html, "utf-8", "replace", newline="\n")
            partial.replace(page)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise OutputError(f"{page}: not written: {cause}") from None


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(500)
