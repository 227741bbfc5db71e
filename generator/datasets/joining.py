"""Join bundles into one data set, with shared classes, unique ids and splits by clip."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

import numpy as np

from generator.base.arguments import type_checked
from generator.base.errors import InputError, OutputError, suggest
from generator.base.files import AnyPath
from generator.base.opencv import require_opencv
from generator.datasets.classes import extras_to_label, sprite_classes
from generator.datasets.layouts import LAYOUTS, DatasetClip
from generator.datasets.stored_clip import StoredClip
from generator.formats.bundle import TRACKS, VIDEO, Bundle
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
    classes: ClassSource = "labels",
    every: int = 1,
    hidden: Hidden | None = None,
    min_visibility: float = 0,
    pictures: AnyPath | None = None,
) -> Dataset:
    """Write bundles, or folders of them, as `out` in the format mot, coco or yolo.

    `val` and `test` are shares of the clips, and `every` keeps one frame in so many. People,
    vehicles and animals that are only extras are labelled, or marked as ignored. `classes` names
    objects by their scenes' labels or by their sprites. `out` must be new or empty, and is written
    whole or not at all.
    """
    rule = HiddenRule(hidden, min_visibility)
    _check_options(format, val, test, extras, classes, every, rule)
    stored = _bundles(bundles)
    target = Path(os.path.realpath(out))
    require_opencv()

    names, splits = _names(stored), _splits(stored, val, test)
    others = extras_to_label(stored)
    labels = [_classes(bundle, own, classes) for bundle, own in zip(stored, others, strict=True)]
    used = sorted({label for own in labels for label in own.values()})
    next_id = next_image = 1

    def entries(indices: Sequence[int]) -> Iterator[DatasetClip]:
        nonlocal next_id, next_image
        for index in indices:
            # Opened afresh, so that one clip's gold is let go before the next is read.
            clip = StoredClip(replace(stored[index]), Path(pictures) if pictures else None)
            gold = clip.gold_with(others[index])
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
            yield DatasetClip(names[index], *numbers, gold, tracks, clip.frames(every), found)
            next_id += len(tracks) * (1 + any(track.ignored.any() for track in tracks))
            next_image += gold.frames

    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise OutputError(f"{out}: exists already; remove it, or name a new folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f".{target.name}.partial-", dir=target.parent) as workspace:
            (draft := Path(workspace, "new")).mkdir()
            parts = {split: entries(indices) for split, indices in splits.items()}
            LAYOUTS[format](draft, parts, {name: n for n, name in enumerate(used, 1)})
            draft.replace(target)
    except OSError as error:
        raise OutputError(f"{out}: not written: {error.strerror or error}") from None
    named = {split: tuple(names[index] for index in own) for split, own in splits.items()}
    return Dataset(Path(out), tuple(used), named)


def _check_options(
    format: str, val: float, test: float, extras: str, classes: str, every: int, rule: HiddenRule
) -> None:
    for name, value, known in (
        ("format", format, [*LAYOUTS]),
        ("extras", extras, get_args(Extras)),
        ("classes", classes, get_args(ClassSource)),
    ):
        if value not in known:
            raise InputError(f"{name} cannot be {value!r:.40}; {suggest(value, known)}")
    if not (min(val, test) >= 0 and val + test <= 1):
        raise InputError(f"val and test are shares that add up to at most 1, not {val} and {test}")
    if every < 1:
        raise InputError(f"every must be a whole number from 1, not {every!r:.40}")
    if format == "mot" and every != 1:
        raise InputError("a MOT sequence needs all its frames, so leave out --every")
    if format == "yolo" and "ignore" in (extras, rule.action):
        way_out = "label the extras" if extras == "ignore" else "add --hidden drop"
        raise InputError(f"YOLO has no way to mark a box as ignored; {way_out}, or choose coco")


def _bundles(given: AnyPath | Iterable[AnyPath]) -> list[Bundle]:
    paths = [given] if isinstance(given, str | os.PathLike) else given
    found = {each.folder.resolve(): each for path in paths for each in bundles_at(Path(path))}
    if not found:
        raise InputError("no bundle was given")
    return [found[folder] for folder in sorted(found, key=lambda folder: (folder.name, folder))]


def _classes(bundle: Bundle, extras: dict[str, str], source: ClassSource) -> dict[str, str]:
    """The class of each of its actors, and of these extras, by name."""
    labels = {actor["name"]: actor["label"] for actor in bundle.scene.get("actors", ())} | extras
    kinds = sprite_classes(bundle) if source == "sprites" else {}
    return {name: kinds.get(name, label) for name, label in labels.items()}


def _names(bundles: Sequence[Bundle]) -> list[str]:
    """Their folders' names, kept apart even where letter case does not count."""
    names: dict[str, str] = {}
    for bundle in bundles:
        name = plain = sequence_name(bundle.folder.resolve().name)
        copy = 1
        while name.lower() in names:
            name = f"{plain}_{(copy := copy + 1)}"
        names[name.lower()] = name
    return list(names.values())


def _splits(bundles: Sequence[Bundle], val: float, test: float) -> dict[str, list[int]]:
    """Shuffled by content. Copies of one clip stay together, so that none leaks."""
    keys = [(b.checksums.get(TRACKS, ""), b.checksums.get(VIDEO, "")) for b in bundles]
    # A copy that was saved without its video is known by its scene.
    scenes = [(gold, repr(bundle.scene)) for (gold, _), bundle in zip(keys, bundles, strict=True)]
    filmed = {scene: key for scene, key in zip(scenes, keys, strict=True) if key[1]}
    keys = [key if key[1] else filmed.get(s, key) for s, key in zip(scenes, keys, strict=True)]
    distinct = sorted(set(keys))
    room = len(distinct) - (val + test < 1)  # train keeps a clip, unless it is to have none
    vals = min(max(round(val * len(distinct)), val > 0), room)
    tests = min(max(round(test * len(distinct)), test > 0), room - vals)
    rest = "train" if val + test < 1 else "val" if val else "test"
    order = ["val"] * vals + ["test"] * tests + [rest] * (len(distinct) - vals - tests)
    split_of = dict(zip(distinct, order, strict=True))
    return {
        split: [index for index, key in enumerate(keys) if split_of[key] == split]
        for split in ("train", "val", "test")
        if split in order
    }
