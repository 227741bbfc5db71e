"""Parts of tracks."""

from dataclasses import replace
from itertools import compress

from generator.base.arrays import Bools
from generator.formats.reading import Reading
from generator.tracks.track import Track


def take(track: Track, rows: Bools) -> Track:
    """The track on these rows alone. Its keys stay as the annotator placed them."""
    if rows.all():
        return track
    return replace(
        track,
        frames=track.frames[rows],
        boxes=track.boxes[rows],
        angles=track.angles[rows],
        occluded=track.occluded[rows],
        attributes={name: tuple(compress(all_, rows)) for name, all_ in track.attributes.items()},
        visibility=None if track.visibility is None else track.visibility[rows],
    )


def without_ignored(reading: Reading) -> tuple[Track, ...]:
    """The tracks without their rows of flag 0, which in MOT's gold means "ignore"."""
    return tuple(
        take(track, ~reading.ignored[track.id]) if track.id in reading.ignored else track
        for track in reading.annotation.tracks
    )
