"""A tracker's output: many faults of random kinds, each put where a reviewer can plainly see it."""

from collections.abc import Iterator
from random import Random
from typing import Annotated

from pydantic import Field

from generator.base.errors import SceneError
from generator.base.fields import Count
from generator.tracks.corruptions.base import Corruption, Draft
from generator.tracks.corruptions.faults.kinds import KINDS, FaultKind
from generator.tracks.corruptions.faults.spoiling import Spoiling
from generator.tracks.corruptions.faults.view import ClearView
from generator.tracks.gold import Event, Gold

MAX_FAULTS = 2000
_ORDERS = 3  # in which the places are tried, before the clip is said to be too small


class Faults(Corruption):
    """`count` faults that do not touch one another, on tracks that are all keyed alike."""

    count: Annotated[Count, Field(ge=1, le=MAX_FAULTS)]
    kinds: Annotated[tuple[FaultKind, ...], Field(min_length=1)] = tuple(KINDS)
    every: Annotated[Count, Field(ge=1, le=25)] = 5
    """Every track has a keyframe on each multiple of this frame, so that none marks a fault."""

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        grid = tuple(range(0, gold.frames, self.every))
        return {actor.name: grid for actor in gold.tracks}

    def apply(self, draft: Draft) -> list[Event]:
        view, most = ClearView(draft.gold), 0
        for order in range(_ORDERS):
            spoiling = Spoiling(draft, view, self.every, draft.streams("faults", order))
            faults = self._placed(spoiling)
            if len(faults) == self.count:
                spoiling.finish()
                return faults
            most = max(most, len(faults))
        raise SceneError(
            f"the clip can hold only {most} faults that are plain to see, not {self.count}; "
            "ask for fewer, or use a longer clip",
            ("corruptions",),
        )

    def _placed(self, spoiling: Spoiling) -> list[Event]:
        """Each kind is as likely as any other, for as long as the clip has room for it."""
        random, faults = spoiling.random, list[Event]()
        sites = {kind: _shuffled(spoiling.sites(), random) for kind in dict.fromkeys(self.kinds)}
        while sites and len(faults) < self.count:
            kind = random.choice(list(sites))
            tried = (KINDS[kind](spoiling, *site) for site in sites[kind])
            if placed := next(filter(None, tried), None):
                actors, start, end, details = placed
                faults.append(Event("fault", actors, start, end, {"kind": kind, **details}))
            else:
                del sites[kind]
        return faults


def _shuffled(sites: list[tuple[str, int]], random: Random) -> Iterator[tuple[str, int]]:
    """Shuffles only as far as it is read."""
    while sites:
        place = random.randrange(len(sites))
        sites[place], sites[-1] = sites[-1], sites[place]
        yield sites.pop()
