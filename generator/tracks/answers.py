"""From gold to the two annotations of a task: the solution, and the start."""

from collections.abc import Sequence
from dataclasses import dataclass

from generator.base.errors import InputError
from generator.base.seeds import Streams, stream
from generator.tracks.corruptions import boundary_frames, corrupt
from generator.tracks.corruptions.base import Corruption
from generator.tracks.gold import Event, Gold
from generator.tracks.keyframes import Keyframes
from generator.tracks.track import Annotation


@dataclass(frozen=True, eq=False)
class Answers:
    solution: Annotation
    """Gold as a careful annotator would key it. Track ids are actor names."""
    start: Annotation
    """The solution after the corruptions; with none, no tracks at all."""
    faults: tuple[Event, ...]


def answers(
    gold: Gold, keyframes: Keyframes, corruptions: Sequence[Corruption], streams: Streams = stream
) -> Answers:
    needed = boundary_frames(gold, corruptions)
    try:
        solution = keyframes.reduce(gold, needed)
    except InputError as error:
        raise InputError(f"keyframes.at: {error}") from None
    start, faults = corrupt(gold, solution, corruptions, streams) if corruptions else ((), ())
    return Answers(gold.annotation(solution), gold.annotation(start), faults)
