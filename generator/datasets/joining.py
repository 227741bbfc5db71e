"""Join bundles into one data set, with shared classes, unique ids and splits by clip."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

import numpy as np

from generator.base.arguments import type_checked
from generator.base.drafts import replacing
from generator.base.errors import InputError, OutputError, suggest
from generator.base.files import AnyPath
from generator.base.opencv import require_opencv
from generator.base.outputs import FORCE, check_private
from generator.base.progress import Progress
from generator.base.seeds import LONG
from generator.datasets.classes import agreed, extras_to_label, sprite_classes
from generator.datasets.clips import DatasetClip
from generator.datasets.layouts import LAYOUTS
from generator.datasets.splits import split
from generator.datasets.stored_clip import StoredClip
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import id_of, level_of
from generator.formats.mot.sequence import sequence_name, under_rule
from generator.grading.filing import bundles_at
from generator.tracks.hidden import Hidden, HiddenRule

Extras = Literal["label", "ignore"]
ClassSource = Literal["labels", "sprites"]


@dataclass(frozen=True)
class Dataset:
    folder: Path
    classes: tuple[str, ...]
    splits: dict[str, tuple[str, ...]]
    """The names of the clips in train, val and test, for each of those that has any."""


@type_checked
def dataset(
    bundles: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    format: str,
    *,
    val: float = 0.2,
    test: float = 0,
    extras: Extras = "label",
    classes: ClassSource | None = None,
    every: int = 1,
    hidden: Hidden | None = None,
    min_visibility: float = 0,
    points: int | None = None,
    pictures: AnyPath | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Dataset:
    """Write bundles, or folders of them, as `out` in the `format`.

    That is mot, coco, yolo, yolo-seg, davis, mots, flow, or tapvid with `points` for each clip.

    `val` and `test` are shares of the clips, and `every` keeps one frame in so many. People,
    vehicles and animals that are only extras are labelled, or marked as ignored. `classes` names
    objects by their scenes' labels or by their sprites; by default, by labels where the clips
    agree on them. `out` is written whole or not at all. It must be new or empty, unless `force`
    lets this data set replace an earlier one.
    """
    rule = HiddenRule(hidden, min_visibility)
    _check_options(format, val, test, every, points)
    if format.startswith("yolo") and "ignore" in (extras, rule.action):
        way_out = "label the extras" if extras == "ignore" else "add --hidden drop"
        raise InputError(f"YOLO has no way to mark a box as ignored; {way_out}, or choose coco")
    stored: Sequence[Bundle] = _bundles(bundles)
    check_private(Path(out))
    require_opencv()

    names, stored = zip(*sorted(zip(_names(stored), stored, strict=True)), strict=True)
    splits = split(stored, val, test)
    others = extras_to_label(stored)
    labels = [_classes(bundle, own, classes) for bundle, own in zip(stored, others, strict=True)]
    if classes is None:
        labels = agreed(stored, labels)
    used = sorted({label for own in labels for label in own.values()})
    next_id = next_image = 1
    done = 0

    def entries(indices: Sequence[int]) -> Iterator[DatasetClip]:
        nonlocal next_id, next_image, done
        for index in indices:
            if progress:
                progress(done, len(stored))
            done += 1
            # Opened afresh, so that one clip's gold is let go before the next is read.
            clip = StoredClip(replace(stored[index]), Path(pictures) if pictures else None)
            gold = clip.gold_with(others[index])
            if gold.ignored and format == "yolo":
                raise InputError(f"{clip.bundle.folder}: has ignored boxes, which YOLO cannot mark")
            relabelled = (replace(t, label=labels[index][t.name]) for t in gold.tracks)
            gold = replace(gold, tracks=tuple(relabelled))
            tracks = tuple(
                replace(track, confidence=np.zeros(len(track.frames)))
                if extras == "ignore" and track.id in others[index]
                else track
                for track in under_rule(gold, rule)
            )
            found = partial(clip.detections, gold if extras == "label" else clip.bundle.gold)
            numbers = index + 1, next_id, next_image
            frames, dense = clip.frames(every), cache(partial(clip.dense, gold))
            yield DatasetClip(names[index], *numbers, gold, tracks, frames, found, dense)
            next_id += len(tracks) * (1 + any(track.ignored.any() for track in tracks))
            next_image += gold.frames

    target, written = Path(out), {"train", "val", "test"}

    def earlier_files() -> set[str]:
        if target.exists() and not (target.is_dir() and (force or not any(target.iterdir()))):
            raise OutputError(f"{out}: exists already; name a new folder, or {FORCE}")
        inside = (path for name in written for path in (target / name).rglob("*"))
        return {path.relative_to(target).as_posix() for path in inside}

    try:
        with replacing(target, earlier_files, force) as draft:
            parts = {name: entries(indices) for name, indices in splits.items()}
            own = {} if points is None else {"points": points}
            LAYOUTS[format](draft, parts, {name: n for n, name in enumerate(used, 1)}, **own)
            written.update(path.name for path in draft.iterdir())
    except OSError as error:
        raise OutputError(f"{out}: not written: {error.strerror or error}") from None
    if progress:
        progress(done, len(stored))
    named = {name: tuple(names[index] for index in own) for name, own in splits.items()}
    return Dataset(Path(out), tuple(used), named)


def _check_options(format: str, val: float, test: float, every: int, points: int | None) -> None:
    if format not in LAYOUTS:
        raise InputError(f"format cannot be {format!r:.40}; {suggest(format, LAYOUTS)}")
    if not (min(val, test) >= 0 and val + test <= 1):
        raise InputError(f"val and test are shares that add up to at most 1, not {val} and {test}")
    if every < 1:
        raise InputError(f"every must be a whole number from 1, not {every!r:.40}")
    if every != 1 and not format.startswith(("coco", "yolo")):
        raise InputError(f"a {format.upper()} sequence needs all its frames, so leave out --every")
    if points is not None and (format != "tapvid" or points < 1):
        raise InputError("points is a whole number from 1, and only for the format tapvid")


def _bundles(given: AnyPath | Iterable[AnyPath]) -> list[Bundle]:
    paths = [given] if isinstance(given, str | os.PathLike) else given
    found = {each.folder.resolve(): each for path in paths for each in bundles_at(Path(path))}
    if not found:
        raise InputError("no bundle was given")
    return [found[folder] for folder in sorted(found, key=lambda folder: (folder.name, folder))]


def _classes(bundle: Bundle, extras: dict[str, str], source: ClassSource | None) -> dict[str, str]:
    """The class of each of its actors, and of these extras, by name."""
    labels = {actor["name"]: actor["label"] for actor in bundle.scene.get("actors", ())} | extras
    if bundle.scene.get("footage"):  # opened afresh, so that its gold is let go again
        labels = {track.name: track.label for track in replace(bundle).gold.tracks}
    kinds = sprite_classes(bundle) if source == "sprites" else {}
    return {name: kinds.get(name, label) for name, label in labels.items()}


def _names(bundles: Sequence[Bundle]) -> list[str]:
    """Their folders' names, or their IDs where those hold a seed. Letter case does not count."""
    seeds = {str(bundle.seed) for bundle in bundles if bundle.seed >= LONG}
    names: dict[str, str] = {}
    for bundle in bundles:
        name = bundle.folder.resolve().name
        if not seeds.isdisjoint(re.findall(r"[1-9]\d*", name)):
            name = id_of(bundle) or f"{bundle.name}-{level_of(bundle)}"
        name = plain = sequence_name(name)
        copy = 1
        while name.lower() in names:
            name = f"{plain}_{(copy := copy + 1)}"
        names[name.lower()] = name
    return list(names.values())
