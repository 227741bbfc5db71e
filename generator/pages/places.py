"""Where pages may go."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from generator.base.errors import InputError, OutputError
from generator.formats.bundle import has_manifest
from generator.pages.pages import SIGNATURE

_WAY_BACK = re.compile(r'<a class="back" href="\./([^"]+)"')


def names_a_file(out: Path) -> bool:
    """`--out` is the file itself if it ends in .html, and otherwise its folder."""
    return out.suffix.lower() in (".html", ".htm") and not out.is_dir()


def page_in(folder: Path, bundle_name: str, gallery: Path | None = None) -> Path:
    """Where a bundle's page goes. It replaces only a page of the same gallery, or of none."""
    page, number = folder / f"{bundle_name}.review.html", 1
    while True:
        _check_place(page)
        owner = _gallery_of(page)
        if not page.exists() or owner == gallery or (owner and not owner.exists()):
            return page
        number += 1
        page = folder / f"{bundle_name}.review-{number}.html"


def check_chosen(page: Path) -> None:
    """For a file that the user has named."""
    _check_place(page)
    if (owner := _gallery_of(page)) and owner.exists():
        raise OutputError(f"{page}: is a page of {owner}; choose another place with --out")


def _check_place(page: Path) -> None:
    real = Path(os.path.realpath(page.parent), page.name)
    for folder in (*real.parents, *Path(os.path.realpath(page)).parents):
        if folder.name.lower() == "task" and has_manifest(folder.parent):
            raise InputError(
                f"{page}: is inside {folder}, which the annotator sees, and a page shows the "
                "answer; choose another place with --out"
            )
    if page.exists() and SIGNATURE not in _top(page)[:500]:
        raise OutputError(
            f"{page}: exists and is not a review page; move it, or choose another place with --out"
        )


def _gallery_of(page: Path) -> Path | None:
    link = _WAY_BACK.search(_top(page))
    return page.parent / unquote(link[1]) if link else None


def _top(page: Path) -> str:
    """The head and the header, without the clip that follows them."""
    if not page.is_file():
        return ""
    with page.open(encoding="utf-8", errors="replace") as file:
        return file.read(100_000)
