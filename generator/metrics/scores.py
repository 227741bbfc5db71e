"""All the metrics of one sequence, or of several added together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from generator.base.errors import InputError
from generator.metrics.alta import Alta, count_alta
from generator.metrics.clear_mot import Clear, count_clear
from generator.metrics.hota import Hota, count_hota
from generator.metrics.identity import Identity, count_identity
from generator.metrics.overlaps import EPSILON, Overlaps
from generator.metrics.vace import Vace, count_vace
from generator.tracks.track import Track

MAX_HORIZONS = 100


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.5
    horizons: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= 1:
            raise InputError(f"threshold must be an IoU above 0, up to 1, not {self.threshold!r}")
        if len(self.horizons) > MAX_HORIZONS:
            raise InputError(f"give at most {MAX_HORIZONS} horizons")
        for horizon in self.horizons:
            if not (horizon >= 0 and (horizon == inf or horizon % 1 == 0)):
                raise InputError(f"a horizon is a whole number of frames or inf, not {horizon!r}")

    @property
    def horizon_names(self) -> list[str]:
        return [f"{horizon:.0f}" for horizon in self.horizons]


@dataclass(frozen=True, eq=False)
class Scores:
    settings: Settings
    vace: Vace
    alta: Alta
    hota: Hota
    identity: Identity
    clear: Clear
    frames_compared: int
    """The length of each sequence that has boxes on both sides."""

    @classmethod
    def of(
        cls,
        gold: Sequence[Track],
        predicted: Sequence[Track],
        settings: Settings,
        frames: int | None = None,
    ) -> "Scores":
        overlaps = Overlaps.of(gold, predicted)
        sides = (overlaps.gold, overlaps.predicted)
        length = max(frames or 1, *(int(side.frames.max(initial=0)) + 1 for side in sides))
        # CLEAR alone forgives rounding. Where that adds no pair, it shares the work on the hits.
        close = overlaps.where(overlaps.iou >= settings.threshold - EPSILON)
        hits = close.where(close.iou >= settings.threshold)
        vace = count_vace(overlaps, hits, length)
        return cls(
            settings,
            vace,
            count_alta(hits, length, settings.horizons, vace),
            count_hota(overlaps),
            count_identity(hits),
            count_clear(close, settings.threshold),
            length if all(side.tracks for side in sides) else 0,
        )

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            self.settings,
            self.vace + other.vace,
            self.alta + other.alta,
            self.hota + other.hota,
            self.identity + other.identity,
            self.clear + other.clear,
            self.frames_compared + other.frames_compared,
        )

    def figures(self) -> dict[str, Any]:
        return {
            **self.vace.figures(),
            "ALTA": dict(zip(self.settings.horizon_names, self.alta.values(), strict=True)),
            **self.hota.figures(),
            **self.identity.figures(),
            **self.clear.figures(),
            "gold_tracks": self.vace.gold_tracks,
            "predicted_tracks": self.vace.predicted_tracks,
            "gold_boxes": self.identity.gold_boxes,
            "predicted_boxes": self.identity.predicted_boxes,
        }


def score(
    gold: Sequence[Track],
    predicted: Sequence[Track],
    *,
    threshold: float = 0.5,
    horizons: Iterable[float] = (),
    frames: int | None = None,
) -> dict[str, Any]:
    """Every figure under its usual name, whatever the labels. ALTA needs the clip's `frames`."""
    return Scores.of(gold, predicted, Settings(threshold, tuple(horizons)), frames).figures()
