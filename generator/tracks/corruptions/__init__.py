"""Deliberate faults, which turn the solution into a task's start or into a wrong answer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from generator.base.errors import InputError, SceneError
from generator.base.kinds import Kinds
from generator.base.seeds import Streams, stream
from generator.tracks.corruptions.base import Corruption, Draft
from generator.tracks.gold import Event, Gold
from generator.tracks.track import Track

_SHIPPED = {
    "delete": "identity.Delete",
    "drift": "boxes.Drift",
    "drop_keys": "boxes.DropKeys",
    "duplicate": "identity.Duplicate",
    "faults": "faults.Faults",
    "fragment": "identity.Fragment",
    "join": "identity.Join",
    "missing_outside": "extent.MissingOutside",
    "relabel": "identity.Relabel",
    "resample": "boxes.Resample",
    "retime": "extent.Retime",
    "set_attribute": "attributes.SetAttribute",
    "set_flag": "extent.SetFlag",
    "swap": "identity.Swap",
    "truncate": "extent.Truncate",
    "unrotate": "boxes.Unrotate",
}
AnyCorruption = Annotated[Corruption, Kinds(Corruption, __name__, _SHIPPED)]


def boundary_frames(gold: Gold, corruptions: Iterable[Corruption]) -> dict[str, list[int]]:
    """For each actor, the frames on which these corruptions need a keyframe."""
    frames: dict[str, list[int]] = {}
    for index, corruption in enumerate(corruptions):
        with _blamed(index, corruption):
            for actor, needed in corruption.boundaries(gold).items():
                frames.setdefault(actor, []).extend(needed)
    return frames


def corrupt(
    gold: Gold,
    tracks: Iterable[Track],
    corruptions: Iterable[Corruption],
    streams: Streams = stream,
) -> tuple[tuple[Track, ...], tuple[Event, ...]]:
    """Keyed tracks, whose ids are actor names, after each corruption in turn; and the faults."""
    draft, faults = Draft(gold, tracks, streams), list[Event]()
    for index, corruption in enumerate(corruptions):
        with _blamed(index, corruption):
            found = corruption.apply(draft)
        faults += [found] if isinstance(found, Event) else found or ()
    return tuple(draft.tracks.values()), tuple(faults)


@contextmanager
def _blamed(index: int, corruption: Corruption) -> Iterator[None]:
    try:
        yield
    except SceneError:  # no other draw would do better
        raise
    except InputError as error:
        raise InputError(f"corruptions[{index}] ({corruption.kind}): {error}") from None
