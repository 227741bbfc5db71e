"""Which track has which object."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from statistics import fmean
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from generator.base.arrays import Bools
from generator.base.fields import Count, Flag, Fraction
from generator.grading import advice
from generator.grading.attempt import Attempt, Pair, Switch
from generator.grading.conditions.base import (
    SLACK,
    Condition,
    Finding,
    Restraint,
    Rule,
    at_least,
    at_most,
    first_failure,
    unpaired,
)
from generator.grading.conditions.following import LAPSE
from generator.grading.conditions.unchanged import UNMOVED, altered_bystanders
from generator.grading.faults import (
    during,
    extra_track,
    fit_to_others,
    of_pair,
    of_switch,
    of_weakest,
    on,
)
from generator.grading.limits import Limit
from generator.grading.reference import HIT, Reference
from generator.grading.wording import Wording, counted
from generator.metrics.clear_mot import count_clear
from generator.metrics.identity import count_identity
from generator.tracks.table import BoxTable
from generator.tracks.track import intervals


def track_count(attempt: Attempt, spare: int = 0) -> Finding:
    """No stray track beyond those of the start."""
    allowed = len(attempt.reference.targets) + len(attempt.start.bystanders) + spare
    finding = at_most("the number of tracks", len(attempt.tracks), allowed)
    if finding.passed:
        return finding
    known = {name for name, _ in attempt.start.bystanders}
    unasked = [track for name, track in attempt.bystanders if name not in known]
    extra = attempt.strays or attempt.unpaired_tracks() or unasked or attempt.tracks
    return finding.blaming(extra_track, attempt, extra[0])


class OneTrackEach(Rule):
    """Each of the task's actors has a track of its own, and the start's others are as they were."""

    beside = ("switches", "occlusion_switches")
    switches: Count | Literal["any"] | None = None
    """The most ID switches. With none given, only the number of tracks is looked at."""

    def completed(self, words: Wording) -> Self:
        # Where a track is to be parted, its own tolerance says how far a piece may overlap.
        if self.switches is not None or words.limits.on("parted"):
            return self
        allowed = words.limits.least("switches")
        return self.model_copy(update={"switches": "any" if allowed == inf else int(allowed)})

    def sentences(self, words: Wording) -> Iterator[str]:
        one = "one" if self.switches in (0, None) else "its own"
        yield f"Give {words.it()} {one} {words.track}."
        if isinstance(self.switches, int) and (self.switches or len(words.reference.targets) > 1):
            yield _cap_sentence(self.switches, words)
        if words.reference.needs_regrouping:
            yield words.either(
                "Split (Alt+M) cuts a track, and Merge (M) joins two.",
                "Regions cannot be cut or joined, so redraw parts.",
            )
        if Attempt(words.reference, words.reference.start).bystanders:
            yield f"Leave the others as they are, within {UNMOVED:g} px."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        if self.switches is not None:
            yield Limit("switches", inf if self.switches == "any" else self.switches)

    def find(self, attempt: Attempt) -> Finding:
        return first_failure(self._findings(attempt))

    def credit(self, attempt: Attempt) -> float:
        work, targets = attempt.settled, attempt.reference.targets
        changes = Counter(switch.actor for switch in work.switches)
        if self.switches == "any" or changes.total() <= (self.switches or 0):
            changes.clear()
        own = fmean(work.fit(name, HIT) / (1 + changes[name]) for name in targets)
        # A piece that a split has cut off is work in progress, and no stray.
        harm = len(work.strays) + len(altered_bystanders(attempt))
        return own * max(1 - harm / (len(targets) + len(attempt.start.tracks)), 0)

    def _findings(self, attempt: Attempt) -> Iterator[Finding]:
        for name in attempt.reference.targets:
            if attempt.pair(name) is None:
                yield unpaired(name, attempt)
        yield track_count(
            attempt, len(attempt.tracks) if self.switches == "any" else self.switches or 0
        )
        if isinstance(self.switches, int):
            yield _capped("ID switches", attempt.switches, self.switches, attempt)
        yield from altered_bystanders(attempt)


class OwnObject(Restraint):
    """No actor's track fits another actor better for over `within` frames in a row.

    This finds a swap between objects that overlap for too long for ID switches to count.
    """

    required = "no track on another's object"
    within: Count = LAPSE

    def sentences(self, words: Wording) -> Iterator[str]:
        frames = counted(self.within, "frame")
        yield f"No {words.track} may be on the wrong {words.noun} for over {frames} running."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("astray", self.within)

    def breaches(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        for start, end in intervals(fit_to_others(attempt, pair) > pair.iou + SLACK):
            if end - start >= self.within:
                track = attempt.called(pair.track)
                what = f"the run of frames from {start} on which {track} is on another object"
                claims = on("its track on it", pair.judged), during("on another", (start, end))
                finding = at_most(what, end - start + 1, self.within)
                yield finding.blaming(of_pair, advice.SWAPPED, pair, start, *claims)


class Mot(Condition):
    """Floors on MOTA and IDF1, and caps on ID switches; with `per_label`, for each label."""

    mota: Fraction | None = None
    idf1: Fraction | None = None
    id_switches: Count | None = None
    occlusion_switches: Count | None = None
    """Only the switches at which the object is, or has just been, covered."""
    per_label: Flag = False

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if {self.mota, self.idf1, self.id_switches, self.occlusion_switches} == {None}:
            raise ValueError("give at least one of mota, idf1, id_switches and occlusion_switches")
        return self

    def sentences(self, words: Wording) -> Iterator[str]:
        each = " for each label" * self.per_label
        if self.id_switches is not None:
            yield _cap_sentence(self.id_switches, words, each)
        if self.occlusion_switches is not None and self.id_switches != 0:
            yield _cap_sentence(self.occlusion_switches, words, f" at occlusions{each}")
        floors = [
            f"{name} (lowered by {errors}) must reach {floor:g}"
            for name, errors, floor in (
                ("MOTA", "missing and false boxes", self.mota),
                ("IDF1", f"broken and mixed-up {words.track}s", self.idf1),
            )
            if floor is not None
        ]
        if floors:
            yield f"{', and '.join(floors)}{each}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        switches = inf if self.id_switches is None else self.id_switches
        for limit in (
            Limit("switches", switches),
            *([] if self.mota is None else [Limit("mota", self.mota)]),
            *([] if self.idf1 is None else [Limit("idf1", self.idf1)]),
        ):
            yield limit._replace(per_label=self.per_label)
        if self.occlusion_switches is not None:
            yield Limit("occlusion_switches", self.occlusion_switches, per_label=self.per_label)

    def find(self, attempt: Attempt) -> Finding:
        findings = [
            finding
            for names in self._groups(attempt.reference)
            for finding in (*self._floors(attempt, names), *self._caps(attempt, names))
        ]
        told = first_failure(findings)
        return (
            replace(told, message="; ".join(f.message for f in findings)) if told.passed else told
        )

    def credit(self, attempt: Attempt) -> float:
        work, reference = attempt.settled, attempt.reference
        changes = Counter(switch.actor for switch in work.switches)
        if all(cap.passed for names in self._groups(reference) for cap in self._caps(work, names)):
            changes.clear()
        kept = fmean(1 / (1 + changes[name]) for name in reference.targets)
        if self.mota is None and self.idf1 is None:
            return kept
        identified = count_identity(work.hits(reference.counted)).matched
        return kept * identified / int(reference.counted.sum())

    def _groups(self, reference: Reference) -> list[list[str]]:
        groups: dict[str, list[str]] = {}
        for name in reference.targets:
            groups.setdefault(reference.gold[name].label * self.per_label, []).append(name)
        return list(groups.values())

    def _scope(self, attempt: Attempt, names: list[str]) -> str:
        return f" for '{attempt.gold[names[0]].label}'" * self.per_label

    def _caps(self, attempt: Attempt, names: list[str]) -> Iterator[Finding]:
        switches, scope = _among(attempt, names), self._scope(attempt, names)
        if self.id_switches is not None:
            yield _capped(f"ID switches{scope}", switches, self.id_switches, attempt)
        if self.occlusion_switches is not None:
            covered = [switch for switch in switches if _at_occlusion(switch, attempt)]
            what = f"ID switches at occlusions{scope}"
            yield _capped(what, covered, self.occlusion_switches, attempt)

    def _floors(self, attempt: Attempt, names: list[str]) -> Iterator[Finding]:
        gold_rows, drawn_rows = attempt.reference.counted, attempt.counted
        if self.per_label:
            label = attempt.gold[names[0]].label
            gold_rows = gold_rows & _labelled(attempt.reference.boxes, label)
            drawn_rows = drawn_rows & _labelled(attempt.boxes, label)
        true, drawn, scope = (
            int(gold_rows.sum()),
            int(drawn_rows.sum()),
            self._scope(attempt, names),
        )
        floors = []
        if self.mota is not None:
            found = count_clear(attempt.hits(gold_rows), HIT).true_positives
            errors = (true - found) + (drawn - found) + len(_among(attempt, names))
            floors.append(at_least(f"MOTA{scope}", 1 - errors / true, self.mota))
        if self.idf1 is not None:
            identified = count_identity(attempt.hits(gold_rows)).matched
            floors.append(at_least(f"IDF1{scope}", 2 * identified / (true + drawn), self.idf1))
        return (floor.blaming(of_weakest, attempt, names) for floor in floors)


def _cap_sentence(allowed: int, words: Wording, where: str = "") -> str:
    count = f"At most {counted(allowed, 'ID switch')}" if allowed else "No ID switch"
    verb = "are" if allowed > 1 else "is"
    where = "" if not allowed and "occlusion" not in where else where
    return f"{count} (an object changing {words.track}) {verb} allowed{where}."


def _among(attempt: Attempt, names: list[str]) -> list[Switch]:
    wanted = set(names)
    return [switch for switch in attempt.switches if switch.actor in wanted]


def _labelled(table: BoxTable, label: str) -> Bools:
    return np.array([track.label == label for track in table.tracks], bool)[table.owners]


def _capped(what: str, switches: list[Switch], limit: int, attempt: Attempt) -> Finding:
    finding = at_most(f"the number of {what}", len(switches), limit)
    return finding.blaming(lambda: of_switch(attempt, switches[0]))


def _at_occlusion(switch: Switch, attempt: Attempt) -> bool:
    """Was the object covered at some time since a box last found it, clear of others?"""
    reference, actor = attempt.reference, attempt.gold[switch.actor]
    seen = reference.by_frame(actor.name, ~reference.crowded & (attempt.matched >= HIT))
    span = slice(int(np.flatnonzero(seen[: switch.frame]).max(initial=0)), switch.frame + 1)
    return bool((actor.occluded[span] | actor.outside[span]).any())
