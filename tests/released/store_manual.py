"""Stores a release's examples: python -m tests.released.store_manual VERSION [CHECKOUT]."""

import sys
from pathlib import Path

from tests.manual.pages import pages_of
from tests.released.test_manuals import HERE, examples
from tests.support.command_line import ROOT

NOT_RUN = "<!-- not run: it did not run in its own manual either -->\n"


def store(version, checkout=ROOT):
    folder = HERE / f"manual_{version}"
    folder.mkdir()
    for page in pages_of(Path(checkout)):
        if found := examples(page):
            name = "-".join(page.relative_to(checkout).parts).removeprefix("docs-")
            text = "\n".join(
                f"{'' if runs else NOT_RUN}```{language}\n{code}```\n"
                for runs, language, code in found
            )
            (folder / name).write_text(text, "utf-8")


if __name__ == "__main__":
    store(*sys.argv[1:])
