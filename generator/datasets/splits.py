"""Which clips go to train, val and test."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from scipy.cluster.hierarchy import DisjointSet

from generator.formats.bundle import TRACKS, VIDEO, Bundle
from generator.formats.bundle_ids import level_of


def split(bundles: Sequence[Bundle], val: float, test: float) -> dict[str, list[int]]:
    """The bundles' numbers by split, shuffled by their content. Related clips stay together."""
    families = DisjointSet(range(len(bundles)))
    first: dict[Hashable, int] = {}
    unfilmed = {_drawn(bundle) for bundle in bundles if VIDEO not in bundle.checksums}
    for index, bundle in enumerate(bundles):
        for kinship in _kinships(bundle, unfilmed):
            families.merge(first.setdefault(kinship, index), index)
    key_of: dict[int, tuple[str, str, int]] = {}
    for family in families.subsets():
        key_of |= dict.fromkeys(family, min((*_content(bundles[n]), n) for n in family))
    distinct = sorted(set(key_of.values()))
    room = len(distinct) - (val + test < 1)  # train keeps a clip, unless it is to have none
    vals = min(max(round(val * len(distinct)), val > 0), room)
    tests = min(max(round(test * len(distinct)), test > 0), room - vals)
    rest = "train" if val + test < 1 else "val" if val else "test"
    order = ["val"] * vals + ["test"] * tests + [rest] * (len(distinct) - vals - tests)
    split_of = dict(zip(distinct, order, strict=True))
    return {
        name: [index for index in range(len(bundles)) if split_of[key_of[index]] == name]
        for name in ("train", "val", "test")
        if name in order
    }


def _kinships(bundle: Bundle, unfilmed: Collection[Hashable]) -> Iterator[Hashable]:
    """Two clips that share any of these show the same thing, if perhaps in another light."""
    gold, video = _content(bundle)
    yield "gold and seed", gold, bundle.seed
    if bundle.name != "scene":  # every dict has this name
        yield "scene and seed", bundle.name, level_of(bundle), bundle.seed
    if video:
        yield "copy", gold, video
    if _drawn(bundle) in unfilmed:  # a copy without its video is known by its scene
        yield _drawn(bundle)


def _content(bundle: Bundle) -> tuple[str, str]:
    return bundle.checksums.get(TRACKS, ""), bundle.checksums.get(VIDEO, "")


def _drawn(bundle: Bundle) -> Hashable:
    return _content(bundle)[0], hash(repr(bundle.scene))
