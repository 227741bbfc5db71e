"""The text files of a MOTChallenge sequence, which trackers and TrackEval read as they are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from generator.formats.mot.classes import DISTRACTOR, PEDESTRIAN
from generator.formats.mot.writer import numbered_text
from generator.formats.rows import by_rule, take
from generator.formats.writing import ROWS_PER_PIECE, rounded
from generator.tracks.gold import Gold
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Track

if TYPE_CHECKING:
    from generator.tracks.detections import Detections


def sequence_name(name: str) -> str:
    """Safe in a path, in INI and in CSV."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", name) or "sequence"


def under_rule(gold: Gold, rule: HiddenRule) -> tuple[Track, ...]:
    """Gold's tracks as the rule leaves them. Actors that never show come last, if at all."""
    actors = sorted(gold.tracks, key=lambda actor: bool(actor.outside.all()))
    tracks = by_rule([actor.as_track(with_hidden=True) for actor in actors], rule)
    pairs = zip(actors, tracks, strict=True)
    shown = (track for actor, track in pairs if len(track.frames) or not actor.outside.all())
    return (*shown, *gold.ignored)


def gt_text(
    tracks: Sequence[Track], first_id: int = 1, classes: Mapping[str, int] | None = None
) -> Iterator[str]:
    """Without `classes`, in TrackEval's terms. It uses up to two ids for each track.

    A track has one class, so its ignored rows go under an id of their own, after all the others.
    """
    parts = []
    for number, track in enumerate(tracks, first_id):
        kinds = (classes[track.label],) * 2 if classes else (int(PEDESTRIAN), int(DISTRACTOR))
        parts.append((take(track, ~track.ignored), number, kinds[0]))
        parts.append((take(track, track.ignored), number + len(tracks), kinds[1]))
    return numbered_text(parts)


def seqinfo_text(gold: Gold, name: str) -> str:
    width, height = gold.size
    return (
        f"[Sequence]\nname={name}\nimDir=img1\nframeRate={gold.fps:g}\nseqLength={gold.frames}\n"
        f"imWidth={width}\nimHeight={height}\nimExt=.jpg\n"
    )


def seqmap_text(names: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in ("name", *names))


def det_text(detections: "Detections") -> Iterator[str]:
    for start in range(0, len(detections), ROWS_PER_PIECE):
        piece = detections[start : start + ROWS_PER_PIECE]
        corners, sides = piece.boxes[:, :2], rounded(piece.boxes[:, 2:] - piece.boxes[:, :2])
        columns = (column.tolist() for column in (piece.frames, corners, sides, piece.scores))
        yield "".join(
            f"{frame + 1},-1,{left},{top},{width},{height},{score},-1,-1,-1\n"
            for frame, (left, top), (width, height), score in zip(*columns, strict=True)
        )
