"""Where pages may go."""

import re
from pathlib import Path
from urllib.parse import unquote

from generator.base.errors import OutputError
from generator.base.files import as_utf8
from generator.base.outputs import FORCE
from generator.pages.pages import SIGNATURE

_WAY_BACK = re.compile(r'<a class="back" href="\./([^"]+)"')


def names_a_file(out: Path) -> bool:
    """`--out` is the file itself if it ends in .html, and otherwise its folder."""
    return out.suffix.lower() in (".html", ".htm") and not out.is_dir()


def page_in(
    folder: Path, bundle_name: str, gallery: Path | None = None, force: bool = False
) -> Path:
    """Where a bundle's page goes. It replaces only a page of the same gallery, or of none."""
    bundle_name = as_utf8(bundle_name)
    page, number = folder / f"{bundle_name}.review.html", 1
    while True:
        check_own(page, force)
        owner = _gallery_of(page)
        if not page.exists() or owner == gallery or (owner and not owner.exists()):
            return page
        number += 1
        page = folder / f"{bundle_name}.review-{number}.html"


def check_own(page: Path, force: bool) -> None:
    """Raises OutputError if a file that the user did not name is there, and is not our page."""
    if not force and page.exists() and SIGNATURE not in _top(page)[:500]:
        raise OutputError(
            f"{page}: exists and is not a review page; move it, choose another --out, or {FORCE}"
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
