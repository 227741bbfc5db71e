"""Which extras a data set must account for, and the class of each."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any

from generator.formats.bundle import Bundle

_MOVERS = ("ball", "bus", "car", "cyclist", "deer", "dog", "forklift", "person", "truck", "van")
_SHAPES = ("rectangle", "disc", "polygon")
Labels = dict[Hashable, Counter[str]]


def extras_to_label(bundles: Sequence[Bundle]) -> list[dict[str, str]]:
    """For each bundle, the label of each extra that moves by nature or looks like some actor.

    It is the label of such actors, in its own clip or else in any, or else its sprite's kind.
    """
    shared = _labels(bundles)
    found = []
    for bundle in bundles:
        known, labels = shared | _labels([bundle]), {}
        for body in (*bundle.scene.get("extras", ()), *bundle.scene.get("occluders", ())):
            if used := known.get(_look(body["sprite"])):
                labels[body["name"]] = min(used, key=lambda label: (-used[label], label))
            elif body["sprite"]["kind"] in _MOVERS:
                labels[body["name"]] = body["sprite"]["kind"]
        found.append(labels)
    return found


def agreed(bundles: Sequence[Bundle], labels: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    """Given each clip's labels by body, the same with sprites' names where the clips disagree.

    Two labels of one sprite disagree unless some clip uses both, and so tells them apart.
    """
    kinds = list(map(sprite_classes, bundles))
    used: dict[str, set[frozenset[str]]] = defaultdict(set)
    for own_kinds, own in zip(kinds, labels, strict=True):
        by_kind = defaultdict(set)
        for name in own.keys() & own_kinds.keys():
            by_kind[own_kinds[name]].add(own[name])
        for kind, together in by_kind.items():
            used[kind].add(frozenset(together))
    disputed = {
        label
        for sets in used.values()
        for pair in combinations(frozenset().union(*sets), 2)
        if not any(together.issuperset(pair) for together in sets)
        for label in pair
    }
    return [
        {
            name: own_kinds.get(name, label) if label in disputed else label
            for name, label in own.items()
        }
        for own_kinds, own in zip(kinds, labels, strict=True)
    ]


def sprite_classes(bundle: Bundle) -> dict[str, str]:
    """By name, the kind of each body whose kind says what it is, as a plain shape's does not."""
    groups = (bundle.scene.get(key, ()) for key in ("actors", "extras", "occluders"))
    kinds = {body["name"]: body["sprite"]["kind"] for group in groups for body in group}
    return {name: kind for name, kind in kinds.items() if kind not in (*_SHAPES, "image")}


def _labels(bundles: Sequence[Bundle]) -> Labels:
    labels: Labels = defaultdict(Counter)
    for bundle in bundles:
        for actor in bundle.scene.get("actors", ()):
            labels[_look(actor["sprite"])][actor["label"]] += 1
    return labels


def _look(sprite: Mapping[str, Any]) -> Hashable:
    """A wall is no box for being a rectangle, so plain shapes must agree in size and colour."""
    if sprite["kind"] in _SHAPES:
        return repr([sprite.get(key) for key in ("kind", "size", "radius", "points", "color")])
    return sprite["kind"], sprite.get("file")
