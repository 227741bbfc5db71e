"""Deliberate faults, which turn the solution into a task's start or into a wrong answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from generator.base.errors import InputError
from generator.tracks.corruptions.base import Corruption, Draft
from generator.tracks.corruptions.boxes import Drift, DropKeys, Resample, Unrotate
from generator.tracks.corruptions.extent import MissingOutside, Retime, SetFlag, Truncate
from generator.tracks.corruptions.identity import Delete, Duplicate, Fragment, Join, Relabel, Swap
from generator.tracks.gold import Event, Gold
from generator.tracks.track import Track

AnyCorruption = Annotated[
    Drift
    | Swap
    | Fragment
    | Join
    | Truncate
    | MissingOutside
    | Delete
    | Duplicate
    | Relabel
    | Retime
    | SetFlag
    | DropKeys
    | Resample
    | Unrotate,
    Field(discriminator="kind"),
]


def boundary_frames(gold: Gold, corruptions: Iterable[Corruption]) -> dict[str, list[int]]:
    """For each actor, the frames on which these corruptions need a keyframe."""
    frames: dict[str, list[int]] = {}
    for index, corruption in enumerate(corruptions):
        with _blamed(index, corruption):
            for actor, needed in corruption.boundaries(gold).items():
                frames.setdefault(actor, []).extend(needed)
    return frames


def corrupt(
    gold: Gold, tracks: Iterable[Track], corruptions: Iterable[Corruption]
) -> tuple[tuple[Track, ...], tuple[Event, ...]]:
    """Keyed tracks, whose ids are actor names, after each corruption in turn; and the faults."""
    draft, faults = Draft(gold, tracks), []
    for index, corruption in enumerate(corruptions):
        with _blamed(index, corruption):
            faults.append(corruption.apply(draft))
    return tuple(draft.tracks.values()), tuple(faults)


@contextmanager
def _blamed(index: int, corruption: Corruption) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"corruptions[{index}] ({corruption.kind}): {error}") from None
