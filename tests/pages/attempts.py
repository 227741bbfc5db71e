"""One clip made by arithmetic, a check for every key of `Check`, and many wrong answers to them.

`first` shows in frames 10-39 and 55-79. It is occluded in 30-39, by half, and hidden in 40-54.
`second` shows from frame 88 on. `other`, which no check is about, stays throughout.
"""

from dataclasses import replace

import numpy as np

from generator.formats.cvat.writer import cvat_xml
from generator.grading.conditions.check import CONDITIONS
from generator.tracks.track import Key, Track
from tests.grading.build import actor, event, gold_of, mask, solved, write_bundle

FRAMES = 100
KEYS = list(CONDITIONS.shipped)
# A condition that is not listed here is tried with its defaults.
SETTINGS = {
    "mot": {"mota": 0.9, "id_switches": 0},
    "parted": {"actors": ["first", "second"]},
    "ends": {"actor": "first"},
    "gone": {"actor": "first"},
    "interval": {"actor": "first", "flag": "moving", "value": False},
    "attribute": {"actor": "first", "name": "moving"},
    "keyframes_at": {"actor": "first", "frames": [30], "within": 2},
    "keyframe_count": {"actor": "first", "at_least": 4, "at_most": 12},
    "keyframes_at_cuts": {"actor": "first"},
    "clean_cuts": {"actor": "first"},
    "improved": {"actor": "first", "by": 0},
    "area": {"actor": "first", "frame": 20},
}


def _gold():
    first = actor(
        "first",
        FRAMES,
        [(0, 100, 300), (99, 892, 300)],  # 8 px a frame
        outside=[(0, 9), (40, 54), (80, 99)],
        occluded=[(30, 39)],
        attributes={"moving": tuple(np.where(mask(FRAMES, (15, 24)), "false", "true").tolist())},
    )
    half = first.visible_boxes - np.outer(first.occluded, [0, 0, 50, 0])
    second = actor("second", FRAMES, [(0, 1000, 450), (99, 1000, 450)], outside=[(0, 87)])
    other = actor("other", FRAMES, [(0, 200, 600), (99, 400, 600)], label="bus")
    second = replace(second, attributes={"moving": ("false",) * FRAMES})
    return gold_of(replace(first, visible_boxes=half), second, other, events=[event("cut", "", 70)])


GOLD = _gold()


def _rekeyed(change):
    """The solution, with each keyframe of `first` changed."""
    first, *rest = solved(GOLD)
    return (Track.from_keys("first", "car", map(change, first.keys), FRAMES), *rest)


def _moved(key, left=0, top=0, right=0, bottom=0):
    return key._replace(box=tuple(np.add(key.box, [left, top, right, bottom]).tolist()))


def _corrupted(kind, **keys):
    return solved(GOLD, {"kind": kind, **({} if "actors" in keys else {"actor": "first"}), **keys})


def _stray(id, left):
    return Track.from_keys(id, "car", [Key(60, (left, 100, left + 100, 160))], FRAMES)


_OFF = {"kind": "set_flag", "actor": "first", "flag": "outside", "value": True}
WRONG = {
    "shifted": _rekeyed(lambda key: _moved(key, top=35, bottom=35)),
    "shrunk": _rekeyed(lambda key: _moved(key, right=-50)),
    "turned": _rekeyed(lambda key: key._replace(angle=40)),
    "late": _corrupted("truncate", start=26),
    "short": _corrupted("truncate", end=64),
    "unclosed": _corrupted("missing_outside"),
    "misflagged": _corrupted("set_flag", flag="moving", value=False, start=20, end=36),
    "inverted": _corrupted("set_flag", flag="moving", value="inverted"),
    "sparse": _corrupted("drop_keys", start=12, end=78),
    "pasted": _corrupted("resample", keys="all"),
    "flickering": solved(GOLD, *({**_OFF, "start": f, "end": f} for f in (13, 17, 21))),
    "broken": _corrupted("fragment", frame=25),
    "joined": _corrupted("join", actors=["first", "second"]),
    "doubled": _corrupted("duplicate"),
    "mislabelled": _corrupted("relabel", label="bus"),
    "deleted": _corrupted("delete"),
    "tampered": _corrupted("delete", actor="other"),
    "strays": (*solved(GOLD), _stray("x", 100), _stray("y", 400)),
    "empty": (),
}


def write_task(folder, *checks, **task):
    """By default it has a check for each key. Its start has all the right boxes."""
    checks = checks or [{"name": key, key: SETTINGS.get(key, {})} for key in KEYS]
    weights = [101 - len(checks)] + [1] * (len(checks) - 1)
    checks = [check | {"weight": weight} for check, weight in zip(checks, weights, strict=True)]
    start = [{"kind": "resample", "actor": "second", "keys": 2}]
    return write_bundle(
        folder, GOLD, {"actors": ["first", "second"], "checks": checks} | task, start
    )


def write_export(path, tracks):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(cvat_xml(GOLD.annotation(tuple(tracks)))))
    return path
