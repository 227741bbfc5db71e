"""Write MOT's `frame, id, left, top, width, height, flag, class, visibility`."""

from collections.abc import Iterable, Iterator

import numpy as np

from generator.base.arrays import Floats
from generator.formats.mot.classes import has_bare_classes
from generator.formats.rows import upright
from generator.formats.writing import ROWS_PER_PIECE, all_labels, rounded
from generator.tracks.track import Annotation, Track


def mot_text(annotation: Annotation) -> Iterator[str]:
    """The file in pieces, by frame. Frames, ids and classes count from 1; pixels have no offset."""
    classes = mot_classes(annotation)
    tracks = [track for track in annotation.tracks if len(track.frames)]
    return numbered_text((t, number, classes[t.label]) for number, t in enumerate(tracks, 1))


def numbered_text(tracks: Iterable[tuple[Track, int, int]]) -> Iterator[str]:
    """The same for tracks that each come with their id and their class."""
    table = np.concatenate([np.empty((0, 9)), *(_rows(*each) for each in tracks)])
    order = np.lexsort((table[:, 1], table[:, 0]))  # TrackEval settles ties by the order of rows
    for start in range(0, len(order), ROWS_PER_PIECE):
        rows = table[order[start : start + ROWS_PER_PIECE]]
        yield "".join(
            f"{frame},{number},{left},{top},{width},{height},{flag},{kind},{visibility}\n"
            for (frame, number, kind, flag), (left, top, width, height, visibility) in zip(
                rows[:, :4].astype(int).tolist(), rows[:, 4:].tolist(), strict=True
            )
        )


def mot_classes(annotation: Annotation) -> dict[str, int]:
    """Each label's place in the list. Classes that came from MOT as bare numbers keep them."""
    names = [label.name for label in all_labels(annotation)]
    if has_bare_classes(annotation):
        return {name: int(name) if name.isdecimal() else 1 for name in names}
    return {name: number for number, name in enumerate(names, 1)}


def _rows(track: Track, number: int, kind: int) -> Floats:
    boxes = upright(track).boxes
    table = np.empty((len(boxes), 9))
    table[:, 0] = track.frames + 1
    table[:, 1:3] = number, kind
    table[:, 3] = ~track.ignored
    table[:, 4:8] = rounded(boxes)
    table[:, 6:8] -= table[:, 4:6]
    # Where no fraction is known, CVAT writes 0 for an occluded box and 1 for any other.
    table[:, 8] = ~track.occluded if track.visibility is None else track.visibility
    table[np.isnan(table[:, 8]), 8] = -1  # as MOT15 says that it is unknown
    return rounded(table)
