"""A simulated detector: gold boxes with jitter, misses and false positives, all from the seed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from random import Random
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Discriminator, Tag, model_validator

from generator.base.arguments import type_checked
from generator.base.arrays import Bools, Floats, Ints
from generator.base.fields import Flag, Fraction, Frame, Model, Name, ranging
from generator.base.seeds import Streams
from generator.tracks.geometry import upright_bounds
from generator.tracks.gold import Gold, GoldTrack

_DECIMALS = 4
_SCORE_RANGE = (0.01, 1)
_FALSE_SIZE_SPREAD = 0.25  # of the logarithm of each side
_PERFECT = {
    **dict.fromkeys(("jitter", "miss_rate", "clear_above", "blind_below", "false_positives"), 0),
    "visible_score": 1,
    "hidden_score": 1,
    "score_spread": 0,
}

Misses = Annotated[
    Annotated[tuple[Frame, ...], Tag("of all")]
    | Annotated[dict[Name, tuple[Frame, ...]], Tag("by actor")],
    Discriminator(lambda value: "by actor" if isinstance(value, Mapping) else "of all"),
]


@dataclass(frozen=True, eq=False)
class Detections:
    """Read-only arrays with a row for each box, by frame and then by falling score."""

    frames: Ints
    boxes: Floats
    """Upright: left, top, right, bottom."""
    scores: Floats
    labels: NDArray[np.str_]
    actors: NDArray[np.str_]
    """The name of the actor that was detected; empty for a false positive."""

    def __post_init__(self) -> None:
        for column in fields(self):
            getattr(self, column.name).setflags(write=False)

    def __repr__(self) -> str:
        frames = self.frames
        span = f", frames {frames.min()} to {frames.max()}" if frames.size else ""
        return f"<Detections; boxes: {frames.size}{span}>"

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, rows: slice | Ints | Bools) -> "Detections":
        """Some of the rows, as in `detections[detections.scores > 0.5]`."""
        return Detections(*(getattr(self, column.name)[rows] for column in fields(self)))

    def writable(self) -> "Detections":
        """A copy whose arrays may be changed."""
        copy = self[np.arange(len(self))]
        for column in fields(copy):
            getattr(copy, column.name).setflags(write=True)
        return copy

    @type_checked
    def on(self, frame: int) -> "Detections":
        """The rows of one frame."""
        return self[slice(*np.searchsorted(self.frames, [frame, frame + 1]))]


class Detector(Model):
    perfect: Flag = False
    """Makes the defaults those of a detector that gives gold's boxes, each with a score of 1."""
    misses: Misses = ()
    """Frames on which it misses every actor; or such frames for each actor, by name."""
    jitter: Annotated[float, ranging(0, 0.5)] = 0.03
    """Standard deviation of a box's position and of its size, as a share of its side."""
    miss_rate: Fraction = 0.02
    """The chance of missing an actor whose visible fraction is `clear_above` or more."""
    clear_above: Fraction = 0.7
    blind_below: Fraction = 0.15
    """The visible fraction at which the chance of a miss, rising linearly, reaches 1."""
    false_positives: Annotated[float, ranging(0, 50)] = 0.2
    """The mean number on a frame."""
    visible_score: Fraction = 0.9
    hidden_score: Fraction = 0.3
    """The mean score runs linearly from this to `visible_score` with the visible fraction."""
    false_score: Fraction = 0.3
    score_spread: Fraction = 0.07

    @model_validator(mode="before")
    @classmethod
    def _perfect_defaults(cls, data: object) -> object:
        return _PERFECT | data if isinstance(data, dict) and data.get("perfect") is True else data

    @model_validator(mode="after")
    def _ordered(self) -> "Detector":
        if self.blind_below > self.clear_above:
            raise ValueError(
                f"blind_below ({self.blind_below:g}) is over clear_above ({self.clear_above:g})"
            )
        return self

    def detect(self, gold: Gold, streams: Streams) -> Detections:
        parts = [
            self._of_actor(track, gold, streams("detector", "actor", track.name))
            for track in gold.tracks
        ]
        parts.append(self._of_nothing(gold, streams("detector", "false positives")))
        columns = ([getattr(part, column.name) for part in parts] for column in fields(Detections))
        found = Detections(*map(np.concatenate, columns))
        left, top, right, bottom = found.boxes.T
        found = found[(right > left) & (bottom > top)]
        # In the actors' order, rows would give identities away.
        return found[np.lexsort((found.boxes[:, 0], -found.scores, found.frames))]

    def _of_actor(self, track: GoldTrack, gold: Gold, stream: Random) -> Detections:
        # Every frame draws alike, so a frame's luck holds whatever the settings and other frames.
        dice, errors = _numpy(stream).spawn(2)
        seen = track.shown_share
        clarity = np.interp(seen, [self.blind_below, self.clear_above], [0, 1])
        clarity[seen >= self.clear_above] = 1
        hit = ~track.outside & (dice.random(gold.frames) < (1 - self.miss_rate) * clarity)
        named = self.misses.get(track.name, ()) if isinstance(self.misses, dict) else self.misses
        hit &= ~np.isin(np.arange(gold.frames), named)
        noise = errors.standard_normal((gold.frames, 5))[hit]

        true = upright_bounds(track.boxes[hit], track.angles[hit])
        sides = true[:, 2:] - true[:, :2]
        centres = true[:, :2] + sides * (0.5 + self.jitter * noise[:, :2])
        boxes = _around(centres, sides * np.exp(self.jitter * noise[:, 2:4]))
        # Gold leaves rotated boxes unclipped, so theirs may reach as far out of the picture.
        low, high = np.minimum(true[:, :2], 0), np.maximum(true[:, 2:], gold.size)
        mean_score = self.hidden_score + (self.visible_score - self.hidden_score) * seen[hit]
        return Detections(
            frames=np.flatnonzero(hit),
            boxes=np.clip(boxes, np.tile(low, 2), np.tile(high, 2)).round(_DECIMALS) + 0.0,
            scores=self._scores(mean_score, noise[:, 4]),
            labels=np.full(len(boxes), track.label),
            actors=np.full(len(boxes), track.name),
        )

    def _of_nothing(self, gold: Gold, stream: Random) -> Detections:
        """Boxes anywhere in the picture, each with the label and about the size of some actor."""
        counts, dice, errors = _numpy(stream).spawn(3)
        frames = np.repeat(
            np.arange(gold.frames), counts.poisson(self.false_positives, gold.frames)
        )
        luck, noise = dice.random((len(frames), 3)), errors.standard_normal((len(frames), 3))
        labels, sizes = _lookalikes(gold)
        like = (luck[:, 2] * len(labels)).astype(np.int64)
        sides = np.minimum(sizes[like] * np.exp(_FALSE_SIZE_SPREAD * noise[:, :2]), gold.size)
        centres = sides / 2 + luck[:, :2] * (gold.size - sides)
        return Detections(
            frames=frames,
            boxes=_around(centres, sides).round(_DECIMALS) + 0.0,
            scores=self._scores(self.false_score, noise[:, 2]),
            labels=np.array(labels)[like],
            actors=np.full(len(frames), ""),
        )

    def _scores(self, mean: Floats | float, noise: Floats) -> Floats:
        return np.clip(mean + self.score_spread * noise, *_SCORE_RANGE).round(_DECIMALS)


def _numpy(stream: Random) -> np.random.Generator:
    return np.random.default_rng(stream.getrandbits(128))


def _around(centres: Floats, sides: Floats) -> Floats:
    return np.hstack([centres - sides / 2, centres + sides / 2])


def _lookalikes(gold: Gold) -> tuple[list[str], Floats]:
    """The label and usual size of each actor that shows."""
    shown = [track for track in gold.tracks if not track.outside.all()]
    if not shown:
        return [gold.labels[0].name if gold.labels else "object"], np.array([gold.size]) / 10
    boxes = [track.boxes[~track.outside] for track in shown]
    sizes = [np.median(each[:, 2:] - each[:, :2], axis=0) for each in boxes]
    return [track.label for track in shown], np.array(sizes)
