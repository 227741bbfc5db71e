"""Pair each sequence of the gold with its prediction, by name."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from generator.base.errors import InputError, suggest
from generator.base.files import AnyPath
from generator.formats.memory import DataFrame, from_data_frame
from generator.formats.mot.seqmap import read_seqmap
from generator.formats.reading import Request
from generator.formats.sources import check_holds_tracks, sequences_in
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation


class HasGold(Protocol):
    """A `Clip`, whose package scoring does not import."""

    @property
    def gold(self) -> Gold: ...


OneSequence = AnyPath | Annotation | Gold | HasGold | DataFrame
Scorable = OneSequence | Mapping[Any, OneSequence]
Seqmap = AnyPath | Iterable[object]


class Side(NamedTuple):
    """The gold or the prediction of one sequence."""

    source: Path | Annotation | Gold
    title: str
    """What messages call it."""


def pair_sequences(
    gold: Scorable, prediction: Scorable, seqmap: Seqmap | None, requests: tuple[Request, Request]
) -> tuple[dict[str, tuple[Side, Side]], list[str]]:
    """The sequences by name, and the names of the predictions that have no gold."""
    golds, predictions = map(_by_name, (gold, prediction), requests)
    if golds is None:
        side = _side(gold, requests[0])
        golds = {_name(gold, side): side}
        if predictions is None:
            predictions = dict.fromkeys(golds, _side(prediction, requests[1]))
    elif predictions is None:
        if isinstance(gold, str | os.PathLike):
            check_holds_tracks(Path(gold), requests[0])
        kind = "dict" if isinstance(gold, Mapping) else "folder"
        raise InputError(
            f"{_title(gold, 'the gold')}: a {kind} of sequences, but the prediction is one "
            f"sequence; give two {kind}s, or one sequence on each side"
        )
    extra = [name for name in predictions if name not in golds]
    if seqmap is not None:
        golds, extra = _chosen(golds, seqmap), []
    if missing := [name for name in golds if name not in predictions]:
        if isinstance(prediction, str | os.PathLike):
            check_holds_tracks(Path(prediction), requests[1])
        advice = "name each file or folder after its sequence"
        advice += " (an empty .txt says that nothing was found)"
        if isinstance(prediction, Mapping):
            advice = "give both dicts the same keys"
        where = _title(prediction, "the prediction")
        raise InputError(f"{where}: no prediction for {', '.join(missing[:20])}; {advice}")
    return {name: (side, predictions[name]) for name, side in golds.items()}, extra


def _chosen(golds: dict[str, Side], seqmap: Seqmap) -> dict[str, Side]:
    if isinstance(seqmap, str | os.PathLike):
        names = read_seqmap(Path(seqmap))
    elif not (names := list(map(str, seqmap))):
        raise InputError(f"seqmap must be a file or a list of names, not {seqmap!r:.60}")
    for name in names:
        if name not in golds:
            cause = f"the gold has no sequence '{name:.100}'; {suggest(name[:100], golds)}"
            raise InputError(f"{_title(seqmap, 'seqmap')}: {cause}")
    return {name: golds[name] for name in names}


def _title(given: object, role: str) -> str:
    return str(Path(given)) if isinstance(given, str | os.PathLike) else role


def _side(given: object, request: Request) -> Side:
    role = request.name
    if isinstance(given, str | os.PathLike):
        return Side(Path(given), _title(given, role))
    if isinstance(given, DataFrame):
        return Side(from_data_frame(given, request), role)
    if isinstance(source := getattr(given, "gold", given), Annotation | Gold):
        return Side(source, role)
    raise InputError(
        f"{role} must be a path, a Clip, a Gold, an Annotation, a data frame or a dict of those, "
        f"not {type(given).__name__}; Annotation.from_rows takes arrays"
    )


def _name(given: object, side: Side) -> str:
    if not isinstance(side.source, Path):
        name = getattr(given, "name", "")
        return name if isinstance(name, str) and name else "sequence"
    path = Path(os.path.abspath(side.source))  # noqa: PTH100, as a link keeps its own name
    if path.is_dir():
        return path.name
    if path.name not in ("gt.txt", "annotations.xml"):
        return path.stem
    return path.parents[path.parent.name in ("gt", "gold")].name


def _by_name(given: object, request: Request) -> dict[str, Side] | None:
    """None for a single sequence."""
    role = request.name
    if isinstance(given, Mapping):
        sides = {
            str(name): _side(each, replace(request, name=f"{role} of '{name}'"))
            for name, each in given.items()
        }
        if not sides or len(sides) < len(given):
            raise InputError(f"{role}: the dict is empty, or two of its keys are written alike")
        return sides
    paths = sequences_in(Path(given)) if isinstance(given, str | os.PathLike) else None
    if paths is None:
        return None
    if not paths:
        raise InputError(f"{given}: the folder holds no bundle, sequence or annotation file")
    named: dict[str, Side] = {}
    for path in paths:
        side = _side(path, request)
        if (other := named.setdefault(_name(path, side), side)) is not side:
            raise InputError(f"{other.title} and {path} name the same sequence; move one away")
    return named
