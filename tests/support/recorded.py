"""Files that tests read as they are.

live_cvat/ holds exports and event logs of CVAT 2.54, where a script worked with mouse and keyboard
as `annotator` on tasks that `operator` had set up. Its zips are packed again, and its bundles, from
version 1.0.0, keep only the files that the tests read. faults/ holds small files that were written
for these tests in the manner of other tools.
"""

import csv
import io
import tarfile
from pathlib import Path

LIVE_CVAT = Path(__file__).parent / "live_cvat"
FAULTS = Path(__file__).parent / "faults"


def unpack_bundles(folder):
    """The bundles by their scene's name."""
    with tarfile.open(LIVE_CVAT / "bundles.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return {path.name.partition("-")[0]: path for path in folder.iterdir()}


def events(name):
    """The rows of a log, as dicts to rearrange."""
    with (LIVE_CVAT / f"{name}.events.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], **{"lineterminator": "\n"} | dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
