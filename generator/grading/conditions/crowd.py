"""Figures over many objects at once."""

from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import model_validator

from generator.base.arrays import Bools
from generator.base.fields import Count, Flag, Fraction
from generator.grading.attempt import HIT, Attempt
from generator.grading.conditions.base import Condition, Finding, at_least, at_most, first_failure
from generator.grading.conditions.contrast import on, where
from generator.grading.conditions.pointing import (
    Pointer,
    at_box,
    at_extra_track,
    at_lapse,
    at_missing_track,
)
from generator.grading.conditions.structure import few_strays
from generator.metrics.clear_mot import Switch, count_clear
from generator.metrics.identity import count_identity
from generator.tracks.table import BoxTable


class MatchedIou(Condition):
    """Mean IoU over all gold boxes, matched frame by frame; an unmatched one counts 0."""

    at_least: Fraction = 0.6

    def find(self, attempt: Attempt) -> Finding:
        mean = float(attempt.matched[attempt.reference.counted].mean())
        finding = _at_weakest(at_least("matched IoU", mean, self.at_least), attempt, None)
        return first_failure([finding, few_strays(attempt)])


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

    def find(self, attempt: Attempt) -> Finding:
        reference = attempt.reference
        labels = list(dict.fromkeys(reference.gold[name].label for name in reference.targets))
        groups = [[label] for label in labels] if self.per_label else [labels]
        findings = [finding for group in groups for finding in self._figures(attempt, group)]
        summary = "; ".join(finding.message for finding in findings)
        told = first_failure(findings)
        return replace(told, message=summary) if told.passed else told

    def _figures(self, attempt: Attempt, labels: list[str]) -> list[Finding]:
        reference = attempt.reference
        gold_rows = reference.counted & _labelled(reference.boxes, labels)
        drawn_rows = attempt.counted & (_labelled(attempt.boxes, labels) | (not self.per_label))
        gold_boxes, drawn_boxes = int(gold_rows.sum()), int(drawn_rows.sum())
        switches = list(count_clear(attempt.hits(gold_rows & ~reference.crowded), HIT).switches)

        scope = f" for '{labels[0]}'" if self.per_label else ""
        findings = []
        if self.id_switches is not None:
            findings.append(_capped(f"ID switches{scope}", switches, self.id_switches, attempt))
        if self.occlusion_switches is not None:
            covered = [switch for switch in switches if _at_occlusion(switch, attempt)]
            subject = f"ID switches at occlusions{scope}"
            findings.append(_capped(subject, covered, self.occlusion_switches, attempt))
        floors = []
        if self.mota is not None:
            found = count_clear(attempt.hits(gold_rows), HIT).true_positives
            errors = (gold_boxes - found) + (drawn_boxes - found) + len(switches)
            floors.append(at_least(f"MOTA{scope}", 1 - errors / gold_boxes, self.mota))
        if self.idf1 is not None:
            identified = count_identity(attempt.hits(gold_rows)).matched
            idf1 = 2 * identified / (gold_boxes + drawn_boxes)
            floors.append(at_least(f"IDF1{scope}", idf1, self.idf1))
        return [_at_weakest(floor, attempt, labels) for floor in floors] + findings


def _labelled(table: BoxTable, labels: list[str]) -> Bools:
    return np.array([track.label in labels for track in table.tracks], bool)[table.owners]


def _capped(subject: str, switches: list[Switch], limit: int, attempt: Attempt) -> Finding:
    finding = at_most(f"the number of {subject}", len(switches), limit)
    if not switches:
        return finding
    first = switches[0]
    message = f"{finding.message}; '{first.gold}' changes track at frame {first.frame}"
    finding = replace(finding, message=message, frame=first.frame, actor=first.gold)
    if finding.passed:
        return finding
    name, frame = first.gold, first.frame
    pairs = (attempt.follower(name, at) for at in (np.array([frame]), np.arange(frame)))
    given = on("a change of track", (s.frame for s in switches if s.gold == name))
    wanted = where("one track", ~attempt.gold[name].outside)
    return finding.showing(wanted, given, *(pair.track for pair in pairs if pair))


def _at_occlusion(switch: Switch, attempt: Attempt) -> bool:
    """Was the object covered at some time since a box last found it, clear of others?"""
    reference = attempt.reference
    actor = reference.gold[switch.gold]
    rows = reference.boxes.rows_of(reference.index[actor.name])
    seen = reference.boxes.frames[rows][~reference.crowded[rows] & (attempt.matched[rows] >= HIT)]
    span = slice(int(seen[seen < switch.frame].max(initial=0)), switch.frame + 1)
    return bool((actor.occluded[span] | actor.outside[span]).any())


def _at_weakest(finding: Finding, attempt: Attempt, labels: list[str] | None) -> Finding:
    """A failed figure, pointing at the object whose own track serves it worst."""
    if finding.passed:
        return finding
    reference, faults = attempt.reference, {}
    for name in reference.targets:
        if labels is None or reference.gold[name].label in labels:
            pair = attempt.pair(name)
            wrong = reference.judged[name]
            if pair is not None:
                wrong = (pair.judged & (pair.iou < HIT)) | pair.surplus
            faults[name] = wrong
    count, name = max((int(wrong.sum()), name) for name, wrong in faults.items())
    if not count:
        if extra := attempt.unpaired_tracks():
            return finding.at(at_extra_track(attempt, extra[0]))
        return finding.at(_at_loosest(attempt, list(faults)))
    message = f"{finding.message}; the track of '{name}' is wrong or missing on {count} frames"
    finding = replace(finding, message=message)
    if attempt.pair(name) is None:
        return finding.at(at_missing_track(attempt, name))
    wanted = where("its track on it", reference.judged[name])
    given = where("a wrong or missing box", faults[name])
    return finding.at(at_lapse(attempt, name, int(faults[name].argmax()), wanted, given))


def _at_loosest(attempt: Attempt, names: list[str]) -> Pointer:
    """Where every box finds its object, the one that fits worst."""
    judged = attempt.reference.judged
    fits = {name: np.where(judged[name], attempt.matched_iou(name), np.inf) for name in names}
    name = min(names, key=lambda name: fits[name].min())
    frame = int(fits[name].argmin())
    given = on(f"IoU {fits[name][frame]:.2f}", [frame])
    return at_box(attempt, name, frame, where("a tight box", judged[name]), given)
